"""Loot with items and tables, XP for treasure, and merges of both."""

import shutil

import pytest

from gmscreen.actions.loot import add_to_spoils
from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from support.repo import commit_all, git, introduce


def spoils(table):
    waiting = OpenCampaign(table.root).state.party.spoils
    return waiting.coin, {key: (item.count, item.value) for key, item in waiting.gear.items()}


def test_treasure_is_read_as_an_adventure_prints_it(table):
    table.do(
        "spoils add '250 sp, 2d6 x 10 gp and a garnet worth 50 gp' --dice 3,4",
        "spoils add '1d4 garnets worth 50 gp each; 3 torches; Ivory comb (1,200 sp)' --dice 2",
        "spoils add '4 rubies worth 2gp in all; silk (50 ft)'",
    )
    assert spoils(table) == (
        250 + 70 * 50,
        {
            "garnet": (3, 2500),
            "torch": (3, None),
            "ivory-comb": (1, 1200),
            "ruby": (4, 25),
            "silk-50-ft": (1, None),
        },
    )


@pytest.mark.parametrize("text", ["2d", "3d6+", "2d6 x 10 pp", "a gem worth lots", "{nowhere}"])
def test_a_slip_never_becomes_an_item(table, text):
    with pytest.raises(Refusal):
        add_to_spoils(OpenCampaign(table.root).scene(), text, strict=True)


def test_a_fight_wins_items_and_rolls_on_tables(table):
    table.write("bestiary/magpie.toml", 'hp = 1\nloot = ["3cp", "a ring worth 5sp"]\n')
    table.do("table add gems 'an opal worth 1d6 gp'", "encounter add nest magpie --count 2")
    table.do("encounter loot nest 1gp", "encounter loot nest '2 {gems}'", "fight start nest")
    table.do("damage foes 9", "fight remove magpie-1", "fight end --dice 1,2,1,5")
    assert spoils(table) == (50.6, {"opal": (1, 100), "opal-2": (1, 250), "ring": (2, 5)})
    assert "opal" not in table.do("export recap --full").casefold()
    table.do("spoils drop opal-2")
    assert table.json("award spoils")["gear"] == {"opal": 1, "ring": 2}
    assert spoils(table) == (0, {})


def test_loot_that_cannot_be_read_does_not_hold_up_the_fight(table):
    table.write("encounters/vault.toml", 'loot = "3 pp; 2gp"\n')
    table.do("fight start vault")
    assert "3 pp" in table.do("fight end")
    assert spoils(table) == (100, {})


def test_treasure_earns_xp_once_when_it_is_shared(table):
    table.do("spoils add '3gp 9sp; a garnet worth 7gp'")
    assert "xp" not in table.json("award spoils pip --dry-run")
    table.do("setting treasure.xp_per 1gp", "award spoils pip", "gear sell party garnet")
    table.do("award coin 2gp --to pip --from-purse", "award coin 2gp --to pip --no-xp")
    assert table.values("pip")["xp"] == 900 + 10
    table.do("award coin 2gp --to pip")
    assert table.values("pip")["xp"] == 900 + 12


@pytest.mark.parametrize(
    ("before", "ours", "theirs", "settled"),
    [
        ("set pip coin=3cp", "pay pip 1cp", "pay pip 1cp", {"coin": {"pip": -0.1}}),
        (
            "set pip coin=3cp",
            "pay pip 2cp --to brann",
            "pay pip 2cp --to korga",
            {"coin": {"pip": -0.1, "korga": -0.1}},
        ),
        (
            "spoils add a ring worth 1gp",
            "spoils add a ring worth 1gp",
            "spoils add a ring worth 1gp",
            {"gear:Ring": {"the spoils": 1}},
        ),
        ("spoils add '7cp; a ring worth 1gp'", "award spoils pip", "award spoils pip", {}),
        ("fight start vault", "fight end", "fight end", {}),
    ],
)
def test_merges_count_fractions_and_items_in_the_spoils(table, before, ours, theirs, settled):
    table.write("encounters/vault.toml", 'loot = "7cp; a ring worth 1gp"\n')
    table.do(before)
    git(table.root, "init", "-q", "-b", "main")
    introduce(table.root)
    shutil.rmtree(table.root / "journal")
    commit_all(table.root)
    git(table.root, "branch", "theirs")
    for branch, line in (("theirs", theirs), ("main", ours)):
        git(table.root, "checkout", "-q", branch)
        table.do(line)
        shutil.rmtree(table.root / "journal")
        commit_all(table.root, branch)
    git(table.root, "merge", "-q", "theirs")
    if not settled:
        assert "No merge" in table.refused("merge settle")
        return
    answered = table.json("merge settle")["answered"]
    assert {each["what"]: each["changes"] for each in answered} == settled
    assert "No merge" in table.refused("merge settle")


def test_the_players_learn_neither_a_gems_value_nor_what_a_vial_is(table):
    found = "an opal worth 77gp; an Elixir of Rot that looks like a red vial worth 2gp"
    table.do(f"spoils add '{found}'", "award spoils", "gear give party opal pip")
    assert table.json("gear sell pip elixir of rot")["coin"] == 100
    assert "77gp" in table.do("show pip")
    seen = table.do("export recap --full", "export sheet pip", "export party")
    assert "red vial" in seen
    assert "Elixir" not in seen
    assert "77gp" not in seen
