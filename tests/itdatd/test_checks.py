import pytest


def test_an_attribute_test_is_at_or_under_the_score(table):
    table.recruit(savvy=9)
    assert table.passes("pip savvy --dice 9")
    assert not table.passes("pip savvy --dice 10")
    assert table.passes("pip savvy --total 11 --bonus 2")


def test_a_save_is_at_or_over_its_number(table):
    table.recruit(options="--saves poison=11")
    assert table.passes("pip poison --dice 11")
    assert not table.passes("pip poison save --dice 10")


def test_agility_lowers_only_device_and_breath(table):
    table.recruit(options="--saves 14,14,14,14,14", agility=23)
    saves = {
        key: n for key, n in table.values("pip").items() if key.startswith("save_") and n != 14
    }
    assert saves == {"save_bonus": -2, "save_device": 12, "save_breath": 12}
    assert "takes 3" in table.do("blast pip 7 --dice 12")


@pytest.mark.parametrize("typed", ["force 2-in-8", "2 in 8 force", "FORCE 2/8", "for 2in8"])
def test_odds_are_read_however_they_are_typed(table, typed):
    table.recruit(brawn=20)
    assert "against 4-in-8" in table.do(f"check pip {typed}")


def test_bare_odds_take_no_bonus(table):
    table.recruit(brawn=20)
    assert not table.passes("pip 1-in-6 --dice 2")


def test_x_never_exceeds_y(table):
    table.recruit(brawn=25)
    assert "against 6-in-6" in table.do("check pip force 5-in-6")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("7-in-6", "not a chance"),
        ("force 0-in-0", "not a chance"),
        ("brawn 2-in-6", "Odds go with"),
        ("force 2", "Odds go with"),
        ("save", "Name the save"),
        ("stealth", "no check"),
    ],
)
def test_a_check_that_makes_no_sense_is_refused(table, typed, reason):
    table.recruit()
    assert reason in table.refused(f"check pip {typed}")


@pytest.mark.parametrize(
    ("attribute", "ward"), [("logic", "illusion"), ("reason", "mind-altering")]
)
class TestWards:
    def test_immunity_covers_its_level_and_lower(self, table, attribute, ward):
        table.recruit(**{attribute: 23})
        passed = [table.passes(f"pip {ward} {level} --dice 1") for level in (0, 1, 2, 3)]
        assert passed == [True, True, True, False]

    def test_a_score_of_3_fails_whatever_the_roll(self, table, attribute, ward):
        table.recruit(**{attribute: 3})
        assert not table.passes(f"pip {ward} --total 30")
        assert table.passes("pip magic --dice 20")

    def test_anyone_else_saves_against_magic(self, table, attribute, ward):
        table.recruit(options="--saves magic=10", **{attribute: 4})
        assert table.passes(f"pip {ward} 0 --dice 10")
        assert not table.passes(f"pip {ward} 0 --dice 9")


def test_a_monsters_attributes_work_as_a_characters_do(table):
    table.recruit()
    table.do("fight start", "fight add slag-ogre", "fight add well-voice")
    assert not table.passes("slag-ogre mind --dice 20")
    assert table.passes("slag-ogre force --dice 3")
    assert table.passes("slag-ogre poison --dice 13")
    assert table.passes("well-voice mind 2 --dice 1")


def test_henchmen_stop_at_savvys_column_plus_presences(table):
    table.recruit(savvy=4, presence=6)
    for name in ("Ab", "Bo", "Cy"):
        table.recruit(name)
    table.do("hire ab pip", "hire bo pip")
    assert "2 henchmen at most" in table.refused("hire cy pip")
    table.do("damage ab 99", "hire cy pip")


def test_a_henchmans_morale_is_the_employers_loyalty(table):
    table.recruit(savvy=18, presence=16)
    table.recruit("Bo", savvy=4)
    table.do("hire bo pip")
    assert table.json("morale bo --dice 4,5")["broken"] == []
    assert table.json("morale bo --dice 5,5")["broken"] == ["bo"]
