"""Attack rolls: a d20 at or over AC."""

from gmscreen.model.events import Kind
from gmscreen.play import rolls
from gmscreen.play.game_verbs import Attack
from gmscreen.play.sentences import Name, numbers_of, rolled
from gmscreen.play.sheet import Weaponry
from gmscreen.systems.itdatd.rules import ItdatdScene


class ItdatdAttack(Attack, frozen=True, kw_only=True):
    def strike(self, scene: ItdatdScene, who: str, target: str, weapon: Weaponry) -> bool:
        combat, sheet = scene.rules.combat, scene.sheet(target)
        ac = sheet.total("ac")
        total, words = rolls.plus(scene, combat.dice, weapon.to_hit.total, self.total, self.bonus)
        blow = Name(target), rolled(f"{words} against AC {ac}")
        if total < ac:
            scene.tell(Kind.MISS, Name(who), " misses ", blow, ".")
            return True
        scene.marks.append(("hit", target))
        least = combat.least_damage if self.damage is None else 0
        damage = max(least, self.roll_damage(scene, weapon))
        hp = scene.pool(target, "hp")
        news = scene.hurt(target, damage, weapon.pool_on(sheet), types=weapon.types)
        lost = hp - scene.pool(target, "hp") if "grit" in sheet.pools else 0
        deep = (", and draws blood", numbers_of(target, f": {lost} HP")) if lost > 0 else ""
        scene.tell(Kind.HIT, Name(who), " hits ", blow, f" for {damage}", deep, ".", news)
        return True
