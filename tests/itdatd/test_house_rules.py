import re

import pytest


def test_finesse_may_take_the_better_attribute(table):
    table.recruit(options="--class thief", brawn=20, precision=18)
    assert table.text("short-sword") == "+1 1d6+2"
    table.house('[combat]\nfinesse = "better"\n')
    assert (table.text("short-sword"), table.text("short-bow")) == ("+2 1d6+4", "+1 1d6+2")
    assert (0, "house") in table.parts("short-sword")
    table.do("set pip brawn=9")
    assert table.text("short-sword") == "+1 1d6+2"


def test_one_cell_can_change_and_only_it_is_marked(table):
    table.recruit(brawn=16)
    table.house("[tables.brawn]\n16-17 = { attack = 1 }\n")
    assert table.parts("brawn_attack") == [(1, "house")]
    assert table.parts("brawn_damage") == [(1, "text")]


def test_a_new_ancestry_and_class_play_and_their_removal_destroys_nothing(table):
    table.house(
        """
        [classes.tinker]
        grit = 2
        [ancestries.gnome]
        speed = 15
        literate_from = 10
        ages = { tinker = 50 }
        stages.prime = { age = 45, up = { by = 2, among = ["savvy"] } }
        """
    )
    table.do(f"create Pip --race gnome --class tinker --scores {'12,' * 8}")
    assert (table.moved(), table.text("reads")) == ({"savvy": 2}, "Gnome")
    assert table.parts("grit") == [(2, "house"), (3, "text"), (3, "text")]
    written = table.read("characters/pip.toml")
    table.house("")
    assert "There is no ancestry 'gnome'" in table.do("validate")
    assert table.moved() == {"savvy": 2}
    assert table.read("characters/pip.toml") == written


def test_coin_can_weigh(table):
    table.recruit()
    table.house("[encumbrance]\ncoins_per_ep = 100\n")
    table.do("set pip coin=500")
    assert (5, "house") in table.parts("encumbrance")
    assert table.values("pip")["speed"] == 25


def test_the_unplayable_and_ageing_limits_can_move(table):
    table.house("[unplayable]\nnone_above = 20\n[ageing]\nmost = 20\n")
    assert "no score above 20" in table.recruit(options="--young brawn,logic", brawn=19)
    assert table.values("pip")["brawn"] == 20


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ("[tables.savvy]\n16 = { reaction = 1, henchmen = 3, loyalty = 6 }", "no row covers 17"),
        ("[attributes]\nmost = 30", "no row covers 26-30"),
        ("[tables.brawn]\n26 = { attack = 5 }", "needs the key `damage`"),
        ('[creation]\nclass = "fihgter"', "Did you mean fighter?"),
        ('[saves]\nagility = ["breth"]', "Did you mean breath?"),
        ('[combat.uses]\nsord = "brawn"', "Did you mean sword"),
        ("[ancestries.elf.stages.mature]\nage = 100", "in order"),
        ("[ancestries.elf.stages.prime]\nup = { count = 5 }", "too few attributes"),
        ("[ancestries.orc]\nspeed = 30\nages = {}", "needs a class"),
        ("[checks]\nchance = 7", "X never exceeds Y"),
    ],
)
def test_an_invalid_house_rule_is_named_with_its_line(table, rules, reason):
    table.house(rules + "\n")
    ran = table.run("validate")
    assert ran.status == 1
    assert re.search(rf"house-rules\.toml:\d+: .*{re.escape(reason)}", ran.out)


@pytest.mark.parametrize(
    ("rule", "key"),
    [
        ("[blows.block]\nbreaks_on = [2]", "breaks_on"),
        ("[blows.block]\nbreaks_on = [2, 3, 3, 4]", "breaks_on"),
        ("[slots.paladin]\nlevels = [[]]", "levels"),
        ("[training.ranks]", "training"),
    ],
)
def test_a_list_or_table_of_the_wrong_length_is_an_error_at_its_line(table, rule, key):
    table.write("house-rules.toml", f"{rule}\n")
    ran = table.run("validate")
    assert ran.status == 1
    assert re.search(rf"house-rules.toml:\d.*{key}.* must have", ran.out + ran.err)
