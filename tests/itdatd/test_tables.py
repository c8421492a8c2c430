"""Every cell of the eight tables. Here a column is a line, with a figure for each score."""

import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.systems.itdatd.rules import Adventurer

# fmt: off
COLUMNS = {
    ("brawn", "brawn_attack"):
        " -2  -2  -2 -2 -2 -1 -1 0 0 0 0 0 0 0 0 0 0 1 1  2  2  3  3  4  4",
    ("brawn", "brawn_damage"):
        " -4  -3  -3 -2 -2 -1 -1 0 0 0 0 0 0 0 0 1 1 2 3  4  5  6  7  8  9",
    ("brawn", "encumbrance_bonus"):
        " -4  -3  -3 -2 -2 -1 -1 0 0 0 0 0 1 1 1 2 2 3 4  5  6  6  7  7  8",
    ("brawn", "force"):
        "  0   0   0  0  0  0  0 0 0 0 0 0 0 0 0 1 1 1 1  2  2  2  3  3  3",
    ("heartiness", "max_hp"):
        "  1   1   1  2  2  3  3 4 4 4 5 5 6 6 6 7 7 8 9 10 10 11 11 12 12",
    ("heartiness", "grit_bonus"):
        "  0   0   0  1  1  2  2 3 3 3 3 3 4 4 4 5 5 6 6  7  8  8  9  9 10",
    ("agility", "speed_bonus"):
        "-15 -10 -10 -5 -5  0  0 0 0 0 0 0 0 0 0 0 0 5 5 10 10 10 10 15 15",
    ("agility", "ac_bonus"):
        " -2  -1  -1 -1 -1  0  0 0 0 0 0 0 0 0 0 1 1 1 1  2  2  2  3  3  3",
    ("agility", "save_bonus"):
        "  0   0   0  0  0  0  0 0 0 0 0 0 0 0 0 0 0 0 0  0 -1 -1 -2 -2 -2",
    ("precision", "precision_attack"):
        " -2  -2  -2 -2 -2 -1 -1 0 0 0 0 0 0 0 0 0 0 1 1  2  2  3  3  4  4",
    ("precision", "precision_damage"):
        " -4  -3  -3 -2 -2 -1 -1 0 0 0 0 0 0 0 0 1 1 2 3  4  5  6  7  8  9",
    ("precision", "manipulation"):
        "  0   0   0  0  0  0  0 0 0 0 0 0 0 0 0 1 1 1 1  2  2  2  3  3  3",
    ("logic", "extra_languages"):
        "  0   0   0  0  0  0  0 0 0 0 0 0 0 0 0 0 0 1 1  2  2  3  3  4  5",
    ("logic", "extra_literacy"):
        "  0   0   0  0  0  0  0 0 0 0 0 0 0 0 0 0 0 0 0  0  1  2  3  4  5",
    ("logic", "illusion_immunity"):
        "  0   0   0  0  0  0  0 0 0 0 0 0 0 0 0 0 0 0 1  1  1  1  2  2  2",
    ("reason", "mind_immunity"):
        "  0   0   0  0  0  0  0 0 0 0 0 0 0 0 0 0 0 0 1  1  1  1  2  2  2",
    ("reason", "acuity"):
        "  0   0   0  0  0  0  0 0 0 0 0 0 0 0 0 1 1 1 1  2  2  2  3  3  3",
    ("savvy", "reaction"):
        " -3  -2  -2 -1 -1  0  0 0 0 0 0 0 0 0 0 1 1 2 2  2  2  2  2  3  3",
    ("savvy", "max_henchmen"):
        "  0   0   0  1  1  1  1 2 2 2 2 2 2 2 2 3 3 3 4  4  5  5  6  6  7",
    ("savvy", "loyalty"):
        "  1   1   1  3  3  4  4 5 5 5 5 5 5 5 5 6 6 7 7  8  8  9  9 10 10",
    ("presence", "grit_bonus"):
        "  0   0   0  1  1  2  2 3 3 3 3 3 4 4 4 5 5 6 6  7  8  8  9  9 10",
    ("presence", "max_henchmen"):
        "  0   0   0  1  1  1  1 2 2 2 2 2 2 2 2 3 3 3 4  4  4  5  6  6  7",
    ("presence", "loyalty"):
        "  0   0   0  0  0  0  0 1 1 1 1 1 1 1 1 2 2 2 3  3  4  4  5  5  6",
}
# fmt: on


@pytest.fixture
def sheets(table):
    system = OpenCampaign(table.root).scene().system
    return lambda attribute: [
        system.describe(Adventurer(name="Pip", scores={attribute: score})) for score in range(1, 26)
    ]


def texts(sheets, row_id):
    rows = (row for sheet in sheets for section in sheet.sections for row in section.rows)
    return [row.text for row in rows if row.id == row_id]


@pytest.mark.parametrize(("attribute", "value"), COLUMNS)
def test_a_column_of_numbers_holds_for_every_score(sheets, attribute, value):
    found = [
        (part.amount, part.origin)
        for score, sheet in enumerate(sheets(attribute), 1)
        for part in sheet.values[value].parts
        if part.label == f"{attribute.title()} {score}"
    ]
    assert found == [(int(figure), "text") for figure in COLUMNS[attribute, value].split()]


def test_logic_under_4_mars_speech(sheets):
    expected = ["Common (barely)"] + ["Common (broken)"] * 2 + ["Common"] * 22
    assert texts(sheets("logic"), "speaks") == expected


def test_logic_decides_literacy(sheets):
    expected = ["nothing, and can't learn"] * 5 + ["nothing"] * 10 + ["Common"] * 10
    assert texts(sheets("logic"), "reads") == expected


@pytest.mark.parametrize(("attribute", "ward"), [("logic", "illusion"), ("reason", "mind")])
def test_scores_under_4_always_fail(sheets, attribute, ward):
    expected = ["fails"] * 3 + ["usual"] * 15 + ["immune 1"] * 4 + ["immune 2"] * 3
    assert texts(sheets(attribute), f"{ward}_immunity") == expected


def test_a_score_past_the_table_takes_the_end_row_with_a_warning(table):
    table.recruit()
    table.do("set pip brawn=26")
    assert table.values("pip")["brawn_damage"] == 9
    assert "Brawn runs from 1 to 25" in table.do("validate")


def test_an_effect_on_a_score_moves_what_follows_from_it(table):
    table.recruit(brawn=16)
    table.do("effect add pip ogre-belt --mod brawn=4")
    assert table.text("sword") == "+2 1d8+4"
    assert table.values("pip")["force"] == 2
