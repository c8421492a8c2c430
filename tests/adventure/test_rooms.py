"""A room's foes, treasure, dice and wanderers, and people in a fight."""

import re
import tomllib

import pytest
from tests.support.table import Table

TOMB = """\
# Salt Tomb

## Wandering monsters

| d4 | Met |
| --- | --- |
| 1 | 1d4 brine crabs, clicking |
| 2 | A cold wind |
| 3 | 3 pilgrims |
| 4 | 1d2 Salt bats: AC 7 [12], HD 1, Att 1 x bite (1d4), ML 6 |

## 1. Stair
1d6 skeletons guard 25 gp, 30 sp and a chalice worth 4 pp. The roof drops 2d4 stones.

## 2. Pool
2 Brine Crabs: AC 14, HD 1, #At 1 claw, Dam 1d6, Mv 30', Sv F1, ML 8, XP 25 ea.
HP 5 ☐☐☐☐☐ 7 ☐☐☐☐☐ ☐☐

Diver: AC 12, HD 1, #At 1 knife, Dam 1d4, Mv 40', Sv F1, ML 7, XP 10

## 3. Vault
Foes: [[Ambush]]

## 4. Cell
[[Old Hob]] waits here.

## 5. Study
A letter from [[Old Hob]].

### Omens

| d2 | Omen |
| --- | --- |
| 1 | A bell |
| 2 | {a crow} |
"""


@pytest.fixture
def tomb(tmp_path):
    table = Table.new(tmp_path / "tomb")
    table.write("world/salt-tomb.md", TOMB)
    table.write("world/Old Hob.md", "# Old Hob\n\nAC 7 [12], HD 2 (9hp), Att 1 x oar (1d6), ML 7\n")
    table.write("encounters/ambush.toml", "xp = 100\n[monsters]\nlurker = { hp = 6 }\n")
    return table


def foes(table):
    return {each["name"]: each["count"] for each in table.json("here")["foes"]}


def test_survivors_keep_their_wounds_through_pause_and_undo_and_the_last_clears_the_room(tomb):
    tomb.do("go salt-tomb/2", "fight start --here")
    assert [tomb.pool(f"brine-crab-{n}") for n in (1, 2)] == [(5, 5), (7, 7)]
    tomb.do("damage brine-crab-1,diver 20", "damage brine-crab-2 3", "fight pause")
    assert tomb.kinds("fight start --here") == ["fight_resume"]
    tomb.do("fight end")
    assert foes(tomb) == {"Brine Crab": "1"}
    assert tomb.json("fight start --here")["ids"] == ["brine-crab-2"]
    assert tomb.pool("brine-crab-2") == (4, 7)
    tomb.do("damage foes 4")
    assert ("clear", "salt-tomb/2") in tomb.events("fight end")
    assert "restock" in tomb.refused("fight start --here")
    tomb.do("undo", "undo", "undo")
    assert foes(tomb) == {"Brine Crab": "1"}
    tomb.do("restock")
    assert foes(tomb) == {"Brine Crab": "2", "Diver": "1"}


def test_groups_left_out_stay_and_the_next_rooms_foes_go_back_to_their_own(tomb):
    tomb.do("go salt-tomb/2", "fight here --foes 1", "damage foes 20", "fight here 3", "fight end")
    assert foes(tomb) == {"Diver": "1"}
    tomb.do("go 3 --takes 0", "fight start --here", "damage lurker 6")
    assert tomb.json("fight end")["xp"] == 100


def test_a_scale_of_armour_class_is_told_once_and_kept_for_the_page(tomb):
    tomb.do("go salt-tomb/2")
    # Unarmoured is 12 in this game, so 14 against 11 is 15, and against 10 is 16.
    assert tomb.kinds("fight start --here").count("advice") == 1
    assert tomb.values("brine-crab-1")["ac"] == 15
    tomb.do("undo", "fight start --here --unarmoured 10", "fight end", "restock")
    assert "advice" not in tomb.kinds("fight start --here")
    assert tomb.values("brine-crab-1")["ac"] == 16


@pytest.mark.parametrize(
    ("coins", "worth"), [("", 25 * 10 + 30), ("gp=1,sp=0.05", 26.5), ("gold=20,silver=1", 530)]
)
def test_treasure_is_taken_once_whatever_coins_the_campaign_has(tomb, coins, worth):
    tomb.do(*[f"setting coins {coins}"] * bool(coins), "go salt-tomb/1")
    assert tomb.json("take --only chalice")["gear"] == {"chalice": 1}
    assert tomb.json("here")["treasure"] == ["25 gp", "30 sp"]
    taken = tomb.json("take")
    assert (taken["coin"], taken["gear"]) == (worth, {})
    assert "restock" in tomb.refused("take")


def test_wanderers_come_from_the_page_and_wait_with_their_number_rolled(tomb):
    tomb.do("go salt-tomb/1")
    assert tomb.json("turn 2 --dice 1,1,3")["wandering"]
    assert tomb.json("fight start --here")["ids"] == [f"brine-crab-{n}" for n in (1, 2, 3)]
    tomb.do("damage foes 20", "fight end")
    assert len(tomb.json("fight start --here --dice 5")["ids"]) == 5
    tomb.do("undo", "turn 2 --dice 1,2")
    assert tomb.json("here")["wanderers"] is None
    tomb.do("turn 2 --dice 1,4,2", "fight start --here")
    bat = tomllib.loads(tomb.read("fights/current.toml"))["monsters"]["salt-bat"]
    assert (len(tomb.json("fight show")["order"]), bat["attacks"]["bite"]["damage"]) == (2, "1d4")
    tomb.do("undo", "turn")
    assert tomb.json("here")["wanderers"] is None


def test_the_road_has_its_own_wanderers(tomb):
    tomb.write("world/fen.md", "# Fen\n\n## Encounters\n\n|d2|Met|\n|-|-|\n|1|2 ghouls|\n|2|Fog|\n")
    assert tomb.json("travel salt-tomb --days 2 --by fen --dice 1,1")["wandering"]
    assert tomb.json("fight start --here")["ids"] == ["ghoul-1", "ghoul-2"]


def test_dice_are_rolled_by_number_and_tables_by_heading(tomb):
    assert tomb.json("table omens --dice 1")["result"] == "A bell"
    tomb.do("go salt-tomb/1")
    assert tomb.json("page roll 2 --dice 3,4")["total"] == 7
    assert tomb.json("page roll 3 --dice 3")["result"] == "3 pilgrims"
    assert len(tomb.json("fight start --here")["ids"]) == 3
    assert "2d4" in tomb.refused("page roll 9")


def test_a_person_joins_either_side_once_and_stays_wounded_or_slain(tomb):
    tomb.do("go salt-tomb/5")
    assert foes(tomb) == {}
    tomb.do("go 4 --takes 0", "fight add hob --ally --start")
    assert tomllib.loads(tomb.read("fights/current.toml"))["foes"]["old-hob"]["ally"]
    assert "already" in tomb.refused("fight add 'Old Hob'")
    tomb.do("damage old-hob 2", "fight end", "fight start --here")
    assert tomb.pool("old-hob") == (7, 9)
    tomb.do("damage old-hob 7", "fight end")
    assert "slain" in tomb.refused("fight join hob --side party")
    assert "stat line" in tomb.refused("fight join salt-tomb")


def test_a_fight_ends_and_time_passes_though_the_page_is_gone(tomb):
    tomb.do("go salt-tomb/2", "fight start --here")
    (tomb.root / "world/salt-tomb.md").unlink()
    tomb.do("fight end", "turn 2 --dice 1")
    assert len(tomllib.loads(tomb.read("played/salt-tomb.toml"))["rooms"]["2"]["survivors"]) == 3


@pytest.mark.parametrize(
    ("before", "after"),
    [("fight show", []), ("fight pause", ["fight resume"]), ("fight end", ["fight start --here"])],
)
def test_a_fights_rooms_and_people_follow_a_relink(tomb, before, after):
    tomb.do("page jot old-hob Sulks.", "go salt-tomb/4", "fight start --here", "fight here 2")
    tomb.do("damage diver 20", before)
    (tomb.root / "world/salt-tomb.md").rename(tomb.root / "world/brine.md")
    (tomb.root / "world/Old Hob.md").rename(tomb.root / "world/ferryman.md")
    tomb.do("page relink", *after, "damage old-hob 9", "fight end")
    assert {path.stem for path in tomb.root.glob("played/*")} == {"brine", "ferryman"}
    assert "slain" in tomllib.loads(tomb.read("played/ferryman.toml"))
    assert len(tomllib.loads(tomb.read("played/brine.toml"))["rooms"]["2"]["survivors"]) == 2


def test_wanderers_follow_a_relink(tomb):
    tomb.do("go salt-tomb/1", "turn 2 --dice 1,1,2")
    (tomb.root / "world/salt-tomb.md").rename(tomb.root / "world/brine.md")
    tomb.do("page relink")
    assert tomb.json("fight start --here")["ids"] == ["brine-crab-1", "brine-crab-2"]


def test_a_rooms_fight_is_one_sentence_of_the_story(tomb):
    tomb.do("go salt-tomb/2", "fight start --here", "damage foes 20", "fight end")
    story = tomb.json("export recap")["markdown"]
    assert ("3 foes" in story, "begins" in story) == (True, False)


def test_a_stat_blocks_notes_lose_their_markdown(tomb):
    block = "### Eel\n6 HP, 12 STR, 13 DEX, 3 WIL, bite (d6)\n- **Slick**: hard to _hold_.\n"
    tomb.write("world/weir.md", f"# Weir\n\n## 1. Race\nWet.\n\n{block}\n## 2. Bank\nDry.\n")
    tomb.do("go weir/1", "fight start --here")
    notes = tomllib.loads(tomb.read("fights/current.toml"))["monsters"]["eel"]["notes"].splitlines()
    assert (notes[0], notes[-1]) == ("Eel", "- Slick: hard to hold.")


def test_a_check_that_finds_no_table_says_what_to_do(tomb):
    tomb.write("world/weir.md", "# Weir\n\n## 1. Race\nWet.\n\n## 2. Bank\nDry.\n")
    tomb.do("go weir/1")
    assert {"wandering", "advice"} <= set(tomb.kinds("turn 2 --dice 1"))


def test_a_second_fight_counts_only_the_survivors_as_met(tomb):
    tomb.do("go salt-tomb/1", "fight start --here --dice 5", "damage skeleton-1,skeleton-3 90")
    tomb.do("fight end", "fight start --here", "fight remove skeleton-5", "fight end")
    assert re.findall(r"Skeleton x(\d)", tomb.json("export recap")["markdown"]) == ["5", "3"]
