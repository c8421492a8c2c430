"""What a script can read, and text that must not run together."""

import pytest

from gmscreen.language import catalog
from gmscreen.language.parser import help_text, spelling
from gmscreen.play.verb import parameters
from gmscreen.systems import system_named
from support.table import GAMES


@pytest.mark.parametrize(
    ("system_id", "check", "total"),
    [
        ("tiat", "poison --dice 11 --bonus 2", 13),
        ("tiat", "str --dice 11 --bonus 2", 11),
        ("itdatd", "2-in-6 --dice 5 --bonus 1", 5),
        ("lucky-stars", "str --total 9 --bonus 2 --against 5", 11),
        ("cool-name", "strength --roll 2d6 --dice 3,4 --bonus 1 --against 5", 8),
        ("slayers", "physique --total 9 --bonus 2 --against 5", 11),
    ],
)
def test_a_checks_total_is_what_was_held_against_the_target(table, check, total):
    table.do("create Ann --seed 2")
    assert table.json(f"check ann {check}")["total"] == total


def test_show_has_spells(table):
    table.write(
        "characters/ada.toml", 'name = "Ada"\nspells.hush = { level = 2, prepared = true }\n'
    )
    table.write("house-rules.toml", "magic.cost_per_level = 3\n")
    hush = {"name": "Hush", "level": 2, "cost": 6, "prepared": True}
    assert table.json("show ada")["spells"] == {"hush": hush}


def test_show_has_each_effects_timer(sample):
    def timers():
        effects = sample.json("show pip")["effects"]
        return {key: (each["seconds_left"], each["rounds_left"]) for key, each in effects.items()}

    sample.do("effect add pip cursed", "effect add pip hexed --for 1h", "wait 10m")
    assert timers() == {"cursed": (None, None), "hexed": (3000, None)}
    sample.do("fight start", "effect add pip dazed --for 3r")
    assert timers()["dazed"][1] == 3


@pytest.mark.parametrize("game", GAMES)
def test_no_option_runs_into_its_help(game):
    for verb in (*system_named(game).verbs, *catalog.shared_verbs()):
        for each in parameters(verb):
            assert f"  {spelling(each)}  " in help_text(verb)


def test_a_monster_without_numbers_has_no_stray_stop(table):
    table.write("bestiary/zzyx.toml", 'name = "Zzyx"\nnotes = "Only a voice."\n')
    table.write("bestiary/zzyx-two.toml", 'name = "Echo"\n')
    assert table.do("bestiary zzyx").splitlines()[:2] == ["Zzyx: Only a voice.", "Echo."]
