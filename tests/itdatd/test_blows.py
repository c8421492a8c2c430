"""Edition 2's attacks and wounds."""

import pytest

from gmscreen.actions.perform import perform
from gmscreen.campaign import OpenCampaign
from gmscreen.commands.command import Session
from gmscreen.dice.rolling import Dice, read_faces
from gmscreen.language.dispatch import understand
from support.players import story


@pytest.fixture
def duel(delve):
    """Pip: +2 1d6+2, AC 13, Block 4, grit 10 and HP 5. The brute: +0 1d6, AC 12 and 60 HP."""
    delve.recruit(options="--no-kit --height 70 --weight 150 --dice 1", brawn=10, agility=10)
    gear = "\n[gear]\narming-sword = {}\nsmall-shield = {}\nlight-armour = {}\n"
    delve.write("characters/pip.toml", delve.read("characters/pip.toml") + gear)
    delve.do("set pip grit=10", "fight add Brute --hp 60 --ac 12 --to-hit 0 --damage 1d6 --start")
    return delve


def left(table, who="pip"):
    return [each["current"] for each in table.json(f"show {who}")["pools"].values()]


def dealt(table, line):
    """The damage of an attack on the brute, which is not saved."""
    campaign = OpenCampaign(table.root)
    request = understand(Session(table.root, campaign), ["attack", "pip", "brute", *line.split()])
    dice = Dice(read_faces(request.options.dice))
    after = perform(campaign.state, campaign.system, request.verb, dice).campaign
    return 60 - after.fight.foes["brute"].pools["hp"]


def test_a_weapons_dice_follow_the_combat_bonus_the_grip_and_familiarity(duel):
    for bonus, attack in {3: "+3 1d6+3", 4: "+4 2d6+4", 7: "+7 2d6+7", 8: "+8 3d6+8"}.items():
        duel.do(f"set pip combat_bonus={bonus}")
        assert duel.text("arming-sword") == attack
    duel.do("gear add pip sling", "gear add pip spear", "gear add pip fire-flask")
    found = [duel.text(each) for each in ("sling", "spear", "fire-flask")]
    assert found == ["+0 1d4", "+8 3d6+8", "+8 1d8+8"]
    duel.do("gear stow pip small-shield")
    assert duel.text("spear") == "+8 3d8+8"
    assert "d6" in duel.refused("attack pip brute --weapon spear --thrown --dice 15,8")


def test_a_natural_20_hits_and_rolls_the_dice_twice_but_the_bonus_once(duel):
    assert dealt(duel, "--dice 19,3") == 3 + 2
    assert dealt(duel, "--dice 20,3,4 --bonus -30") == 3 + 4 + 2
    assert dealt(duel, "--total 22 --dice 3,4") == 3 + 4 + 2


def test_a_critical_must_hit_again_to_get_past_a_shield(duel):
    duel.do("attack brute pip --dice 20,12,3")
    assert left(duel) == [7, 5]
    duel.do("undo", "attack brute pip --dice 20,13,3,4")
    assert left(duel) == [3, 5]


def test_a_block_takes_back_a_death_and_is_the_rounds_one_reaction(duel):
    duel.do("attack brute pip --total 15 --damage 16")
    assert duel.statuses("pip") == ["dead"]
    duel.do("block pip --dice 3")
    assert (left(duel), duel.statuses("pip"), duel.text("shield")) == ([0, 3], [], "good")
    duel.do("attack brute pip --total 15 --damage 1 --block")
    assert left(duel) == [0, 2]
    assert "reacted" in duel.refused("block pip")


def test_the_players_cannot_work_out_a_monsters_block(duel):
    duel.write("bestiary/warden.toml", "hp = 900\nvalues = { block = 30 }\n")
    duel.do("fight add warden --count 2", "attack pip warden-1 --total 19 --damage 107 --block")
    duel.do("attack pip warden-2 --total 19 --damage 107", "block warden-2")
    assert left(duel, "warden-1") == left(duel, "warden-2") == [900 - 77]
    assert [("block" in text, "77" in text) for text in story(duel)[-3::2]] == [(True, False)] * 2


def test_a_shield_is_damaged_on_2_and_then_broken_and_destroyed_on_3(duel):
    seen = []
    for face in (3, 2, 4, 3, 4, 3):
        duel.do(f"attack brute pip --total 15 --damage 1 --block --dice {face}", "next")
        values = duel.values("pip")
        seen.append((values["ac"], values.get("block")))
    assert seen == [(13, 4), (13, 4), (13, 4), (12, 3), (12, 3), (12, None)]
    duel.do("undo", "undo", "set pip shield=good")
    assert duel.values("pip")["block"] == 4


def test_supremacy_gives_1_to_hit_and_ambush_dice_and_so_does_a_prone_target(duel):
    assert (dealt(duel, "--dice 9"), dealt(duel, "--supremacy --dice 9,3")) == (0, 5)
    duel.do("set pip class=thief")
    assert dealt(duel, "--flank --dice 10,3,4") == 3 + 2 + 4
    assert dealt(duel, "--supremacy --dice 20,1,2,3,4") == 1 + 2 + 2 + 3 + 4
    duel.do("effect add brute prone")
    assert dealt(duel, "--dice 9,3,4") == 3 + 2 + 4
    assert (dealt(duel, "--thrown --dice 11"), dealt(duel, "--thrown --dice 12,3")) == (0, 5)


def test_subduing_costs_2_or_3_to_hit_and_knocks_out_for_an_hour(duel):
    duel.do("gear add pip flanged-mace", "gear add pip club")
    for weapon, face in (("club", 10), ("flanged-mace", 12), ("arming-sword", 13)):
        blow = f"--weapon {weapon} --knock-out --dice"
        assert (dealt(duel, f"{blow} {face - 1}"), dealt(duel, f"{blow} {face},2")) == (0, 4)
    assert "d2" in duel.refused("attack pip brute --knock-out --dice 13,3")
    duel.do("attack brute pip --knock-out --total 30 --damage 50")
    duel.do("attack pip brute --knock-out --total 30 --damage 60")
    assert (left(duel), left(duel, "brute")) == ([0, 4], [1])
    duel.do("fight end", "wait 59m")
    assert "knocked-out" in duel.statuses("pip")
    duel.do("wait 1m")
    assert duel.statuses("pip") == []


def test_fervor_goes_before_grit_and_damage_to_hp_skips_both(duel):
    duel.do("heal pip 4 --temp", "heal pip 3 --temp", "damage pip 2 --pool hp", "damage pip 5")
    assert left(duel) == [9, 3]


def test_resisted_damage_past_grit_costs_1_hp_for_each_10_to_the_nearest(duel):
    duel.edit("characters/pip.toml", 'name = "Pip"', 'name = "Pip"\nresists = ["fire"]')
    for past, cost in {4: 0, 5: 1, 14: 1, 15: 2}.items():
        duel.do(f"damage pip {2 * (10 + past)} --type fire")
        assert left(duel) == [0, 5 - cost]
        duel.do("undo")


def test_death_is_cheated_only_with_grit_and_an_injury_may_still_kill(duel):
    duel.do("damage pip 22")
    assert "injury 7 of 12" in duel.do("cheat-death pip --dice 4")
    assert (left(duel), duel.statuses("pip")) == ([0, 1], [])
    duel.do("injure pip Lame --cut 2")
    assert duel.pool("pip") == (1, 3)
    duel.do("injure pip Lame --cut 3")
    assert "dead" in duel.statuses("pip")
    duel.do("undo", "damage pip 1")
    assert "grit" in duel.refused("cheat-death pip")


def test_only_the_longest_delay_counts_and_no_attack_comes_after_phase_9(duel):
    duel.do("effect add pip slow --mod delay=2", "effect add pip numb --mod delay=1", "next")
    assert duel.json("fight show")["initiative"] == {"brute": 6, "pip": 8}
    duel.do("effect add pip mired --mod delay=7 --mod actions=-5", "next", "next")
    assert (duel.json("fight show")["initiative"]["pip"], duel.values("pip")["actions"]) == (9, 1)


def test_edition_1_has_none_of_it(table):
    table.recruit()
    table.do("fight add Brute --hp 5 --start")
    for line in ("block pip", "cheat-death pip", "attack pip brute --supremacy"):
        assert "upgrade" in table.refused(line)
