"""A GM may have used a key for notes of their own before gmscreen read it."""

from importlib import import_module

import pytest
from msgspec.structs import replace

from gmscreen.model.creatures import Character, Monster
from gmscreen.model.items import Item
from gmscreen.model.later_keys import first_keys, package_of
from gmscreen.model.normalise import normalise
from gmscreen.model.record import Record
from gmscreen.store.document import document_of
from gmscreen.store.toml.encode import changed_text
from support.table import Table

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


def test_every_file_of_the_release_opens_with_such_keys(tmp_path):
    table = Table.new(tmp_path / "old", "slayers", sample=True, edition=1)
    table.do("fight start", "fight add Thug --hp 5")
    notes = {
        "campaign.toml": 'travel = "by barge"\ncoins = "crowns"',
        "clock.toml": 'dark = "till noon"\njourney = { toward = "Ys" }\nthreats.duke.plan = "war"',
        "party.toml": 'merges = "with the Greys"',
        "fights/current.toml": 'rooms = "the hall"\npeople = 12\nearned = "respect"',
        "house-rules.toml": 'conditions = "as in the book"\ninitiative_dice = "1d2+50"',
        "tables/gossip.toml": 'once = "a night"\ngiven = "by the cook"',
    }
    table.write("tables/gossip.toml", 'rows = { 1-6 = "Rain" }\n')
    for path, keys in notes.items():
        table.write(path, f"{keys}\n{table.read(path)}")
    table.do("fight add Lout --hp 5", "next", "table gossip", "setting upkeep.coin 3", "upgrade")
    assert int(table.read("fights/current.toml").split("lout = ")[1].split()[0]) > 50
    assert all(line in table.read(path) for path in notes for line in notes[path].splitlines())


@pytest.mark.parametrize("package", first_keys())
def test_no_record_of_the_release_is_renamed_unnoticed(package):
    def descendants(kind):
        for each in kind.__subclasses__():
            yield from (each, *descendants(each))

    import_module("gmscreen.campaign" if package == "model" else f"gmscreen.systems.{package}")
    known = {each.__name__ for each in descendants(Record) if package_of(each) == package}
    assert first_keys()[package].keys() <= known


def test_a_weapon_with_a_type_is_still_one_and_stays_one_on_upgrade(tmp_path):
    table = Table.new(tmp_path / "old", "cool-name", edition=1)
    gear = 'kris = { damage = "1d7", type = "piercing" }\nrod = { damage = "1d5", charges = 3 }'
    table.write("characters/ann.toml", f'name = "Ann"\n[gear]\n{gear}\n')
    table.do(
        "create Bo", "attack ann bo --weapon rod --total 9 --dice 5", "use ann rod bo --dice 1"
    )
    assert table.pool("bo", "body") == (0, 6)
    changes = next(
        each["changes"] for each in table.json("upgrade")["sheets"] if each["id"] == "ann"
    )
    assert [each["key"] for each in changes if "attacks" in each["key"]] == ["attacks.rod"]
    table.do("heal bo 6", "attack ann bo --total 9 --dice 7")
