"""Attack rolls, with critical hits and the fumble table."""

from typing import Annotated

from gmscreen.dice.notation import handfuls, parse
from gmscreen.errors import Refusal
from gmscreen.model.creatures import Effect
from gmscreen.model.events import Kind
from gmscreen.model.spans import dice_for, row_for
from gmscreen.play import choices, effects, order, turns
from gmscreen.play.game_verbs import Attack
from gmscreen.play.sentences import Name, Names, Piece, numbers_of, rolled
from gmscreen.play.sheet import Weaponry
from gmscreen.play.verb import Opt, Role
from gmscreen.play.who import find
from gmscreen.systems.tiat.rules import TiatScene
from gmscreen.words import counted


class TiatAttack(Attack, frozen=True, kw_only=True):
    ally: Annotated[
        str | None,
        Opt(
            "The closest ally, should a fumble hurt one.", "WHO", choices.anyone, role=Role.CREATURE
        ),
    ] = None

    def strike(self, scene: TiatScene, who: str, target: str, weapon: Weaponry) -> bool:
        criticals, ac = scene.rules.criticals, scene.sheet(target).total("ac")
        closest = find(scene, self.ally) if self.ally else None
        if closest and closest not in order.allies(scene, who):
            name = scene.name(who)
            raise Refusal(f"{scene.name(closest)} is not a living ally of {name}. Name one who is.")
        natural, total, words = self.roll_to_hit(scene, weapon)
        if natural is not None and natural <= criticals.miss:
            fumble(scene, who, words, closest)
            return False
        critical = natural is not None and natural >= criticals.hit
        roll = rolled(words if critical else f"{words} against AC {ac}")
        if total < ac and not critical:
            scene.tell(Kind.MISS, Name(who), " misses ", Name(target), roll, ".")
            return True
        scene.marks.append(("hit", target))
        damage = self.roll_damage(scene, weapon)
        if critical and self.damage is None:
            damage += critical_damage(weapon) * criticals.extra_dice
        hits = " critically hits " if critical else " hits "
        sheet = scene.sheet(target)
        pool = weapon.pool_on(sheet)
        label = f" {sheet.pools[pool].label}" if pool else ""
        news = scene.hurt(target, damage, pool, types=weapon.types)
        dealt = f" for {max(0, damage)}{label}."
        scene.tell(Kind.HIT, Name(who), hits, Name(target), roll, dealt, news)
        return True

    def roll_to_hit(self, scene: TiatScene, weapon: Weaponry) -> tuple[int | None, int, str]:
        """A total that was called out says nothing of the die, so it is never a critical."""
        if self.total is not None:
            return None, self.total + self.bonus, f"total {self.total + self.bonus}"
        dice, criticals = scene.rules.combat.dice, scene.rules.criticals
        natural, bonus = scene.roll(dice).total, weapon.to_hit.total + self.bonus
        counts = bonus and criticals.miss < natural < criticals.hit
        words = f"{dice.removeprefix('1')} {natural}" + (f"{bonus:+}" if counts else "")
        return natural, natural + bonus, words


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
