"""Damage and healing."""

from typing import Annotated

from gmscreen.model.events import Kind
from gmscreen.play import choices, order, saving
from gmscreen.play.choices import Whom
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Names, Piece, numbers_of, rolled
from gmscreen.play.verb import COMBAT, EVERYWHERE, Action, Arg, Choice, Draft, Key, Opt, Role
from gmscreen.play.who import find_many
from gmscreen.words import listing, pick

HowMuch = Annotated[
    str, Arg("A number or dice, rolled once for all.", "AMOUNT", rest=True, role=Role.DICE)
]
Pool = Annotated[str | None, Opt("The pool, if not the usual one.", "P", choices.pools)]


class Damage(Action, frozen=True, kw_only=True):
    """Wound someone, or several at once."""

    verb = "damage"
    key = Key("d", "damage", EVERYWHERE, rank=4)
    risky = True

    who: Whom
    amount: HowMuch
    pool: Pool = None

    def apply(self, scene: AnyScene) -> None:
        victims = _living_if_any(scene, self.who)
        amount, dice = _roll(scene, self.amount)
        for who in victims:
            pool, label = _pool(scene, who, self.pool)
            news = _hurt(scene, who, amount, pool)
            takes = f" takes {amount}{label or ' damage'}"
            scene.tell(Kind.DAMAGE, Name(who), takes, rolled(dice), ".", news)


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

    def apply(self, scene: AnyScene) -> None:
        victims = _living_if_any(scene, self.who)
        amount, dice = _roll(scene, self.amount)
        caught = Names(victims, most=4)
        scene.tell(Kind.BLAST, f"A blast of {amount}", rolled(dice), " catches ", caught, ".")
        for who in victims:
            saved, words = saving.roll(scene, who, self.save)
            if saved:
                scene.marks.append(("save", who))
            taken = amount // 2 if saved else amount
            news = _hurt(scene, who, taken, _pool(scene, who, self.pool)[0])
            verdict = " saves" if saved else " fails to save"
            scene.tell(Kind.SAVE, Name(who), verdict, rolled(words), f" and takes {taken}.", news)


class Heal(Action, frozen=True, kw_only=True):
    """Heal someone, or several at once, up to their maximum."""

    verb = "heal"
    key = Key("h", "heal", EVERYWHERE, rank=5)

    who: Whom
    amount: HowMuch
    pool: Pool = None

    def apply(self, scene: AnyScene) -> None:
        patients = _living_if_any(scene, self.who)
        amount, dice = _roll(scene, self.amount)
        for who in patients:
            if scene.is_dead(who):
                scene.forbid(f"{scene.name(who)} is dead, and past healing.", "Use `undo` or `set`")
                scene.edit(who, dead=False)
            before = scene.pools(who)
            news = scene.heal(who, amount, _pool(scene, who, self.pool)[0])
            gains = scene.gains(who, before) or "nothing"
            scene.tell(Kind.HEAL, Name(who), f" regains {gains}", rolled(dice), ".", news)


def _hurt(scene: AnyScene, who: str, amount: int, pool: str | None) -> Piece:
    """As `Scene.hurt`, but says too what went through to a deeper pool."""
    before, sheet = scene.pools(who), scene.sheet(who)
    news = scene.hurt(who, amount, pool)
    after = scene.pools(who)
    deeper = [
        f"{lost} {sheet.pools[each].label}"
        for each, had in before.items()
        if each != (pool or sheet.first_pool) and (lost := had - after[each]) > 0
    ]
    return (numbers_of(who, f" That costs {listing(deeper)}."), news) if deeper else news


def _living_if_any(scene: AnyScene, typed: str) -> list[str]:
    named = find_many(scene, typed)
    return [who for who in named if not scene.is_dead(who)] or named


def _roll(scene: AnyScene, dice: str) -> tuple[int, str]:
    roll = scene.roll(dice)
    return max(0, roll.total), dice.strip() if roll.faces else ""


def _pool(scene: AnyScene, who: str, typed: str | None) -> tuple[str | None, str]:
    if typed is None:
        return None, ""
    pools = scene.sheet(who).pools
    pool = pick(typed, pools, f"pool for {scene.name(who)} called")
    return pool, f" {pools[pool].label}"
