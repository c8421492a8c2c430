import csv
import io
import random
import tomllib

import pytest

from gmscreen.errors import Refusal
from gmscreen.readers import spreadsheet
from support.sixth_game import sixth_game  # noqa: F401
from support.table import GAMES, Table

PARTY = """\
The Thursday party,,,

Character,Played by,RACE,Class,Lvl,Exp.,Strength,dex,Con,INT,WIS,CHA,H.P.,Gold,Alignment,Equipment
Hild,Ana,Dwarf,Fighter,3,"4,500",16 (+2),10,13,9,9,9,12/19,35,Lawful,"Sword +1, 3 torches"
,,,
Moth,,Gnome,Magic-User,2nd,2100,9,10,9,14,8,lots,7,,,
,Ben,Elf,Thief,1
"""


def imported(table, text, options=""):
    (file := table.root.parent / "party.csv").write_text(text)
    return table.json(f"import {file} {options}")


def record(table, who):
    return tomllib.loads(table.read(f"characters/{who}.toml"))


def party(table):
    return {file.stem: record(table, file.stem) for file in table.root.glob("characters/*")}


def test_a_row_becomes_a_character_and_the_rest_is_reported_and_kept(table):
    reply = imported(table, PARTY)
    assert [each["id"] for each in reply["imported"]] == ["hild", "moth"]
    assert [each["line"] for each in reply["skipped"]] == [7]
    assert {each["line"] for each in reply["remarks"]} == {4, 6}
    hild, values = record(table, "hild"), table.values("hild")
    assert (hild["player"], hild["race"], hild["xp"], hild["coin"]) == ("Ana", "dwarf", 4500, 35)
    assert (values["fighting"], values["str"], table.pool("hild")) == (3, 16, (12, 19))
    assert (hild["gear"]["torch"], hild["gear"]["sword-plus-1"]["bonus"]) == ({"count": 3}, 1)
    assert hild["notes"] == "Alignment: Lawful"
    assert (table.values("moth")["magic"], table.pool("moth")) == (2, (7, 7))
    assert record(table, "moth")["notes"].splitlines() == ["RACE: Gnome", "CHA: lots"]


def test_a_second_import_makes_no_twins_and_replaces_only_when_told(table):
    imported(table, PARTY)
    table.do("jot hild Owes the ferryman")
    before = table.files()
    assert imported(table, PARTY, "--replace")["imported"] == []
    later = "name;level;max hp\nHILD;4;25\n"
    assert imported(table, later)["imported"] == []
    assert table.files() == before
    imported(table, later, "--replace")
    assert (table.values("hild")["level"], table.pool("hild")) == (4, (12, 25))
    assert "Owes the ferryman" in record(table, "hild")["notes"]
    table.do("undo")
    assert table.files() == before


@pytest.mark.parametrize("game", GAMES)
def test_an_export_comes_back_whole_and_its_plain_columns_give_the_numbers(tmp_path, game):
    old, new = Table.new(tmp_path / "old", game, sample=True), Table.new(tmp_path / "new", game)
    text = old.json("export csv")["csv"]
    assert imported(new, text)["skipped"] == []
    assert new.json("export csv")["csv"] == text
    assert {k: v["values"] for k, v in enumerate(new.json("show")["party"])} == {
        k: v["values"] for k, v in enumerate(old.json("show")["party"])
    }
    assert imported(old, text, "--replace")["imported"] == []
    plain = spreadsheet.written(row[:-1] for row in csv.reader(io.StringIO(text)))
    new.do("undo")
    imported(new, plain)
    again = csv.reader(io.StringIO(new.json("export csv")["csv"]))
    assert spreadsheet.written(row[:-1] for row in again) == plain


def test_an_outside_game_keeps_its_create_and_makes_the_round_trip(tmp_path, sixth_game):  # noqa: F811
    old, new = (Table.new(tmp_path / name, sixth_game) for name in ("old", "new"))
    old.refused("create Ash --level 2", status=2)
    old.do("create Ash --seed 1", "level-up ash")
    imported(new, old.json("export csv")["csv"])
    assert party(new) == party(old)


def test_a_cell_never_becomes_a_formula(table, tmp_path):
    table.do("create =1+1 --seed 1", "set 1 player=@home notes=-2+3 hp=-1", "gear add 1 +cmd")
    text = table.json("export csv")["csv"]
    row = next(csv.DictReader(io.StringIO(text)))
    assert [row[key] for key in ("Name", "Player", "Notes", "HP")] == [
        "'=1+1",
        "'@home",
        "'-2+3",
        "-1",
    ]
    imported(new := Table.new(tmp_path / "new"), text)
    assert party(new) == party(table)
    table.refused("export csv --to handouts/")


@pytest.mark.parametrize("separator", ",;\t|")
def test_any_usual_separator_gives_the_same_cells(separator):
    text = "sep=;\nOur party, spring; 2\n\n NAME ~Hit Points (max.)~LVL\n\nHild~ 19~3~~\n"
    (found,) = spreadsheet.read(text.replace("~", separator)).found
    cells = [(cell.key, cell.text) for cell in found.thing.cells]
    assert (found.line, found.thing.name, cells) == (6, "Hild", [("max-hp", "19"), ("level", "3")])


@pytest.mark.parametrize("text", ["Name,HD,AC,HP,XP\nRat,1,7,2,5", "d6,Name,Class\n1,Ash,Thief"])
def test_monsters_and_tables_are_not_taken_for_a_party(text):
    assert not spreadsheet.recognise(text)


@pytest.mark.parametrize("row", ['Hild,"3\nMoth,2', "Hild,4,500"])
def test_a_row_whose_cells_cannot_be_told_apart_is_skipped(row):
    reading = spreadsheet.read(f"Name,XP\nAsh,1\n{row}\n")
    assert [each.thing.name for each in reading.found] == ["Ash"]
    assert [(each.line, each.skipped) for each in reading.remarks] == [(3, True)]


def test_any_text_is_read_or_refused():
    rng, pieces = random.Random(1), ["Name", "Level", "'=", "é", *',;\t|"\n\r\0 3-']
    for _ in range(300):
        text = "".join(rng.choices(pieces, k=40))
        spreadsheet.recognise(text)
        assert all(each.thing.name for each in spreadsheet.read(text).found)
    with pytest.raises(Refusal):
        spreadsheet.read("Name,Level\n" + "Ash,1\n" * 501)


def test_numbers_are_read_as_spreadsheets_spell_them(table):
    table.do("setting coins gp=10,sp=1")
    rows = "Name;XP;GP;Silver\nAsh;4.500;3,5;2\nBo;4.50E+03;３;7.0\nCy;4 500 xp;1.200;37\n"
    imported(table, rows)
    assert {(each["xp"], each["coin"]) for each in party(table).values()} == {(4500, 37)}
    assert record(table, "cy")["notes"] == "GP: 1.200"


def test_gold_is_counted_in_a_campaign_that_has_only_silver(tmp_path):
    table = Table.new(tmp_path / "silver", coins=True)
    imported(table, "Name,Race,Level,Gold,SP\nHild,Dwarf,1,35,4\n")
    assert record(table, "hild")["coin"] == 354
