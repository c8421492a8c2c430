"""Critical hits, and the fumble table."""

from gmscreen.dice.notation import handfuls, parse
from gmscreen.model.creatures import Effect
from gmscreen.model.events import Kind
from gmscreen.model.spans import dice_for, row_for
from gmscreen.play import effects, order, turns
from gmscreen.play.sentences import Name, Names, Piece, numbers_of, rolled
from gmscreen.play.sheet import Weaponry
from gmscreen.systems.tiat.rules import TiatScene
from gmscreen.words import counted


def critical_damage(weapon: Weaponry) -> int:
    """One more of the weapon's dice, at full strength."""
    return max((each.worth(each.top) for each in handfuls(parse(str(weapon.dice)))), default=0)


def fumble(scene: TiatScene, who: str, attack_roll: str, closest: str | None) -> None:
    table = scene.rules.fumbles
    roll = scene.roll(dice_for(table.rows, table.dice)).total
    row = row_for(table.rows, roll)
    results = [row.text] if row.text else []
    if row.prone:
        results.append("prone")
        prone = Effect(until_acts=True)
        if not scene.fight:
            # With no turns to count, the clock says when the fumbler would have got up.
            rounds = row.lost_turns + 1
            prone = effects.lasting(scene, prone, rounds * scene.rules.time.round_seconds)
        effects.put_on(scene, who, "prone", prone)
    what: Piece = f": {', and '.join(results)}" if results else ""
    if row.lost_turns:
        lost = "the next turn" if row.lost_turns == 1 else counted(row.lost_turns, "turn")
        what = what, numbers_of(who, ", and" if results else ":", f" loses {lost}")
        turns.lose_turns(scene, who, row.lost_turns)
    rolls = rolled(f"{attack_roll}, {table.dice} {roll}")
    scene.tell(Kind.FUMBLE, Name(who), " fumbles", rolls, what, ".")
    allies = order.allies(scene, who) if row.hurts else []
    groups = {"self": [who], "closest": [closest] if closest else allies[:1], "allies": allies}
    if hurt := list(dict.fromkeys(each for group in row.hurts for each in groups[group])):
        damage = max(0, scene.roll(row.damage).total)
        news = [scene.hurt(each, damage) for each in hurt]
        scene.tell(Kind.DAMAGE, "The fumble hurts ", Names(hurt), f" for {damage}.", *news)
