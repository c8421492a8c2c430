"""Secrets that belong to one game, or to none. tests/contract/test_secrecy.py has the rest."""

import shutil
from pathlib import Path

import pytest

from gmscreen.cli import shell_verbs
from gmscreen.model.events import Kind
from support.players import story
from support.table import GAMES, Table

BROKEN = ["campaign.toml", "party.toml", "house-rules.toml", "characters/pip.toml"]


def test_a_die_spelled_in_capitals_gives_away_no_armour_class(sample):
    sample.write("house-rules.toml", '[combat]\ndice = "D20"\n')
    sample.do("fight add orc --hp 30 --ac 17 --start", "attack brann orc --dice 15,4")
    assert story(sample, Kind.HIT) == ["Brann hits Orc for 4."]


@pytest.mark.parametrize(
    "note",
    [
        "Initiative is what the reeve lacks",
        "We split the gems (total 4) evenly",
        "Round 2.",
        "(GM) is on the door",
        "The Orc left a note: [GM: run] <!-- @round --> \\",
    ],
)
def test_a_public_note_is_in_the_story_whole(sample, note):
    sample.do("fight add orc --hidden --start", f"note --public '{note}'")
    assert story(sample, Kind.NOTE) == [note]


def test_a_caster_knows_how_long_their_spell_lasts(sample):
    sample.do("cast ysolde ward pip --force")
    assert story(sample, Kind.SPELL) == [sample.json("log --last 1")["entries"][0]["text"]]
    assert " for " in story(sample, Kind.SPELL)[0]


def test_an_ambush_keeps_its_name_and_its_spoils_to_itself(table):
    table.do("create Ann", "encounter add 'Hush ambush' orc --hidden", "fight start hush-ambush")
    table.do("fight pause", "fight resume", "damage orc 99", "fight end")
    assert "spoils" in table.journal()
    assert story(table, Kind.SPOILS) == []
    assert "hush" not in table.do("export recap --full").casefold()


@pytest.mark.parametrize("system_id", ["slayers"])
def test_what_is_left_for_the_gm_to_apply_is_the_gms(table):
    table.write("bestiary/golem.toml", "hp = 50\nvalues = { resilience = 7, fortitude = 8 }\n")
    told = table.do("fight add golem --start", "damage golem 2", "effect add golem slowed")
    assert "Resilience 7" in told
    assert story(table)[-2:] == ["Golem takes 2 damage.", "Golem: slowed."]


@pytest.mark.parametrize("path", BROKEN)
@pytest.mark.parametrize("fault", ['name = "hush" hush # hush\n', 'system = "hush"\nhush = 1\n'])
def test_no_export_quotes_a_broken_file(sample, path, fault):
    sample.do("damage brann 1")
    sample.write(path, fault)
    for what in ("sheet pip", "sheet brann", "sheet nobody", "party", "recap", "party --json"):
        ran = sample.run(f"export {what}")
        assert "hush" not in ran.out + ran.err


@pytest.mark.parametrize("fault", ["hush = hush # hush\n", 'system = "hush"\n'])
def test_watch_quotes_no_file_that_keeps_it_from_starting(sample, monkeypatch, fault):
    monkeypatch.setattr(shell_verbs, "need_terminal", lambda: None)
    sample.write("campaign.toml", fault)
    refusal = sample.refused("watch")
    assert "validate" in refusal
    assert "hush" not in refusal


@pytest.mark.parametrize("game", GAMES)
def test_a_journal_of_the_first_release_keeps_its_secrets(tmp_path, game):
    table = Table(
        shutil.copytree(Path(__file__).parents[1] / "frozen/format-1" / game, tmp_path / game)
    )
    recap = table.do("export recap --full")
    assert "Bog hound 1 takes 2 damage." in recap
    assert not [word for word in ("ferry", "Initiative", "(GM)") if word in recap]


def test_old_and_new_lines_in_one_day_are_each_read_in_their_own_way(sample):
    sample.do("note --public Initiative (total 4)")
    (file,) = sample.root.glob("journal/*.md")
    old = [
        "Initiative 7 for Pip.",
        "Round 2.",
        "After 2 dungeon turns it is 08:20.",
        "Pip hits Orc (d20 15+2 against AC 14) for 4.",
        "Pip misses Orc (D20 3 against AC 14).",
        "Orc saves (Dodge 6, needs 5) and takes 2.",
        "(GM) Wolf joins the fight.",
    ]
    file.write_text(file.read_text() + "".join(f"- Day 1, 08:00: {line}\n" for line in old))
    sample.do("note --public Round 3.")
    assert story(sample) == [
        "Initiative (total 4)",
        "Pip hits Orc for 4.",
        "Pip misses Orc.",
        "Orc saves and takes 2.",
        "Round 3.",
    ]
