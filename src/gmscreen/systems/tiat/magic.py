"""Casting: the cost in MP, overcasting into HP, casting from the book, and what a spell does."""

from typing import Annotated

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.fights import Casting
from gmscreen.model.time import MINUTE, spell_out
from gmscreen.play import abilities, aiming, choices, turns, uses
from gmscreen.play.gist import gist
from gmscreen.play.sentences import Name, numbers_of
from gmscreen.play.timekeeping import pass_time
from gmscreen.play.verb import (
    CHARACTER,
    COMBAT,
    DOWNTIME,
    PARTY,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Role,
)
from gmscreen.play.who import find
from gmscreen.systems.tiat.rules import Spell, TiatScene
from gmscreen.systems.tiat.spellbook import (
    cost_of,
    find_spell,
    in_book,
    spell_cast_by,
    within_magic_level,
)


def _casters(scene: TiatScene, draft: Draft) -> list[Choice]:
    foes = (who for who in scene.foes if scene.monster(who).spells)
    return choices.as_choices(scene, [*scene.marching_order(), *foes])


def _spells(scene: TiatScene, draft: Draft) -> list[Choice]:
    if (who := choices.subject(scene, draft)) in scene.characters:
        return in_book(scene, draft)
    return [Choice(each.id, f"{each.ability.cost} MP") for each in uses.spells_of(scene, who)]


def _targets(scene: TiatScene, draft: Draft) -> list[Choice]:
    who = choices.subject(scene, draft)
    spell_id = find_spell(scene, who, draft.get("spell", ""))
    return aiming.offered(scene, who, spell_cast_by(scene, who, spell_id))


def _is_prepared(scene: TiatScene, who: str, spell_id: str) -> bool:
    return who in scene.foes or scene.characters[who].spells[spell_id].prepared


class Cast(Action, frozen=True, kw_only=True):
    """Cast a spell. With no target, it pays the cost and leaves the rest to the GM."""

    verb = "cast"
    risky = True
    key = Key("c", "cast", (PARTY, CHARACTER, COMBAT, DOWNTIME), rank=3)

    who: Annotated[
        str,
        Arg("One of the party, or a monster.", "WHO", _casters, selected=True, role=Role.CREATURE),
    ]
    spell: Annotated[str, Arg("A spell in the caster's book.", "SPELL", _spells)]
    targets: Annotated[
        tuple[str, ...],
        Arg("Whom it falls on.", "TARGET", _targets, many=True, ask=True, role=Role.TARGET),
    ] = ()
    overcast: Annotated[bool, Opt("Pay in HP what MP can't, at double the time.")] = False
    from_book: Annotated[bool, Opt("Take the time to cast a spell that is not prepared.")] = False

    @classmethod
    def consents(cls, scene: TiatScene, draft: Draft) -> tuple[str, ...]:
        who = find(scene, draft.get("who", ""))
        prepared = _is_prepared(scene, who, find_spell(scene, who, draft.get("spell", "")))
        return ("overcast",) if prepared else ("overcast", "from_book")

    def apply(self, scene: TiatScene) -> None:
        who = find(scene, self.who)
        with turns.deed_of(scene, who):
            self.cast(scene, who)

    def cast(self, scene: TiatScene, who: str) -> None:
        spell_id = find_spell(scene, who, self.spell)
        spell = spell_cast_by(scene, who, spell_id)
        turns.ready_to_act(scene, who)
        if who in scene.characters:
            within_magic_level(scene, who, spell)
        targets = aiming.aim(scene, spell.name, spell, self.targets)
        limits = uses.as_usable(scene, who, spell_id, uses.free(spell))
        if not limits.ready:
            spent = f"{scene.name(who)} can't cast {spell.name} now ({limits.left})."
            scene.forbid(spent, "Choose another spell")
        reading = self.reading_time(scene, who, spell_id, spell)
        mp, hp = split_cost(scene, who, spell)
        if hp and not (self.overcast or scene.force):
            short = f"{spell.name} costs {mp + hp} MP, and {scene.name(who)} has {mp}."
            raise Refusal(f"{short} Add --overcast to pay the other {hp} in HP.", overrulable=True)

        if reading:
            pass_time(scene, reading)
        aiming.break_cover(scene, who)
        limits.pay(scene)
        if "mp" in scene.sheet(who).pools:
            scene.set_pool(who, "mp", scene.pool(who, "mp") - mp)
        news = scene.lose(who, hp, "hp") if hp else ""
        how = f"{'overcasts' if hp else 'casts'} {spell.name}{' from the book' * bool(reading)}"
        cost = f"{mp} MP and {hp} HP" if hp else f"{mp} MP"
        scene.tell(Kind.CAST, Name(who), f" {how}", numbers_of(who, f" for {cost}"), ".", news)

        actions = spell.actions * (scene.rules.magic.overcast_time if hp else 1)
        if not scene.fight:
            pass_time(scene, actions * scene.rules.time.round_seconds)
        # A monster dies at 0 HP, and takes no more turns in which to finish.
        if actions > 1 and who in scene.foes and scene.is_dead(who):
            scene.tell(Kind.CASTING, f"{spell.name} is lost.", about=[who])
        elif not aiming.put_off(scene, who, spell.name, Casting(spell_id, targets, actions - 1)):
            go_off(scene, who, spell, targets)

    def reading_time(self, scene: TiatScene, who: str, spell_id: str, spell: Spell) -> int:
        prepared = _is_prepared(scene, who, spell_id)
        if prepared and not self.from_book:
            return 0
        seconds = scene.rules.magic.book_minutes_per_level * MINUTE * spell.level
        unprepared = f"{scene.name(who)} has not prepared {spell.name}"
        if scene.fight and prepared:
            scene.forbid("A fight leaves no time for the book.", "Leave out --from-book")
            return 0
        if scene.fight:
            no_time = "and a fight leaves no time for the book"
            scene.forbid(f"{unprepared}, {no_time}.", "Cast a prepared spell")
            return 0
        if not self.from_book:
            scene.forbid(f"{unprepared}.", f"Add --from-book to spend {spell_out(seconds)} on it")
            return 0
        return seconds

    def preview(self, scene: TiatScene) -> str:
        who = find(scene, self.who)
        spell_id = find_spell(scene, who, self.spell)
        spell = spell_cast_by(scene, who, spell_id)
        reading = self.reading_time(scene, who, spell_id, spell)
        book = f" From the book: {spell_out(reading)}." if reading else ""
        if warning := overcast_warning(scene, who, spell):
            return warning + book
        does = f": {gist(spell).rstrip('.')}" if gist(spell) else ""
        return f"{spell.name}, {cost_of(scene.rules, spell)} MP{does}.{book}"


def split_cost(scene: TiatScene, who: str, spell: Spell) -> tuple[int, int]:
    """The MP that a spell takes, and the HP for whatever is past the 0 mark."""
    cost = cost_of(scene.rules, spell)
    mp = min(cost, max(0, scene.pool(who, "mp"))) if "mp" in scene.sheet(who).pools else 0
    return mp, cost - mp


def overcast_warning(scene: TiatScene, who: str, spell: Spell) -> str:
    mp, hp = split_cost(scene, who, spell)
    if not hp:
        return ""
    wounded = scene.system.wound(scene.get(who), scene.sheet(who), hp, "hp")
    fate = "".join(
        f" {s.label.capitalize()}." for s in scene.system.states(wounded, scene.sheet(who))
    )
    return (
        f"{spell.name} would overcast: {mp} MP + {hp} HP, leaving {wounded.pools['hp']} HP.{fate}"
    )


def go_off(scene: TiatScene, who: str, spell: Spell, targets: list[str]) -> None:
    types = (uses.MAGIC,)
    abilities.resolve(scene, who, spell, targets, name=spell.name, types=types, kind=Kind.SPELL)
