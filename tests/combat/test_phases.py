"""A round of phases, here as a house rule in a game that has initiative."""

import pytest

from support.players import view
from support.seat import sitting

RULES = """
[phases]
count = 9
usual = 6

[monsters]
archer = { hp = 5, attacks.bow = { damage = 1, bonus = 90, speed = 2 } }
duelist = { hp = 5, attacks.foil = { damage = 5, bonus = 90 } }
hulk = { hp = 50, attacks.maul = { damage = 1, bonus = 90, speed = 8 } }
"""
HIT = "--total 99 --damage"


@pytest.fixture
def fight(table):
    """Archer in phase 2, Ann and Duelist in 6, and Hulk in 8."""
    table.write("house-rules.toml", RULES)
    table.do("create Ann --seed 2", "set ann hp=3", "fight add hulk --start")
    table.do("fight add duelist", "fight add archer")
    return table


def step(table, line="next"):
    now = table.json(line)
    return now["round"], now["phase"], *now["acting"]


def test_next_stops_only_at_phases_in_which_someone_is_due(fight):
    assert step(fight, "fight show") == (1, 2, "archer")
    steps = [step(fight) for _ in range(3)]
    assert steps == [(1, 6, "ann", "duelist"), (1, 8, "hulk"), (2, 2, "archer")]
    fight.do("undo")
    assert step(fight, "fight show") == (1, 8, "hulk")


def test_one_who_dies_in_their_phase_still_acts_in_it_and_in_no_other(fight):
    fight.do("damage hulk 50")
    assert "dead" in fight.refused("attack hulk ann")
    fight.do("next", f"attack ann duelist {HIT} 5")
    assert ("hit", "duelist", "ann") in fight.events(f"attack duelist ann {HIT} 1")
    assert "dead" in fight.refused("attack duelist ann")
    assert step(fight) == (2, 2, "archer")


def test_a_strike_out_of_its_phase_brings_a_reminder_and_is_the_rounds_one(fight):
    assert fight.kinds(f"attack archer ann {HIT} 0") == ["hit"]
    assert fight.kinds(f"attack archer ann {HIT} 0") == ["reminder", "hit"]
    assert fight.kinds(f"attack hulk ann {HIT} 0") == ["reminder", "hit"]
    fight.do("next")
    assert step(fight) == (2, 2, "archer")


def test_the_round_goes_back_for_a_quicker_deed_until_someone_has_struck(fight):
    fight.do("next")
    assert step(fight, "fight init hulk 1") == (1, 3, "hulk")
    assert step(fight) == (1, 6, "ann", "duelist")
    fight.do("undo", "undo", f"attack ann archer {HIT} 0")
    assert step(fight, "fight init hulk 3") == (1, 6, "ann", "hulk", "duelist")
    assert [step(fight)[:2] for _ in range(3)] == [(2, 2), (2, 6), (2, 8)]


def test_those_still_due_may_hold_for_a_later_phase(fight):
    fight.do("next", f"attack ann archer {HIT} 0")
    assert step(fight, "delay") == (1, 8, "hulk", "duelist")
    fight.do("next")
    assert step(fight, "delay hulk") == (2, 6, "ann", "duelist")
    assert step(fight) == (2, 8, "hulk", "archer")


def test_a_newcomer_whose_phase_has_passed_waits_for_the_next_round(fight):
    fight.do("next", "fight add archer", "fight add duelist")
    assert step(fight, "fight show") == (1, 6, "ann", "duelist", "duelist-2")
    fight.do("next")
    assert step(fight) == (2, 2, "archer", "archer-2")


def test_an_effect_ends_with_its_phase_though_nobody_acts_in_it_then(fight):
    fight.do("next", "fight init ann 4", "effect add hulk slow --for 1r", "next", "next", "next")
    assert (step(fight, "fight show"), fight.statuses("hulk")) == ((2, 2, "archer"), ["slow"])
    fight.do("next")
    assert fight.statuses("hulk") == []
    fight.do("effect add hulk slow --for 1r", "next", "next", "next")
    assert (step(fight, "fight show")[:2], fight.statuses("hulk")) == ((3, 6), ["slow"])
    fight.do("next")
    assert fight.statuses("hulk") == []


def test_a_wound_bleeds_once_a_round_however_its_bearer_is_moved(fight):
    fight.do("effect add hulk bleeding --damage 1 --for 2r", "next", "fight init hulk 6")
    fight.do("fight init hulk 9", "next")
    assert fight.pool("hulk")[0] == 49
    fight.do(*["next"] * 6)
    assert (fight.pool("hulk")[0], fight.statuses("hulk")) == (48, [])


def test_the_players_never_see_a_phase_that_only_a_hidden_foe_acts_in(fight):
    assert view(fight).phase == 2
    fight.do("fight hide archer")
    seen = view(fight)
    assert (seen.phase, [c.name for c in seen.creatures if c.acting]) == (6, ["Ann", "Duelist"])


def test_in_a_forecast_the_last_to_fall_strikes_back(table):
    table.write("house-rules.toml", RULES)
    table.do("create Ann --seed 2", "set ann hp=3", "fight add duelist --hp 1 --start")
    assert table.json("forecast --runs 40 --seed 1")["wipe_out"]["chance"] > 0.8


async def test_the_cursor_goes_to_whoever_is_still_due_in_the_phase(fight):
    async with sitting(fight.root) as gm:
        assert "Round 1, phase 6" in await gm.type("n")
        await gm.command(f"attack ann duelist {HIT} 5")
        assert (gm.state.who, "▶" in gm.row("Ann")) == ("duelist", False)
        await gm.type("u")
        assert "▶" in gm.row("Ann")
