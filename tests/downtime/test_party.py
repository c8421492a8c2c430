"""Awards, the purse, gear, henchmen and the archive."""

import pytest


@pytest.fixture
def party(table):
    """Ann, Bo and Cy, and Ann's henchman Hob. Each has 60 coin."""
    table.do("create Ann", "create Bo", "create Cy", "create Hob", "hire hob ann")
    return table


def test_1000_xp_among_three_and_a_half_share_is_shown_first_and_nothing_vanishes(party):
    before = party.files()
    assert party.do("award xp 1000 --dry-run").splitlines()[:2] == [
        "1,000 XP: 285 each to Ann, Bo and Cy; 142 to Hob.",
        "The odd 3 XP waits with the spoils.",
    ]
    assert party.files() == before
    party.do("award xp 1,000")
    assert [party.values(who)["xp"] for who in ("ann", "bo", "cy", "hob")] == [285, 285, 285, 142]
    assert "xp = 3" in party.read("party.toml")
    assert "Only 3 XP" in party.refused("award spoils")


def test_shares_and_remainder_always_add_up(party):
    party.do("hire hob --share 1/3", "hire cy --share 2")
    for amount in (0, 1, 12, 13, 14, 999_999):
        award = party.json(f"award coin {amount} --dry-run")
        assert sum(award["shares"].values()) + award["remainder"] == amount
    assert party.json("award coin 130")["shares"] == {"ann": 30, "bo": 30, "cy": 60, "hob": 10}
    assert 'serves = "ann"' in party.read("characters/hob.toml")


def test_the_odd_coin_goes_to_the_purse(party):
    party.do("award coin 3d6x10 --to ann,bo,cy --dice 1,1,2")
    assert (party.values("ann")["coin"], party.json("purse")["purse"]) == (60 + 13, 1)


def test_the_dead_get_no_share_and_each_gives_all_the_whole(party):
    party.do("damage cy 99")
    award = party.json("award xp 2000 --each")
    assert award["shares"] == {"ann": 2000, "bo": 2000, "hob": 2000}
    assert award["event_details"][-1]["kind"] == "pending"


def test_coin_moves_between_the_purse_and_people_and_is_never_overdrawn(party):
    party.do(
        "pay ann 50 --to party", "pay bo 5 --to ann", "purse -15", "award coin 35 --from-purse"
    )
    assert [party.values(who)["coin"] for who in ("ann", "bo", "hob")] == [25, 65, 65]
    assert "has 0 coin" in party.refused("purse -1")
    assert "has 25 coin" in party.refused("pay ann 26")


def test_gear_is_bought_given_and_dropped(party):
    party.do("gear add ann leath --buy", "gear give ann torch bo --count 2", "gear drop ann sword")
    sheet = party.json("show ann")
    assert sheet["gear"] == {"torch": 1, "rations": 5, "leather": 1}
    assert (sheet["values"]["coin"], party.json("show bo")["gear"]["torch"]) == (60 - 25, 5)
    assert "only 1" in party.refused("gear give ann torch bo --count 2")
    assert "costs 1,000" in party.refused("gear add ann plate --buy")


def test_a_special_item_keeps_its_own_line_and_its_numbers_when_given(party):
    party.do("gear add ann Old Tooth --kind sword --bonus 2", "gear add ann sword --bonus 1")
    party.do("gear give ann old bo", "set bo str=10")
    assert party.json("show ann")["gear"]["sword"] == party.json("show ann")["gear"]["sword-2"] == 1
    assert party.do("why bo old tooth").startswith("Old Tooth: +3 1d8+2")


def test_the_dead_are_retired_to_the_archive_and_a_replacement_takes_a_new_id(party):
    party.write("characters/ann.toml", "# Our first.\n" + party.read("characters/ann.toml"))
    party.do("damage ann 99", "retire ann")
    assert party.read("archive/ann.toml").startswith("# Our first.\n")
    assert "characters/ann.toml" not in party.files()
    assert party.json("create Ann")["id"] == "ann-2"
    assert party.json("award xp 70")["shares"]["hob"] == 10


def test_the_retired_can_be_recalled_to_the_back_of_the_line(party):
    party.do("retire bo")
    assert party.json("recall")["archive"] == ["bo"]
    party.do("recall bo", "march hob up")
    assert [each["id"] for each in party.json("show")["party"]] == ["ann", "hob", "cy", "bo"]


def test_the_start_of_a_listed_name_is_that_item_and_a_number_after_it_is_the_count(table):
    table.do("create Ann --track magic", "gear add ann battle", "gear add ann oil 3")
    table.do("gear add ann cross --notes silver")
    gear = table.json("show ann")["gear"]
    assert (gear["battle-axe"], gear["oil"], gear["cross"]) == (1, 3, 1)


def test_buying_pays_the_listed_price_from_own_coin_and_then_the_purse(sample):
    sample.do("gear buy brann chain")  # 100, with 42 of his own and 120 in the purse.
    assert (sample.values("brann")["coin"], sample.json("show")["purse"]) == (0, 62)


def test_everything_is_handed_over_at_once(sample):
    sample.do("gear give brann all korga")
    assert sample.json("show brann")["gear"] == {}
    assert sample.json("show korga")["gear"]["battle-axe"] == 1
    assert [sample.values(who)["coin"] for who in ("brann", "korga")] == [0, 42 + 7]


def test_a_character_whose_file_is_broken_keeps_their_name(sample):
    sample.write("characters/pip.toml", "name = ")
    assert "characters/pip.toml:1: " in sample.refused("create Pip")
