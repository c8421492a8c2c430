import pytest

from gmscreen.campaign import OpenCampaign
from support.table import GAMES, Table

HOUSE = "house-rules.toml"


@pytest.mark.parametrize("game", GAMES)
def test_a_common_rule_can_be_changed_in_every_game(tmp_path, game):
    table = Table.new(tmp_path, game, sample=True)
    table.write(HOUSE, "Time.Turn-Minutes = 15\n")
    start = table.elapsed()
    table.do("wait 2t")
    assert table.elapsed() - start == 2 * 15 * 60


@pytest.mark.parametrize("race", ["Half-Ape", '"half ape"', "half_ape"])
def test_any_spelling_of_a_race_changes_that_race_and_only_that_key(table, race):
    table.write(HOUSE, f"[races.{race}]\nhit_die = '1d12'\n")
    table.do("create Ook --race half-ape --scores con=10")
    assert table.pool("ook") == (12, 12)
    assert "house rule" in table.do("why ook max_hp")
    assert "house rule" not in table.do("why ook poison")
    assert table.do("validate") == "No problems.\n"


def test_a_number_that_is_only_restated_is_not_marked(sample):
    sample.write(HOUSE, "dying.multiple = 1\n")
    assert "house rule" not in sample.do("why pip dies_at")


@pytest.mark.parametrize(
    ("rules", "row"),
    [
        ("[fumbles.rows]\n2-6 = { lost_turns = 2 }\n", (True, 2)),
        ("[fumbles]\ndice = '1d5+1'\nrows.2-6 = { lost_turns = 2 }\n", (False, 2)),
    ],
    ids=["a row changed", "a table replaced"],
)
def test_a_row_keeps_the_books_keys_unless_the_table_has_its_own_dice(table, rules, row):
    table.write(HOUSE, rules)
    fumble = OpenCampaign(table.root).system.rules.fumbles.rows["2-6"]
    assert (fumble.prone, fumble.lost_turns) == row


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        ("[fumbles]\ndice = '3d6'\n", "2: The table has a gap: no row covers 13-18."),
        ("[abilities.modifiers]\n17-20 = 4\n", "3: The table has a gap: no row covers 16."),
        ("[reaction.rows]\n2-7 = 'a'\n7-12 = 'b'\n", "4: Row 7-12 overlaps row 2-7."),
        ("[spells.frost]\ndamage = '1d4'\n", "2: `spells.frost` needs the key `level`."),
        ("[spells.ward]\nsave = 'posion'\n", "3: There is no save 'posion'. Did you mean poison?"),
        ("[time]\nround_seconds = 0\n", "3: `time.round_seconds` must be at least 1."),
        ("magic = 3\n", "2: `magic` must be a table"),
    ],
)
def test_an_error_is_placed_and_sets_the_whole_file_aside(sample, rules, problem):
    sample.write(HOUSE, "dying.multiple = 2\n" + rules)
    ran = sample.run("validate")
    assert (ran.status, f"{HOUSE}:{problem}" in ran.out) == (1, True), ran.out
    assert sample.values("pip")["dies_at"] == -6


def test_an_open_game_keeps_the_last_sound_rules_while_the_file_is_half_typed(sample):
    sample.write(HOUSE, "dying.multiple = 2\n")
    campaign = OpenCampaign(sample.root)
    for text, multiple in [("dying.multiple =", 2), ("dying.multiple = 3", 3), ("", 1)]:
        sample.write(HOUSE, text)
        campaign.reload()
        assert campaign.system.rules.dying.multiple == multiple


def test_taking_a_house_rule_away_destroys_nothing(table):
    rules = "[races.lizardfolk]\nhit_die = '1d12'\n"
    table.write(HOUSE, rules)
    table.do("create Sisk --race lizardfolk --scores con=10")
    table.write(HOUSE, "")
    assert "warning: There is no race 'lizardfolk'." in table.do("validate")
    table.do("damage sisk 1")
    table.write(HOUSE, rules)
    assert table.pool("sisk") == (11, 12)
