"""Dying, wounds, stress and conditions."""

from gmscreen.model.events import Kind
from gmscreen.model.time import DAY

FELL = "damage bo 99 --dice 3,3"


def test_a_lethal_fall_is_dying_with_a_major_wound_and_the_rest_of_the_damage_is_lost(game):
    game.do(FELL)
    assert (game.states("bo"), game.pools("bo", "def vit")) == (["dying"], (4, 0))
    assert "major-wound" in game.effects("bo")


def test_a_nonlethal_fall_is_unconscious_until_vit_returns_and_more_vit_damage_brings_dying(game):
    game.do("attack pip bo --total 30 --damage 99 --nonlethal")
    assert (game.states("bo"), game.effects("bo")) == (["unconscious"], {"minor-wound"})
    game.refuses("act pip wake bo")
    assert game.after("heal bo 1").states("bo") == []
    assert game.after("damage bo 3").states("bo") == ["unconscious"]
    assert game.after("damage bo 4 --dice 3,3").states("bo") == ["dying"]


def test_the_dying_check_fort_at_once_and_each_turn_against_a_rising_target(fight):
    assert fight.after("set bo fort=0", "damage bo 99 --dice 1,1").states("bo") == ["dead"]
    # 2 + FORT 3 meets the targets 3, 4 and 5, and not 6.
    fight.do("damage bo 99 --dice 1,1", "next --dice 1,1", "next", "next --dice 1,1", "next")
    assert fight.after("next --dice 1,2").states("bo") == ["dying"]
    assert fight.after("next --dice 1,1").states("bo") == ["dead"]


def test_any_damage_kills_the_dying(game):
    assert game.do(FELL, "damage bo 1").states("bo") == ["dead"]


def test_the_dying_go_on_checking_as_the_clock_runs_so_a_rest_is_refused(game):
    assert "treat" in game.do(FELL).refuses("rest")
    assert game.after("wait 1r --dice 1,1").states("bo") == ["dying"]
    assert game.after("wait 1h").states("bo") == ["dead"]


def test_a_forecast_counts_no_luck_as_spent_when_a_death_changes_the_ranking(sample):
    sample.do("fight start", "fight add loader --count 4")
    party = sample.json("forecast --runs 10 --seed 1")["characters"].values()
    assert any(each["dead"]["chance"] for each in party)
    assert {each["spent"]["luck"]["mean"] for each in party} == {0}


def test_kno_ten_with_a_kit_saves_the_dying_at_one_vit(game):
    game.do(FELL)
    assert game.after("treat pip bo --dice 4,4").states("bo") == ["dying"]
    assert "medical kit" in game.after("gear drop pip medical-kit").refuses("treat pip bo")
    game.do("treat pip bo --dice 4,5,3")
    assert (game.pool("bo", "vit"), game.states("bo")) == (1, [])
    assert game.effects("bo") == {"major-wound"}
    assert game.scene.get("pip").gear["medical-kit"].supply == 10


def test_an_attack_that_takes_two_vit_asks_for_a_wound(game):
    for damage, asked in ((7, False), (8, True)):
        played = game.after(f"attack pip bo --total 30 --damage {damage}")
        assert ("`wound`" in played.last.events[0].text) is asked


def test_naming_the_kind_of_a_falls_wound_makes_no_second_wound(game):
    assert game.do(FELL, "wound bo burn").effects("bo") == {"dying", "major-burn"}


def test_each_kind_of_wound_brings_its_condition_and_stress(game):
    for kind, conditions, stress in (
        ("cut", {"bleeding"}, 0),
        ("puncture", {"bleeding"}, 0),
        ("burn", set(), 1),
        ("fracture", {"shaken"}, 1 + 1),
        *((kind, {"crippled"}, 0) for kind in ("bruise", "sprain", "dislocation")),
    ):
        hurt = game.after(f"wound bo {kind}")
        assert hurt.effects("bo") == {f"minor-{kind}", *conditions}
        assert hurt.pool("bo", "stress") == stress
        if "crippled" in conditions:
            assert game.after(f"wound bo {kind} --arm").effects("bo") > {"useless-arm"}


def test_a_wound_is_dressed_and_then_heals_with_what_it_left(game):
    for severity, against, days in (("minor", 8, 3), ("major", 12, 3 + 2)):
        hurt = game.after(f"wound bo sprain {severity}")
        assert hurt.after(f"treat pip bo --total {against - 1}", "wait 2w").effects("bo")
        hurt.do(f"treat pip bo --total {against} --dice 3")
        assert hurt.lasts("bo", f"{severity}-sprain") == days * DAY
        assert hurt.do(f"wait {days}d").effects("bo") == set()


def test_in_a_fight_a_dressing_takes_four_or_eight_ap(fight):
    minor = fight.after("wound bo burn", "treat pip bo --total 8")
    assert (minor.pool("pip", "ap"), minor.pool("bo", "stress")) == (0, 0)
    fight.do("wound bo burn major", "treat pip bo --total 12")
    assert (fight.pool("pip", "ap"), fight.pool("bo", "stress")) == (0, 1)
    assert fight.do(*["next"] * 3, "treat pip bo --total 12").pool("bo", "stress") == 0


def test_three_ap_reopen_a_major_wound_in_the_first_half_of_its_healing(game):
    game.do("wound bo cut major", "treat pip bo major-cut --total 12 --dice 2")
    start = "fight start --init bo=9,pip=1"
    assert game.after("wait 47h", start, "act bo 2").effects("bo") == {"major-cut"}
    assert game.after("wait 48h", start, "act bo 3").effects("bo") == {"major-cut"}
    game.do("wait 47h", start, "act bo 2", "act bo 1")
    assert game.effects("bo") == {"minor-cut", "bleeding"}


def test_bleeding_rolls_a_shrinking_die_for_each_source_as_the_turn_ends(fight):
    def die(game):
        return game.scene.get("pip").effects["bleeding"].state.get("die", 8)

    fight.do("set pip level=10", "wound pip cut")
    assert fight.after("next --dice 4").pool("pip", "vit") == 6
    assert fight.after("act pip press", "next --dice 1").pool("pip", "vit") == 6
    assert fight.after("wound pip puncture", "next --dice 1,1").pool("pip", "vit") == 4
    for vit, sides in ((5, 6), (4, 4), (3, 4)):
        fight.do("next --dice 3", "next", "next")
        assert (fight.pool("pip", "vit"), die(fight)) == (vit, sides)
    assert fight.do("treat pip pip --total 8").effects("pip") == {"minor-cut"}
    assert die(fight.do("wound pip cut")) == 8


def test_the_stress_threshold_follows_level_and_will_as_it_stands(game):
    for mod, threshold in ((0, 3), (1, 3), (2, 4), (-1, 2), (-9, 1)):
        changed = game.after(f"effect add pip odd --mod will={mod}")
        assert changed.values("pip", "stress_threshold") == (threshold,)


def test_stress_bars_luck_at_the_threshold_and_lowers_checks_over_it(game):
    for stress, penalty in ((2, 0), (3, 0), (4, -1), (6, -3)):
        tense = game.after(f"stress pip {stress}")
        assert tense.total("pip str --dice 3,4") == 9 + penalty
        assert tense.states("pip") == ["stressed"] * (stress >= 3)
    game.after("stress pip 2", "luck spend pip")
    assert "stressed" in game.do("stress pip 3").refuses("check pip str --luck")


def test_a_rest_clears_stress_but_for_a_wounds(game):
    game.do("effect add bo frightened", "effect remove bo frightened", "wound bo fracture")
    assert game.pool("bo", "stress") == 3
    assert game.do("treat pip bo --total 8 --dice 2", "rest").pool("bo", "stress") == 1
    assert game.do("wait 2d").pool("bo", "stress") == 0


def test_only_a_whole_day_of_rest_restores_vit(game):
    game.do("damage bo 8")
    assert [game.after(f"rest {time}").pool("bo", "vit") for time in ("", "1d", "2d")] == [1, 2, 3]


def test_each_condition_has_its_modifiers_stress_and_time(game):
    names = [
        "str",
        "agi",
        "dex",
        "kno",
        "ins",
        "cha",
        "will",
        "checks",
        "max_def",
        "max_ap",
        "speed",
    ]
    usual = game.values("pip", " ".join(names))
    # Any die shows 2. AGI counts for DEF, and for 5 ft of speed.
    for name, mods, stress, rounds in (
        ("shaken", {"checks": -1, "max_def": -2}, 1, 3),
        ("confused", {"kno": -2, "ins": -2, "cha": -2, "max_ap": -1}, 1, 4),
        ("frightened", {"ins": -2}, 1, 0),
        (
            "fatigued",
            dict.fromkeys(["str", "agi", "dex", "max_ap", "max_def"], -2) | {"speed": -10},
            0,
            0,
        ),
        ("crippled", {"speed": -10}, 0, 0),
        ("sick", {}, 0, 2),
        ("immobilized", {"agi": -3, "dex": -1, "max_def": -3, "speed": -15}, 0, 0),
    ):
        under = game.after(f"effect add pip {name} --dice 2,2")
        now = zip(names, usual, under.values("pip", " ".join(names)), strict=True)
        assert {key: new - old for key, old, new in now if new != old} == mods
        assert under.pool("pip", "stress") == stress
        if rounds:
            assert under.lasts("pip", name) == rounds * game.scene.rules.time.round_seconds
        else:
            assert name in under.do("wait 1d").effects("pip")


def test_conditions_can_make_attributes_poor(game):
    assert game.after("effect add bo fatigued").states("bo") == ["crippled"]
    assert game.do("set pip cha=1", "effect add pip confused").states("pip") == ["unconscious"]


def test_a_rest_ends_fatigue(game):
    assert game.do("effect add pip fatigued", "rest").effects("pip") == set()


def test_a_rest_tells_once_of_what_it_ends(game):
    events = game.do("effect add bo fatigued", "set bo vit=1", "rest").last.events
    assert sum("crippled" in each.text for each in events) == 1


def test_the_crippled_gain_stress_for_using_three_ap(fight):
    fight.do("effect add pip crippled")
    gained = [fight.do("act pip 1").pool("pip", "stress") for _ in range(4)]
    assert gained == [0, 0, 1, 1]


def test_the_sick_need_fort_ten_to_use_two_ap(fight):
    fight.do("effect add pip sick --dice 4")
    assert fight.after("act pip step --dice 1,1").effects("pip") == {"sick"}
    assert fight.after("act pip move --dice 4,4").effects("pip") == {"sick"}
    for face, rounds in ((1, 1), (4, 3)):
        ill = fight.after(f"act pip move --dice 3,4,{face}")
        assert ill.lasts("pip", "retching") == rounds * ill.scene.rules.time.round_seconds
        assert ill.pool("pip", "stress") == 1


def test_without_air_the_first_failure_knocks_out_and_later_ones_cost_vit(fight):
    fight.do("set bo fort=0 level=6", "effect add bo asphyxiating", "next --dice 1,2")
    assert fight.effects("bo") == {"asphyxiating"}
    fight.do("next", "next", "next --dice 1,2")
    assert ("unconscious" in fight.effects("bo"), fight.pool("bo", "vit")) == (True, 3)
    assert fight.do("next", "next --dice 2,2").pool("bo", "vit") == 2


def test_the_immobilized_take_no_physical_action_and_the_unconscious_count_zero(fight):
    fight.after("effect add pip immobilized").refuses("attack pip post")
    assert fight.do("effect add bo unconscious").total("bo fort --dice 3,4 --force") == 7


def test_an_hour_that_may_have_been_a_rest_recalls_fatigue(game):
    for line, due in (("wait 59m", 0), ("wait 1h", 1), ("rest", 0)):
        events = game.after("effect add pip fatigued", line).last.events
        assert sum(each.kind is Kind.ADVICE and "pip" in each.ids for each in events) == due, line
