"""A GM may have used a key for notes of their own before gmscreen read it."""

from msgspec.structs import replace

from gmscreen.model.creatures import Character, Monster
from gmscreen.model.items import Item
from gmscreen.model.normalise import normalise
from gmscreen.store.document import document_of
from gmscreen.store.toml.encode import changed_text

WAND = 'wand = { count = 2, Charges = "lots", value = "priceless", effect = "glows" }'
SHEET = f'name = "Ann"\nabilities = {{ str = 12 }}\nimmune = "to flattery"\n[gear]\n{WAND}\n'


def test_such_keys_are_warnings_and_a_save_keeps_them():
    sheet = document_of("ann.toml", SHEET, Character)
    assert sheet.record == Character(name="Ann", gear={"wand": Item(count=2)})
    assert [(each.line, each.fatal) for each in sheet.problems] == [
        (line, False) for line in (2, 3, 5, 5, 5)
    ]
    fewer = replace(sheet.record, gear={"wand": Item(count=3)})
    assert changed_text(SHEET, sheet.record, fewer)[0] == SHEET.replace("= 2", "= 3")


def test_a_monster_opens_too():
    text = 'hp = 9\nspells = "as a cleric"\nappearing = "a few"\nhd = 0.5\n'
    assert document_of("imp.toml", text, Monster).record == Monster(hp=9)


def test_a_first_key_and_a_mistake_within_an_ability_are_still_errors():
    assert document_of("imp.toml", 'ac = "good"', Monster).fault
    assert document_of("imp.toml", 'abilities.spit = { damage = "1dd" }', Monster).fault


def test_what_is_typed_today_is_still_refused():
    assert [each.fatal for each in normalise({"charges": "lots"}, Item)[1]] == [True]
