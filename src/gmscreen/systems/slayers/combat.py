"""Attacks with the secondaries, checks, and what is left for the GM to apply."""

from typing import Annotated

from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play import rolls
from gmscreen.play.game_verbs import Attack, Check
from gmscreen.play.sentences import Name, numbers_of, rolled
from gmscreen.play.sheet import Part, Sheet, Value, Weaponry
from gmscreen.play.sheet_writer import SIGNED, SheetWriter
from gmscreen.play.uses import MAGIC
from gmscreen.play.verb import Opt, Role
from gmscreen.systems.slayers.rules import SlayersScene, Style
from gmscreen.systems.slayers.sheet import style_of
from gmscreen.words import listing, title


def to_apply(sheet: Sheet, value_ids: list[str], whose: str = "") -> str:
    """The rules give these no formula, so they are shown where they bear."""
    values = (sheet.values[key] for key in value_ids if key in sheet.values)
    shown = listing(f"{value.label} {value.total}" for value in values if value.total)
    return f"Left for the GM to apply: {whose}{shown}." if shown else ""


class SlayersAttack(Attack, frozen=True, kw_only=True):
    spell: Annotated[
        str | None, Opt("Attack with a spell of this damage.", "DICE", role=Role.DICE)
    ] = None
    cost: Annotated[int, Opt("The mana for a spell, or else the stamina.")] = 0

    def routine(self, scene: SlayersScene, who: str) -> list[Weaponry]:
        if self.spell is None:
            return super().routine(scene, who)
        if self.weapon:
            raise Refusal("An attack is with a weapon or a spell. Leave out --weapon or --spell.")
        parse(self.spell)
        style, effects = scene.rules.combat.spell, SheetWriter(scene.get(who), scene.rules)

        def bonus(secondary: str, key: str) -> Value:
            value = scene.sheet(who).values.get(secondary)
            own = [Part(value.label, value.total, "text")] if value else []
            return Value(key, title(key), (*own, *effects.mods(key)), SIGNED)

        to_hit, extra = bonus(style.accuracy, "attack"), bonus(style.power, "damage")
        count = len(super().routine(scene, who)) if self.times is not None else 1
        return [Weaponry("spell", "Spell", to_hit, self.spell, extra, types=(MAGIC,))] * count

    def style(self, scene: SlayersScene, who: str, weapon: Weaponry) -> Style:
        if self.spell is not None:
            return scene.rules.combat.spell
        if who in scene.foes:
            return scene.rules.combat.martial
        return style_of(scene.rules, scene.characters[who], weapon.id)

    def strike(self, scene: SlayersScene, who: str, target: str, weapon: Weaponry) -> bool:
        combat, style = scene.rules.combat, self.style(scene, who, weapon)
        self.pay(scene, who, style.pool)
        dice = combat.dice or combat.stand_in
        total, words = rolls.plus(scene, dice, weapon.to_hit.total, self.total, self.bonus)
        ac = scene.sheet(target).total("ac")
        blow = Name(target), rolled(f"{words} against AC {ac}")
        if total < ac:
            scene.tell(Kind.MISS, Name(who), " misses ", blow, ".")
        else:
            scene.marks.append(("hit", target))
            damage = self.roll_damage(scene, weapon)
            pool = weapon.pool_on(scene.sheet(target))
            news = scene.hurt(target, damage, pool, types=weapon.types)
            of = f" {pool}" if pool else ""
            scene.tell(Kind.HIT, Name(who), " hits ", blow, f" for {max(0, damage)}{of}.", news)
        if reminder := to_apply(scene.sheet(who), style.shown, f"{scene.name(who)}'s "):
            scene.tell(Kind.ADVICE, reminder, about=[who], secret=True)
        return True

    def pay(self, scene: SlayersScene, who: str, pool: str) -> None:
        """The secondaries themselves cost nothing. This is for the spell or the feat."""
        if self.cost < 0:
            raise Refusal("A cost can't be negative. Use `heal --pool` to give some back.")
        if not self.cost:
            return
        if pool not in scene.sheet(who).pools:
            raise Refusal(f"{scene.name(who)} has no {pool}. Leave out --cost.")
        if self.cost > (held := scene.pool(who, pool)):
            scene.forbid(f"That costs {self.cost} {pool}, and {scene.name(who)} has {held}.")
        scene.set_pool(who, pool, left := max(0, held - self.cost))
        paid = f" pays {held - left} {pool}, leaving {left}."
        scene.tell(Kind.COST, numbers_of(who, Name(who), paid))


class SlayersCheck(Check, frozen=True, kw_only=True):
    against: Annotated[int | None, Opt("The number to reach.", ask=True)] = None

    def attempt(self, scene: SlayersScene, who: str, what: str) -> tuple[bool | None, str]:
        value, against = scene.sheet(who).total(what), self.against
        if what == "save":
            value, against = 0, value if against is None else against
        total, words = rolls.plus(scene, scene.rules.checks.dice, value, self.total, self.bonus)
        if self.total is None and value + self.bonus:
            words += f" = {total}"
        return (
            (None, words) if against is None else (total >= against, words + f", needs {against}")
        )
