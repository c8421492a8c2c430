"""Damage and healing."""

from collections.abc import Sequence
from typing import Annotated

from gmscreen.errors import Misuse
from gmscreen.model.events import Kind
from gmscreen.play import choices, defences, harm, order, saving
from gmscreen.play.choices import Whom
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Names, Piece, gm, numbers_of, rolled
from gmscreen.play.verb import COMBAT, EVERYWHERE, Action, Arg, Choice, Draft, Key, Opt, Reply, Role
from gmscreen.play.who import find_many
from gmscreen.words import listing, pick

HowMuch = Annotated[
    str, Arg("A number or dice, rolled once for all.", "AMOUNT", rest=True, role=Role.DICE)
]
Pool = Annotated[str | None, Opt("The pool, if not the usual one.", "P", choices.pools)]
Types = Annotated[
    tuple[str, ...],
    Opt("All that the damage is, such as fire,magic.", "T", harm.type_choices, True, flag="type"),
]


class Damage(Action, frozen=True, kw_only=True):
    """Wound someone, or several at once."""

    verb = "damage"
    key = Key("d", "damage", EVERYWHERE, rank=4)
    risky = True

    who: Whom
    amount: HowMuch
    pool: Pool = None
    types: Types = ()

    def apply(self, scene: AnyScene) -> Reply:
        victims, types = _living_if_any(scene, self.who), harm.read_types(self.types)
        amount, dice = _roll(scene, self.amount)
        for who in victims:
            pool, label = _pool(scene, who, self.pool)
            taken, news = _hurt(scene, who, amount, pool, types)
            takes = f" takes {taken}{_spelt(types)}{label or ' damage'}"
            scene.tell(Kind.DAMAGE, Name(who), takes, rolled(dice), ".", news)
        return Reply(harm.likely_typos(scene, types))


def _in_the_way(scene: AnyScene, draft: Draft) -> list[Choice]:
    """First the side that is against whoever has the turn."""
    acting = order.acting(scene) if scene.fight else []
    side = "party" if acting and not scene.with_party(acting[0]) else "foes"
    return [Choice(side, "all of them"), *choices.anyone(scene, draft)]


class Blast(Action, frozen=True, kw_only=True):
    """Area damage: rolled once, with a save for half each."""

    verb = "blast"
    key = Key("b", "blast", (COMBAT,), rank=22)
    risky = True

    who: Annotated[
        str,
        Arg(
            "A name, a glob, a comma list, party or foes.",
            "WHO",
            _in_the_way,
            many=True,
            selected=True,
            role=Role.TARGET,
        ),
    ]
    amount: HowMuch
    save: Annotated[str, Opt("What the save is against, if not the usual.", "KIND")] = ""
    pool: Pool = None
    types: Types = ()

    def apply(self, scene: AnyScene) -> Reply:
        victims, types = _living_if_any(scene, self.who), harm.read_types(self.types)
        against = self.save or scene.system.save_against(types)
        amount, dice = _roll(scene, self.amount)
        blast, caught = f"A blast of {amount}{_spelt(types)}", Names(victims, most=4)
        scene.tell(Kind.BLAST, blast, rolled(dice), " catches ", caught, ".")
        for who in victims:
            if immunity := scene.system.immunity(scene.sheet(who), against):
                scene.marks.append(("save", who))
                why = numbers_of(who, f", being immune to {immunity}")
                scene.tell(Kind.SAVE, Name(who), " is unharmed", why, ".")
                continue
            saved, words = saving.roll(scene, who, against)
            if saved:
                scene.marks.append(("save", who))
            pool = _pool(scene, who, self.pool)[0]
            taken, news = _hurt(scene, who, amount // 2 if saved else amount, pool, types)
            verdict = " saves" if saved else " fails to save"
            scene.tell(Kind.SAVE, Name(who), verdict, rolled(words), f" and takes {taken}.", news)
        return Reply(harm.likely_typos(scene, types))


class Heal(Action, frozen=True, kw_only=True):
    """Heal someone, or several at once, up to their maximum."""

    verb = "heal"
    key = Key("h", "heal", EVERYWHERE, rank=5)

    who: Whom
    amount: HowMuch
    pool: Pool = None
    temp: Annotated[bool, Opt("Grant temporary points, which are lost first.")] = False

    def apply(self, scene: AnyScene) -> None:
        patients = _living_if_any(scene, self.who)
        amount, dice = _roll(scene, self.amount)
        for who in patients:
            if self.temp:
                self.grant(scene, who, amount, dice)
                continue
            if scene.is_dead(who):
                scene.forbid(f"{scene.name(who)} is dead, and past healing.", "Use `undo` or `set`")
                scene.edit(who, dead=False)
            before = scene.pools(who)
            pool, label = _pool(scene, who, self.pool)
            news = scene.heal(who, amount, pool)
            told = f" regains {scene.gains(who, before) or 'nothing'}"
            if pool in scene.system.rising_pools:
                told = f" sheds {before[pool] - scene.pool(who, pool)}{label}"
            scene.tell(Kind.HEAL, Name(who), told, rolled(dice), ".", news)

    def grant(self, scene: AnyScene, who: str, amount: int, dice: str) -> None:
        sheet = scene.sheet(who)
        label = sheet.pools[sheet.temp_pool].label
        if _pool(scene, who, self.pool)[0] not in (None, sheet.temp_pool):
            raise Misuse(f"Temporary points go only with {label}. Leave out --pool.")
        if scene.is_dead(who):
            scene.forbid(f"{scene.name(who)} is dead.", "Choose someone else")
        had = scene.get(who).temp
        harm.grant_temp(scene, who, amount)
        told = f" has {amount} temporary {label}"
        if amount <= had:
            told = f" keeps {had} temporary {label}, as {amount} is no more"
        scene.tell(Kind.HEAL, numbers_of(who, Name(who), told, rolled(dice), "."))


def _hurt(
    scene: AnyScene, who: str, amount: int, pool: str | None, types: Sequence[str]
) -> tuple[int, Piece]:
    """What got through, and what came of it, with what went on to a deeper pool.

    Damage with no type is the GM's word, so it lands even where only magic or silver would.
    """
    before, sheet = scene.pools(who), scene.sheet(who)
    taken, why = scene.harm_to(who, amount, types, any_weapon=not types)
    news: Piece = scene.land(who, taken, pool, types) if taken or not why else ""
    if why:
        news = scene.news(who, "", why), news
    elif not types and (needed := defences.needs(scene.defender(who), types)):
        news = news, gm(f" Only {needed} harms it: if this was not, `undo`.")
    after = scene.pools(who)
    deeper = [
        f"{lost} {sheet.pools[each].label}"
        for each, had in before.items()
        if each != (pool or sheet.first_pool) and (lost := had - after[each]) > 0
    ]
    return taken, (numbers_of(who, f" That costs {listing(deeper)}."), news) if deeper else news


def _spelt(types: Sequence[str]) -> str:
    return f" {listing(types)}" if types else ""


def _living_if_any(scene: AnyScene, typed: str) -> list[str]:
    named = find_many(scene, typed)
    return [who for who in named if not scene.is_dead(who)] or named


def _roll(scene: AnyScene, dice: str) -> tuple[int, str]:
    roll = scene.roll(dice)
    return max(0, roll.total), dice.strip() if roll.faces else ""


def _pool(scene: AnyScene, who: str, typed: str | None) -> tuple[str | None, str]:
    if typed is None:
        return None, ""
    pools, aliases = scene.sheet(who).pools, scene.system.pool_aliases(scene.sheet(who))
    pool = pick(typed, [*pools, *aliases], f"pool for {scene.name(who)} called")
    pool = aliases.get(pool, pool)
    return pool, f" {pools[pool].label}"
