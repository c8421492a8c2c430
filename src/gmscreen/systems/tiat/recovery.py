"""What a night, or whole days of rest, give back."""

from gmscreen.model.events import Kind
from gmscreen.play import draining
from gmscreen.play.sentences import Name, gm
from gmscreen.play.stay import Stay
from gmscreen.play.underground import is_underground
from gmscreen.systems.tiat.rules import TiatScene
from gmscreen.words import listing


def rest(scene: TiatScene, who: str, stay: Stay) -> None:
    """Lodging is never in a dungeon, wherever the party was last put."""
    rules = scene.rules.rest
    if rules.heals_in_dungeon or stay.lodged or not is_underground(scene):
        _heal(scene, who, stay.days, rules.bed_hp * stay.in_bed)
        _regain_abilities(scene, who, stay.days * rules.ability_points)
    elif who == next((each for each in scene.living() if scene.health(each) < 1), ""):
        hint = gm(" If this is none, `undo` and use `underground no`.")
        scene.tell(Kind.REST, "No wound heals in a dungeon.", hint)
    scene.heal(who, scene.sheet(who).pools["mp"].total - scene.pool(who, "mp"), "mp")
    scene.edit(who, prepared_today=False)


def _heal(scene: TiatScene, who: str, days: int, bed_hp: int) -> None:
    usual, maximum = scene.rules.rest, scene.sheet(who).pools["hp"].total
    for _ in range(max(1, days)):
        if (hp := scene.pool(who, "hp")) >= maximum:
            break
        gains = usual.weak if usual.weak and hp < maximum * usual.weak.share else usual
        healed = scene.roll(gains.night_hp).total
        if days:
            healed += scene.roll(gains.day_hp).total + bed_hp
        scene.heal(who, healed, "hp")
        if not (days or healed) and gains is not usual:
            told = " is too badly hurt to heal in a night. It takes a whole day: `rest 1`."
            scene.tell(Kind.ADVICE, Name(who), told, secret=True)


def _regain_abilities(scene: TiatScene, who: str, points: int) -> None:
    """In the order in which they were lost. Nothing returns to one who still goes without."""
    character, regained = scene.characters[who], []
    if character.days_hungry or character.days_thirsty:
        return
    for ability, lost in character.drained.items():
        if points > 0 and lost and ability in scene.rules.abilities.names:
            regained.append(draining.restore(scene, who, ability, points)[0])
            points -= lost
    if regained:
        scene.tell(Kind.RESTORE, Name(who), f" regains {listing(regained)}.")
