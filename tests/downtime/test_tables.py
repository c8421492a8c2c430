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


def test_a_d66_table_needs_only_the_36_readings(table):
    write_table(table, "finds", *(f'{n}1-{n}6 = "{n}x"' for n in range(1, 7)), dice="d66")
    assert table.json("table finds --dice 3,5")["result"] == "3x"
    table.edit("tables/finds.toml", "31-36", "32-36")
    assert "gap" in table.refused("table finds")


@pytest.mark.parametrize("dice", ["d66", "1D66", None])
def test_a_table_with_all_66_faces_keeps_them(table, dice):
    write_table(table, "finds", *(f'{n} = "row {n}"' for n in range(1, 67)), dice=dice)
    results = [table.json(f"table finds --dice {face},5")["result"] for face in (3, 17)]
    assert results == ["row 3", "row 17"]


def test_a_house_rules_table_or_die_with_66_faces_keeps_them(table):
    table.write("house-rules.toml", '[reaction]\ndice = "d66"\nrows = {1-9 = "a", 10-66 = "b"}\n')
    assert table.json("reaction --dice 3,5")["result"] == "a"
    table.do("setting dungeon.die 66")
    assert table.json("turn 2 --dice 1,5")["wandering"]


@pytest.fixture
def rumours(table):
    write_table(table, "rumours", '1-98 = "a"  # old news', '99 = "b"', '100 = "c"')
    table.do("table once rumours", "table once rumours")
    return table


def test_a_table_can_give_each_row_once(rumours):
    told = [rumours.json(f"table rumours --dice {faces} --seed 1") for faces in ("5", "7,100", "5")]
    assert [(each["result"], each["left"]) for each in told] == [("a", 2), ("c", 1), ("b", 0)]
    assert "table reset rumours" in rumours.refused("table rumours")
    rumours.do("undo")
    assert rumours.json("table rumours")["result"] == "b"
    rumours.do("table reset rumours")
    assert rumours.json("table rumours --dice 5")["result"] == "a"
    rumours.do("table once rumours --off")
    assert rumours.json("table rumours --dice 5")["result"] == "a"
    assert "# old news" in rumours.read("tables/rumours.toml")


def test_rows_are_used_up_from_other_tables_too_and_never_stop_a_turn(rumours):
    write_table(rumours, "inn", '1 = "{rumours} {rumours} {rumours}"')
    assert sorted(rumours.json("table inn --seed 1")["result"].split()) == ["a", "b", "c"]
    rumours.do("setting dungeon.table rumours")
    assert "no rows left" in rumours.do("turn 2 --dice 1")
