"""What dying, choking and bleeding do each round: at a turn, or as the clock runs."""

from gmscreen.dice.notation import die_of
from gmscreen.model.events import Kind
from gmscreen.play import effects
from gmscreen.play.sentences import Name, Names, rolled
from gmscreen.systems.lucky_stars import dying, stress
from gmscreen.systems.lucky_stars.checks import roll_check, score_of
from gmscreen.systems.lucky_stars.conditions import UNCONSCIOUS, borne, note, number
from gmscreen.systems.lucky_stars.fight_rules import RisingCheck, ShrinkingDie
from gmscreen.systems.lucky_stars.rules import LuckyScene
from gmscreen.words import listing

# All of these kill long before, so this bounds only a wait with someone of absurd VIT.
_MOST_ROUNDS = 500


def condition_began(scene: LuckyScene, who: str, effect_id: str) -> str:
    condition = scene.rules.conditions.get(effect_id)
    return stress.change(scene, who, condition.stress) if condition else ""


def condition_renewed(scene: LuckyScene, who: str, effect_id: str) -> str:
    condition = scene.rules.conditions.get(effect_id)
    if not (condition and condition.blood_die):
        return ""
    sources = number(scene.get(who).effects[effect_id], "sources", 1) + 1
    note(scene, who, effect_id, sources=sources)
    return scene.news(who, f"bleeds from {sources} places")


def at_start(scene: LuckyScene, who: str) -> None:
    dying.check(scene, who)
    for key, condition in borne(scene.rules, scene.get(who)):
        if condition.suffocates and not scene.is_dead(who):
            _choke(scene, who, key, condition.suffocates)


def at_end(scene: LuckyScene, who: str) -> None:
    for key, condition in borne(scene.rules, scene.get(who)):
        # Damage that the GM gave it takes the place of the blood die.
        if condition.blood_die and scene.get(who).effects[key].damage is None:
            _bleed(scene, who, key, condition.blood_die)


def is_failing(scene: LuckyScene, who: str) -> bool:
    creature = scene.get(who)
    wasting = any(
        each.suffocates or (each.blood_die and creature.effects[key].damage is None)
        for key, each in borne(scene.rules, creature)
    )
    return not scene.is_dead(who) and (wasting or dying.is_dying(scene, who))


def off_the_order(scene: LuckyScene, who: str, rounds: int) -> None:
    for _ in range(min(rounds, _MOST_ROUNDS)):
        if not is_failing(scene, who):
            return
        at_start(scene, who)
        at_end(scene, who)


def _in_danger(scene: LuckyScene) -> list[str]:
    return [who for who in scene.living() if is_failing(scene, who)]


def warn(scene: LuckyScene) -> None:
    if failing := _in_danger(scene):
        cure = " may die as time passes. Use `treat` first."
        scene.tell(Kind.REMINDER, Names(failing), cure, secret=True)


def forbid_rest(scene: LuckyScene) -> None:
    if failing := _in_danger(scene):
        names = listing(map(scene.name, failing))
        scene.forbid(f"{names} would not live through a rest.", "Use `treat` first")


def _choke(scene: LuckyScene, who: str, key: str, rule: RisingCheck) -> None:
    effect = scene.get(who).effects[key]
    target = number(effect, "target", rule.against)
    total, words = roll_check(scene, who, score_of(scene, who, rule.attribute))
    failures = number(effect, "failures") + (total < target)
    note(scene, who, key, target=target + rule.rises, failures=failures)
    if total >= target:
        verdict, news = " holds out without air", ""
    elif failures == 1:
        verdict, news = " runs out of air", effects.give_condition(scene, who, UNCONSCIOUS)
    else:
        verdict, news = " loses 1 VIT for lack of air", _waste(scene, who)
    scene.tell(Kind.SAVE, Name(who), verdict, rolled(f"{words}, needs {target}"), ".", news)


def _bleed(scene: LuckyScene, who: str, key: str, rule: ShrinkingDie) -> None:
    effect = scene.get(who).effects[key]
    die = min(max(2, number(effect, "die", rule.sides[0])), max(rule.sides))
    for _ in range(min(_MOST_ROUNDS, number(effect, "sources", 1) - number(effect, "pressed"))):
        if scene.is_dead(who):
            return
        face = scene.roll(die_of(die)).total
        roll = rolled(f"d{die} {face}")
        if face > rule.shrinks_on:
            scene.tell(Kind.SAVE, Name(who), " bleeds, but loses nothing", roll, ".", secret=True)
            continue
        die = rule.after(die) or die
        note(scene, who, key, die=die)
        scene.tell(Kind.DAMAGE, Name(who), " bleeds for 1 VIT", roll, ".", _waste(scene, who))
    if number(effect, "pressed"):
        note(scene, who, key, pressed=0)


def _waste(scene: LuckyScene, who: str) -> str:
    return scene.lose(who, 1, "vit", (dying.WASTING,))
