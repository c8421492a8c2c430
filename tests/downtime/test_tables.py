"""Random tables and notes."""

import pytest


def write_table(table, name, *rows, dice=None):
    head = f'dice = "{dice}"\n' if dice else ""
    table.write(f"tables/{name}.toml", f"{head}[rows]\n" + "\n".join(rows) + "\n")


@pytest.mark.parametrize(
    ("options", "result"),
    [("--dice 1,5", "low"), ("--dice 1,6", "high"), ("--dice 6,6 --bonus 5", "high")],
)
def test_a_roll_falls_in_its_range_or_else_in_the_end_row(table, options, result):
    write_table(table, "omens", '2-6 = "low"', '7-12 = "high"', dice="2d6")
    assert table.json(f"table omens {options}")["result"] == result


def test_a_row_rolls_dice_and_other_tables(sample):
    result = sample.json("table wandering --dice 2,3,4,1")["result"]
    assert result == "7 giant rats, digging at the floor"


@pytest.mark.parametrize("inner", ["a", "b"])
def test_a_table_that_rolls_on_itself_is_refused_whatever_the_dice_say(table, inner):
    write_table(table, "a", '1 = "safe"', f'2 = "{{{inner}}}"')
    write_table(table, "b", '1 = "{a}"')
    assert "rolls on itself" in table.refused("table a --dice 1")
    assert "tables/a.toml:3:" in table.run("validate").out


@pytest.mark.parametrize(("tables", "width"), [(12, 1), (8, 10)])
def test_tables_too_deep_or_too_wide_are_refused(table, tables, width):
    for number in range(tables):
        inserts = f"{{t{number + 1}}}" * width
        write_table(table, f"t{number}", f'1 = "{inserts}"')
    write_table(table, f"t{tables}", '1 = "end"')
    assert "10 tables deep and 200 rolls" in table.refused("table t0")


def test_an_insert_that_is_neither_dice_nor_a_table_is_named(sample):
    write_table(sample, "omens", '1 = "{errand}"')
    assert "Did you mean errands" in sample.refused("table omens")


def test_notes_go_to_the_journal_or_onto_a_sheet(sample):
    sample.do("note The reeve is lying", "jot pip Owes Brann 5 coin")
    assert "The reeve is lying" in sample.journal()
    assert "Notes: Owes Brann 5 coin" in sample.do("show pip")
    for blank in ("note ' '", "jot pip ''", "remind 1d ''"):
        assert "needs 1 to 10,000 characters" in sample.refused(blank)


def test_a_table_is_built_a_row_at_a_time(table):
    table.do("table add weather sun --weight 3", "table add weather {1d4} days of rain")
    assert table.json("table weather --dice 3")["result"] == "sun"
    assert table.json("table weather --dice 4,2")["result"] == "2 days of rain"
    assert "roll on itself" in table.refused("table add weather {weather}")
    assert "neither dice nor a table" in table.refused("table add weather {wether}")
