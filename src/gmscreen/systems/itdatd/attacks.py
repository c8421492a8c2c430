"""Attack rolls: a d20 at or over AC."""

from gmscreen.play import rolls
from gmscreen.play.game_verbs import Attack
from gmscreen.play.sheet import Weaponry
from gmscreen.systems.itdatd.rules import ItdatdScene


class ItdatdAttack(Attack, frozen=True, kw_only=True):
    def strike(self, scene: ItdatdScene, who: str, target: str, weapon: Weaponry) -> bool:
        combat, sheet = scene.rules.combat, scene.sheet(target)
        name, foe, ac = scene.name(who), scene.name(target), sheet.total("ac")
        total, words = rolls.plus(scene, combat.dice, weapon.to_hit.total, self.total, self.bonus)
        if total < ac:
            scene.say(f"{name} misses {foe} ({words} against AC {ac}).")
            return True
        scene.marks.append(("hit", target))
        least = combat.least_damage if self.damage is None else 0
        damage = max(least, self.roll_damage(scene, weapon))
        hp = scene.pool(target, "hp")
        news = scene.hurt(target, damage, weapon.pool_on(sheet))
        lost = hp - scene.pool(target, "hp") if "grit" in sheet.pools else 0
        deep = f", and draws blood: {lost} HP" if lost > 0 else ""
        scene.say(f"{name} hits {foe} ({words} against AC {ac}) for {damage}{deep}.{news}")
        return True
