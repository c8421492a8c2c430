"""Days without food or water: a save for each, and what a failure costs."""

from gmscreen.model.events import Kind
from gmscreen.play import draining
from gmscreen.play.hooks import Portions
from gmscreen.play.sentences import Name, rolled
from gmscreen.play.sheet import Status
from gmscreen.systems.tiat.checks import roll_save
from gmscreen.systems.tiat.rules import TiatCharacter, TiatScene
from gmscreen.systems.tiat.sheet_rules import Privation
from gmscreen.words import counted

# A wait of years rolls no more saves than this for anyone.
_MOST_SAVES = 400


def statuses(character: TiatCharacter) -> tuple[Status, ...]:
    days = {"hungry": character.days_hungry, "thirsty": character.days_thirsty}
    return tuple(Status(key, key, False, counted(n, "day")) for key, n in days.items() if n)


def after_meals(scene: TiatScene, rules: Privation, who: str, days: int, lack: Portions) -> None:
    """The days that were lacking are the last of `days`, so any before them end a fast."""
    before = scene.characters[who]
    scene.edit(
        who,
        days_hungry=lack.food + before.days_hungry * (lack.food == days),
        days_thirsty=lack.water + before.days_thirsty * (lack.water == days),
        thirst_failures=before.thirst_failures * (lack.water == days),
    )
    if lack.food:
        _go_without(scene, rules, who, lack.food, thirst=False)
    if lack.water:
        _go_without(scene, rules, who, lack.water, thirst=True)


def _go_without(scene: TiatScene, rules: Privation, who: str, days: int, *, thirst: bool) -> None:
    def score() -> int:
        return scene.sheet(who).total(rules.ability)

    had, saves, failures, words = score(), 0, 0, ""
    while saves < min(days, _MOST_SAVES) and not scene.is_dead(who) and (thirst or score() > 0):
        made, words = roll_save(scene, who, rules.save)
        saves, failures = saves + 1, failures + (not made)
        if made:
            continue
        loss = score() - score() // rules.thirst_divisor if thirst else rules.hunger_loss
        draining.drain(scene, who, rules.ability, max(0, min(loss, score())))
        if thirst:
            count = scene.characters[who].thirst_failures + 1
            scene.edit(who, thirst_failures=count, dead=count >= rules.thirst_kills_at)
    if not saves:
        return
    want = "thirst" if thirst else "hunger"
    outcome = f" fails {failures} of {saves} saves" if saves > 1 else " fails a save"
    if not failures:
        outcome = f" makes {counted(saves, 'save')}"
    loss_told = f": {rules.ability.upper()} falls from {had} to {score()}" * bool(failures)
    roll = rolled(words) if saves == 1 else ""
    scene.tell(Kind.SAVE, Name(who), f"{outcome} against {want}", roll, f"{loss_told}.")
    if scene.is_dead(who):
        scene.tell(Kind.DRAIN, Name(who), " dies of thirst.")
    elif score() <= 0:
        told = f" has no {rules.ability.upper()} left. If that is death: `set {who} dead=yes`."
        scene.tell(Kind.ADVICE, Name(who), told, secret=True)
