"""Denominations, change, and selling."""

import pytest

from gmscreen.errors import Refusal
from gmscreen.model.coins import read, spelt

COINS = {"gp": 50, "sp": 1, "cp": 0.1}


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("3gp 5cp", 150.5),
        ("3GP5cp", 150.5),
        ("3 gp, 2 sp and 5 cp.", 152.5),
        ("-3gp 5cp", -150.5),
        ("1gp - 1cp", 49.9),
        ("1,200 sp", 1200),
        ("30cp", 3),
        ("0.5gp", 25),
        ("12 coins", 12),
        ("2d6 x 10 gp", 350),
        ("2*(3+4)", 14),
    ],
)
def test_sums_are_read_and_spelt_back(text, amount):
    found = read(COINS, text, lambda dice: 7 if "d" in dice else 14)
    assert (found, type(found)) == (amount, type(amount))
    assert read(COINS, spelt(COINS, found)) == amount


@pytest.mark.parametrize("text", ["", "gp", "3pp", "3gp x", "0.0001", "2d6", "9" * 13, "nan"])
def test_what_is_no_fixed_sum_is_refused(text):
    with pytest.raises(Refusal):
        read(COINS, text)


def test_pence_are_told_from_dice():
    sterling = {"l": 240, "s": 12, "d": 1}
    assert read(sterling, "1l 2s 6d") == 270
    assert read(sterling, "2d6 s", lambda dice: 7) == 84


def test_a_gold_piece_buys_a_copper_torch_and_gets_change(table):
    table.write("house-rules.toml", '[gear.torch]\nprice = "1cp"\n')
    table.do("set pip coin=1gp", "gear buy pip torch")
    assert table.values("pip")["coin"] == 49.9
    assert "49sp 9cp" in table.do("show pip")
    table.do(*["gear buy pip torch --count 3"] * 3)
    assert "coin = 49\n" in table.read("characters/pip.toml")
    assert type(table.values("pip")["coin"]) is int


def test_coins_are_taken_wherever_a_sum_is(table):
    table.do("set pip coin=3gp 5cp xp=7", "project pip Map --cost '1gp 2cp'", "pay pip 1cp")
    assert table.values("pip")["coin"] == 100.2
    table.do("setting upkeep.coin 1cp", "wait 3d --lodging '1sp 2cp'")
    assert table.values("pip")["coin"] == 96.3
    before = table.json("purse")["purse"]
    assert table.json("purse -1sp 5cp")["purse"] == before - 1.5


def test_shares_go_down_to_the_smallest_coin(table):
    shared = table.json("award coin 2gp --to pip,brann,korga")
    assert (set(shared["shares"].values()), shared["remainder"]) == ({33.3}, 0.1)


def test_denominations_that_are_not_set_are_refused_with_the_cure(table):
    table.do("setting coins none")
    assert "setting coins" in table.refused("pay pip 3gp")
    assert "setting coins" in table.refused("spoils add 250 sp")


def test_an_item_sells_for_its_value_or_half_its_price(table):
    table.write("house-rules.toml", "[gear.torch]\nprice = 3\n")
    table.do("gear add pip torch --count 3", "gear add pip Odd Bone")
    assert table.json("gear sell pip torch --count 3")["coin"] == 4.5
    assert "--for" in table.refused("gear sell pip odd bone")
    table.do("gear sell pip odd bone --for '1gp 5cp'")
    assert table.values("pip")["coin"] == 31 + 4.5 + 50.5
    purse = table.json("purse")["purse"]
    table.do("spoils add 2 garnets worth 1gp each", "award spoils", "gear sell pip garnet")
    assert table.json("purse")["purse"] == purse + 50
    table.do("undo")
    assert table.json("gear sell party garnet --count 2")["coin"] == 100


def test_validate_places_sums_that_cannot_be_read(table):
    table.write("house-rules.toml", '[gear.torch]\nprice = "1 zp"\n')
    table.write("encounters/vault.toml", 'name = "Vault"\nloot = ["3 pp", "{gemz}"]\n')
    problems = [(each["path"], each["line"]) for each in table.json("validate")["problems"]]
    assert problems == [*[("encounters/vault.toml", 2)] * 2, ("house-rules.toml", 2)]
