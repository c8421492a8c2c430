"""Wounds, each an effect: open until it is dressed, and then timed until it heals."""

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.model.creatures import Effect
from gmscreen.model.events import Kind
from gmscreen.model.time import DAY, Moment
from gmscreen.play import effects
from gmscreen.play.sentences import Name
from gmscreen.systems.lucky_stars import stress
from gmscreen.systems.lucky_stars.conditions import note, number
from gmscreen.systems.lucky_stars.fight_rules import Severity, WoundKind
from gmscreen.systems.lucky_stars.rules import LuckyScene
from gmscreen.words import counted, numbered

_PLAIN = WoundKind()


class Wound(Struct, frozen=True):
    """`kind` is empty until the GM has picked one."""

    id: str
    effect: Effect
    severity: str
    kind: str
    care: Severity
    nature: WoundKind

    @property
    def name(self) -> str:
        return f"{self.severity} {self.kind or 'wound'}"

    @property
    def is_dressed(self) -> bool:
        return self.effect.until is not None


def wounds_of(scene: LuckyScene, who: str) -> list[Wound]:
    if not (rule := scene.rules.wounds):
        return []
    return [
        Wound(key, effect, severity, kind, rule.severities[severity], rule.kinds.get(kind, _PLAIN))
        for key, effect in scene.get(who).effects.items()
        if (severity := str(effect.state.get("wound"))) in rule.severities
        for kind in [str(effect.state.get("kind", ""))]
    ]


def _put(scene: LuckyScene, who: str, state: dict[str, int | str]) -> None:
    name = f"{state['wound']} {state.get('kind', 'wound')}"
    key = numbered(name.replace(" ", "-"), scene.get(who).effects)
    effects.amend(scene, who, key, Effect(name=name, state=state))


def forget(scene: LuckyScene, who: str, wound: Wound) -> None:
    """For one that is put back under another name."""
    kept = {key: effect for key, effect in scene.get(who).effects.items() if key != wound.id}
    scene.edit(who, effects=kept)


def add(scene: LuckyScene, who: str, severity: str, kind: str = "", *, arm: bool = False) -> str:
    """Returns what the wound brought with it, as `Scene.hurt` does."""
    if not (rule := scene.rules.wounds):
        return ""
    nature = rule.kinds.get(kind, _PLAIN)
    leaves = nature.arm if arm else nature.leaves
    state: dict[str, int | str] = {"wound": severity, "kind": kind}
    state |= {"leaves": leaves, "stress": nature.stress}
    _put(scene, who, {key: kept for key, kept in state.items() if kept})
    news = ""
    for condition in filter(None, (nature.brings, leaves)):
        news += effects.give_condition(scene, who, condition)
    return news + stress.change(scene, who, nature.stress)


def bleeds(scene: LuckyScene, wound: Wound) -> bool:
    condition = scene.rules.conditions.get(wound.nature.brings)
    return bool(condition and condition.blood_die)


def dress(scene: LuckyScene, who: str, wound: Wound) -> None:
    days = max(1, scene.roll(wound.care.days).total)
    effects.amend(scene, who, wound.id, replace(wound.effect, until=Moment(scene.now + days * DAY)))
    note(scene, who, wound.id, days=days, worked=0)
    news = ""
    if wound.nature.stress_until == "dressed":
        note(scene, who, wound.id, stress=0)
        news = stress.change(scene, who, -number(wound.effect, "stress"))
    healing = f"'s {wound.name} is dressed, and heals in {counted(days, 'day')}."
    scene.tell(Kind.HEAL, Name(who), healing, news)
    if bleeds(scene, wound) and (bleeding := scene.get(who).effects.get(wound.nature.brings)):
        if (sources := number(bleeding, "sources", 1)) > 1:
            note(scene, who, wound.nature.brings, sources=sources - 1)
        else:
            effects.take_off(scene, who, wound.nature.brings)


def reopen(scene: LuckyScene, who: str, was_used: int, used: int) -> None:
    """As the action points used in this round rise from `was_used`."""
    for wound in wounds_of(scene, who):
        care, until = wound.care, wound.effect.until
        fresh = until is not None and scene.now < until - number(wound.effect, "days") * DAY // 2
        if fresh and care.reopens_as and was_used < care.reopens_at <= used:
            forget(scene, who, wound)
            state = {key: kept for key, kept in wound.effect.state.items() if key != "days"}
            _put(scene, who, state | {"wound": care.reopens_as})
            bleeding = bleeds(scene, wound)
            news = effects.give_condition(scene, who, wound.nature.brings) if bleeding else ""
            scene.tell(Kind.EFFECT, Name(who), f"'s {wound.name} reopens.", news)


def healed(scene: LuckyScene, who: str, effect: Effect) -> None:
    """A wound takes its stress with it, and what it left, unless another leaves that too."""
    if "wound" not in effect.state or scene.is_dead(who):
        return
    left = effect.state.get("leaves")
    if left and all(each.effect.state.get("leaves") != left for each in wounds_of(scene, who)):
        effects.take_off(scene, who, str(left))
    if shed := number(effect, "stress"):
        news = stress.change(scene, who, -shed)
        scene.tell(Kind.HEAL, Name(who), " sheds the wound's stress.", news)
