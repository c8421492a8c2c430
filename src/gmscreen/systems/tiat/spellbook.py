"""Learning spells into a book, and preparing the day's."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.creatures import MAX_LEVEL
from gmscreen.model.events import Kind
from gmscreen.play.choices import WhoOfParty, member
from gmscreen.play.gist import gist
from gmscreen.play.scene import without
from gmscreen.play.sentences import Name
from gmscreen.play.verb import CHARACTER, DOWNTIME, Action, Arg, Choice, Draft, Key, Opt
from gmscreen.play.who import find_character
from gmscreen.systems.tiat.rules import KnownSpell, Spell, TiatCharacter, TiatRules, TiatScene
from gmscreen.words import (
    counted,
    key_for,
    listing,
    pick,
    proper_name,
    same_name,
    slug,
    split_list,
    title,
)


def spell_of(rules: TiatRules, character: TiatCharacter, spell_id: str) -> Spell:
    known = character.spells.get(spell_id) or KnownSpell()
    spell = rules.spells.get(spell_id) or Spell(level=1)
    name = known.name or spell.name or title(spell_id)
    return replace(spell, name=name, level=known.level or spell.level)


def cost_of(rules: TiatRules, spell: Spell) -> int:
    return rules.magic.cost_per_level * spell.level if spell.cost is None else spell.cost


def book_of(rules: TiatRules, character: TiatCharacter) -> tuple[str, int]:
    book = character.book or rules.magic.first_book
    return book, rules.books.get(book, rules.books[rules.magic.first_book])


def spell_cast_by(scene: TiatScene, who: str, spell_id: str) -> Spell:
    """A monster has no book, and knows only spells that the rules list."""
    caster = scene.characters[who] if who in scene.characters else TiatCharacter(name=who)
    return spell_of(scene.rules, caster, spell_id)


def _find_monsters_spell(scene: TiatScene, who: str, typed: str) -> str:
    listed, name = scene.monster(who).spells, scene.name(who)
    if not listed:
        raise Refusal(f"{name} has no spells. List some as `spells` in its entry.", about=who)
    names = {key: spell_cast_by(scene, who, key).name for key in listed}
    key = pick(typed, names, f"spell of {name}'s called")
    return pick(key, scene.rules.spells, "spell", about=typed)


def find_spell(scene: TiatScene, who: str, typed: str) -> str:
    if who in scene.foes:
        return _find_monsters_spell(scene, who, typed)
    character = scene.characters[who]
    if typed in character.spells:
        return typed
    names = {key: spell_of(scene.rules, character, key).name for key in character.spells}
    if slug(typed) in scene.rules.spells and slug(typed) not in map(
        slug, (*names, *names.values())
    ):
        spell = spell_of(scene.rules, character, slug(typed))
        raise Refusal(
            f"{spell.name} is not in {character.name}'s book. Add it with `learn`.", about=typed
        )
    return pick(typed, names, f"spell in {character.name}'s book called")


def within_magic_level(scene: TiatScene, who: str, spell: Spell) -> None:
    magic = scene.sheet(who).total("magic")
    if spell.level > magic:
        scene.forbid(
            f"{spell.name} is level {spell.level}, and {scene.name(who)} has Magic {magic}.",
            "Advance Magic first",
        )


def in_book(scene: TiatScene, draft: Draft) -> list[Choice]:
    """Prepared spells first."""
    character = scene.characters[member(scene, draft)]
    found = []
    for key, known in sorted(character.spells.items(), key=lambda entry: not entry[1].prepared):
        spell = spell_of(scene.rules, character, key)
        note = f"{cost_of(scene.rules, spell)} MP{'' if known.prepared else ', book'}"
        found.append(Choice(key, note))
    return found


def _learnable(scene: TiatScene, draft: Draft) -> list[Choice]:
    who = member(scene, draft)
    magic, known = scene.sheet(who).total("magic"), scene.characters[who].spells
    return [
        Choice(key, f"level {spell.level}: {gist(spell)}")
        for key, spell in scene.rules.spells.items()
        if key not in known and spell.level <= max(magic, 1)
    ]


def _to_prepare(scene: TiatScene, draft: Draft) -> list[Choice]:
    spells = in_book(scene, draft)
    fits = 0 < len(spells) <= scene.sheet(member(scene, draft)).total("prepared_max")
    return [Choice("all", "the whole book")] * fits + spells


class Learn(Action, frozen=True, kw_only=True):
    """Copy a spell into a character's book."""

    verb = "learn"
    key = Key("L", "learn", (CHARACTER, DOWNTIME), rank=17)

    who: WhoOfParty
    spell: Annotated[str, Arg("The spell.", "SPELL", _learnable, rest=True)]
    level: Annotated[int | None, Opt("Makes up a new spell of this level.")] = None

    def apply(self, scene: TiatScene) -> None:
        who, rules = find_character(scene, self.who), scene.rules
        character = scene.characters[who]
        spell_id, known = self.identify(rules, character)
        learned = replace(character, spells={**character.spells, spell_id: known})
        spell = spell_of(rules, learned, spell_id)
        if spell_id in character.spells:
            raise Refusal(f"{character.name} already has {spell.name}. Choose another spell.")
        from gmscreen.play.turns import able_to_act

        able_to_act(scene, who)
        within_magic_level(scene, who, spell)
        book, room = book_of(rules, character)
        if len(character.spells) >= room:
            full = f"{character.name}'s {book} spellbook is full at {counted(room, 'spell')}."
            scene.forbid(full, f"Use `forget`, or `set {who} book=...` for a larger one")
        scene.put(who, learned)
        scene.tell(Kind.DEVELOPMENT, Name(who), f" learns {spell.name} (level {spell.level}).")

    def identify(self, rules: TiatRules, character: TiatCharacter) -> tuple[str, KnownSpell]:
        if self.level is None:
            try:
                return pick(self.spell, rules.spells, "spell"), KnownSpell()
            except Refusal as refusal:
                raise refusal.reworded(f"{refusal} To make one up, add --level N.") from None
        if not 1 <= self.level <= MAX_LEVEL:
            raise Refusal(f"A spell's level is from 1 to {MAX_LEVEL}.")
        name = proper_name(self.spell)
        listed = [key for key in rules.spells if same_name(name, key)]
        names = {
            key: spell_of(rules, character, key).name for key in (*rules.spells, *character.spells)
        }
        spell_id = listed[0] if listed else key_for(name, names)
        own_name = "" if spell_id in rules.spells or name == title(spell_id) else name
        return spell_id, KnownSpell(own_name, self.level)


class Forget(Action, frozen=True, kw_only=True):
    """Strike a spell from a character's book, to make room."""

    verb = "forget"

    who: WhoOfParty
    spell: Annotated[str, Arg("The spell.", "SPELL", in_book, rest=True)]

    def apply(self, scene: TiatScene) -> None:
        who = find_character(scene, self.who)
        character, spell_id = scene.characters[who], find_spell(scene, who, self.spell)
        scene.edit(who, spells=without(character.spells, spell_id))
        name = spell_of(scene.rules, character, spell_id).name
        scene.tell(Kind.DEVELOPMENT, Name(who), f" strikes {name} from the book.")


class Prepare(Action, frozen=True, kw_only=True):
    """Prepare the day's spells, in place of the last list. Once for each night's rest."""

    verb = "prepare"
    key = Key("p", "prepare", (CHARACTER, DOWNTIME), rank=16)

    who: WhoOfParty
    spells: Annotated[tuple[str, ...], Arg("The spells, or all.", "SPELL", _to_prepare, many=True)]

    def apply(self, scene: TiatScene) -> None:
        who = find_character(scene, self.who)
        character = scene.characters[who]
        chosen = list(dict.fromkeys(self.chosen(scene, who)))
        if not chosen:
            raise Refusal(f"Name spells from {character.name}'s book. `learn` adds to it.")
        from gmscreen.play.turns import able_to_act

        able_to_act(scene, who)
        if character.prepared_today:
            scene.forbid(f"{character.name} has already prepared spells today.", "Rest first")
        if len(chosen) > (most := scene.sheet(who).total("prepared_max")):
            limit = f"{character.name} can prepare {counted(most, 'spell')}, not {len(chosen)}."
            scene.forbid(limit, "Name fewer")
        spells = {
            key: replace(each, prepared=key in chosen) for key, each in character.spells.items()
        }
        scene.edit(who, spells=spells, prepared_today=True)
        names = listing(spell_of(scene.rules, character, key).name for key in chosen)
        scene.tell(Kind.DEVELOPMENT, Name(who), f" prepares {names}.")

    def chosen(self, scene: TiatScene, who: str) -> list[str]:
        book = list(scene.characters[who].spells)
        if [slug(each) for each in self.spells] == ["all"] and "all" not in book:
            return book
        # A spell's own name may hold a comma.
        lists = ([text] if slug(text) in book else split_list(text) for text in self.spells)
        return [find_spell(scene, who, each) for names in lists for each in names]
