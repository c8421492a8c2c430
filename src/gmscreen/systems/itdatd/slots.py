"""Spell slots: how many someone has, what is in them, and how they empty and refill."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.model.events import Kind
from gmscreen.model.record import Issue
from gmscreen.play.references import required
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sentences import Name
from gmscreen.play.sheet import Castable, Part, Value
from gmscreen.play.sheet_writer import SheetWriter
from gmscreen.systems.itdatd import classes
from gmscreen.systems.itdatd.ancestry import calling_of
from gmscreen.systems.itdatd.encumbrance import in_use
from gmscreen.systems.itdatd.magic_rules import Caster, Prepared, Spell
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, ItdatdScene
from gmscreen.words import counted, title, with_count

# What any night's rest refills is counted in `spent`, under these keys.
CANTRIPS, BONUS = "cantrip-casts", "bonus-slots"


def caster_of(rules: ItdatdRules, character: Adventurer) -> Caster | None:
    """None too for one whose class casts only from a later level."""
    caster = rules.casters.get(calling_of(rules, character)[0]) if rules.casters else None
    return caster if caster and classes.level_of(character) > caster.lag else None


def allowance(rules: ItdatdRules, character: Adventurer) -> dict[int, int]:
    """The slots of each level that they have. At level 0, how many cantrips they may prepare."""
    if not (caster := caster_of(rules, character)):
        return {}
    table, level = rules.slots[caster.slots], classes.level_of(character) - caster.lag
    rows = enumerate([table.cantrips, *table.levels[: caster.highest]])
    return {number: row[:level][-1] for number, row in rows if row[:level][-1]}


def _nightly(rules: ItdatdRules, character: Adventurer) -> dict[str, int]:
    if not (caster := caster_of(rules, character)):
        return {CANTRIPS: 0, BONUS: 0}
    level = classes.level_of(character)
    return {
        CANTRIPS: rules.slots[caster.slots].cantrip_casts[: level - caster.lag][-1],
        BONUS: sum(level >= each for each in caster.bonus_slots_at),
    }


def bonus_slots(rules: ItdatdRules, character: Adventurer) -> int:
    return _nightly(rules, character)[BONUS]


def _left_tonight(rules: ItdatdRules, character: Adventurer, key: str) -> int:
    return max(0, _nightly(rules, character)[key] - character.spent.get(key, 0))


def spell_of(rules: ItdatdRules, key: str, prepared: Prepared) -> Spell:
    """One that is not listed costs its slot, and the rest is left to the GM."""
    spell = rules.spells.get(key) or Spell(cantrip=not prepared.level, level=prepared.level or 1)
    return replace(spell, name=spell.name or prepared.name or title(key))


def level_of(spell: Spell) -> int:
    return 0 if spell.cantrip else spell.level


def level_name(level: int) -> str:
    return f"level {level}" if level else "cantrip"


def known(character: Adventurer) -> dict[str, Prepared]:
    bonus = {character.bonus_spell: Prepared(slots=0)} if character.bonus_spell else {}
    return bonus | character.spells


def filled(rules: ItdatdRules, character: Adventurer, level: int) -> dict[str, Prepared]:
    spells = character.spells.items()
    return {key: each for key, each in spells if level_of(spell_of(rules, key, each)) == level}


def casts_left(rules: ItdatdRules, character: Adventurer, key: str) -> int:
    prepared = known(character)[key]
    if spell_of(rules, key, prepared).cantrip:
        return _left_tonight(rules, character, CANTRIPS)
    bonus = _left_tonight(rules, character, BONUS) if key == character.bonus_spell else 0
    return max(0, prepared.slots - prepared.cast) + bonus


def _hindrance(rules: ItdatdRules, character: Adventurer) -> str:
    if not ((caster := caster_of(rules, character)) and caster.unarmoured):
        return ""
    if in_use(rules, character, shield=True):
        return "holding a shield"
    if not (key := in_use(rules, character, shield=False)):
        return ""
    suit = rules.armour[character.gear[key].kind or key]
    bearable = suit.size != "plate" and classes.is_allowed(rules, character, suit)
    return "" if bearable and classes.trait(rules, character, "casts_in_armour") else "in armour"


def castable(rules: ItdatdRules, character: Adventurer) -> list[Castable]:
    """The lowest first."""
    spells = {key: spell_of(rules, key, each) for key, each in known(character).items()}
    hindrance, found = spells and _hindrance(rules, character), []
    for key, spell in sorted(spells.items(), key=lambda each: level_of(each[1])):
        if spell.healing is not None:
            steps = classes.trait(rules, character, "healing_steps")
            spell = replace(spell, healing=classes.stepped(spell.healing, steps))
        left = casts_left(rules, character, key)
        words = f"{level_name(level_of(spell))}, {hindrance or f'{left} left'}"
        found.append(Castable(key, spell, words, bool(left and not hindrance)))
    return found


def in_brief(rules: ItdatdRules, character: Adventurer) -> str:
    """What is left to cast."""
    spells = {key: spell_of(rules, key, each) for key, each in known(character).items()}
    left = {key: casts_left(rules, character, key) for key in spells}
    full = [
        with_count(each.name, left[key])
        for key, each in spells.items()
        if left[key] and not each.cantrip
    ]
    if any(each.cantrip for each in spells.values()):
        full.append(counted(_left_tonight(rules, character, CANTRIPS), "cantrip cast"))
    return ", ".join(full)


def spend(scene: ItdatdScene, who: str, key: str) -> None:
    """A bonus slot goes before a plain one, since it is the easier to refill."""
    rules, character = scene.rules, scene.characters[who]
    prepared = known(character)[key]
    if spell_of(rules, key, prepared).cantrip:
        nightly = CANTRIPS
    elif key == character.bonus_spell and _left_tonight(rules, character, BONUS):
        nightly = BONUS
    else:
        if prepared.cast < prepared.slots:
            emptied = replace(prepared, cast=prepared.cast + 1)
            scene.edit(who, spells=character.spells | {key: emptied})
        return
    scene.edit(who, spent=character.spent | {nightly: character.spent.get(nightly, 0) + 1})


def after_rest(scene: ItdatdScene, who: str, *, safe: bool) -> None:
    spells = scene.characters[who].spells
    if not (empty := sum(each.cast for each in spells.values())):
        return
    slots = counted(empty, "spell slot")
    if safe:
        scene.edit(who, spells={key: replace(each, cast=0) for key, each in spells.items()})
        scene.tell(Kind.HEAL, Name(who), f" refills {slots}.")
    else:
        scene.tell(Kind.ADVICE, Name(who), f" needs a safe rest to refill {slots}.")


def write_slots(book: Rulebook[ItdatdRules], sheet: SheetWriter, character: Adventurer) -> None:
    rules = book.rules
    if not (caster := caster_of(rules, character)):
        return
    key, calling = calling_of(rules, character)
    label = f"{calling.name} level {classes.level_of(character)}"
    origin, nightly = book.origin("slots", caster.slots), _nightly(rules, character)
    rows = [("cantrip_casts", "Cantrip casts", nightly[CANTRIPS], "any night's rest refills them")]
    for level, number in allowance(rules, character).items():
        if level:
            rows.append(
                (f"slots_{level}", f"Level {level} slots", number, "a safe rest refills them")
            )
        else:
            rows.insert(0, ("cantrips", "Cantrips", number, "how many may be prepared"))
    sheet.section("Magic")
    for value_id, name, number, note in rows:
        sheet.add(Value(value_id, name, (Part(label, number, origin),), note=note))
    if nightly[BONUS]:
        part = Part(label, nightly[BONUS], book.origin("casters", key, "bonus_slots_at"))
        note = "for one fixed spell of level 1; any night's rest refills them"
        sheet.add(Value("bonus_slots", "Bonus slots", (part,), note=note))


def taken(prepared: dict[str, Prepared], level: int) -> int:
    return sum(each.slots if level else 1 for each in prepared.values())


def character_issues(rules: ItdatdRules, character: Adventurer) -> Iterator[Issue]:
    most = allowance(rules, character)
    for level in sorted({level_of(spell_of(rules, *each)) for each in character.spells.items()}):
        prepared = filled(rules, character, level)
        if (count := taken(prepared, level)) > most.get(level, 0):
            too_many = f"{counted(count, f'{level_name(level)} spell')} prepared"
            cure = f"with room for {most.get(level, 0)}. Use `prepare`."
            yield Issue(("spells", next(iter(prepared))), f"{too_many}, {cure}")


def rule_issues(rules: ItdatdRules) -> Iterator[Issue]:
    for key, caster in rules.casters.items():
        yield from required(("casters", key), key, rules.classes, "class")
        yield from required(("casters", key, "slots"), caster.slots, rules.slots, "table of slots")
