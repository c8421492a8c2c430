"""What could mean two things is taken one way, and the GM is told."""

import tomllib

import pytest

from gmscreen.actions.effects import AddEffect
from gmscreen.actions.gear import AddGear
from gmscreen.actions.notes import Note
from gmscreen.language import shorthand
from gmscreen.model.time import DAY, HOUR, Moment, name_and_duration
from gmscreen.play.verb import parameters
from support.seat import sitting
from support.table import Table

TURN = 600


@pytest.fixture
def pip(table):
    table.do("create Pip --scores 10,10,10,10,10,10")
    return table


def stored(table, key):
    return tomllib.loads(table.read("characters/pip.toml"))[key]


def lasts(table, effect):
    return Moment.read(stored(table, "effects")[effect]["until"]) - 8 * HOUR


def test_only_a_spelt_unit_makes_a_duration_dice(pip):
    said = pip.do("effect add pip numb --for 2d4t")
    assert "2 days and 4 turns" in said
    assert "'2d4 turns'" in said
    pip.do("effect add pip cold --for '2d4 turns' --dice 3,4", "effect add pip slow 1d12h")
    assert [lasts(pip, each) for each in ("numb", "cold", "slow")] == [
        2 * DAY + 4 * TURN,
        7 * TURN,
        36 * HOUR,
    ]
    key = pip.json("remind '1d6 days' rent --dice 4")["id"]
    assert tomllib.loads(pip.read("clock.toml"))["reminders"][key]["at"] == "day 5, 08:00"
    pip.refused("remind 1d rent --every '1d6 days'")
    pip.do("wait '1d6 hours' --dice 5", "rest '1d4 days' --dice 2")
    assert pip.elapsed() == 5 * HOUR + 2 * DAY
    assert "'1d12 hours'" in pip.do("wait 1d12h")


@pytest.mark.parametrize(
    ("typed", "name", "duration"),
    [
        ("numb for 2d4 turns", "numb", "2d4 turns"),
        ("held fast 1 hour 30 mins", "held fast", "1 hour 30 mins"),
        ("AC -2 3r", "AC -2", "3r"),
        ("bleeding 1d4", "bleeding 1d4", ""),
        ("lost 2 teeth", "lost 2 teeth", ""),
    ],
)
def test_a_duration_is_found_at_the_end_of_a_name(typed, name, duration):
    assert name_and_duration(typed) == (name, duration)


@pytest.mark.parametrize(
    ("verb", "typed", "read"),
    [
        (AddEffect, "paralysed 2d4t", ("paralysed", ["--for=2d4t"])),
        (AddEffect, "paralysed for 1h 30m", ("paralysed", ["--for=1h 30m"])),
        (AddGear, "Ring of Protection +1 x2", ("Ring of Protection +1", ["--count=2"])),
        (AddGear, "chalk --wieght 1", ("chalk", ["--wieght", "1"])),
        (Note, "wait --what", ("wait --what", [])),
    ],
)
def test_a_prompt_tells_a_name_from_its_options(verb, typed, read):
    asked = [each for each in parameters(verb) if each.positional][-1]
    assert shorthand.read(verb, asked, typed) == read


async def test_a_prompt_previews_how_it_read_the_line(pip):
    async with sitting(pip.root) as gm:
        assert "2 days and 4 turns" in await gm.type("eparalysed 2d4t")
        await gm.type("⏎gchalk --wieght 1⏎")
        assert "--wieght" in gm.refusal
        assert "changes no roll" in await gm.type("gRing of Protection +1⏎")
    assert pip.statuses("pip") == ["paralysed"]
    assert list(stored(pip, "gear").values())[3:] == [{"name": "Ring of Protection +1"}]


def test_a_sum_that_looks_like_hit_dice_or_a_range_gets_a_word(pip):
    assert "3d8+1" in pip.do("fight add Bugbear --hp 3+1 --start")
    assert pip.pool("bugbear") == (4, 4)
    assert "3d8+1" in pip.do("encounter add den Bugbear --hp 3+1")
    assert "1d8-1" in pip.refused("fight add Runt --hp 1-1")
    assert "2d4" in pip.do("fight add Imp --hp 3 --damage 2-8")
    assert "1d6+1" in pip.do("gear add pip flail --damage 2-7")


def test_a_bonus_in_a_weapons_or_armours_name_counts(pip):
    before = pip.values("pip")["ac"]
    pip.do("gear add pip Sword +1", "gear add pip Old Tooth -2 --kind dagger")
    pip.do("gear add pip +2 leather")
    assert [(each["kind"], each["bonus"]) for each in list(stored(pip, "gear").values())[3:]] == [
        ("sword", 1),
        ("dagger", -2),
        ("leather", 2),
    ]
    assert pip.values("pip")["ac"] == before + 4


def test_a_word_for_several_listed_items_offers_them(pip):
    for line in ("gear add pip bow", "gear buy pip bow", "gear add pip bow +1"):
        assert "short-bow, longbow, crossbow or light-crossbow" in pip.refused(line)
    assert "longbow" in pip.refused("gear add pip long bow")
    pip.do("gear add pip bow --force", "gear add pip bow")
    assert pip.json("show pip")["gear"]["bow"] == 2


@pytest.mark.parametrize(
    ("specialty", "weapons"),
    [("axe", ["battle-axe"]), ("sword", ["sword"]), ("bow", ["sword", "short-bow"])],
)
def test_a_specialist_starts_with_their_weapon(table, specialty, weapons):
    table.do(f"create Pip --specialize {specialty}")
    assert [key for key in stored(table, "gear") if key not in ("torch", "rations")] == weapons


def test_fractions_of_a_weight_add_up(tmp_path):
    table = Table.new(tmp_path / "campaign", "itdatd")
    table.do("create Pip --seed 1")
    before = table.values("pip")["encumbrance"]
    table.do("gear add pip pebble --weight 0.1 --count 30")
    assert table.values("pip")["encumbrance"] == before + 3
    for weight in ("nan", "1e9", "0,100"):
        table.refused(f"gear add pip pebble --weight {weight}", status=2)
    table.refused("gear add pip pebble --weight -0.5")


def test_stowing_can_be_repeated_safely(pip):
    for flag, stowed in (("--on", True), ("--off", False)):
        assert pip.kinds(f"gear stow pip sword {flag}") == ["gear"]
        files = pip.files()
        assert pip.json(f"gear stow pip sword {flag}")["stowed"] is stowed
        assert pip.files() == files
    pip.refused("gear stow pip sword --on --off", status=2)
