"""The newest edition outside fights, played by its verbs."""

TWELVES = "--scores 12,12,12,12,12,12,12,12"


def test_a_new_character_rolls_build_and_silver_and_pays_for_the_kit(delve):
    # Height 55 + 7; weight 125 + 7 x 5; grit 4; silver 5 x 4 x 10, less 51.75 for the kit.
    delve.do(
        f"create Pip --race half-orc {TWELVES} --age 20 --prime brawn,brawn --build female"
        " --native orcish --dice 3,4,2,3,4,4,4,4,4,4"
    )
    assert [*map(delve.text, ("height", "weight", "speaks"))] == ["5 ft 2 in", "160 lb", "Orcish"]
    assert delve.moved() == {"brawn": 2}
    assert delve.values("pip")["coin"] == 200 - (20 + 25 + 1 + 0.75 + 5)
    delve.refused(f"create Bo --race half-orc {TWELVES} --age 20 --prime agility,agility")
    assert "Reason 14" in delve.refused(f"create Bo --class druid {TWELVES}")
    delve.do("create Bo --class paladin --playable --no-kit --seed 1")
    assert delve.json("show bo")["gear"] == {}


def test_a_benefit_is_chosen_once_and_xp_has_its_bonus(delve):
    delve.recruit(brawn=13)
    assert delve.pending() == ["an ancestral benefit"]
    delve.do("choose pip --benefit doom")
    delve.refused("choose pip --benefit spell")
    assert delve.json("award xp 210")["bonuses"] == {"pip": 31}
    assert [delve.values("pip")[key] for key in ("xp", "save_doom")] == [241, 13]


def test_the_older_names_of_saves_still_work(delve):
    delve.recruit(options="--saves poison=9")
    delve.do("set pip save_doom=10 save_magic=2", "effect add pip ward --mod save_paralysis=-2")
    values = delve.values("pip")
    assert [values[f"save_{each}"] for each in ("poison", "doom", "binding")] == [10, 10, 12]
    assert delve.passes("pip paralysis --dice 12")
    assert not delve.passes("pip spell --dice 1 --bonus 5")
    delve.do("set pip save_poison=table")
    assert delve.parts("save_poison") == [(14, "game")]
    delve.house("[saves]\nspells = 'magic'\nkinds.poison = 11\n")
    assert delve.parts("save_doom") == [(11, "house")]


def test_upgrading_keeps_what_was_typed_and_lists_renamed_saves(table):
    table.recruit(options="--race dwarf --combat-bonus 1 --saves poison=12")
    (sheet,) = table.json("upgrade")["sheets"]
    moved = {each["key"]: (each["before"], each["after"]) for each in sheet["changes"]}
    assert (moved["save_doom"], moved["save_binding"]) == ((12, 8), (15, 14))
    assert "combat_bonus" not in moved
    assert "combat_bonus=table" in table.do("level-up pip")


def test_trained_high_and_opposed_tests(delve):
    delve.recruit(options="--class thief", savvy=22)
    delve.recruit("Bo", "--race elf")
    for line, result in {
        "agility --trained --dice 13": True,
        "agility --partly-trained --bonus 2 --dice 8": False,
        "agility --partly-trained --bonus 2 --dice 7": True,
        "savvy --dice 20,3": True,
        "savvy --dice 20,4": False,
        "brawn --versus bo --dice 9,8": True,
        "brawn --versus bo --dice 2,13": True,
        "brawn --versus bo --their logic --dice 9,12": False,
        "brawn --versus bo --dice 9,9": None,
        "brawn --versus bo --dice 14,15": None,
    }.items():
        assert delve.passes(f"pip {line}") is result, line
    delve.do("gear add pip ring --mod tests=2", "gear add pip charm --mod tests=1")
    assert delve.values("pip")["tests"] == 2
    before = delve.pool("bo", "grit")[0]
    delve.do("damage bo 4 --type profane")
    assert delve.pool("bo", "grit")[0] == before - 2


def test_training_is_paid_once_and_may_be_split(delve):
    delve.recruit(options="--level 6")
    delve.refused("train pip")
    # Level 7 takes 4 weeks, or 2 with a teacher of level 9.
    delve.do("set pip xp=50000 coin=5001", "train pip --teacher 9 --weeks 1", "wait 1w")
    assert delve.text("training") == "1 week left"
    delve.do("train pip", "wait 1w")
    assert (delve.text("training"), delve.values("pip")["coin"]) == ("done", 1)
    assert "advice" not in delve.kinds("level-up pip")
    assert "advice" in delve.kinds("level-up pip")


def test_a_weapon_rank_is_rolled_for_and_a_retry_is_cheaper(delve):
    delve.recruit(options="--class thief")
    delve.do("set pip coin=1500 rank_short_bow=familiar")
    # 70, +4 for Logic 12, +5 for a teacher with a rank to spare.
    assert delve.json("drill pip short-bow --teacher skilled")["chance"] == 79
    delve.do("wait 1w --dice 80")
    assert delve.json("drill pip short-bow")["chance"] == 79
    delve.do("wait 1w --dice 79")
    assert (delve.text("rank_short_bow"), delve.values("pip")["coin"]) == ("proficient", 0)
    assert "Combat Bonus +3" in delve.refused("drill pip short-bow")


def test_a_spreadsheet_may_use_the_older_names_of_saves(delve):
    delve.write("old.csv", "Name,Class,Poison,Save magic\nPip,thief,9,8\n")
    delve.do(f"import {delve.root / 'old.csv'}")
    assert [delve.values("pip")[key] for key in ("save_doom", "save_spell")] == [9, 8]
