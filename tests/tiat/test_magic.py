"""Learning, preparing, casting and overcasting."""

import pytest

from gmscreen.campaign import OpenCampaign


@pytest.fixture
def mage(table):
    """Mia is an elf of Magic 1, with 6 HP, 4 MP, WIS 10, and Zap prepared."""
    table.do("create Mia --race elf --track magic --scores 10,10,10,10,10,10 --dice 4")
    table.do("learn mia Zap --level 1", "learn mia Slow --level 1", "learn mia ember-dart")
    table.do("prepare mia zap ember-dart")
    return table


@pytest.fixture
def fight(mage):
    """Mia, Orc and Wolf, in that order, on Mia's turn, with no MP left."""
    mage.do("set mia mp=0", "fight start --init mia=9")
    mage.do("fight add orc --hp 20 --init 5", "fight add wolf --hp 20 --init 3")
    return mage


def raise_magic(table, levels):
    table.do(*["level-up mia --track magic --dice 6,4"] * levels)


def test_a_spell_costs_2_mp_a_level(mage):
    raise_magic(mage, 5)
    mage.do("set mia book=grimoire")
    for level, cost in {1: 2, 2: 4, 3: 6, 4: 8, 5: 10, 6: 12}.items():
        mage.do(f"learn mia S{level} --level {level}", "set mia mp=20")
        mage.do(f"cast mia s{level} --from-book")
        assert mage.pool("mia", "mp")[0] == 20 - cost


def test_magic_level_caps_what_is_learnt(mage):
    assert "level 2, and Mia has Magic 1" in mage.refused("learn mia Boom --level 2")
    mage.do("level-up mia --track fighting")
    mage.refused("learn mia grave-light")
    raise_magic(mage, 1)
    mage.do("learn mia grave-light")


def test_magic_level_caps_what_is_cast(mage):
    mage.do("learn mia Boom --level 2 --force")
    assert "Magic 1" in mage.refused("cast mia boom --from-book")


@pytest.mark.parametrize(("wis", "most"), [(3, 1), (9, 4), (10, 5), (17, 8), (18, 9)])
def test_half_of_wis_rounded_down_may_be_prepared(mage, wis, most):
    mage.do(f"set mia wis={wis}")
    assert mage.values("mia")["prepared_max"] == most


def test_more_than_that_is_refused(mage):
    mage.do("set mia wis=5", "rest")
    assert "can prepare 2 spells, not 3" in mage.refused("prepare mia zap slow ember")


def test_spells_are_prepared_once_and_again_after_a_nights_rest(mage):
    assert "already prepared" in mage.refused("prepare mia slow")
    mage.do("wait 8h")
    mage.refused("prepare mia slow")
    mage.do("rest", "prepare mia slow", "cast mia slow")
    assert "has not prepared Zap" in mage.refused("cast mia zap")


def test_casting_does_not_use_up_a_prepared_spell(mage):
    mage.do("cast mia zap", "cast mia zap")
    assert (mage.pool("mia", "mp")[0], mage.pool("mia")[0]) == (0, 6)


@pytest.mark.parametrize(
    ("book", "room"), [("utility", 6), ("journeyman", 12), ("grimoire", 24), ("eldritch", 60)]
)
def test_a_spellbook_holds_only_so_many(mage, book, room):
    if book != "utility":
        mage.do(f"set mia book={book}")
    filler = "".join(f"s{number} = {{ level = 1 }}\n" for number in range(room - 4))
    mage.edit("characters/mia.toml", "[spells]\n", f"[spells]\n{filler}")
    mage.do("learn mia ward")
    assert f"full at {room} spells" in mage.refused("learn mia knit-flesh")
    mage.do("forget mia ward", "learn mia knit-flesh")


def test_an_overcast_needs_its_flag_and_takes_the_shortfall_from_hp(mage):
    mage.do("set mia mp=1")
    assert "--overcast" in mage.refused("cast mia zap")
    mage.do("cast mia zap --overcast")
    assert (mage.pool("mia", "mp")[0], mage.pool("mia")[0]) == (0, 5)


def test_the_flag_costs_nothing_while_mp_is_enough(mage):
    mage.do("set mia mp=2", "cast mia zap --overcast")
    assert (mage.pool("mia", "mp")[0], mage.pool("mia")[0], mage.elapsed()) == (0, 6, 6)


def test_an_overcast_takes_twice_as_long(mage):
    mage.do("set mia mp=0", "cast mia zap --overcast")
    assert mage.elapsed() == 12


def test_an_overcast_can_kill_and_the_spell_still_goes_off(mage):
    raise_magic(mage, 5)
    mage.do("create Bo --race human --scores con=10", "learn mia dawn-again", "set bo hp=1")
    mage.do("set mia hp=1 mp=0", "cast mia dawn-again bo --overcast --from-book")
    assert (mage.pool("mia")[0], mage.statuses("mia")) == (-11, ["dead"])
    assert mage.pool("bo") == (8, 8)


def test_a_construct_always_overcasts(table):
    table.do("create Tok --race construct --track magic --scores con=10", "learn tok ward")
    table.do("prepare tok ward", "rest")
    table.refused("cast tok ward")
    table.do("cast tok ward --overcast")
    assert (table.pool("tok"), table.pool("tok", "mp")) == ((8, 10), (0, 0))


def test_the_book_takes_15_minutes_a_level_on_top_and_prepares_nothing(mage):
    raise_magic(mage, 2)
    mage.do("learn mia Gale --level 3")
    assert "--from-book to spend 45m" in mage.refused("cast mia gale")
    mage.do("cast mia gale --from-book")
    assert (mage.elapsed(), mage.pool("mia", "mp")) == (45 * 60 + 6, (6, 12))
    mage.refused("cast mia gale")


def test_only_the_casting_time_doubles_in_an_overcast_from_the_book(mage):
    mage.do("set mia mp=0", "cast mia slow --from-book --overcast")
    assert mage.elapsed() == 15 * 60 + 12


def test_the_book_is_refused_during_a_fight(fight):
    fight.do("set mia mp=4")
    assert "no time for the book" in fight.refused("cast mia slow --from-book")


def test_an_overcast_in_a_fight_is_paid_now_and_takes_the_next_turn(fight):
    fight.do("cast mia ember orc --overcast")
    assert (fight.pool("mia")[0], fight.pool("orc")[0]) == (4, 20)
    assert "casting Ember Dart" in fight.do("fight show")
    assert "still casting" in fight.refused("attack mia orc")
    fight.do("next", "next", "next --dice 5")
    assert (fight.turn(), fight.pool("orc")[0]) == ((2, "orc"), 15)
    fight.do("next", "next")
    assert fight.turn() == (3, "mia")


def test_the_spell_goes_off_though_its_cost_felled_the_caster(fight):
    fight.do("set mia hp=2", "cast mia ember orc --overcast")
    assert fight.statuses("mia") == ["knocked-out"]
    fight.do("next")
    assert fight.turn() == (1, "orc")
    fight.do("next", "next --dice 5")
    assert fight.pool("orc")[0] == 15


def test_the_spell_is_lost_if_someone_else_fells_the_caster(fight):
    fight.do("cast mia ember orc --overcast", "next")
    assert "The spell is lost" in fight.do("damage mia 4")
    fight.do("heal mia 5", "next", "next")
    assert (fight.turn(), fight.pool("orc")[0]) == ((2, "mia"), 20)


def test_a_spell_under_way_goes_off_when_the_fight_ends(fight):
    fight.do("damage orc 19", "cast mia ember orc --overcast")
    assert fight.json("fight end")["xp"] == 10


def test_a_caster_cannot_delay_into_the_turn_that_the_overcast_takes(fight):
    fight.do("cast mia ember orc --overcast")
    assert "used this turn" in fight.refused("delay")


def test_with_no_target_the_cost_is_paid_and_nothing_is_rolled(mage):
    mage.do("cast mia ember --dice 99")
    assert (mage.pool("mia", "mp")[0], mage.pool("mia")[0]) == (2, 6)


def test_damage_is_rolled_once_and_each_target_saves_for_half(fight):
    raise_magic(fight, 2)
    fight.do("learn mia cinder-bloom", "prepare mia cinder-bloom --force")
    fight.do("cast mia cinder orc wolf --dice 3,4,4,15,13")
    assert (fight.pool("orc")[0], fight.pool("wolf")[0]) == (20 - 5, 20 - 11)


def test_a_save_cancels_an_effect_and_the_helpless_lose_their_turns(fight):
    fight.do("learn mia leaden-lids", "prepare mia leaden-lids --force", "set mia mp=2")
    fight.do("cast mia leaden foes --dice 14,14", "next")
    assert (fight.statuses("orc"), fight.statuses("wolf")) == (["asleep"], [])
    assert fight.turn() == (1, "wolf")


def test_a_healing_spell_says_what_was_really_regained(sample):
    sample.do("damage pip 2")
    assert "Pip regains 2 HP" in sample.do("cast oriel knit pip --dice 6")


def test_a_spell_takes_no_more_targets_than_it_says(fight):
    assert "takes 1 target" in fight.refused("cast mia ember orc wolf --overcast")


def test_the_knocked_out_neither_cast_nor_study(mage):
    mage.do("rest", "set mia hp=0")
    for line in ("cast mia zap", "prepare mia zap", "learn mia ward"):
        assert "knocked out and can't act" in mage.refused(line)


def test_every_listed_spell_can_be_cast_on_a_friend_and_on_a_monster(mage):
    raise_magic(mage, 5)
    mage.do("set mia book=eldritch")
    spells = OpenCampaign(mage.root).system.rules.spells
    assert len(spells) >= 30
    assert {spell.level for spell in spells.values()} == {1, 2, 3, 4, 5, 6}
    mage.do(*(f"learn mia {key}" for key in spells if key != "ember-dart"))
    mage.do("prepare mia all --force", "set mia hp=9999 mp=9999")
    mage.do("fight start", "fight add orc --hp 9999")
    for key in spells:
        mage.do(f"cast mia {key} mia orc --force --seed 1")
    assert mage.pool("mia", "mp")[0] == 9999 - sum(2 * spell.level for spell in spells.values())
    assert all("value" not in each["message"] for each in mage.json("validate")["problems"])


def test_a_prepared_spell_cast_from_the_book_takes_the_books_time(sample):
    sample.do("cast ysolde ward ysolde --from-book")
    assert sample.elapsed() == 15 * 60 + 6
    sample.do("fight start")
    assert "no time for the book" in sample.refused("cast ysolde ward --from-book")
