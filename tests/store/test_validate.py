"""Each problem's place, cause and cure, word for word."""

import pytest

from support.table import GAMES, Table

ADA = "characters/ada.toml"
NAMED = 'name = "Ada"\n'
NOT_TOML = "This is not valid TOML"
CONFLICT = "A git conflict is unresolved. Keep the side that you want, and delete the marker lines."


def problems(table):
    return table.run("validate").out.splitlines()[:-1]


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("race = elf", 'Write key = value, with text in "quotes" and every bracket closed.'),
        ("race = elf\r\n", 'Write key = value, with text in "quotes" and every bracket closed.'),
        ("race = “elf”", 'Use straight quotes: ".'),
        ("xp =\xa01", "Column 5 has a no-break space or the like. Type it again."),
        ("xp = 1\rcoin = 2", "Save it with LF or CRLF line ends."),
        ("```", "Delete the ``` lines that were pasted with it."),
        ('name = "Eda"', "A key or a [table] stands twice: remove one."),
        ('notes = "C:\\maps"', "Inside quotes, write a backslash twice."),
    ],
)
def test_bad_syntax_is_named_with_its_own_cure(table, text, cure):
    table.write(ADA, NAMED + text)
    [problem] = problems(table)
    assert problem.startswith(f"{ADA}:2: {NOT_TOML} (")
    assert problem.endswith(f"`). {cure}")


@pytest.mark.parametrize(
    ("path", "text", "problem"),
    [
        (ADA, "", "1: This file needs the key `name`. Add it, as text in quotes."),
        (ADA, NAMED + '[pools]\n\nhp = "x"', "4: `pools.hp` must be a whole number, not 'x'."),
        (ADA, NAMED + "xp = 1.5", "2: `xp` must be a whole number, not 1.5."),
        (ADA, NAMED + "xp = true", "2: `xp` must be a whole number, not true."),
        (ADA, NAMED + "share = nan", "2: `share` must be a number, not nan."),
        (ADA, NAMED + "gear = ['a']", "2: `gear` must be a table of key = value, not a list."),
        (
            ADA,
            NAMED + "gear.rope.count = -1",
            "2: `gear.rope.count` must be at least 0. Change it.",
        ),
        (
            ADA,
            NAMED + "[levels.1]\ntrack = 'magik'",
            '3: `levels.1.track` must be "fighting", "magic" or "specialism", not \'magik\'.',
        ),
        (
            ADA,
            NAMED + "[pools]\nhp = 1\nHP = 2",
            "4: 'HP' stands twice here, in two spellings. Remove one.",
        ),
        (
            ADA,
            NAMED + "scroes.str = 9",
            "2: warning: The key 'scroes' is not one that gmscreen reads. Did you mean scores",
        ),
        (ADA, NAMED + "race = 'elv'", "2: warning: There is no race 'elv'. Did you mean elf?"),
        (ADA, NAMED + "[scores]\nstr = 19", "3: warning: STR runs from 3 to 18. Change it."),
        (ADA, NAMED + "<<<<<<< HEAD\nxp = 1\n=======\nxp = 2\n>>>>>>> them\n", f"2: {CONFLICT}"),
        (ADA, NAMED + "notes = '''\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> b\n'''", f"3: {CONFLICT}"),
        ("journal/2020-01-01.md", "# a\n<<<<<<< HEAD\n=======\n", f"2: warning: {CONFLICT}"),
        (
            "clock.toml",
            "now = 'noon'",
            "1: Can't read the time 'noon'. Write it like \"day 12, 14:20\".",
        ),
        (
            "party.toml",
            "\nmarching_order = ['bob']",
            "2: warning: There is no character 'bob'. There are none yet.",
        ),
        (
            "encounters/den.toml",
            "[monsters]\ngobin = {}",
            "2: warning: There is no monster 'gobin'. Did you mean goblin",
        ),
        (
            "tables/loot.toml",
            "dice = '1d6'\n[rows]\n1-2 = 'a'\n4-6 = 'b'",
            "4: The table has a gap: no row covers 3. Add a row for it, or widen row 4-6.",
        ),
        (
            "tables/loot.toml",
            "[rows]\n1 = 'a'\n2 = '{loot}'",
            "3: The table loot rolls on itself. Break the circle.",
        ),
        (
            "house_rules.toml",
            "",
            "1: warning: gmscreen looks for house-rules.toml. Rename this.",
        ),
        ("characters/!.toml", NAMED, "1: This file needs a name of letters or digits. Rename it."),
        (
            "fights/Current.toml",
            "round = 1",
            "1: This file has the same id as the running fight, fights/current.toml. Rename it.",
        ),
        ("archive", "", "1: Can't read this folder: Not a directory. Check it."),
    ],
)
def test_a_problem_has_its_path_line_and_cure(table, path, text, problem):
    table.write(path, text)
    ran = table.run("validate")
    found, _ = ran.out.splitlines()
    assert found.startswith(f"{path}:{problem}")
    assert ran.status == ("warning" not in problem)


def test_text_in_another_encoding_is_named(table):
    (table.root / ADA).write_bytes('xp = 1\nname = "Zoë"\n'.encode("cp1252"))
    assert problems(table) == [f"{ADA}:2: This is not UTF-8 text. Save it as UTF-8."]


def test_two_files_with_one_id_are_named_and_the_plain_one_plays(table):
    table.write(ADA, NAMED)
    table.write("characters/Ada.toml", 'name = "Other"\n')
    assert problems(table) == [
        f"characters/Ada.toml:1: This file has the same id as {ADA}. Rename it."
    ]
    assert table.json("show ada")["name"] == "Ada"


def test_one_pass_lists_every_problem_of_every_file(table):
    table.write(ADA, NAMED + "xp = 'x'\ncoin = 'y'\nhat = 1\n")
    table.write("archive/bob.toml", "name =")
    table.write("bestiary/rat.toml", "\nhp = '1d'")
    table.edit("campaign.toml", "die = 6", "die = 0")
    die = table.read("campaign.toml").splitlines().index("die = 0") + 1
    ran = table.run("validate")
    assert [line.partition(": ")[0] for line in ran.out.splitlines()] == [
        "archive/bob.toml:1",
        "bestiary/rat.toml:2",
        f"campaign.toml:{die}",
        *(f"{ADA}:{line}" for line in (2, 3, 4)),
        "5 errors, 1 warning.",
    ]


def test_a_files_own_escape_codes_never_reach_the_terminal(table):
    table.write(ADA, NAMED + '"\\u001b[2J" = 1\n')
    assert "The key '\ufffd[2J'" in table.do("validate")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("sample", [True, False])
def test_a_new_campaign_has_no_problems(tmp_path, game, sample):
    assert Table.new(tmp_path, game, sample).do("validate") == "No problems.\n"
