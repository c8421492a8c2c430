import shutil

import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.store import history
from gmscreen.store.toml.merge import merge

PIP = "characters/pip.toml"


def journal_path(table):
    return next(path for path in table.files() if path.startswith("journal/"))


def test_undoing_a_whole_evening_gives_back_every_byte_and_redo_rolls_nothing(table):
    evening = [
        "create Brann",
        "create Pip",
        "gear add party torch --count 2",
        "light pip",
        "encounter add den goblin --count 2",
        "fight start den",
        "next",
        "fight add Mudman --hp 9",
        "fight keep mudman",
        "fight pause",
        "retire brann",
        "fight resume",
        "fight end",
        "level-up pip",
        "rest",
    ]
    states = [table.files()]
    for line in evening:
        table.do(line)
        states.append(table.files())
    for state in reversed(states[:-1]):
        table.do("undo")
        assert table.files() == state
    assert table.refused("undo") == "There is nothing to undo.\n"
    for state in states[1:]:
        table.do("redo")
        assert table.files() == state
    assert table.refused("redo") == "There is nothing to redo.\n"


def test_a_turn_an_effect_and_a_torch_come_back_in_one_step(sample):
    # A torch burns for 3,600 seconds, and a round is 6.
    sample.do("light pip", "wait 3594s", "fight start", "effect add pip blessed --for 1r")
    while sample.turn()[0] == 1 or "blessed" in sample.statuses("pip"):
        before, turn = sample.files(), sample.turn()
        told = sample.do("next")
    assert "blessed" in told.lower()
    assert "torch" in told.lower()
    sample.do("undo")
    assert sample.files() == before
    assert sample.turn() == turn
    assert "blessed" in sample.statuses("pip")


def test_a_new_action_ends_what_could_be_redone(sample):
    sample.do("set pip coin=1", "set pip coin=2", "set pip coin=3", "undo", "undo", "undo")
    sample.do("set pip coin=9")
    assert "nothing to redo" in sample.refused("redo")
    sample.do("undo")
    assert "coin = 31\n" in sample.read(PIP)
    assert "nothing to undo" in sample.refused("undo")


def test_refusals_looks_and_dry_runs_are_not_steps(sample):
    sample.do("damage pip 1", "show pip", "damage pip 2 --dry-run", "undo --dry-run")
    sample.refused("damage nobody 1")
    assert sample.do("undo") == "Undone: Pip takes 1 damage.\n"
    assert sample.pool("pip") == (6, 6)


def test_the_history_keeps_its_newest_steps_and_no_more(sample, monkeypatch):
    assert history.MAX_STEPS >= 1000
    monkeypatch.setattr(history, "MAX_STEPS", 4)
    sample.do(*(f"set pip coin={coin}" for coin in range(1, 13)))
    assert len(list((sample.root / history.FOLDER).iterdir())) == 4
    sample.do("undo", "undo", "undo", "set pip coin=50", "undo", "undo")
    assert "coin = 8\n" in sample.read(PIP)
    assert "nothing to undo" in sample.refused("undo")
    sample.do("redo", "redo")
    assert "coin = 50\n" in sample.read(PIP)
    assert "nothing to redo" in sample.refused("redo")


def test_undo_keeps_a_hand_edit_of_another_key(sample):
    original = sample.read(PIP)
    sample.do("damage pip 2")
    sample.edit(PIP, "mp = 4\n\n", "mp = 1  # drained\n\n")
    sample.do("undo")
    assert sample.read(PIP) == original.replace("mp = 4\n\n", "mp = 1  # drained\n\n")
    sample.do("redo")
    assert (sample.pool("pip"), sample.pool("pip", "mp")) == ((4, 6), (1, 4))


def test_undo_follows_a_key_that_was_respelled(sample):
    sample.do("damage pip 2")
    sample.edit(PIP, "[pools]\nhp = 4\nmp = 4\n", "Pools = { HP = 4, MP = 4 }\n")
    sample.do("undo")
    assert "Pools = { HP = 6, MP = 4 }\n" in sample.read(PIP)


def test_undo_names_the_key_that_both_changed_and_force_keeps_the_edit(sample):
    sample.do("damage brann,pip 2")
    brann = sample.pool("brann")[0]
    sample.edit(PIP, "hp = 4\n", "hp = 1\n")
    assert sample.refused("undo") == (
        "pools.hp in characters/pip.toml has since been changed by hand or by git. "
        "Put it back, or add --force to keep it as it is now.\n"
    )
    assert "pools.hp" in sample.refused("undo --dry-run")
    sample.do("undo --force")
    assert (sample.pool("pip")[0], sample.pool("brann")[0]) == (1, brann + 2)


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [('"Ada"', '"Eda"', "name in characters/ada.toml"), ("[pools]", "# !\n[pools]", "ada")],
)
def test_undo_deletes_no_file_that_the_gm_has_written_in(table, old, new, named):
    table.do("create Ada")
    table.edit("characters/ada.toml", old, new)
    assert named in table.refused("undo")


def test_undo_deletes_a_file_whose_line_ends_alone_have_changed(table):
    before = table.files()
    table.do("create Ada")
    table.edit("characters/ada.toml", "\n", "\r\n")
    table.do("undo")
    assert table.files() == before


def test_undo_takes_only_its_own_key_out_of_a_party_file_that_it_made(table):
    table.do("purse 40")
    table.write("party.toml", table.read("party.toml") + "gear.tent = {}\n")
    table.do("undo")
    assert table.read("party.toml") == "#:schema ./schemas/party.json\ngear.tent = {}\n"


def test_undo_does_not_bring_back_a_file_that_the_gm_deleted(sample):
    sample.do("damage pip 1")
    (sample.root / PIP).unlink()
    assert PIP in sample.refused("undo")


@pytest.mark.parametrize("broken", ["xp = ", 'xp = "lots"'])
def test_undo_does_not_write_to_a_broken_file(sample, broken):
    sample.do("damage pip 1")
    sample.edit(PIP, "xp = 900", broken)
    assert sample.refused("undo --force").startswith(f"{PIP}:5: ")


def test_undo_and_redo_leave_the_gms_own_journal_lines(sample):
    sample.do("damage pip 1")
    path = journal_path(sample)
    heading = f"# {path[8:-3]}\n\n"
    entry = sample.read(path).removeprefix(heading)
    sample.write(path, sample.read(path) + "We broke for tea.")
    sample.do("undo")
    assert sample.read(path) == f"{heading}We broke for tea."
    sample.do("redo")
    assert sample.read(path) == f"{heading}We broke for tea.\n{entry}"


def test_undo_takes_its_entries_from_around_a_line_of_the_gms(sample):
    sample.do("note First")
    before = sample.read(path := journal_path(sample))
    sample.do("damage brann,pip 1")
    *lines, last = sample.read(path).splitlines()
    sample.write(path, "\n".join([*lines, "Tea.", last]))
    sample.do("undo")
    assert sample.read(path) == f"{before}Tea.\n"


def test_undo_needs_force_to_leave_an_entry_that_was_reworded(sample):
    sample.do("damage pip 1")
    sample.edit(path := journal_path(sample), "takes", "suffers")
    assert path in sample.refused("undo")
    sample.do("undo --force")
    assert (sample.pool("pip")[0], sample.journal().count("suffers")) == (6, 1)


def test_the_journal_keeps_crlf_and_bytes_that_are_not_utf8(sample):
    sample.do("damage pip 1")
    file = sample.root / journal_path(sample)
    file.write_bytes(edited := file.read_bytes().replace(b"\n", b"\r\n") + b"Zo\xeb\r\n")
    sample.do("damage pip 2")
    assert (
        file.read_bytes()
        == edited + b"- Day 1, 08:00: Pip takes 2 damage. <!-- @damage pip -->\r\n"
    )
    assert "Pip takes 2 damage." in sample.do("log")
    sample.do("undo", "undo")
    assert b"Pip" not in file.read_bytes()
    assert file.read_bytes().endswith(b"Zo\xeb\r\n")


def test_a_long_journal_is_read_whole_from_its_end(sample):
    sample.write("journal/2020-01-01.md", "".join(f"- Day 1, 08:00: é{n}\n" for n in range(9000)))
    entries = sample.json("log --last 9999")["entries"]
    assert [entry["text"] for entry in entries] == [f"é{n}" for n in range(9000)]


def test_the_history_moves_with_a_copy_of_the_folder(sample, tmp_path):
    sample.do("damage pip 2")
    copy = OpenCampaign(shutil.copytree(sample.root, tmp_path / "copy"))
    copy.replay(undo=True)
    assert copy.state.characters["pip"].pools["hp"] == 6
    assert sample.pool("pip") == (4, 6)


def test_the_merge_tells_apart_keys_that_look_alike():
    base = {"-1": "a", "1": "b", "own": {"x-y": 1, "x_y": 2}}
    ours = {"-1": "A", "1": "b", "own": {"x-y": 1, "x_y": 20}}
    theirs = {"-1": "a", "1": "B", "own": {"x-y": 10, "x_y": 2}}
    assert merge(base, ours, theirs) == ({"-1": "A", "1": "B", "own": {"x-y": 10, "x_y": 20}}, [])
