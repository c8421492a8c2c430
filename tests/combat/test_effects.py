"""Effects: their modifiers, and when they end."""

import pytest

from support.table import Table


def ends_on(table, who="bo"):
    """Passes turns until someone's effects are gone, and returns whose turn it then is."""
    for _ in range(200):
        fight = table.json("next")
        if not table.statuses(who):
            return f"{fight['round']}:{fight['turn']}"
    return "never"


@pytest.mark.parametrize(
    ("timing", "turn"),
    [
        ("--until-turn-of orc-2", "1:orc-2"),
        ("--until-end-of orc-2", "1:bo"),
        ("--until-turn-of ann", "2:ann"),
        ("--until-end-of ann", "2:orc-1"),
        ("--until-turn-of orc-1", "2:orc-1"),
        ("--until-end-of orc-1", "2:orc-2"),
        ("--for 2r", "3:orc-1"),
        ("--for 18s", "4:orc-1"),
    ],
)
def test_expiry_follows_a_combatant_and_not_a_number_or_the_round(fight, timing, turn):
    fight.do("next", f"effect add bo blessed {timing}")
    assert ends_on(fight) == turn


def test_an_effect_until_orc_2s_turn_lasts_through_its_twins(fight):
    fight.do("effect add bo blessed --until-turn-of orc-2", "next")
    assert (fight.turn(), fight.statuses("bo")) == ((1, "orc-1"), ["blessed"])


def test_a_long_effect_follows_its_turn_too(fight):
    fight.do("next", "effect add bo blessed --for 30r", "wait 29r")
    assert ends_on(fight) == "2:orc-1"


@pytest.mark.parametrize("fate", ["damage orc-2 10", "fight remove orc-2"])
@pytest.mark.parametrize("timing", ["--until-turn-of", "--until-end-of"])
def test_an_effect_ends_on_time_whatever_becomes_of_its_timer(fight, fate, timing):
    fight.do(f"effect add bo blessed {timing} orc-2", fate)
    assert ends_on(fight) == "1:bo"


def test_a_timer_who_was_last_in_the_order_leaves_it_to_the_end_of_the_round(fight):
    fight.do("effect add ann blessed --until-turn-of bo", "retire bo")
    assert ends_on(fight, "ann") == "2:ann"


def test_a_timer_who_is_moved_takes_the_effect_along(fight):
    fight.do("effect add bo blessed --until-turn-of orc-1", "fight init orc-1 1")
    assert ends_on(fight) == "1:orc-1"


def test_a_fumbler_loses_exactly_one_turn_and_the_effect_runs_down_meanwhile(fight, turns):
    fight.do("effect add ann blessed --for 2r", "attack ann orc-1 --dice 1,1,1")
    assert turns(fight, 6) == ["1:orc-1", "1:orc-2", "1:bo", "2:orc-1", "2:orc-2", "2:bo"]
    assert "blessed" in fight.statuses("ann")
    assert (turns(fight, 1), fight.statuses("ann")) == (["3:ann"], [])


def test_the_rounds_shown_drop_at_the_timers_turn(fight):
    fight.do("next", "effect add bo blessed --for 2r", "next", "next", "next")
    assert "blessed 2r" in fight.do("fight show")
    fight.do("next", *["next"] * 3)
    assert "blessed 1r" in fight.do("fight show")


def test_a_wait_in_a_fight_ends_what_it_outlasts(fight):
    fight.do("effect add bo blessed --for 3r", "wait 2r")
    assert fight.statuses("bo") == ["blessed"]
    fight.do("wait 1r")
    assert fight.statuses("bo") == []


def test_after_the_fight_an_effect_runs_on_by_the_clock(fight):
    fight.do("effect add bo blessed --for 10r", "effect add bo dazzled --until-end-of orc-1")
    fight.do("fight end", "wait 59s")
    assert fight.statuses("bo") == ["blessed"]
    fight.do("wait 1s")
    assert fight.statuses("bo") == []


def test_with_no_time_given_it_lasts_until_removed(fight):
    fight.do("effect add party Cursed", "fight end", "wait 52w", "effect remove ann cur")
    assert (fight.statuses("ann"), fight.statuses("bo")) == ([], ["Cursed"])


def test_modifiers_show_in_why_and_reach_what_is_derived(fight):
    fight.do("effect add ann weak --mod str=-2 --mod attack=-3")
    assert fight.json("why ann str")["parts"][-1] == {
        "label": "weak",
        "amount": -2,
        "origin": "effect",
    }
    assert fight.json("why ann sword")["total"] == 1 - 1 - 3


def test_no_pool_is_left_over_a_maximum_that_an_effect_had_raised(fight):
    fight.do("effect add ann hale --mod max_hp=4", "heal ann 9")
    assert fight.pool("ann") == (12, 12)
    fight.do("effect remove ann hale")
    assert fight.pool("ann") == (8, 8)


def test_when_all_are_helpless_rounds_pass_until_one_wakes(fight):
    fight.do("effect add party,foes asleep --helpless --for 2r")
    assert fight.json("next")["turn"] is None
    assert fight.json("next")["round"] == 3
    assert fight.json("fight show")["turn"] is not None


def test_bad_timing_is_refused(fight):
    fight.refused("effect add ann x --for 1r --until-end-of bo", status=2)
    assert "Write 3r" in fight.refused("effect add ann x --for soon")
    assert "Did you mean str" in fight.refused("effect add ann x --mod strr=1")
    fight.do("fight end")
    assert "No fight" in fight.refused("effect add ann x --until-turn-of bo")


def test_a_turn_an_effect_and_a_torch_all_come_back_in_one_undo(fight):
    fight.do("fight end", "light ann", "wait 59m 54s", "fight start --init ann=9,bo=2")
    fight.do("effect add bo blessed --for 1r", "next")
    before = fight.files()
    told = fight.do("next")
    assert "blessed ends" in told
    assert "torch goes out" in told
    fight.do("undo")
    assert fight.files() == before


@pytest.mark.parametrize(
    ("game", "scores", "mod", "pool"),
    [
        ("tiat", "con=16", "con=-6", "hp"),
        ("tiat", "con=10", "con=6", "hp"),
        ("itdatd", "heartiness=16", "heartiness=-5", "grit"),
        ("lucky-stars", "agi=3,fort=3", "agi=-2", "def"),
        ("cool-name", "strength=4", "strength=-2", "body"),
    ],
)
@pytest.mark.parametrize("wound", [0, 1])
def test_an_effect_that_moves_a_maximum_leaves_the_wounds_as_it_found_them(
    tmp_path, game, scores, mod, pool, wound
):
    table = Table.new(tmp_path / game, game)
    table.do(f"create Pip --scores {scores} --seed 2", f"damage pip {wound}")
    before = table.pool("pip", pool)
    table.do(f"effect add pip sick --mod {mod} --for 1h")
    now, most = table.pool("pip", pool)
    assert most != before[1]
    assert most - now == wound
    table.do("wait 1h")
    assert table.pool("pip", pool) == before


def test_a_duration_after_an_effects_name_is_how_long_it_lasts(sample):
    sample.do("effect add pip blessed 10m")
    assert sample.statuses("pip") == ["blessed"]
    sample.do("wait 10m")
    assert sample.statuses("pip") == []


def test_a_modifier_may_fall_on_a_monster_that_lacks_the_score(sample):
    sample.do("fight add ghoul --start", "effect add ghoul,pip weak --mod str=-2")
    assert sample.statuses("ghoul") == ["weak"]
    assert "Did you mean" in sample.refused("effect add ghoul weak --mod strr=-2")
