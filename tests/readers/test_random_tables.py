"""Random tables in each form that they are written in."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.errors import Refusal
from gmscreen.model.spans import validate_spans
from gmscreen.readers.tables import read, recognise
from gmscreen.readers.tables.links import Links
from gmscreen.words import slug


def tables(text, **options):
    """Each table's id, with its dice and rows."""
    found = {slug(each.thing.name): ("notes", each.thing) for each in read(text, **options).found}
    links = Links(found)
    made = {key: links.random_table(key)[0] for key in found}
    return {key: (table.dice, table.rows) for key, table in made.items()}


def only(text, **options):
    (table,) = tables(text, **options).values()
    return table


def remarked(text):
    return [(each.line, each.skipped) for each in read(text).remarks]


WEATHER = "1d6", {"1-3": "Fog", "4-5": "Rain, cold", "6": "Hail"}


@pytest.mark.parametrize(
    "text",
    [
        "| d6 | Sky |\n|---|---|\n| 1-3 | Fog |\n| 4–5 | Rain, cold |\n| 6 | Hail |",
        "dice: 1d6 | Sky\n--|--\n3 or less | *Fog*\n4,5 | Rain,<br>cold\n6+ | [Hail](/a_(b))",
        "|||\n|-|-|\n|**d6**|**Sky**|\n|**01-03**|Fog|\n|4 to 5|Rain,&nbsp;cold|\n|6.|[[Hail]]|",
        "> [!note]\n> | Roll | Sky |\n> |-|-|\n> |≤3|Fog|\n> |4—5|Rain, cold|\n> |>5|Hail|",
        "| Sky | D6 |\n|-|-|\n| Fog | 1-3 |\n| Rain, cold | 4-5 |\n| Hail | 6 |",
        "|d6|Sky|d6|Sky|\n|-|-|-|-|\n|1-3|Fog|6|Hail|\n|4-5|Rain, cold|||",
        "|||||\n|-|-|-|-|\n|1-3|Fog|4-5|Rain, cold|\n|6|Hail|",
        "| 1-3 | 4-5 | 6 |\n|-|-|-|\n| Fog | Rain, cold | Hail |",
        "| d6 | 1-3 | 4-5 | 6 |\n|-|-|-|-|\n| Sky | Fog | Rain, cold | Hail |",
        "\ufeffSky (d6)\r\n1-3\xa0Fog\r\n4-5 Rain,\r\ncold\r\n6 Hail\r\n",
        "## Sky\n\n- **1-3:** Fog\n- **4-5:** Rain, cold\n- **6:** Hail",
        "Roll 1d6:\n\n1-3. Fog\n\n4-5. Rain, cold\n\n6. Hail\n\nThen go on.",
        "|d6|Sky|\n|-|-|\n|1-3|Fog|\n\n|d6|Sky|\n|-|-|\n|4-5|Rain, cold|\n|6|Hail|",
        "d6   Sky\n1-3  Fog\n4-5  Rain, cold\n6    Hail",
        'd6,Sky\n1-3,Fog\n4-5,"Rain, cold"\n6,Hail\n',
        "sep=;\nSky;\n;\nD6;Result\n'1-3;Fog\n\n4-5;Rain, cold\n6;Hail",
        '```csv\n# Sky\n# by month\nd6,Sky\n1-3,Fog\n4-5,"Rain, cold"\n6,Hail\n```\n',
        "1-3\tFog\n4-5\tRain, cold\n6\tHail",
        'Min,Max,Result\n1,3,Fog\n4,5,"Rain, cold"\n6,6,Hail',
        "name: Sky\nformula: d6\nresults:\n- {range: [1, 3], text: <p>Fog</p>}\n"
        "- {range: ['4', '5'], description: 'Rain, cold'}\n- {weight: 1, name: Hail}",
    ],
)
def test_every_layout_gives_the_same_table(text):
    assert recognise(text)
    assert only(text) == WEATHER
    assert remarked(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "- Ash\n- Elm\n- Yew",
        "| Tree |\n|-|\n| Ash |\n| Elm |\n| Yew |",
        "Name\nAsh\nElm\nYew\n",
        "1. Ash\n1. Elm\n1. Yew",
    ],
)
def test_rows_without_numbers_are_equally_likely(text):
    assert only(text)[1] == {"1": "Ash", "2": "Elm", "3": "Yew"}


@pytest.mark.parametrize(
    ("text", "dice", "spans"),
    [
        ("|d%|x|\n|01–95|a|\n|96-00|b|", "1d100", ["1-95", "96-100"]),
        ("|d%|x|\n|01–99|a|\n|00|b|", "1d100", ["1-99", "100"]),
        ("|d%|x|\n|00-49|a|\n|50-99|b|", "1d100-1", ["0-49", "50-99"]),
        ("|d10|x|\n|1-9|a|\n|0|b|", "1d10", ["1-9", "10"]),
        ("|2d6|x|\n|2 or less|a|\n|3-9|b|\n|10+|c|", "2d6", ["2", "3-9", "10-12"]),
        ("2-7 a\n8-12 b", "2d6", ["2-7", "8-12"]),
        ("11-36 a\n41-66 b", "1d66", ["11-36", "41-66"]),
        ("# Luck (2d2)\n- a\n- b\n- c", "2d2", ["2", "3", "4"]),
        ("1 - 3 dead rats\n2 - smoke\n3 - 10 roses", "1d3", ["1", "2", "3"]),
        ("1 - 3 rats\n4 - 6 bats", "1d6", ["1-3", "4-6"]),
        ("d6 Trees\n1 Ash 4 Oak\n2 Elm 5 Fir\n3 Yew 6 Box", "1d6", list("123456")),
    ],
)
def test_dice_and_ranges(text, dice, spans):
    found, rows = only(text)
    assert (found, list(rows)) == (dice, spans)


def test_a_d66_has_no_gap_between_its_tens():
    text = "d66 Finds\n" + "\n".join(f"{a}{b} thing" for a in "123456" for b in "123456")
    assert (len(only(text)[1]), remarked(text)) == (36, [])


def test_columns_are_a_table_each_unless_they_say_more_about_one():
    text = "# Beasts\n|d2|Fen|No.|Hill|No.|\n|-|-|-|-|-|\n|1|Eel|1d4|Ram|2|\n|2|Newt|-|Elk|d6|"
    assert tables(text) == {
        "beasts-fen": ("1d2", {"1": "Eel ({1d4})", "2": "Newt"}),
        "beasts-hill": ("1d2", {"1": "Ram (2)", "2": "Elk ({1d6})"}),
    }
    text = "|d2|Name|Effect|Damage|\n|1|Pit|Fall|1d6|\n|2|Gas|Sleep||"
    assert only(text)[1] == {"1": "Pit: Fall; Damage 1d6", "2": "Gas: Sleep"}


def test_a_count_may_stand_before_the_result_and_the_roll():
    text = "Number,Beast,d3\n1,Eel,1\n2d4,Newt,2\n3,Ram,3"
    assert only(text) == ("1d3", {"1": "Eel (1)", "2": "Newt ({2d4})", "3": "Ram (3)"})


def test_a_spreadsheet_may_hold_several_tables():
    text = "Trees,\nd2,Kind\n1,Ash\n2,Elm\n,\nFish,\nd4,Kind\n1-4,Eel"
    assert tables(text) == {
        "trees": ("1d2", {"1": "Ash", "2": "Elm"}),
        "fish": ("1d4", {"1-4": "Eel"}),
    }


def test_rows_that_a_pdf_wrapped_are_whole():
    text = "d2 Talk\n1 The reeve owes\n20 crowns to\nAnsel.\n2 Wolves have crossed\nMill Beck."
    rows = {"1": "The reeve owes 20 crowns to Ansel.", "2": "Wolves have crossed Mill Beck."}
    assert only(text)[1] == rows


def test_two_dice_give_two_tables():
    text = "# Rings\n|Low: d4|High: d%|Ring|\n|-|-|-|\n|1-4|01-60|Tin|\n|-|61-00|Jet|"
    assert tables(text) == {
        "rings-low": ("1d4", {"1-4": "Tin"}),
        "rings-high": ("1d100", {"1-60": "Tin", "61-100": "Jet"}),
    }


@pytest.mark.parametrize(
    "text",
    [
        "|d2|1-3|4-6|\n|-|-|-|\n|1|Ram|Elk|\n|2|Eel|Owl|",
        "|d6|d2|Sign|\n|-|-|-|\n|1-3|1|Ram|\n||2|Eel|\n|4-6|1|Elk|\n||2|Owl|",
    ],
)
def test_one_die_may_pick_where_another_is_rolled(text):
    found = tables(f"# Inns\n{text}")
    assert found["inns"] == ("1d6", {"1-3": "{inns-1-3}", "4-6": "{inns-4-6}"})
    assert found["inns-4-6"] == ("1d2", {"1": "Elk", "2": "Owl"})


@pytest.mark.parametrize(
    ("cell", "row"),
    [
        ("Wolf (2d6)", "Wolf ({2d6})"),
        ("[[1d4+1]] rats, `dice: 1d6` bats", "{1d4+1} rats, {1d6} bats"),
        ("[[/r 2d4]] imps", "{2d4} imps"),
        ("3d6 × 1,000gp and 1d4*10 sp", "{3d6*1000}gp and {1d4*10} sp"),
        ("Darts: 1d6 damage on 1-2 on 1d6", "Darts: 1d6 damage on 1-2 on 1d6"),
        ("an axe (d8)", "an axe (d8)"),
        ("1d4 imps: AC 13, HD 1, bite 1d6", "{1d4} imps: AC 13, HD 1, bite 1d6"),
        ("`dice: [[Notes^gem]]`", "{gems}"),
        ("`dice: 2[[Notes#^gem]]`", "{gems}, {gems}"),
        ("[[Gems]] or [[Rubies\\|red ones]]", "{gems} or red ones"),
        ("a bag of [stones](#gems)", "a bag of {gems}"),
        ("Roll on the Gem table", "{gems}"),
        ("A chest; roll twice on Gems.", "A chest; roll twice on Gems ({gems}, {gems})."),
        ("Roll again on this table", "Roll again on this table"),
        ("[[Loot]]", "Loot"),
        ("a {sign}", "a (sign)"),
    ],
)
def test_dice_and_references_in_a_cell(cell, row):
    text = f"# Loot\n|d2|x|\n|-|-|\n|1-2|{cell}|\n# Gems\n|d2|x|\n|-|-|\n|1-2|Jet|\n\n^gem"
    assert tables(text)["loot"][1] == {"1-2": row}


def test_gaps_overlaps_and_bad_ranges_are_reported_at_their_lines():
    text = "|d8|x|\n|-|-|\n|1-3|a|\n|3-4|b|\n|5-Jun|c|\n|7|d|"
    gap = "(no entry)"
    assert only(text)[1] == {"1-2": "a", "3": "a / b", "4": "b", "5-6": gap, "7": "d", "8": gap}
    assert sorted(remarked(text)) == [(4, False), (4, False), (5, True), (6, False)]


@pytest.mark.parametrize(
    "text",
    [
        "# Cellar\nWandering monsters come on 1 in 1d4.\n\n1. Well\n2. Hall\n3. Den\n4. Pit",
        "# Cellar (d4)\n## Key\n1. WELL: Wet.\n2. HALL: Long.\n3. DEN: Foul.\n4. PIT: Deep.",
        "# Imp\n| Armor Class | 13 |\n|-|-|\n| Hit Dice | 1d8 |\n| Damage | 1d4 |",
        "| Hit Dice | 1 | 2 |\n|-|-|-|\n| Damage | 1d4 | 1d6 |",
        "# Shop\n| Item | Cost | Damage |\n|-|-|-|\n| Axe | 1 | 1d6 |\n| Bow | 2 | 1d6 |",
        "Roll 1d2 for hit points:\n\n| Level | XP |\n|-|-|\n| 1 | 0 |\n| 2 | 2000 |",
        "# Imp\n2 HP, bite (d2)\n\n- Lurks.\n- Bites.",
        "### Axe (d2)\n\nIt is old.\n\n- Rusty\n- Heavy",
    ],
)
def test_in_a_page_what_has_no_dice_is_no_table(text):
    assert read(text, strict=True).found == []


def test_in_a_page_a_table_has_its_heading_and_lines():
    text = "## 3. Well\n- **Bucket**: roll 1d2:\n  1. Eel\n  2. Key\n- **Rope**: frayed."
    (found,) = read(text, strict=True).found
    assert (found.line, found.thing.last_line, found.thing.heading) == (3, 4, "3. Well")


def test_a_note_with_a_list_is_not_taken_for_a_table_unasked():
    assert recognise("# Trees\n- Ash\n- Elm")
    assert not recognise("# Marta\nShe keeps the inn.\n\n- tall\n- owes the reeve")
    assert not recognise("# Crypt\n1. A dry well.\n2. Bones in a heap.")


def test_contents_and_the_steps_of_a_rule_are_not_tables():
    text = "- [A](#a)\n- [B](#b)\n# A\n1. **Look:** up.\n2. **Leap:** on.\n# B (d2)\n1. x\n2. y"
    assert (list(tables(text)), remarked(text)) == (["b"], [(4, True)])


def test_an_import_links_tables_across_files_and_is_undone_as_one(table, tmp_path):
    hoard = {
        "name": "Hoard",
        "formula": "1d2",
        "replacement": False,
        "results": [
            {"range": [1, 1], "text": "[[1d6]] coins and @UUID[RollTable.g1]{stones}"},
            {"range": [2, 2], "text": "x", "documentCollection": "RollTable", "documentId": "g1"},
        ],
    }
    gems = {"_id": "g1", "name": "Gems", "results": [{"range": [1, 4], "text": "[[Metals]]"}]}
    (folder := tmp_path / "tables").mkdir()
    (folder / "a.json").write_text(json.dumps(hoard))
    (folder / "b.json").write_text(json.dumps([gems]))
    (folder / "metals.csv").write_text("d2,Result\n1,tin\n2,`dice: [[Hoard]]`\n")
    before = table.files()
    done = table.json(f"import {folder}")
    assert [each["id"] for each in done["imported"]] == ["hoard", "gems", "metals"]
    assert [each["line"] for each in done["remarks"]] == [1]  # The circle is broken.
    assert table.run("validate").status == 0
    assert table.json(f"import {folder}")["imported"] == []
    rolled = table.json("table hoard --dice 1,5,3,1 --dry-run")
    assert (rolled["result"], rolled["left"]) == ("5 coins and tin", 1)
    table.do("undo")
    assert {path for path in table.files() if path.startswith("tables/")} <= set(before)


PIECES = (
    *("|", "|", "\n", "\n", "\n", ",", ";", "\t", " ", "-", "- ", "# ", "**", "{", "}", "[[", "]]"),
    *("d6", "2d6", "d66", "d%", "0", "00", "1", "1. ", "2", "3-5", "9+", "<2", "x", "^a", '"'),
    *("|-|-|\n", "|1|a|\n", "|d4|b|\n", "roll on x table", "`dice: ", "results:", "Min,Max,x\n"),
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), min_size=8, max_size=60).map("".join))
def test_any_text_gives_tables_that_a_campaign_can_hold(text):
    try:
        recognise(text)
        found = [*tables(text).values(), *tables(text, strict=True).values()]
    except Refusal:
        return
    for dice, rows in found:
        assert list(validate_spans(rows, (), dice)) == []
