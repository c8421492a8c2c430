"""Monsters, encounters, area damage, morale, and pausing and ending a fight."""

import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.commands.command import Session
from gmscreen.dice.rolling import Dice
from gmscreen.language.dispatch import understand
from gmscreen.language.parser import split_line


def test_one_monster_has_the_plain_id_and_newcomers_take_the_next_number(fight):
    assert fight.json("fight add wolf")["ids"] == ["wolf"]
    assert fight.json("fight add wolf --count 2")["ids"] == ["wolf-2", "wolf-3"]
    fight.do("fight remove orc-2")
    assert fight.json("fight add orc")["ids"] == ["orc-3"]


def test_a_group_rolls_its_count_and_then_hp_for_each(fight):
    added = fight.json("fight add ghoul --count 2d4 --init 1 --dice 1,1,3,4,8,8")
    assert [fight.pool(who) for who in added["ids"]] == [(7, 7), (16, 16)]


def test_a_monster_is_made_up_in_one_line_and_kept_in_the_bestiary(fight):
    fight.do("fight add Mud Thing --hp 2d6 --ac 15 --damage 1d4 --to-hit 3 --attacks 2 --xp 30")
    fight.do("attack mud ann --dice 9,2,8", "fight keep mud", "fight end", "fight start")
    assert fight.pool("ann") == (6, 8)
    assert fight.json("bestiary mud")["monsters"] == ["mud-thing"]
    fight.do("fight add mud --dice 6,6")
    assert (fight.pool("mud-thing"), fight.values("mud-thing")["ac"]) == ((12, 12), 15)


def test_a_name_that_is_in_no_bestiary_needs_a_number_or_force(fight):
    assert "Did you mean goblin" in fight.refused("fight add gobiln")
    assert fight.json("fight add gobiln --force")["ids"] == ["gobiln"]


def test_names_that_differ_only_beyond_ascii_are_different_monsters(fight):
    lines = ("fight add Oni 影 --hp 3", "fight add Oni 光 --hp 5", "fight add Oni 影")
    assert [fight.pool(fight.json(line)["ids"][0])[1] for line in lines] == [3, 5, 3]
    assert fight.pool("'Oni 光'") == (5, 5)


def test_a_sum_with_no_dice_is_kept_as_its_number(fight):
    fight.do("fight add Imp --hp 2*3 --damage -1")
    assert "damage = -1" in fight.read("fights/current.toml")
    assert fight.pool("imp") == (6, 6)


def test_a_hand_written_monster_takes_the_usual_numbers(fight):
    fight.edit("fights/current.toml", "ac = 14\n", "")
    assert fight.values("orc-1")["ac"] == 12


def test_hp_typed_in_an_editor_in_mid_fight_is_what_the_next_wound_counts_from(fight):
    fight.edit("characters/ann.toml", "hp = 8\n", "hp = 7\n")
    fight.do("damage ann 2")
    assert fight.pool("ann") == (5, 8)


def test_area_damage_is_rolled_once_with_a_save_for_half_each(fight):
    fight.do("blast orc*,bo 2d6 --dice 3,4,15,14,20")
    assert [fight.pool(who)[0] for who in ("orc-1", "orc-2", "bo")] == [10 - 3, 10 - 7, 8 - 3]


def test_foes_means_the_living_enemies(fight):
    fight.do("fight add wolf --ally", "damage orc-1 10")
    assert fight.json("damage foes 10")["events"] == ["Orc 2 takes 10 damage. Orc 2 is dead."]
    assert "No foe is alive" in fight.refused("damage foes 1")


def test_damage_for_several_is_rolled_once_and_is_at_least_0(fight):
    fight.do("damage orc* 1d6 --dice 4,1", "damage foes 1d4-9", "heal foes 1d4-9")
    assert fight.pool("orc-1") == fight.pool("orc-2") == (6, 10)


@pytest.mark.parametrize(("dice", "broken"), [("4,4", []), ("4,5", ["orc-1", "orc-2"])])
def test_morale_holds_at_or_under_the_monsters_number(fight, dice, broken):
    assert fight.json(f"morale --dice {dice}")["broken"] == broken
    assert fight.statuses("orc-1") == ["fleeing"] * bool(broken)


def test_a_reaction_adds_the_speakers_charisma(fight):
    fight.as_edition_1().do("set ann cha=18")
    assert fight.json("reaction --dice 4,4")["result"] == "wary"
    assert fight.json("reaction ann --dice 4,5")["result"] == "friendly"


def test_whatever_names_a_hidden_monster_is_secret_until_it_attacks(fight):
    fight.do("fight add wolf --hidden --init 20")
    campaign = OpenCampaign(fight.root)

    def secrets(line):
        verb = understand(Session(fight.root, campaign), split_line(line)).verb
        return [event.secret for event in campaign.do(verb, Dice([2])).events]

    assert secrets("damage wolf 0") == secrets("effect add wolf x") == [True]
    assert secrets("attack wolf ann") == [False]


def test_the_end_offers_the_xp_and_loot_of_the_beaten_alone(fight):
    fight.do("fight add orc --hp 1", "fight add wolf --ally", "damage orc-1,orc-3,wolf 20")
    fight.do("fight remove orc-3 --dice 1,2")
    ended = fight.json("fight end --dice 3,4")
    assert (ended["xp"], ended["coin"]) == (10 + 10, 3 + 7)
    fight.do("award spoils")
    assert (fight.values("bo")["xp"], fight.values("bo")["coin"]) == (10, 60 + 5)
    assert "no spoils" in fight.refused("award spoils")


def test_a_party_that_fled_wins_nothing(sample):
    sample.do("fight start ossuary", "damage skeleton-1 20")
    assert sample.json("fight end --no-spoils")["xp"] == 0
    sample.refused("award spoils")


def test_an_encounter_is_built_saved_and_played(table):
    table.do("encounter add 'The Ford' wolf --count 2", "encounter add the-ford orc --hidden")
    table.do("encounter add the-ford 'Zoë 影' --hp 4", "encounter remove the-ford orc")
    assert sorted(table.json("fight start the")["order"]) == ["wolf-1", "wolf-2", "zoe"]
    assert table.json("show zoe")["name"] == "Zoë 影"
    table.do("encounter remove the-ford")
    assert table.json("encounter list")["encounters"] == []


def test_next_weeks_encounter_leaves_a_paused_fight_intact(fight):
    fight.do("encounter add later wolf", "next", "damage orc-2 3")
    fight.do("effect add orc-1 slow --for 2r", "attack orc-1 ann --dice 1,1,1")
    before = fight.read("fights/current.toml")
    assert "fight pause" in fight.refused("fight start later")
    fight.do("fight pause", "fight start later", "fight end", "fight resume")
    assert fight.read("fights/current.toml") == before


def test_time_stands_still_for_the_monsters_of_a_paused_fight(fight, turns):
    fight.do("effect add orc-1 slow --for 1r", "fight pause", "wait 1d", "fight resume")
    turns(fight, 3)
    assert fight.statuses("orc-1") == ["slow"]
    turns(fight, 1)
    assert fight.statuses("orc-1") == []


def test_a_paused_fight_goes_on_without_one_who_retired_meanwhile(fight, turns):
    fight.do(*["next"] * 4, "fight pause", "retire ann", "fight resume")
    assert fight.turn() == (2, "orc-1")
    assert turns(fight, 3) == ["2:orc-2", "2:bo", "3:orc-1"]


def test_a_fight_holds_1000_combatants_and_refuses_more_before_rolling_any(fight):
    # A d4 has no face 5, so the refusal would be another if any rat's HP were rolled.
    assert "1,000 combatants" in fight.refused("fight add giant-rat --count 997 --dice 5")
    fight.refused("fight add orc --count 999999999999")
    assert len(fight.json("fight add giant-rat --count 996")["ids"]) == 996
    assert len(fight.json("next")["order"]) == 1000


def test_a_party_that_is_wiped_out_wins_no_spoils(sample):
    sample.do("fight start ossuary", "damage skeleton-1 50", "damage party 18")
    ending = sample.json("fight end")
    assert (ending["xp"], ending["coin"]) == (0, 0)


def test_an_ally_left_standing_is_no_foe_and_costs_no_spoils(sample):
    sample.do("fight start ossuary", "fight add wolf --ally", "damage foes 99", "damage party 18")
    assert sample.json("fight end")["coin"] >= 250
