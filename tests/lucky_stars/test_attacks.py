"""Checks, attacks, damage, surprise and action points."""

import pytest

from gmscreen.errors import Refusal
from gmscreen.systems.lucky_stars.attacks import LuckyAttack

HIT = "--total 10 --against 9"


def dealt(game, line, target="post"):
    return game.pool(target, "def") - game.after(f"attack {line}").pool(target, "def")


def test_advantage_is_one_scale_of_five_steps(game):
    # The dice show 3, 4 and 5, and STR is 2.
    for options, total in {
        "--disadvantage major": 3 + 2,
        "--disadvantage minor": 7 - 3 + 2,
        "--advantage minor": 7 + 3 + 2,
        "--advantage major": 12 + 2,
        "--advantage major --disadvantage minor": 7 + 3 + 2,
        "--advantage minor --disadvantage major": 7 - 3 + 2,
        "--advantage major --disadvantage major": 7 + 2,
    }.items():
        assert game.total(f"pip str {options} --dice 3,4,5") == total, options


def test_a_tied_contest_is_rolled_again(game):
    # 4+2 ties with 6+0.
    for again, won in (("3,3,2,2", True), ("1,1,5,5", False)):
        played = game.after(f"check pip str --versus bo --dice 2,2,3,3,{again}")
        assert played.last.reply.data["success"] is won


def test_an_attack_must_exceed_the_defence(game):
    assert dealt(game, "pip bo --dice 3,4,2,3,1", "bo") == 0  # 7+2 against 5+4
    assert dealt(game, "pip bo --dice 4,4,2,3,1", "bo") == 1 + 2


def test_damage_is_a_d8_and_the_attribute_whatever_the_weapon(fight):
    weapons = {"knife": 2, "wrench": 2, "boarding-axe": 2, "sledge": 2 + 1, "unarmed": 2 - 3}
    for weapon, added in (weapons | {"pistol": 1, "carbine": 1, "dart-gun": 1}).items():
        armed = fight if weapon == "unarmed" else fight.after(f"gear add pip {weapon}")
        # An 8 doesn't explode.
        assert dealt(armed, f"pip post --weapon {weapon} {HIT} --dice 8,5") == 8 + added, weapon


def test_winning_by_ten_adds_a_die_and_two_hands_add_one_to_each(fight):
    fight.do("gear add pip sledge", "gear add pip boarding-axe")
    for weapon, each in (("knife", 0), ("sledge", 1), ("boarding-axe --two-hands", 1)):
        line = f"pip post --weapon {weapon} --against 5 --dice 3,4"
        assert dealt(fight, f"{line} --total 14") == 3 + each + 2
        assert dealt(fight, f"{line} --total 15") == 3 + 4 + 2 * each + 2
    assert "versatile" in fight.refuses("attack pip post --weapon knife --two-hands")


def test_two_sizes_apart_change_the_die(fight):
    fight.do("fight add hull-tick --ac 100", "fight add loader --ac 100")
    for size, target, dice in (
        ("tiny", "post", "1d4"),
        ("small", "post", "1d8"),
        ("large", "post", "1d8"),
        ("huge", "post", "1d12"),
        ("medium", "hull-tick", "1d12"),
        ("small", "loader", "1d4"),
    ):
        played = fight.after(f"set pip size={size}", f"attack pip {target} {HIT}")
        assert dice in played.last.events[0].text, (size, target)


def test_size_moves_str_and_agi_in_opposite_ways(game):
    for size, step in {"tiny": -4, "small": -2, "medium": 0, "large": 2, "huge": 4}.items():
        assert game.after(f"set pip size={size}").values("pip", "str agi") == (2 + step, 3 - step)


def test_resistance_multiplies_the_sum_and_a_hit_does_at_least_one_unless_resisted(fight):
    for kind, usual, feeble in (
        ("", 7, 1),
        ("resists", 3, 0),
        ("immune", 0, 0),
        ("vulnerable", 14, 1),
    ):
        trait = f"{kind}=physical" if kind else ""
        game = fight.after(f"monster add Blob --ac 100 --hp 9 {trait}", "fight add blob")
        assert dealt(game, f"pip blob {HIT} --dice 5", "blob") == usual, kind
        assert dealt(game, f"pip blob --weapon unarmed {HIT} --dice 1", "blob") == feeble, kind


def test_a_monster_adds_its_attribute_to_the_usual_die_and_to_no_other(fight):
    fight.do("fight add scavenger", "fight add imp --damage 1d3 --to-hit 2")
    assert dealt(fight, f"scavenger post {HIT} --dice 8") == 8 + 2
    assert dealt(fight, f"imp post {HIT} --dice 3") == 3


def test_whoever_strikes_first_has_six_more_initiative_and_wins_ties(game):
    game.do("fight start --init pip=12,bo=3", "fight add imp --init 6")
    game.do("fight surprise --ambush imp")
    assert game.scene.fight.initiative == {"pip": 12, "bo": 3, "imp": 12}
    assert game.last.reply.data["order"] == ["imp", "pip", "bo"]
    assert (game.last.reply.data["turn"], game.last.reply.data["surprised"]) == ("imp", [])


def test_striking_first_counts_once_for_each_roll_of_initiative(game):
    game.do("fight start --init pip=12,bo=3", "fight add imp --init 6")
    game.do("fight surprise --ambush bo", "fight surprise imp --ambush bo,pip")
    assert game.scene.fight.initiative == {"pip": 18, "bo": 9, "imp": 6}
    with pytest.raises(Refusal):
        game.do("fight surprise --ambush bo")
    game.do("fight reroll")
    rolled = game.scene.fight.initiative["bo"]
    game.do("fight surprise --ambush bo")
    assert game.scene.fight.initiative["bo"] == rolled + 6


def test_the_surprised_defend_with_the_dice_and_luck_until_their_turn(fight):
    blow = "post bo --total 8 --damage 1 --dice 3,4"
    assert dealt(fight, blow, "bo") == 0
    fight.do("fight surprise bo")
    assert dealt(fight, blow, "bo") == 1
    assert dealt(fight, f"{blow},1 --target-luck", "bo") == 0
    assert dealt(fight.do("next"), blow, "bo") == 0


def test_the_immobilized_and_unconscious_have_no_def_and_the_unconscious_are_easier_to_hit(fight):
    held, out = (fight.after(f"effect add bo {name}") for name in ("immobilized", "unconscious"))
    assert dealt(held, "pip bo --damage 1 --dice 3,3,3,4", "bo") == 1  # 6+2 against 7
    assert dealt(held, "pip bo --damage 1 --dice 1,2,3,4", "bo") == 0
    assert dealt(out, "pip bo --damage 1 --dice 1,2,3,4", "bo") == 1  # 3+2+3 against 7


def test_each_action_costs_its_ap(fight):
    fight.do("effect add bo bleeding", "effect add bo unconscious")
    costs = {
        1: ["act pip step", "act pip stand", "act pip draw", "act pip take-cover", "act pip 1"],
        2: ["act pip move", "act pip grapple post", "act pip press bo", "act pip wake bo"],
        3: ["act pip trip post", "act pip disarm post", "act pip draw-hidden"],
    }
    costs[1].append("attack pip post --opportunity")
    costs[2] += ["attack pip post", "act pip reset-def"]
    for cost, lines in costs.items():
        for line in lines:
            assert fight.after(line).pool("pip", "ap") == 4 - cost, line


@pytest.mark.parametrize(
    "line", ["act pip step", "attack pip post", "attack pip post --opportunity"]
)
def test_some_things_are_done_once_a_round(fight, line):
    fight.do(line).refuses(line)
    fight.after(f"{line} --force")
    fight.do("next", "next", "next", line)


def test_ap_refill_as_the_turn_starts_and_those_left_pay_for_an_opportunity_attack(fight):
    spent = fight.after("act pip move", "act pip move")
    assert "0 AP" in spent.refuses("act pip step")
    spent.do("next").refuses("attack pip post --opportunity")
    fight.do("act pip 3", "next", "attack pip post --opportunity", "next")
    assert (fight.pool("pip", "ap"), fight.do("next").pool("pip", "ap")) == (0, 4)


def test_an_opportunity_attack_needs_a_melee_weapon(fight):
    fight.do("gear add pip pistol")
    assert "melee" in fight.refuses("attack pip post --opportunity --weapon pistol")


def test_grapple_trip_and_disarm_are_contests(fight):
    def wins(line):
        return ("success", "pip") in fight.after(f"act pip {line}").last.marks

    # Each is won or lost by 1. Pip's STR + AGI is 5, and Bo's 1.
    assert (wins("grapple bo --dice 1,2,3,3"), wins("grapple bo --dice 1,2,4,4")) == (True, False)
    hit = "--dice 4,4,2,3"
    assert (wins(f"trip bo {hit},2,2,2,2"), wins(f"trip bo {hit},2,2,3,3")) == (True, False)
    assert (wins(f"disarm bo {hit},2,2,2,3"), wins(f"disarm bo {hit},2,2,3,4")) == (True, False)
    assert not wins("trip bo --dice 3,4,2,3,5,5,1,1")
    fight.do(f"act pip trip bo {hit},2,2,2,2")
    assert fight.effects("bo") == {"prone"}
    assert fight.do("next", "act bo stand").effects("bo") == set()


def test_each_of_several_attacks_is_paid_for(fight):
    fight.refuses("attack pip post --times 2")
    assert fight.after("attack pip post --times 2 --force").pool("pip", "ap") == 0


def test_cover_lasts_until_a_move_and_an_attack_recalls_it(fight):
    def recalled(game):
        return "in cover" in LuckyAttack(who="post", target="pip").preview(game.scene)

    assert not recalled(fight)
    assert recalled(fight.do("act pip take-cover"))
    assert not recalled(fight.do("act pip step"))


def test_an_action_resets_def(fight):
    assert fight.do("damage pip 3", "act pip reset-def").pool("pip", "def") == 5
