"""What a fight's end pays, who joins a resumed one, and hiding that can be repeated."""

import pytest


@pytest.fixture
def den(table):
    """The den is worth 100 XP and 50 coin, and each of two rats 5 XP and 2 coin. One is dead."""
    table.write("bestiary/rat.toml", "hp = 3\nxp = 5\nloot = 2\nmorale = 2\n")
    table.write("encounters/den.toml", "xp = 100\nloot = 50\n[monsters]\nrat = { count = 2 }\n")
    table.do("create Ann", "fight start den", "damage rat-1 9")
    return table


@pytest.mark.parametrize(
    ("before", "option", "paid"),
    [
        ([], "", (5, 2, False)),
        (["fight remove rat-1"], "", (5, 2, False)),
        (["fight remove rat-1", "fight pause", "fight resume"], "", (5, 2, False)),
        ([], "--won", (105, 52, True)),
        (["morale --dice 6,6"], "", (105, 52, True)),
        (["fight remove rat-2"], "", (105, 52, True)),
        (["damage rat-2 9"], "", (110, 54, True)),
        (["fight remove rat-1", "damage rat-2 9"], "--no-spoils", (0, 0, False)),
    ],
)
def test_the_encounters_own_spoils_are_won_only_with_the_fight(den, before, option, paid):
    den.do(*before)
    ended = den.json(f"fight end {option}")
    assert (ended["xp"], ended["coin"], ended["won"]) == paid


def test_the_gm_is_told_what_stayed_behind_and_how_to_claim_it(den):
    den.refused("fight end --won --no-spoils", status=2)
    said = den.do("fight end")
    assert "100 XP and 50 coin" in said
    assert "fight end --won" in said


def test_a_newcomer_joins_a_resumed_fight_and_one_taken_out_stays_out(fight):
    fight.do("fight remove bo", "fight pause", "create Cy")
    assert fight.events("fight resume") == [("fight_resume",), ("join", "cy"), ("advice", "bo")]
    assert sorted(fight.json("fight show")["order"]) == ["ann", "cy", "orc-1", "orc-2"]


def test_a_paused_fight_that_does_not_list_who_sat_out_tells_how_to_join(fight):
    fight.do("fight pause", "create Cy")
    fight.edit("fights/fight.toml", "sitting_out = []\n", "")
    assert "fight init cy" in fight.do("fight resume")
    assert "cy" in fight.json("fight init cy 3")["order"]


def test_hiding_and_revealing_can_be_repeated(fight):
    fight.do("fight hide orc-1")
    for option, hidden in (("--on", True), ("--off", False)):
        assert fight.json(f"fight hide foes {option}")["hidden"] == {
            "orc-1": hidden,
            "orc-2": hidden,
        }
        before = fight.files()
        fight.do(f"fight hide foes {option}")
        assert fight.files() == before
    fight.refused("fight hide foes --on --off", status=2)
