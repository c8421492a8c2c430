"""The table's settings, changed without leaving the game."""

from typing import Annotated, Any

from msgspec import ValidationError, to_builtins
from msgspec.structs import asdict, replace

from gmscreen.actions import calendar_settings
from gmscreen.errors import Refusal
from gmscreen.model.coins import read
from gmscreen.model.events import Kind
from gmscreen.model.normalise import build
from gmscreen.model.record import Coin
from gmscreen.model.settings import Leap, Moon
from gmscreen.play import initiative
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import DOWNTIME, Action, Arg, Choice, Draft, Key, Reply
from gmscreen.words import (
    clip,
    pick,
    proper_name,
    slug,
    split_list,
    split_pairs,
    whole_number,
    yes_or_no,
)

_GROUPS = ("initiative", "dungeon", "travel", "upkeep", "treasure", "calendar")
_SUMS = ("upkeep.coin", "treasure.xp_per")
_EXAMPLES = {
    "calendar.months": "Frost=30,Thaw=31",
    "calendar.weekdays": "Sun,Moon,Star",
    "calendar.outside_week": "Midwinter,Midsummer",
    "calendar.leap": "month=Thaw,every=4,except_every=100,but_every=400",
    "calendar.moons": "Pale=29.5@3,Red=12 (the cycle, and a day when it is new)",
    "coins": "gp=10,sp=1,cp=0.1",
}
_CHOICES = {"initiative.by": ("combatant", "side"), "initiative.ties": ("party", "foes", "roll")}


def _current(scene: AnyScene) -> dict[str, Any]:
    return {"name": scene.settings.name, "coins": scene.settings.coins} | {
        f"{group}.{field}": value
        for group in _GROUPS
        for field, value in asdict(getattr(scene.settings, group)).items()
    }


def _spelled(value: object) -> str:
    if value is None:
        return "none"
    if isinstance(value, Leap):
        return _spelled(to_builtins(value))
    if isinstance(value, Moon):
        return f"{value.cycle:.12g}" + (f"@{value.new_on.day}" if value.new_on else "")
    if isinstance(value, dict):
        return ",".join(f"{key}={_spelled(each)}" for key, each in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(value) if isinstance(value, list) else str(value)


def _as_data(value: object) -> Any:
    return to_builtins(value, enc_hook=lambda moment: moment.spelling)


def _keys(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(key, clip(_spelled(value), 12)) for key, value in _current(scene).items()]


def _values(scene: AnyScene, draft: Draft) -> list[Choice]:
    key = pick(draft.get("setting", ""), list(_current(scene)), "setting")
    if isinstance(now := _current(scene)[key], bool):
        return [Choice(_spelled(not now)), Choice(_spelled(now))]
    calendar = scene.settings.calendar
    if names := {"first_weekday": calendar.weekdays, "outside_week": calendar.months}.get(
        key.removeprefix("calendar.")
    ):
        return [Choice(name, usual=False) for name in names]
    return [Choice(each) for each in sorted(_CHOICES.get(key, ()), key=lambda each: each == now)]


def _coins(text: str) -> dict[str, Coin]:
    coins = {}
    for name, typed in ({} if slug(text) == "none" else split_pairs([text])).items():
        if not name.replace(" ", "").replace("-", "").isalpha() or not read({}, typed) > 0:
            cause = f"'{clip(name)}' needs a name in letters and a worth above 0."
            raise Refusal(f"{cause} Write it like {_EXAMPLES['coins']}.", about=text)
        coins[slug(name)] = read({}, typed)
    return coins


def _read(scene: AnyScene, key: str, now: object, text: str) -> object:
    if key == "coins":
        return _coins(text)
    if key.removeprefix("calendar.") in calendar_settings.KEYS:
        return calendar_settings.read(scene.settings.calendar, key.partition(".")[2], text)
    if key in _SUMS:
        if (amount := read(scene.settings.coins, text)) < 0:
            raise Refusal(f"{amount} is too low for {key}. Give more.", about=text)
        return amount
    if key in _CHOICES:
        return pick(text, _CHOICES[key], f"{key} called")
    if isinstance(now, bool):
        return yes_or_no(text, key)
    if isinstance(now, int):
        return whole_number(text, key)
    if isinstance(now, list):
        return [proper_name(name) for name in split_list(text)]
    return proper_name(text) if key == "name" else slug(text)


class Setting(Action, frozen=True, kw_only=True):
    """Show or change the settings: initiative, wandering monsters, travel, upkeep and more."""

    verb = "setting"
    key = Key("O", "settings", (DOWNTIME,))

    setting: Annotated[str, Arg("Such as initiative.by.", "KEY", _keys, ask=True)] = ""
    value: Annotated[str, Arg("Its new value.", "VALUE", _values, ask=True, rest=True)] = ""

    def preview(self, scene: AnyScene) -> str:
        example = _EXAMPLES.get(self.setting) if not self.value else ""
        return f"Write it like {example}." if example else ""

    def apply(self, scene: AnyScene) -> Reply:
        if "=" in self.setting and not self.value:
            setting, _, text = self.setting.partition("=")
            return replace(self, setting=setting, value=text).apply(scene)
        current = _current(scene)
        keys = [pick(self.setting, list(current), "setting")] if self.setting else list(current)
        if not self.value:
            lines = [f"{key} = {_spelled(current[key])}" for key in keys]
            return Reply(lines, {"settings": {key: _as_data(current[key]) for key in keys}})
        key = keys[0]
        value = _read(scene, key, current[key], self.value)
        group, _, field = key.partition(".")
        change: Any = value
        if field:
            old = getattr(scene.settings, group)
            try:
                change = build(_as_data(old) | {field: _as_data(value)}, type(old))
            except ValidationError:
                high = isinstance(value, int) and value > 1
                fault = "high" if high else "low"
                cure = "Give less." if high else "Give more."
                raise Refusal(
                    f"{_spelled(value)} is too {fault} for {key}. {cure}", about=self.value
                ) from None
        scene.settings = replace(scene.settings, **{group: change})
        scene.tell(Kind.EDIT, f"The GM sets {key} = {_spelled(value)}.", secret=True)
        if (
            key == "initiative.by"
            and value != current[key]
            and scene.fight
            and not scene.fight.phased
        ):
            initiative.roll_again(scene)
        return Reply(data={"settings": {key: _as_data(value)}})
