"""A page's Markdown as lines."""

import pytest

from gmscreen.reports.styled.page_runs import length_of
from gmscreen.reports.styled.page_text import LONGEST_SET, typeset


def lines_of(text, width=30, titled=False):
    return ["".join(run.text for run in line).rstrip() for line in typeset(text, width, titled)]


def runs_of(text):
    return [tuple(run) for line in typeset(text, 200) for run in line if run.text.strip(" ,")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("## Well\n\nDry.\n\nDeep.", ["Well", "Dry.", "", "Deep."]),
        (
            "> Skulls line the walls, sorted by size.",
            ["┃ Skulls line the walls,", "┃ sorted by size."],
        ),
        ("> [!note] Aloud\n> Hush.", ["┃ Aloud", "┃ Hush."]),
        ("- a\n  - b\n- c", ["• a", "  • b", "• c"]),
        ("9. a\n12. b", [" 9. a", "12. b"]),
        ("1. a\n1. b", ["1. a", "2. b"]),
        ("|d4|Who|\n|-|-|\n|1-4|Bats|", ["d4   Who", "───  ────", "1-4  Bats"]),
        ("Exits: 2\nFoes: none", ["Exits: 2", "Foes: none"]),
        (
            '{: .monster}\n<img src="a.png">One<br>two ![a well](w.png)',
            ["One", "two [picture: a well]"],
        ),
        ("A <secret door>, [bold]x[/]", ["A <secret door>, [bold]x[/]"]),
        ("\x1b[31mred", ["\ufffd[31mred"]),
    ],
)
def test_blocks_are_set_and_nothing_is_markup_for_the_terminal(text, lines):
    assert lines_of(text) == lines


def test_an_editors_wrapping_is_undone():
    text = "The stair winds down for a long way, and then\nstops."
    assert lines_of(text, 80) == [text.replace("\n", " ")]


def test_a_title_is_not_repeated():
    assert lines_of("## 4. Well\nDry.", titled=True) == ["Dry."]


def test_emphasis_and_links_keep_their_looks_and_addresses():
    assert runs_of("**a** *b* [[Crypt#4|c]] [d](My%20Inn.md)") == [
        ("a", "strong", ""),
        ("b", "emphasis", ""),
        ("c", "link", "Crypt#4"),
        ("d", "link", "My Inn.md"),
    ]


@pytest.mark.parametrize("columns", [2, 9])
def test_a_wide_table_fits_and_loses_no_word(columns):
    row = "|" + "".join(f" 影 word{n} and some more |" for n in range(columns))
    text = "\n".join(["|h" * columns + "|", "|-" * columns + "|", row])
    assert max(map(length_of, typeset(text, 30))) <= 30
    assert all(f"word{n}" in " ".join(lines_of(text)) for n in range(columns))


def test_a_very_long_paragraph_is_whole_up_to_the_limit_and_says_so():
    lines = lines_of("moss " * (LONGEST_SET // 5 + 2), 60)
    assert " ".join(lines).count("moss") == LONGEST_SET // 5
    assert lines[-1] == "10 more characters are in the file."
