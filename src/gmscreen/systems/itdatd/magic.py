"""Preparing spells, and casting them."""

from collections import Counter
from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play import aiming, choices, gist, turns, uses, using
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name
from gmscreen.play.uses import Usable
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
from gmscreen.play.who import find, find_character
from gmscreen.systems.itdatd import slots
from gmscreen.systems.itdatd.blow_rules import absent
from gmscreen.systems.itdatd.magic_rules import Prepared, Spell
from gmscreen.systems.itdatd.rules import ItdatdScene
from gmscreen.words import (
    counted,
    key_for,
    listing,
    pick,
    proper_name,
    title,
    whole_number,
    with_count,
)


def _spells_of(scene: AnyScene, who: str) -> dict[str, Usable]:
    return {each.id: each for each in uses.spells_of(scene, who) if each.spell}


def _find_spell(scene: AnyScene, who: str, typed: str) -> Usable:
    if not (spells := _spells_of(scene, who)):
        cure = "Add `spells` to its entry" if who in scene.foes else "Use `prepare` first"
        raise Refusal(f"{scene.name(who)} has no spells. {cure}.", about=typed)
    names = {key: each.name for key, each in spells.items()}
    return spells[pick(typed, names, f"spell of {scene.name(who)}'s called")]


def _castable(scene: AnyScene, draft: Draft) -> list[Choice]:
    spells = _spells_of(scene, choices.subject(scene, draft)).values()
    ranked = sorted(spells, key=lambda each: not each.ready)
    return [Choice(each.id, each.left, usual=each.ready) for each in ranked]


def _targets(scene: AnyScene, draft: Draft) -> list[Choice]:
    who = choices.subject(scene, draft)
    return aiming.offered(scene, who, _find_spell(scene, who, draft.get("spell", "")).ability)


class _WithSlots(Action, frozen=True, kw_only=True):
    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.rules.casters else absent("spell slots")


class Cast(_WithSlots, frozen=True, kw_only=True):
    """Cast a prepared spell. With no target, one that harms only empties its slot."""

    verb = "cast"
    risky = True
    key = Key("c", "cast", (PARTY, CHARACTER, COMBAT, DOWNTIME), rank=3)

    who: choices.Who
    spell: Annotated[str, Arg("A prepared spell.", "SPELL", _castable)]
    targets: Annotated[
        tuple[str, ...],
        Arg("Whom it falls on.", "TARGET", _targets, many=True, ask=True, role=Role.TARGET),
    ] = ()

    def apply(self, scene: AnyScene) -> None:
        who = find(scene, self.who)
        with turns.deed_of(scene, who):
            using.use(scene, who, _find_spell(scene, who, self.spell), self.targets, self.spell)

    def preview(self, scene: AnyScene) -> str:
        who = find(scene, self.who)
        return using.preview(scene, who, _find_spell(scene, who, self.spell))


def _is_open_to(scene: ItdatdScene, who: str, spell: Spell) -> bool:
    caster = slots.caster_of(scene.rules, scene.characters[who])
    return bool(caster and (not caster.sort or spell.sort in ("", caster.sort)))


def _on_offer(scene: AnyScene, draft: Draft) -> list[Choice]:
    if (who := choices.subject(scene, draft)) not in scene.characters:
        return []
    room = slots.allowance(scene.rules, scene.characters[who])
    return [
        Choice(key, f"{slots.level_name(slots.level_of(spell))}: {gist.gist(spell)}", usual=False)
        for key, spell in scene.rules.spells.items()
        if slots.level_of(spell) in room and _is_open_to(scene, who, spell)
    ]


class Prepare(_WithSlots, frozen=True, kw_only=True):
    """Fill slots and choose cantrips. Each level that is named starts afresh; the others stay.

    Name a spell once for each slot. Give one that the rules don't list as NAME=LEVEL, with 0 for a
    cantrip.
    """

    verb = "prepare"
    key = Key("p", "prepare", (CHARACTER, DOWNTIME), rank=16)

    who: WhoOfParty
    spells: Annotated[
        tuple[str, ...], Arg("The spells.", "SPELL", _on_offer, many=True, ask=True)
    ] = ()
    fixed: Annotated[
        str, Opt("A magic-user's one spell for the bonus slots.", "SPELL", _on_offer)
    ] = ""

    def apply(self, scene: ItdatdScene) -> None:
        who = find_character(scene, self.who)
        if not slots.caster_of(scene.rules, scene.characters[who]):
            scene.forbid(f"{scene.name(who)}'s class has no spells at this level.")
        typed = [each.strip() for text in self.spells for each in text.split(",") if each.strip()]
        if not (typed or self.fixed):
            raise Refusal("Name the spells to prepare, once for each slot.")
        turns.able_to_act(scene, who)
        named = [self._identify(scene, who, each) for each in typed]
        counts, by_level = Counter(key for key, _ in named), dict[int, dict[str, Prepared]]()
        for key, prepared in dict(named).items():
            level = slots.level_of(slots.spell_of(scene.rules, key, prepared))
            filling = replace(prepared, slots=counts[key] if level else 1)
            by_level.setdefault(level, {})[key] = filling
        for level, chosen in sorted(by_level.items()):
            self._fill(scene, who, level, chosen)
        if self.fixed:
            self._fix_bonus(scene, who)

    def _identify(self, scene: ItdatdScene, who: str, typed: str) -> tuple[str, Prepared]:
        rules, held = scene.rules, scene.characters[who].spells
        entries = {key: Prepared() for key in rules.spells}
        entries |= {key: replace(each, cast=0) for key, each in held.items() if key not in entries}
        names = {key: slots.spell_of(rules, key, each).name for key, each in entries.items()}
        name, marked, level = typed.partition("=")
        if marked:
            key, number = key_for(name := proper_name(name), names), whole_number(level, "A level")
            if not 0 <= number <= 99:
                raise Refusal(f"A spell's level can't be {number}. Give 0 to 99.", about=typed)
            if key not in rules.spells:
                own = "" if name in (key, title(key)) else name
                return key, Prepared(name=own, level=number)
        else:
            try:
                key = pick(typed, names, "spell")
            except Refusal as unknown:
                cure = "Give one that is not listed as NAME=LEVEL."
                raise Refusal(f"{unknown} {cure}", about=typed) from None
        spell = slots.spell_of(rules, key, entries[key])
        if spell.sort and not _is_open_to(scene, who, spell):
            reason = f"{spell.name} is {spell.sort} magic, which {scene.name(who)} doesn't have."
            scene.forbid(reason, "Choose another spell", about=typed)
        return key, entries[key]

    def _fill(self, scene: ItdatdScene, who: str, level: int, chosen: dict[str, Prepared]) -> None:
        rules, character, what = scene.rules, scene.characters[who], slots.level_name(level)
        room, old = (
            slots.allowance(rules, character).get(level, 0),
            slots.filled(rules, character, level),
        )
        if (count := slots.taken(chosen, level)) > room:
            scene.forbid(
                f"{character.name} has room for {counted(room, f'{what} spell')}, not {count}.",
                "Name fewer",
            )
        if any(each.cast for each in old.values()):
            scene.forbid(f"{character.name} has empty {what} slots.", "Take a safe rest first")
        scene.edit(who, spells=without(character.spells, *old) | chosen)
        names = listing(
            with_count(slots.spell_of(rules, key, each).name, each.slots)
            for key, each in chosen.items()
        )
        scene.tell(Kind.DEVELOPMENT, Name(who), f" prepares {names} ({what}, {count} of {room}).")

    def _fix_bonus(self, scene: ItdatdScene, who: str) -> None:
        key, prepared = self._identify(scene, who, self.fixed)
        character, spell = scene.characters[who], slots.spell_of(scene.rules, key, prepared)
        if not slots.bonus_slots(scene.rules, character):
            raise Refusal(f"{character.name} has no bonus slot. Leave out --fixed.")
        if slots.level_of(spell) != 1:
            raise Refusal(f"The bonus slot is for a spell of level 1, and {spell.name} is not.")
        if character.bonus_spell not in ("", key):
            scene.forbid(
                f"{character.name}'s bonus spell is fixed as {title(character.bonus_spell)}."
            )
        scene.edit(who, bonus_spell=key)
        scene.tell(Kind.DEVELOPMENT, Name(who), f" takes {spell.name} as the bonus spell.")
