from support.repo import cloned, commit_all, git

PIP = "characters/pip.toml"
JOINED = "joined the party (Miece, Specialism 1)"


def story(table, who="pip"):
    return [each["text"] for each in table.json(f"history {who}")["history"]]


def test_each_commit_that_touched_someone_is_told_newest_first(nested):
    _, table = nested
    table.do("damage pip 4", "commit --message Ouch", "damage brann 1", "commit", "heal pip 1")
    assert story(table) == ["HP 2 → 3", "HP 6 → 2", JOINED]
    lines = table.do("history pip").splitlines()
    assert lines[:3] == ["History of Pip", "Not yet committed", "  HP 2 → 3"]
    assert lines[3].endswith(" GM: Ouch")
    assert story(table, "pip --last 1") == ["HP 2 → 3"]


def test_it_follows_a_move_to_the_archive_and_back(kept):
    kept.do("damage pip 1", "commit", "retire pip")
    past = ["moved to the archive", "HP 6 → 5", JOINED]
    assert story(kept) == past
    kept.do("commit", "recall pip", "commit")
    assert story(kept) == ["back from the archive", *past]


def test_it_follows_a_file_renamed_by_hand(kept):
    git(kept.root, "mv", PIP, "characters/Pip the Bold.toml")
    commit_all(kept.root)
    assert story(kept) == ["file renamed to characters/Pip the Bold.toml", JOINED]


def test_a_namesake_has_a_history_of_their_own(kept):
    kept.do("retire pip", "create Pip --race dwarf --track fighting", "commit")
    assert story(kept) == ["joined the party (Dwarf, Fighting 1)"]
    assert story(kept, "pip --archived") == ["moved to the archive", JOINED]


def test_a_newcomer_in_the_same_file_is_not_the_one_who_left(kept):
    kept.do("retire pip")
    kept.write(PIP, kept.read("characters/brann.toml").replace('"Brann"', '"Pip"'))
    commit_all(kept.root)
    assert story(kept) == ["joined the party (Dwarf, Fighting 2)"]
    assert story(kept, "pip --archived") == ["moved to the archive", JOINED]


def test_both_sides_of_a_merge_are_told_once(kept, tmp_path):
    clone = cloned(kept.root, tmp_path / "clone")
    clone.edit(PIP, "coin = 31", "coin = 5")
    commit_all(clone.root)
    kept.edit(PIP, "rope = {}\n", "")
    commit_all(kept.root)
    git(kept.root, "pull", "-q", "--no-rebase", clone.root)
    assert sorted(story(kept)) == ["coin 31 → 5", JOINED, "lost Rope, Load 1 (none) → 0 (none)"]


def test_a_broken_version_does_not_end_the_story(kept):
    whole = kept.read(PIP)
    for text in ("name = ", whole):
        kept.write(PIP, text)
        commit_all(kept.root)
    assert [each.partition(" (")[0] for each in story(kept)] == [
        "mended",
        "can't be read",
        "joined the party",
    ]


def test_with_no_commit_yet_there_is_only_the_present(sample):
    git(sample.root, "init", "-q")
    assert story(sample) == [JOINED]


def test_a_miss_suggests_the_nearest_name(kept):
    assert "Did you mean pip?" in kept.refused("history pipp")
