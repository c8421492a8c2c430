import pytest

from support.repo import commit_all, committed, git
from support.table import GAMES

PIP = "characters/pip.toml"


def told(table, revision=""):
    return [each["text"] for each in table.json(f"diff {revision}")["changes"]]


def test_a_wound_and_a_spell_are_told_in_game_terms(kept):
    kept.do("damage ysolde 4", "learn ysolde Fogbank --level 1")
    assert told(kept) == [
        "Ysolde: HP 9 → 5, Book journeyman 6/12 → journeyman 7/12, learnt Fogbank"
    ]


def test_json_has_the_numbers_the_commit_and_the_new_entries(kept):
    kept.do("damage pip 4")
    found = kept.json("diff")
    assert found["against"] == git(kept.root, "rev-parse", "HEAD").strip()
    assert found["changes"][0]["differences"] == [
        {"key": "hp", "text": "HP 6 → 2", "before": 6, "after": 2}
    ]
    assert [each["text"] for each in found["journal"]] == ["Pip takes 4 damage."]


def test_play_that_was_undone_is_no_change(kept):
    kept.do("damage pip 4", "undo")
    assert kept.do("diff") == "Nothing has changed since the last commit.\n"


def test_undoing_what_was_committed_takes_a_journal_line_back(kept):
    kept.do("damage pip 1", "damage pip 1", "commit", "undo")
    assert told(kept) == ["Pip: HP 4 → 5", "Journal: 1 line taken back"]


def test_an_entry_that_repeats_a_committed_one_is_still_new(kept):
    kept.do("damage pip 1", "commit", "damage pip 1")
    assert len(kept.json("diff")["journal"]) == 1


@pytest.mark.parametrize("revision", ["HEAD~1", "start", ":/First"])
def test_any_commit_can_be_compared_with(kept, revision):
    git(kept.root, "tag", "-am", "Start", "start")
    kept.do("damage pip 1", "commit", "damage pip 2")
    assert told(kept) == ["Pip: HP 5 → 3"]
    assert told(kept, revision) == ["Pip: HP 6 → 3"]


@pytest.mark.parametrize(
    "revision", ["nope", "--output=stray", "--all", "HEAD:party.toml", "HEAD..HEAD", "^HEAD"]
)
def test_what_is_not_a_commit_is_refused_and_never_an_option(kept, revision):
    assert "There is no commit" in kept.refused(f"diff -- {revision}")


def test_before_the_first_commit_everything_is_new(sample):
    git(sample.root, "init", "-q")
    git(sample.root, "add", "characters")
    printed = sample.do("diff")
    assert "no commit yet" in printed
    assert "Pip: joined the party (Miece, Specialism 1)" in printed
    assert "Encounter Ossuary: new" in printed


def test_only_the_campaign_is_looked_at_in_a_larger_repository(nested):
    top, table = nested
    (top / "thesis.txt").write_text("Chapter 2\n")
    (top / "party.toml").write_text("purse = 1\n")
    table.do("damage pip 4")
    assert told(table) == ["Pip: HP 6 → 2"]


def test_states_effects_gear_and_coin(kept):
    kept.do("damage pip 7", "effect add brann cursed", "set korga coin=1500")
    kept.edit(PIP, "rope = {}", "torch = { count = 2 }")
    kept.edit(PIP, "dagger = { count = 2 }", "dagger = { count = 3 }")
    brann, korga, pip = told(kept)
    assert brann == "Brann: now cursed"
    assert "coin 7 → 1,500, Load 1 (none) → 4 (severe)" in korga
    assert pip == "Pip: HP 6 → -1, knocked out, Dagger 2 → 3, lost Rope, gained Torch x2"


def test_a_retirement_is_one_move(kept):
    kept.do("damage pip 12", "retire pip")
    assert told(kept) == [
        "Pip: HP 6 → -6, dead, moved to the archive",
        "Party: marching order (brann, korga, ysolde, oriel)",
    ]
    kept.do("commit", "recall pip")
    assert told(kept)[0] == "Pip: back from the archive"


def test_a_fight_from_start_to_end(kept):
    kept.do("fight start", "fight add grub --hp 9 --hidden", "commit")
    kept.do("damage grub 2", "fight add imp --hp 3")
    assert told(kept) == ["Fight: Imp joined", "Grub: HP 9 → 7"]
    assert "in round 1, with 2 monsters" in told(kept, "HEAD~1")[0]
    kept.do("fight pause")
    assert any(line.startswith("Fight:") and line.endswith("paused") for line in told(kept))
    kept.do("undo", "fight end")
    assert any(line.startswith("Fight:") and line.endswith("ended") for line in told(kept))


def test_the_clock_the_purse_the_subfolders_and_the_rules(kept):
    kept.do("wait 90m")
    kept.edit("party.toml", "purse = 120", "purse = 80")
    kept.write("bestiary/grub.toml", "hp = 3\n")
    kept.write("house-rules.toml", "[magic]\ncost_per_level = 2\n")
    assert {"Party: purse 120 → 80", "Clock: day 1, 08:00 → day 1, 09:30"} < set(told(kept))
    assert "Monster Grub: new" in told(kept)
    commit_all(kept.root)
    kept.write("bestiary/grub.toml", 'hp = "1d6"\n')
    kept.write("house-rules.toml", "[magic]\ncost_per_level = 3\n")
    (kept.root / "encounters/ossuary.toml").unlink()
    assert told(kept) == [
        "House rules: magic.cost_per_level 2 → 3",
        "Encounter Ossuary: deleted",
        "Monster Grub: hp 3 → 1d6",
    ]


def test_a_comment_is_a_change_but_line_ends_are_not(kept):
    kept.write(PIP, kept.read(PIP).replace("\n", "\r\n"))
    assert told(kept) == []
    kept.edit(PIP, "hp = 6\r\nmp", "hp = 6  # lucky\r\nmp")
    assert told(kept) == ["Pip: comments or layout changed"]


def test_a_broken_file_on_either_side_hides_nothing_else(kept):
    kept.do("damage ysolde 1")
    whole = kept.read(PIP)
    kept.write(PIP, 'name = "Pip')
    pip, ysolde = told(kept)
    assert pip.startswith("Pip: can't be read (characters/pip.toml:1:")
    assert ysolde == "Ysolde: HP 9 → 8"
    commit_all(kept.root)
    kept.write(PIP, whole)
    assert told(kept) == ["Pip: mended"]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_told_through_its_sheet(tmp_path, game):
    table = committed(tmp_path / "game", system=game)
    someone = table.json("show")["party"][0]
    pool, was = next((key, each["current"]) for key, each in someone["pools"].items())
    table.do(f"set {someone['id']} {pool}={was - 1}")
    [changed] = table.json("diff")["changes"]
    assert changed["subject"] == someone["name"]
    assert [(d["key"], d["before"], d["after"]) for d in changed["differences"]][:1] == [
        (pool, was, was - 1)
    ]
