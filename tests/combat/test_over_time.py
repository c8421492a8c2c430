"""Effects that hurt or heal each round, that end on a save, or that someone holds."""

import pytest

BLEED = "bleeding --damage 1 --for 3r"


def wounds(table, who, turns):
    """Passes turns, and returns each at whose start someone lost a point."""
    passed = (table.json("next") for _ in range(turns))
    return [f"{it['round']}:{it['turn']}" for it in passed if who in it.get("pool_changes", {})]


@pytest.mark.parametrize(("who", "rounds"), [("bo", "123"), ("ann", "234")])
def test_a_wound_bleeds_three_times_at_the_victims_turns(fight, who, rounds):
    fight.do(f"effect add {who} {BLEED}")
    assert wounds(fight, who, 17) == [f"{number}:{who}" for number in rounds]
    assert (fight.pool(who), fight.statuses(who)) == ((5, 8), [])


def test_undo_takes_back_each_round_of_bleeding(fight):
    fight.do(f"effect add orc-1 {BLEED}", *["next"] * 5)
    assert fight.pool("orc-1") == (8, 10)
    fight.do("undo")
    assert fight.pool("orc-1") == (9, 10)
    fight.do(*["undo"] * 4)
    assert fight.pool("orc-1") == (10, 10)


@pytest.mark.parametrize(
    "meanwhile",
    [
        ["next", "next", "next", "fight init bo 20", "next"],
        ["next", "fight init bo 5", "next", "fight init bo 1", "next"],
        ["setting initiative.by side", "delay", "next", "next"],
        ["wait 1r", "next"],
        ["fight end"],
        ["next", "next", "next", "fight end"],
        ["fight remove bo", "next"],
    ],
)
def test_it_is_three_in_all_whatever_comes_between(fight, meanwhile):
    fight.do(f"effect add bo {BLEED}", *meanwhile, "wait 1h")
    assert (fight.pool("bo"), fight.statuses("bo")) == ((5, 8), [])


@pytest.mark.parametrize("who", ["ann", "bo"])
@pytest.mark.parametrize("away", [[], ["wait 1r"], ["wait 2r"], ["wait 1h"]])
def test_it_is_three_in_all_across_a_pause(fight, who, away):
    fight.do(f"effect add {who} {BLEED}", "fight pause", *away, "fight resume", *["next"] * 17)
    assert (fight.pool(who), fight.statuses(who)) == ((5, 8), [])


def test_a_wound_from_before_the_fight_bleeds_on_in_it(fight):
    fight.do("fight end", f"effect add party {BLEED}", "fight start --init ann=9,bo=2")
    fight.do(*["next"] * 8)
    assert [fight.pool("ann"), fight.pool("bo")] == [(5, 8), (5, 8)]


def test_one_who_bleeds_to_death_loses_the_turn(fight):
    fight.do("effect add orc-1 burning --damage 2d6")
    assert fight.json("next --dice 6,6")["turn"] == "orc-2"


def test_short_waits_add_up_to_rounds(fight):
    fight.do("fight end", "effect add bo bleeding --damage 1", *["wait 4s"] * 3)
    assert fight.pool("bo") == (6, 8)


def test_a_wait_of_years_ends_in_health_or_death_after_few_rolls(fight):
    fight.do("fight end", "damage ann 5", "effect add ann mending --heal 1d4+1")
    fight.do("effect add party bleeding --damage 1")
    details = fight.json("wait 3000d --seed 1")["event_details"]
    assert sum(len(each["rolls"]) for each in details) <= 100
    assert (fight.pool("ann"), fight.statuses("bo")[0]) == ((8, 8), "dead")


def test_a_save_at_the_end_of_a_turn_ends_it(fight):
    fight.refused("effect add ann numb --until-save sneezing")
    fight.do("effect add orc-1 numb --helpless --until-save paralyze")
    assert (fight.json("next --dice 1")["turn"], fight.statuses("orc-1")) == ("orc-2", ["numb"])
    fight.do("next", "next")
    assert (fight.json("next --dice 20")["turn"], fight.statuses("orc-1")) == ("orc-2", [])


def test_a_save_is_rolled_each_round_of_a_wait(fight):
    fight.do("fight end", "effect add bo poisoned --damage 1 --until-save poison")
    fight.do("wait 1h --dice 1,1,20")
    assert (fight.pool("bo"), fight.statuses("bo")) == ((5, 8), [])


@pytest.mark.parametrize(
    "line", ["damage orc-1 10", "effect add orc-1 asleep --helpless", "fight remove orc-1"]
)
def test_a_grab_ends_when_its_holder_is_out(fight, line):
    fight.do("effect add bo grabbed --damage 1 --held-by orc-1", "next")
    assert fight.statuses("bo") == ["grabbed"]
    fight.do(line)
    assert fight.statuses("bo") == []


def test_bad_dice_are_refused_when_typed(fight):
    for option in ("--damage lots", "--heal 0", "--damage 1 --type fire,cold"):
        assert fight.run(f"effect add bo odd {option}").status in (1, 2)
    assert fight.statuses("bo") == []


def test_temporary_points_can_be_set_with_or_without_any(fight):
    fight.do("set bo temp=0", "set bo temp=2", "damage bo 3", "heal bo 4 --temp", "set bo temp=0")
    fight.do("damage bo 1")
    assert fight.pool("bo") == (6, 8)
