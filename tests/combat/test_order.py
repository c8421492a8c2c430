"""Initiative, the order, and whose turn it is."""

import pytest


def order(table):
    return table.json("fight show")["order"]


def test_turns_go_down_the_order_and_a_round_takes_6_seconds(fight, turns):
    assert turns(fight, 5) == ["1:orc-1", "1:orc-2", "1:bo", "2:ann", "2:orc-1"]
    assert fight.elapsed() == 6


def test_until_the_first_next_the_turn_is_with_whoever_stands_highest(fight, turns):
    fight.do("fight init bo 12")
    assert fight.turn() == (1, "bo")
    fight.do("fight add wolf --init 15")
    assert fight.turn() == (1, "wolf")
    assert turns(fight, 2) == ["1:bo", "1:ann"]


def test_one_who_falls_by_their_own_deed_before_the_first_next_skips_nobody(fight, turns):
    fight.do("set ann hp=1", "attack ann orc-1 --dice 1,4,4,2")
    assert fight.statuses("ann") == ["knocked-out", "prone"]
    assert turns(fight, 1) == ["1:orc-1"]


@pytest.mark.parametrize("deed", ["damage a 9", "fight remove a", "fight init a 1"])
def test_a_b_and_c_are_tied_and_whatever_b_does_to_a_c_is_next(table, turns, deed):
    table.do("fight start", *(f"fight add {name} --hp 3 --init 4" for name in "ABC"), "next")
    table.do(deed)
    assert turns(table, 1) == ["1:c"]


def test_removing_the_holder_passes_the_turn(fight):
    fight.do("next")
    assert "Bo has the turn" in fight.do("fight remove orc*")
    fight.do("fight remove bo")
    assert fight.turn() == (2, "ann")


def test_one_who_leaves_and_comes_back_does_not_act_twice(fight, turns):
    fight.do("next", "fight remove ann", "fight init ann 1")
    assert turns(fight, 3) == ["1:orc-2", "1:bo", "2:orc-1"]


def test_a_newcomer_whose_place_has_passed_first_acts_next_round(fight, turns):
    fight.do("next", "fight add wolf --init 7", "fight add ghoul --init 3")
    assert turns(fight, 5) == ["1:orc-2", "1:ghoul", "1:bo", "2:ann", "2:wolf"]


def test_one_who_is_moved_above_the_turn_is_not_skipped(fight, turns):
    fight.do("next", "fight init bo 20")
    assert turns(fight, 3) == ["1:bo", "1:orc-2", "2:bo"]


def test_a_new_or_recalled_character_joins_the_running_fight(fight):
    fight.do("create Cy", "retire bo", "recall bo")
    assert {"cy", "bo"} < set(order(fight))


def test_with_a_new_roll_each_round_the_highest_opens_and_the_dead_do_not_roll(fight):
    fight.do("setting initiative.reroll yes", "damage orc-1 10", "next", "next")
    rolled = fight.json("next --dice 2,3,6,99")
    assert (rolled["round"], rolled["turn"]) == (2, "orc-2")
    assert rolled["order"] == ["orc-2", "bo", "ann", "orc-1"]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("party", ["ann", "wolf"]), ("foes", ["wolf", "ann"]), ("roll", ["wolf", "ann"])],
)
def test_the_table_chooses_who_wins_a_tie(fight, rule, expected):
    fight.do(f"setting initiative.ties {rule}", "fight add wolf --hp 1 --init 9 --dice 1")
    assert order(fight)[:2] == expected


def test_a_tie_reordered_by_hand_stands_across_rounds_and_restarts(fight, turns):
    fight.do("fight move orc-2 up")
    assert turns(fight, 5) == ["1:orc-2", "1:orc-1", "1:bo", "2:ann", "2:orc-2"]
    assert "already first" in fight.refused("fight move ann up")


def test_one_who_delays_acts_later_and_keeps_the_new_place(fight, turns):
    assert fight.json("delay orc-2")["turn"] == "orc-1"
    assert turns(fight, 6) == ["1:orc-2", "1:ann", "1:bo", "2:orc-1", "2:orc-2", "2:ann"]
    assert "no turn to come" in fight.refused("delay orc-1")


def test_a_fumbler_cannot_delay_the_lost_turn_away(fight):
    fight.do("attack ann orc-1 --dice 1,1,1")
    assert "used this turn" in fight.refused("delay")


def test_when_nobody_can_act_next_says_what_to_do(fight):
    fight.do("damage party,foes 10")
    assert "Heal someone" in fight.refused("next")


def test_a_newcomer_to_a_stalled_fight_keeps_the_turn_once_they_have_acted(fight):
    fight.do("effect add party,foes asleep --helpless --for 9r", "next")
    fight.do("fight add wolf --init 3", "attack wolf ann --dice 2", "fight add ghoul --init 4")
    assert fight.turn() == (2, "wolf")


class TestBySide:
    @pytest.fixture
    def sides(self, table):
        table.do("create Ann", "create Bo", "setting initiative.by side")
        table.do("fight start --dice 5", "fight add orc --count 2 --hp 10 --dice 3")
        return table

    def test_one_next_ends_a_whole_sides_turn(self, sides):
        assert sides.json("fight show")["acting"] == ["ann", "bo"]
        assert sides.json("next")["acting"] == ["orc-1", "orc-2"]
        assert sides.json("next")["round"] == 2

    def test_a_newcomer_goes_with_its_side(self, sides):
        sides.do("fight add wolf --hp 1 --dice 99", "next", "create Cy")
        assert sides.json("fight show")["acting"] == ["orc-1", "orc-2", "wolf"]
        assert sides.json("next")["acting"] == ["ann", "bo", "cy"]

    @pytest.mark.parametrize("line", ["fight init orc-2 6", "fight move bo down", "delay"])
    def test_a_side_moves_as_one(self, sides, line):
        assert sides.json(line)["order"] == ["orc-1", "orc-2", "ann", "bo"]

    def test_a_number_typed_for_one_stands_for_the_side(self, sides):
        sides.do("fight end")
        assert sides.json("fight start --init bo=8")["initiative"] == {"ann": 8, "bo": 8}

    def test_one_who_leaves_and_comes_back_has_had_the_turn(self, sides):
        sides.do("next", "next", "fight remove bo", "fight init bo 5")
        assert sides.json("fight show")["acting"] == ["ann"]

    def test_a_fumbler_sits_out_while_the_side_goes_on(self, sides):
        sides.do("attack ann orc-1 --dice 1,1,1", "next")
        assert sides.json("next")["acting"] == ["bo"]
