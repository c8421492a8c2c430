"""What ancestry and class settle at the start: age, build, least scores, silver and a benefit."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.dice.odds import average
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.record import Amount
from gmscreen.play import coin
from gmscreen.play.gear import starting_gear
from gmscreen.systems.itdatd import classes
from gmscreen.systems.itdatd.ancestry import ancestry_of, calling_of
from gmscreen.systems.itdatd.rules import Adventurer, Ancestry, Calling, ItdatdRules, ItdatdScene
from gmscreen.systems.itdatd.tables import Attribute
from gmscreen.words import listing, pick, signed, title

SEXES = ("male", "female")


def starting_ages(rules: ItdatdRules, ancestry: Ancestry) -> dict[str, Amount]:
    """For each class that it may take. Two kinds take the higher base and all the dice."""
    ages = dict(ancestry.ages)
    for key, calling in rules.classes.items():
        models = [rules.kinds[kind].ages_as for kind in calling.kinds]
        if key not in ages and models and all(model in ancestry.ages for model in models):
            terms = [classes.split_flat(ancestry.ages[model]) for model in models]
            dice = "".join(term for rolled, _ in terms for term in rolled)
            ages[key] = f"{max(base for _, base in terms)}{dice}"
    return ages


def measure(scene: ItdatdScene, what: str, dice: Amount | None) -> int | None:
    if dice is None:
        return None
    if (number := scene.roll(dice).total) < 1:
        raise Refusal(f"{what} came to {number}. Give 1 or more.")
    return number


def with_build(
    scene: ItdatdScene,
    character: Adventurer,
    sex: str | None,
    inches: str | None,
    pounds: str | None,
) -> Adventurer:
    ancestry = ancestry_of(scene.rules, character)[1]
    column = SEXES.index(pick(sex or SEXES[0], SEXES, "build"))
    tall, heavy, build = inches or ancestry.height, pounds or ancestry.weight, ancestry.build
    if build and not tall:
        tall = f"{build.roll}{signed(build.inches[column])}"
    height = measure(scene, "Height", tall)
    if build and height and not heavy:
        # The roll for height counts towards weight too.
        over = max(0, height - build.inches[column])
        heavy = build.pounds[column] + over * scene.roll(build.times).total
    return replace(character, height=height, weight=measure(scene, "Weight", heavy))


def shortfall(calling: Calling, scores: Mapping[Attribute, int]) -> str:
    """The least scores that are not met, in words."""
    return listing(
        (
            f"{title(each)} {least} (not {scores[each]})"
            for each, least in calling.least.items()
            if scores[each] < least
        ),
        most=len(scores),
    )


def outfitted(scene: ItdatdScene, character: Adventurer, *, kit: bool) -> Adventurer:
    """Rolled silver pays for the kit, as far as it goes. A fixed sum comes on top of the kit."""
    rules, calling = scene.rules, calling_of(scene.rules, character)[1]
    gear = starting_gear(calling.kit if kit else {})
    if not calling.kinds or scene.system.book.origin("creation", "coin") == "house":
        return replace(character, coin=rules.creation.coin, gear=gear)
    dice = max((rules.kinds[kind].silver for kind in calling.kinds), key=average)
    silver, wares = max(0, scene.roll(dice).total), rules.wares()
    prices = (coin.worth(scene, wares[key].price) * gear[key].count for key in gear if key in wares)
    spent = min(silver, coin.exact(sum(prices)))
    bill = f", and spends {coin.spell(scene, spent)} on a kit" if spent else ""
    scene.tell(Kind.DEVELOPMENT, f"{character.name} starts with {coin.spell(scene, silver)}{bill}.")
    return replace(character, coin=coin.exact(silver - spent), gear=gear)


def owes_benefit(rules: ItdatdRules, character: Adventurer) -> bool:
    offered = classes.benefits_on_offer(rules, character)
    return bool(offered) and not classes.benefit_of(rules, character)


def with_benefit(scene: ItdatdScene, character: Adventurer, typed: str | None) -> Adventurer:
    if not typed:
        return character
    if not (offered := classes.benefits_on_offer(scene.rules, character)):
        raise Refusal(f"{character.name}'s ancestry offers this class no benefit. Leave it out.")
    key = pick(typed, list(offered), f"benefit for {character.name} called")
    if character.benefit in offered and character.benefit != key:
        scene.forbid(f"{character.name} has chosen {character.benefit} already.")
    scene.tell(Kind.DEVELOPMENT, f"{character.name} gains {offered[key].text or key}.")
    return replace(character, benefit=key)


def with_native(rules: ItdatdRules, character: Adventurer, typed: str | None) -> Adventurer:
    if not typed:
        return character
    if not (offered := ancestry_of(rules, character)[1].speaks_one_of):
        raise Refusal(
            f"{character.name}'s ancestry has no choice of native language. Leave it out."
        )
    return replace(character, native=pick(typed, offered, "native language"))
