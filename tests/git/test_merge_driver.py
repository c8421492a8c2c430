import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.store.merge_driver import merge_files

CONFLICT = re.compile(r"<{7} ours\n(.*?)={7}\n(.*?)>{7} theirs\n", re.S)

CLEAN = {
    "each adds a character, and one retires another": (
        'marching_order = ["a", "b"]\n',
        'marching_order = ["b", "a", "c"]\n',
        'marching_order = ["b", "d"]\n',
        'marching_order = ["b", "c", "d"]\n',
    ),
    "both add to the end of a table": (
        "[gear]\nrope = {}\n",
        "[gear]\nrope = {}\n# Found.\ntent = {}\n",
        "[gear]\nrope = {}\n# Bought\n# dear.\noil = {}  # lamp\n",
        "[gear]\nrope = {}\n# Found.\ntent = {}\n# Bought\n# dear.\noil = {}  # lamp\n",
    ),
    "two keys of one inline table": (
        "oil = { count = 3, bonus = 0 }\n",
        "oil = { count = 2, bonus = 0 }\n",
        "oil = { count = 3, bonus = 1 }  # blessed\n",
        "oil = { count = 2, bonus = 1 }  # blessed\n",
    ),
    "one key added in two places, which git would double": (
        "a = 1\nb = 1\nc = 1\n",
        "xp = 5\na = 1\nb = 1\nc = 1\n",
        "a = 1\nb = 1\nc = 1\nxp = 5\n",
        "xp = 5\na = 1\nb = 1\nc = 1\n",
    ),
    "they reword a comment on the line that we change": (
        "hp = 6  # old\n",
        "hp = 2  # old\n",
        "hp = 6  # new\n",
        "hp = 2  # new\n",
    ),
    "both comment on one line": (
        "hp = 6\n",
        "hp = 6  # ours\n",
        "hp = 6  # theirs\n",
        "# theirs\nhp = 6  # ours\n",
    ),
    "both write the same comment": (
        "a = 1\nb = 1\n",
        "a = 2  # same\nb = 1\n",
        "a = 1  # same\nb = 2\n",
        "a = 2  # same\nb = 2\n",
    ),
    "they reword the middle of a paragraph": (
        "# one\n# two\n# three\nhp = 6\nmp = 4\n",
        "# one\n# two\n# three\nhp = 2\nmp = 4\n",
        "# one\n# 2\n# three\nhp = 6\nmp = 1\n",
        "# one\n# 2\n# three\nhp = 2\nmp = 1\n",
    ),
    "they delete a key with its comment": (
        "a = 1\nb = 1  # gone\n",
        "a = 2\nb = 1  # gone\n",
        "a = 1\n",
        "a = 2\n",
    ),
    "they comment on a key that we delete": (
        "a = 1\nb = 1\n",
        "b = 1\n",
        "a = 1  # why\nb = 1\n",
        "# why\nb = 1\n",
    ),
    "they spell the table another way": (
        "[pools]\nhp = 6\nmp = 4\n",
        "[pools]\nhp = 2\nmp = 4\n",
        "Pools.hp = 6\nPools.MP = 1  # low\n",
        "[pools]\nhp = 2\nmp = 1  # low\n",
    ),
    "a # inside text is not a comment": (
        "a = 1\nnotes = 'x'\n",
        "a = 2\nnotes = 'x'\n",
        "a = 1\nnotes = 'room #4'\n# The end.",
        'a = 2\nnotes = "room #4"\n# The end.\n',
    ),
    "a comment inside their list": (
        "a = 1\norder = []\n",
        "a = 2\norder = []\n",
        'a = 1\norder = [\n  "pip",  # scout\n]\n',
        'a = 2\n# scout\norder = ["pip"]\n',
    ),
    "they change the line ends, and we have a byte-order mark": (
        "a = 1\nb = 1\n",
        "\ufeffa = 2\nb = 1\n",
        "a = 1\r\nb = 2\r\n",
        "\ufeffa = 2\r\nb = 2\r\n",
    ),
}


@pytest.mark.parametrize("case", CLEAN)
def test_merges_cleanly_when(case):
    *sides, merged = CLEAN[case]
    assert merge_files("toml", *sides) == (merged, True)


def test_a_change_to_what_the_other_removed_is_a_clash():
    base, changed, removed = "[gear]\noil = { count = 3 }\n", "[gear]\noil = { count = 2 }\n", ""
    for ours, theirs in ((changed, removed), (removed, changed)):
        text, clean = merge_files("toml", base, ours, theirs)
        assert not clean
        for side, wanted in ((r"\1", ours), (r"\2", theirs)):
            gear = tomllib.loads(CONFLICT.sub(side, text)).get("gear", {})
            assert gear == tomllib.loads(wanted).get("gear", {})


def test_a_clash_that_git_would_not_see_is_a_conflict():
    base = "a = 1\nb = 1\nc = 1\n"
    assert merge_files("toml", base, f"xp = 5\n{base}", f"{base}xp = 6\n", marker=9) == (
        f"<<<<<<<<< ours\nxp = 5\n=========\nxp = 6\n>>>>>>>>> theirs\n{base}",
        False,
    )


@pytest.mark.parametrize("broken", ["hp = \n", "hp = '\udcff\n", "hp = \0\n"])
def test_a_broken_side_is_an_ordinary_conflict(broken):
    text, clean = merge_files("toml", "hp = 6\n", "hp = 2\n", broken)
    assert not clean
    assert CONFLICT.fullmatch(text).groups() == ("hp = 2\n", broken)


KEYS = [(table, key) for table in ("pools", "gear") for key in "abc"]
versions = st.dictionaries(st.sampled_from(KEYS), st.none() | st.integers(0, 2), max_size=4)
comments = st.dictionaries(st.sampled_from(KEYS), st.sampled_from(["above", "after"]), max_size=3)
spellings = st.sampled_from(["dotted", "sections"])


def spelled(facts, remarks, side, spelling):
    lines = []
    for table in ("pools", "gear"):
        lines += [f"[{table}]"] * (spelling == "sections")
        for key in (key for key in facts if key[0] == table):
            remark = f"# {side} on {key}"
            line = f"{f'{table}.' * (spelling == 'dotted')}{key[1]} = {facts[key]}"
            lines += [remark] * (remarks.get(key) == "above")
            lines.append(line + f"  {remark}" * (remarks.get(key) == "after"))
    return "".join(f"{line}\n" for line in lines)


@settings(max_examples=200)
@given(versions, st.tuples(versions, comments, spellings), st.tuples(versions, comments, spellings))
def test_either_way_out_of_a_merge_has_every_change_and_every_comment(start, ours, theirs):
    def facts(edits):
        return {key: value for key, value in (start | edits).items() if value is not None}

    was, mine, other = facts({}), facts(ours[0]), facts(theirs[0])
    sides = [spelled(mine, ours[1], "we", ours[2]), spelled(other, theirs[1], "they", theirs[2])]
    text, clean = merge_files("toml", spelled(was, {}, "", "sections"), *sides)
    assert clean == all(len({each.get(key) for each in (was, mine, other)}) < 3 for key in KEYS)
    for side, winner, loser in ((r"\1", mine, other), (r"\2", other, mine)):
        resolved = CONFLICT.sub(side, text)
        data = tomllib.loads(resolved)
        for key in KEYS:
            wanted = (loser if winner.get(key) == was.get(key) else winner).get(key)
            assert data.get(key[0], {}).get(key[1]) == wanted
        assert sorted(re.findall("#.*", resolved)) == sorted(re.findall("#.*", "".join(sides)))


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("a", "a b", "a c", "a b c"),
        ("", "head b", "head c", "head b c"),
        ("a", "a b rest c", "a d rest e", "a b rest c d rest e"),
        ("a undone", "a", "a undone c", "a c"),
        ("a typo", "a fixed b", "a typo c", "a fixed b c"),
        ("a hit", "a hit hit", "a hit c", "a hit hit c"),
    ],
)
def test_the_journal_keeps_each_sides_run_and_drops_what_was_undone(base, ours, theirs, merged):
    *sides, wanted = (
        "".join(f"- {word}\r\n" for word in each.split()) for each in (base, ours, theirs, merged)
    )
    assert merge_files("journal", *sides) == (wanted, True)


def test_lines_added_under_the_same_notes_are_all_kept():
    texts = (f'notes = "Old.{more}"\n' for more in ("", "\\nOurs.", "\\nTheirs."))
    text, clean = merge_files("toml", *texts)
    assert clean
    assert tomllib.loads(text)["notes"] == "Old.\nOurs.\nTheirs."
