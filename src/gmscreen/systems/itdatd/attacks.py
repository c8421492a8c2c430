"""Attack rolls: a d20 at or over AC."""

from gmscreen.play.game_verbs import Attack
from gmscreen.play.sheet import Weaponry
from gmscreen.systems.itdatd.rules import ItdatdScene


class ItdatdAttack(Attack, frozen=True, kw_only=True):
    def strike(self, scene: ItdatdScene, who: str, target: str, weapon: Weaponry) -> bool:
        combat, sheet = scene.rules.combat, scene.sheet(target)
        name, foe, ac = scene.name(who), scene.name(target), sheet.total("ac")
        if self.total is None:
            roll, bonus = scene.roll(combat.dice).total, weapon.to_hit.total + self.bonus
            total = roll + bonus
            words = f"{combat.dice.removeprefix('1')} {roll}" + (f"{bonus:+}" if bonus else "")
        else:
            total = self.total + self.bonus
            words = f"total {total}"
        if total < ac:
            scene.say(f"{name} misses {foe} ({words} against AC {ac}).")
            return True
        scene.marks.append(("hit", target))
        if self.damage is None:
            damage = max(combat.least_damage, scene.roll(weapon.dice).total + weapon.extra.total)
        else:
            damage = max(0, self.damage)
        hp = scene.pool(target, "hp")
        news = scene.hurt(target, damage, weapon.pool if weapon.pool in sheet.pools else None)
        lost = hp - scene.pool(target, "hp") if "grit" in sheet.pools else 0
        deep = f", and draws blood: {lost} HP" if lost > 0 else ""
        scene.say(f"{name} hits {foe} ({words} against AC {ac}) for {damage}{deep}.{news}")
        return True
