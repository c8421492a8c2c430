"""Riders, used abilities, enemy casters and drains, against worked sums."""

import re

import pytest

from gmscreen.commands.command import Session
from gmscreen.language.drafting import preview_of
from gmscreen.language.parser import split_line
from support.table import GAMES, Table

WITCH = """
hp = 20
ac = 15
spells = ["ember-dart"]
pools = { mp = 3 }

[attacks]
claw = { bonus = 4, damage = "1d4", count = 2, on_hit = "numb" }
fang = { damage = 1, count = 0, on_hit = "venom" }
touch = { damage = 1, count = 0, on_hit = "chill" }
coil = { damage = 1, count = 0, on_hit = "grab" }

[abilities]
numb = { save = "paralyze", effect = { name = "paralysed", lasts = "2d4 turns", helpless = true } }
venom = { save = "poison", kills = true }
chill = { drain = { level = 1, str = "1d4" } }
grab = { effect = { name = "held", damage = 2, held = true } }
fog = { damage = "3d6", save = "breath", half = true, targets = 6, uses = 2 }
blaze = { damage_is_hp = true, save = "breath", half = true }
wail = { text = "Hirelings flee.", recharge = "5-6" }
mend = { healing = 3 }
ping = { damage = 1, then = "pong" }
pong = { damage = 2, then = "ping" }
chant = { damage = 4, actions = 2 }
slime = { when = "hit", text = "Metal rusts." }
shriek = { when = "hurt", text = "Bats wake." }
burst = { when = "death", damage = 2 }
"""
PLAIN = "--scores 10,10,10,10,10,10"


@pytest.fixture
def witch(table):
    """Ann (9), Witch (5) and Bo (2). Both have 8 HP and save on 14, 12 and 15."""
    table.write("bestiary/witch.toml", WITCH)
    table.do(f"create Ann {PLAIN}", f"create Bo {PLAIN}")
    table.do("fight start --init ann=9,bo=2", "fight add witch --init 5")
    return table


def outcomes(table, line):
    return [(each["id"], each["outcome"]) for each in table.json(line)["outcomes"]]


def test_each_hit_rolls_damage_then_the_save_then_the_duration(witch):
    # A hit for 1 and a save on 14; a hit for 2, a failed save, and 2 + 3 turns.
    told = witch.json("attack witch ann --dice 19,1,14,19,2,13,2,3")["event_details"]
    riders = [[roll["total"] for roll in e["rolls"]] for e in told if e["kind"] == "rider"]
    assert riders == [[14], [13, 5]]
    assert witch.pool("ann") == (5, 8)
    assert "paralysed" in witch.read("characters/ann.toml")
    witch.do("undo")
    assert "paralysed" not in witch.read("characters/ann.toml")
    assert witch.kinds("attack witch ann --dice 2,2") == ["miss", "miss"]


def test_poison_kills_all_but_the_immune_and_a_grab_hurts_until_its_holder_falls(witch):
    witch.write("bestiary/wisp.toml", 'hp = 9\nimmune = ["poison"]\n')
    witch.do("fight add wisp --init 0")
    bite = "attack witch {} --weapon fang --total 30 --dice 1"
    assert outcomes(witch, bite.format("wisp")) == [("wisp", "hit")]
    assert outcomes(witch, bite.format("ann")) == [("ann", "hit"), ("ann", "dead")]
    witch.do("attack witch bo --weapon coil --total 30", "next")
    assert witch.turn() == (1, "bo")
    assert witch.pool("bo") == (5, 8)
    witch.do("damage witch 20", "next", "next")
    assert witch.pool("bo") == (5, 8)


def test_an_area_is_rolled_once_and_its_uses_come_back_with_a_night(witch):
    witch.do("use witch fog ann bo --dice 1,2,2,15,14")
    assert (witch.pool("ann"), witch.pool("bo")) == ((6, 8), (3, 8))
    witch.do("use witch fog")
    witch.refused("use witch fog ann")
    witch.do("fight pause", "rest", "fight resume", "use witch fog", "use witch fog")
    witch.refused("use witch fog")


def test_a_recharge_is_rolled_only_while_it_is_spent(witch):
    assert witch.kinds("next") == ["reminder"]
    witch.do("use witch wail", "next", "next")
    assert witch.kinds("next --dice 4") == ["recharge"]
    witch.refused("use witch wail")
    witch.do("next", "next")
    assert witch.kinds("next --dice 5") == ["recharge", "reminder"]
    witch.do("use witch wail")


def test_an_item_recharges_as_an_ability_does_and_a_scroll_costs_no_mp(witch):
    horn = 'horn = { healing = 1, recharge = "6" }\nscroll = { ability = "ward" }\n'
    witch.write("house-rules.toml", f"[spells.ward]\ncost = 99\n\n[gear]\n{horn}")
    witch.do("gear add ann horn", "gear add ann scroll", "use ann horn", "use ann scroll")
    witch.refused("use ann scroll")
    witch.do("next", "next", "next --dice 5")
    witch.refused("use ann horn")
    witch.do("next", "next", "next --dice 6", "use ann horn")


def test_breath_is_worth_its_users_hp_and_healing_falls_on_the_user(witch):
    witch.do("damage witch 13", "use witch blaze ann --dice 20", "use witch mend")
    assert (witch.pool("ann"), witch.pool("witch")) == ((5, 8), (10, 20))
    witch.refused("use witch blaze ann bo")


def test_abilities_that_name_each_other_are_played_once_each(witch):
    assert witch.kinds("use witch ping ann") == ["use", "ability", "ability"]
    assert witch.pool("ann") == (5, 8)


def test_a_long_ability_goes_off_on_its_users_next_turn(witch):
    witch.do("next", "use witch chant bo", "next", "next")
    assert witch.pool("bo") == (8, 8)
    witch.do("next")
    assert witch.pool("bo") == (4, 8)


def test_text_comes_at_its_moment_and_only_to_the_gm(witch):
    assert "Metal rusts" in witch.do("attack witch ann --weapon coil --total 30")
    assert "Bats wake" in witch.do("damage witch 1")
    fall = witch.do("damage witch 30")
    assert "Burst" in fall
    assert "Bats wake" not in fall
    witch.do("use witch burst bo")
    assert witch.pool("bo") == (6, 8)
    recap = witch.do("export recap --full")
    assert not any(secret in recap for secret in ("rusts", "Bats", "Play it"))


def test_a_monster_pays_for_spells_and_overcasts_at_double_the_time(witch):
    witch.do("next", "cast witch ember bo --dice 3")
    assert (witch.pool("witch", "mp"), witch.pool("bo")) == ((1, 3), (5, 8))
    witch.refused("cast witch ember bo")
    witch.refused("use witch ember bo")
    witch.refused("cast witch ward")
    witch.do("cast witch ember bo --overcast", "next", "next")
    assert (witch.pool("witch", "mp"), witch.pool("witch")) == ((0, 3), (19, 20))
    witch.do("next --dice 2")
    assert witch.pool("bo") == (3, 8)
    assert not re.search(r"Witch.*\d [MH]P", witch.do("export recap --full"))


def test_drained_levels_come_back_with_their_rolls(witch):
    witch.do("level-up ann --track fighting --dice 5,1", "level-up ann --track magic --dice 2,1")
    whole = witch.values("ann")
    witch.do("attack witch ann --weapon touch --total 30 --dice 3")
    assert [witch.values("ann")[key] for key in ("level", "magic", "str")] == [2, 0, 7]
    assert witch.pool("ann") == (12, 13)
    witch.refused("level-up ann")
    witch.do("restore ann", "restore ann")
    assert (witch.values("ann"), witch.pool("ann")) == (whole, (14, 15))
    for line in ("restore ann", "drain witch", "drain ann 0", "drain ann --score luck"):
        witch.refused(line)
    assert outcomes(witch, "drain bo") == [("bo", "dead")]


def test_previews_give_the_chance_that_it_lands(witch):
    def chances(line):
        return preview_of(Session(witch.root), split_line(line))[-1]

    # Ann fails on 1 to 13. Against poison she fails on 1 to 11.
    assert chances("use witch numb ann") == "Ann: save 35%, paralysed 65%"
    assert chances("attack witch ann --weapon fang --total 30") == "Ann: hit 100%, dead 55%"
    # One claw hits on 8 to 20: 65% of 65% is 42%. So many rolls are sampled.
    sampled = re.search(r"paralysed about (\d+)%", chances("attack witch ann --times 1"))
    assert int(sampled[1]) == pytest.approx(42, abs=3)


@pytest.mark.parametrize("game", GAMES)
def test_one_monster_plays_in_every_game(tmp_path, game):
    table = Table.new(tmp_path / "game", game)
    saves = ("paralyze", "poison", "breath", "device", "magic")
    chain = (f'{a} = {{ save = "{a}" }}' for a in saves)
    rider = 'mark = { drain = { str = 1 }, effect = { name = "marked" } }'
    claw = 'attacks.claw = { damage = 0, on_hit = "mark" }'
    table.write("bestiary/imp.toml", "\n".join(["hp = 9", claw, "[abilities]", rider, *chain]))
    table.do("create Ann", "level-up ann", "fight start", "fight add imp")
    for save in saves:
        assert table.kinds(f"use imp {save} ann --force")[-1] == "ability"
    whole = table.values("ann")
    if game == "cool-name":
        table.refused("drain ann")
    else:
        table.do("drain ann")
        assert table.values("ann")["level"] == 1
        table.do("restore ann")
    landed = outcomes(table, "attack imp ann --total 99 --force")
    assert {("ann", "marked"), ("ann", "drained")} <= {*landed}
    assert table.values("ann") != whole
    table.do("restore ann")
    assert table.values("ann") == whole


def test_immunity_to_the_mind_stops_only_spells_up_to_its_level(tmp_path):
    table = Table.new(tmp_path / "game", "itdatd")
    daze = '{ level = %d, save = "mind", effect = { name = "dazed" } }'
    table.write("bestiary/imp.toml", f"[abilities]\nweak = {daze % 1}\nstrong = {daze % 2}\n")
    table.write("bestiary/sage.toml", "hp = 9\nvalues = { mind_immunity = 1 }\n")
    table.do("fight start", "fight add imp", "fight add sage")
    assert outcomes(table, "use imp weak sage") == []
    assert outcomes(table, "use imp strong sage --dice 1") == [("sage", "dazed")]
