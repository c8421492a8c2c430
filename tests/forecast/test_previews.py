"""The chances that a prompt shows, against worked sums."""

import re
from fractions import Fraction

import icepool
import pytest

from gmscreen.commands.command import Session
from gmscreen.dice.rolling import read_faces
from gmscreen.errors import Refusal
from gmscreen.language.dispatch import understand
from gmscreen.language.parser import split_line
from gmscreen.simulation.chances import Steered, count
from gmscreen.simulation.preview import percent, preview

FIREBALL = '[spells.ember-dart]\ndamage = "6d6"\ntargets = 8\nsave = "breath"\nhalf = true\n'


def shown(table, line):
    session = Session(table.root)
    request, campaign = understand(session, split_line(line)), session.campaign
    return preview(campaign.state, campaign.system, request.verb, read_faces(request.options.dice))


@pytest.fixture
def fight(table):
    """Ash has +1 to hit, a 1d6 sword, AC 12, 8 HP, and dies at -8. An orc saves on 15."""
    table.do(
        "create Ash --race human --track specialism --scores 10,10,10,10,10,10",
        "fight start",
        "fight add orc --hp 4 --ac 14",
    )
    return table


def test_an_attack_shows_the_chance_to_hit_and_to_kill(fight):
    # 13 to 20 hit. Half of the seven plain hits kill, and the critical always does: 4.5 in 20.
    assert shown(fight, "attack ash orc")[-1] == "Orc: hit 40%, dead 23%"
    assert shown(fight, "attack ash orc --bonus 4")[-1] == "Orc: hit 60%, dead 33%"


def test_an_attack_on_a_character_tells_knocked_out_from_dead(fight):
    fight.do("set ash hp=4", "set orc hp=9")
    # +2 hits on 10 to 19, and 5 of 8 such blows fell him: 31.25%. A critical does 9 to 16, of
    # which 12 and over kill: 5/8 of 5% is 3.125%, and the other 1.875% knock him out.
    assert shown(fight, "attack orc ash")[-1] == "Ash: hit 55%, knocked out 33%, dead 3%"


def test_a_fumble_that_could_fell_the_attacker_is_shown_after_the_target(fight):
    fight.do("set ash hp=1")
    # 1 in 20, and then 7 to 9 or 12 on 2d6, which is 16 in 36: 2.2%.
    assert shown(fight, "attack ash orc")[-1].endswith("; Ash: knocked out 2%")


def test_a_house_rule_in_the_middle_of_a_table_is_not_passed_over(fight):
    row = '{ damage = "9", hurts = ["self"] }'
    fight.write("house-rules.toml", f"[fumbles.rows]\n2-6 = {{}}\n7-9 = {row}\n")
    # 1 in 20, and then 15 in 36: 2.1%.
    assert shown(fight, "attack ash orc")[-1].endswith("; Ash: knocked out 2%")


def test_what_the_players_called_out_is_taken_as_given(fight):
    assert shown(fight, "attack ash orc --total 14")[-1] == "Orc: hit 100%, dead 50%"
    assert shown(fight, "attack ash orc --dice 15")[-1] == "Orc: hit 100%, dead 50%"
    assert shown(fight, "attack ash orc --dice 15,4")[-1].endswith("for 4. Orc is dead.")


def test_damage_shows_its_outcome_if_certain_and_its_chances_if_not(fight):
    assert shown(fight, "damage ash 8") == ["Ash takes 8 damage. Ash is knocked out."]
    # 8 to 15 on 3d6 is 171 of 216 ways, and 16 or more is 10.
    assert shown(fight, "damage ash 3d6") == ["Ash: knocked out 79%, dead 5%"]
    assert shown(fight, "damage ash 1d4") == []


def test_a_half_typed_roll_gives_away_none_of_its_other_dice(fight):
    (line,) = shown(fight, "damage ash 2d6 --dice 4")
    found = re.fullmatch(r"Ash: knocked out about (\d+)%", line)
    assert int(found[1]) == pytest.approx(50, abs=8)


def test_a_blast_shows_each_ones_save_and_fate(fight):
    fight.do("set orc hp=6")
    # Orc: 6 or more on 2d6 is 26/36 on a failed save, and 12 is 1/36 on a made one: 51.4%.
    # Ash saves on 15 against breath too, and only 8 or more in full fells him: 70% of 15/36.
    assert shown(fight, "blast ash,orc 2d6 --save breath") == [
        "Ash: save 30%, knocked out 29%; Orc: save 30%, dead 51%"
    ]


def test_a_fireball_on_eight_is_exact_for_each(sample):
    sample.write("house-rules.toml", FIREBALL)
    points = [9, 11, 13, 17, 20, 22, 25, 28]
    sample.do("fight start", *(f"fight add orc --hp {hp}" for hp in points))
    damage = 6 @ icepool.d6
    kills = [
        Fraction(7, 10) * damage.probability(">=", hp)
        + Fraction(3, 10) * damage.probability(">=", 2 * hp)
        for hp in points
    ]
    line = shown(sample, "cast ysolde ember orc*")[-1]
    assert re.findall(r"save (\S+), dead (\S+%)", line) == [("30%", percent(p)) for p in kills]


def test_a_crowd_of_one_kind_stands_together(fight):
    fight.do("fight add goblin --count 200 --hp 4")
    assert shown(fight, "damage goblin* 1d6") == [
        "Goblin 1, Goblin 2, Goblin 3 and 197 more: dead 50%"
    ]


def test_a_crowd_too_varied_says_how_many_are_left_out(fight):
    fight.do("fight add goblin --count 100 --hp 2d20 --seed 1")
    assert re.fullmatch(r"Not worked out: \d+ more\.", shown(fight, "blast goblin* 8d6")[-1])


def test_many_attacks_are_sampled_and_say_so(fight):
    fight.do("set orc hp=500", "set ash hp=100")
    found = re.fullmatch(r"Orc: hit about (\d+)%", shown(fight, "attack ash orc --times 3")[-1])
    # 8 in 20 hit, and 11 miss and go on, since a fumble ends the turn: .4 + .22 + .121.
    assert int(found[1]) == pytest.approx(74, abs=6)


def test_a_check_shows_the_chance_of_success(fight):
    assert shown(fight, "check ash dex") == ["Ash: success 50%"]
    assert shown(fight, "check ash dex --bonus -10") == ["No chance of success."]


def test_an_overcast_is_spelled_out(sample):
    sample.do("set ysolde mp=1 hp=3")
    warning = shown(sample, "cast ysolde grave-light --overcast")[0]
    assert warning == "Grave Light would overcast: 1 MP + 3 HP, leaving 0 HP. Knocked out."


def test_a_preview_of_other_dice_gives_no_roll_away_and_changes_nothing(fight):
    before = fight.files()
    assert shown(fight, "heal ash 1d6") == []
    assert fight.files() == before


def test_what_would_be_refused_is_refused_in_the_preview(fight):
    with pytest.raises(Refusal, match="no character or combatant 'nobody'"):
        shown(fight, "damage nobody 1d6")


def test_a_rule_that_rolls_again_on_the_highest_does_not_hang_the_count():
    def play(dice):
        while dice.roll("1d6").total == 6:
            pass
        return []

    assert not count(play, Steered(()), 100).exact


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (0.001, "<1%"), (0.01, "1%"), (0.125, "13%"), (0.999, ">99%"), (1, "100%")],
)
def test_a_small_risk_is_never_shown_as_none(chance, text):
    assert percent(chance) == text
