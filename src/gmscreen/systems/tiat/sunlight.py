"""Those who live on sunlight: they wither underground, and a whole day above restores them."""

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.time import DAY, HOUR, Moment
from gmscreen.play import effects
from gmscreen.play.sentences import Name, gm
from gmscreen.play.sheet import Status
from gmscreen.play.underground import is_underground
from gmscreen.systems.tiat.races import folk
from gmscreen.systems.tiat.rules import TiatCharacter, TiatRules, TiatScene
from gmscreen.systems.tiat.sheet_rules import Sunlight
from gmscreen.words import counted, whole_number

WITHERED = Status("withered", "withered", out=False)

_DAWN, _DUSK = 6 * HOUR, 18 * HOUR


def need_of(rules: TiatRules, character: TiatCharacter) -> Sunlight | None:
    return folk(rules, character.race).traits.sunlight


def divisor(rules: TiatRules, character: TiatCharacter) -> int:
    """What their abilities are divided by: 1 while they are well."""
    if not (character.sunless_days and (need := need_of(rules, character))):
        return 1
    return int(need.divisor ** min(character.sunless_days // need.days, 30))


def with_days(character: TiatCharacter, typed: str) -> TiatCharacter:
    if (days := whole_number(typed, "sunless_days")) < 0:
        raise Refusal("sunless_days can't be negative. Give 0 or more.", about=typed)
    return replace(character, sunless_days=days, sunless_since=None, sunlit_since=None)


def time_spent(scene: TiatScene, since: Moment, *, lodged: bool) -> None:
    for who, character in list(scene.characters.items()):
        if (need := need_of(scene.rules, character)) and not scene.is_dead(who):
            if not lodged and is_underground(scene):
                _below(scene, need, who, since)
            elif character.sunless_days or character.sunless_since is not None:
                _above(scene, need, who, since)


def _below(scene: TiatScene, need: Sunlight, who: str, since: Moment) -> None:
    character = scene.characters[who]
    began = since if character.sunless_since is None else min(since, character.sunless_since)
    # An older mark is from before a time away from the party, as in the archive.
    began = max(began, Moment(since - DAY))
    had, more = character.sunless_days, (scene.now - began) // DAY
    scene.edit(who, sunless_since=Moment(began + more * DAY), sunlit_since=None)
    if not more:
        return
    _set_days(scene, who, days := min(had + more, need.kills_after))
    told = f" has had no sun for {counted(days, 'day')}"
    hint = gm(" If there was sun, `undo` and use `underground no`.")
    if days >= need.kills_after:
        scene.edit(who, dead=True, sunless_since=None)
        scene.tell(Kind.DRAIN, Name(who), f"{told}, and dies.", hint)
    elif days // need.days > had // need.days:
        share = f"1/{divisor(scene.rules, scene.characters[who])}"
        scene.tell(Kind.DRAIN, Name(who), f"{told}, and withers to {share} of each ability.", hint)
    else:
        due = min(need.days * (days // need.days + 1), need.kills_after)
        fate = "dies" if due == need.kills_after else "withers"
        scene.tell(Kind.UPKEEP, Name(who), f"{told}, and {fate} at {due}.")


def _above(scene: TiatScene, need: Sunlight, who: str, since: Moment) -> None:
    """Any daylight ends a run of sunless days, but what has withered needs a whole day."""
    character = scene.characters[who]
    risen = since if character.sunlit_since is None else min(since, character.sunlit_since)
    withered = character.sunless_days // need.days * need.days
    left = 0 if scene.now - risen >= DAY else withered
    if not _has_daylight(since, scene.now) and scene.now - risen < DAY:
        scene.edit(who, sunlit_since=risen)
        return
    scene.edit(who, sunless_since=None, sunlit_since=risen if left else None)
    _set_days(scene, who, left)
    if withered and not left:
        scene.tell(Kind.RESTORE, Name(who), " is restored by a day of sun.")


def _has_daylight(start: int, end: int) -> bool:
    next_dusk = start + DAY - (start - _DUSK) % DAY
    return end > next_dusk - (_DUSK - _DAWN)


def _set_days(scene: TiatScene, who: str, days: int) -> None:
    before = scene.sheet(who)
    scene.edit(who, sunless_days=days)
    effects.shift_pools(scene, who, before)
