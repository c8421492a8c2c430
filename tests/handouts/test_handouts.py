from datetime import date

import pytest
from markdown_it import MarkdownIt

from support.table import GAMES, Table

EXPORTS = ["export sheet pip", "export party", "export recap"]


def as_read(markdown):
    """Each run of text that a reader sees. There must be no markup inside any of them."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    assert not {"html_block", "ordered_list_open", "blockquote_open"} & {t.type for t in tokens}
    runs = [token.children for token in tokens if token.type == "inline"]
    assert {each.type for run in runs for each in run} == {"text"}
    return ["".join(each.content for each in run) for run in runs]


def test_a_sheet_has_the_numbers_the_state_and_the_gear(sample):
    sample.do("damage pip 7", "effect add pip blessed")
    lines = sample.do("export sheet pip").splitlines()
    assert lines[0] == "# Pip"
    wanted = {"| HP | -1/6 |", "| Coin | 31 |", "| Dagger | x2 |", "- State: knocked out, blessed"}
    assert wanted < set(lines)


def test_the_party_is_in_marching_order_with_the_purse(sample):
    cells = as_read(sample.do("export party"))
    names = ["Brann", "Korga", "Ysolde", "Oriel", "Pip"]
    assert [cell for cell in cells if cell in names] == names
    assert cells[cells.index("Purse") + 1] == "120"


def test_a_recap_is_of_the_last_day_of_play_or_of_the_one_named(sample):
    sample.write("journal/2001-02-03.md", "- Day 1, 23:00: Dusk.\n- Day 2, 06:00: Dawn.\n")
    sample.do("damage pip 1")
    assert sample.do("export recap").endswith("## Day 1\n\n- 08:00 Pip takes 1 damage.\n")
    assert sample.do("export recap 2001-02-03") == (
        "# The Sunken Ley: Recap of 2001-02-03\n\n"
        "## Day 1\n\n- 23:00 Dusk.\n\n## Day 2\n\n- 06:00 Dawn.\n"
    )
    assert f"Choose from {date.today()} or 2001-02-03" in sample.refused("export recap ../party")


def test_an_empty_journal_has_no_recap(table):
    assert "The journal is empty" in table.refused("export recap")


def test_nothing_of_the_gms_gets_out(sample):
    sample.edit("characters/pip.toml", "Has a key", "Hush has a key")
    sample.edit("characters/pip.toml", "Opens the lower", "Hush opens the lower")
    sample.edit("party.toml", "tent = {}", 'tent = { notes = "Hush" }')
    sample.do("note Hush the reeve lies", "fight start", "fight add Hushwight --hp 9 --hidden")
    sample.do("effect add pip dazed --until-turn-of hushwight", "damage hushwight 1")
    sample.do("damage pip 1")
    sample.write(f"journal/{date.today()}.md", sample.journal() + "Hush, by hand.\n- Hush too.\n")
    assert "Pip takes 1 damage." in sample.do("export recap --full")
    for line in EXPORTS:
        assert "hush" not in sample.do(line, f"{line} --json").casefold()
    assert "is a monster" in sample.refused("export sheet hushwight")
    sample.do("damage hushwight 20", "fight end")
    assert "hush" not in sample.do("export recap --full").casefold()


@pytest.mark.parametrize(
    "name", ["[bold]Grim [/x]", "Zoë 影", "<b>a|b</b> *c* `d` ~~e~~ &amp; ![f](g) #", "1. _Al_"]
)
def test_a_name_reads_as_it_was_typed(sample, name):
    sample.edit("characters/pip.toml", '"Pip"', f'"{name}"')
    sample.do("damage pip 1")
    assert as_read(sample.do("export sheet pip"))[0] == name
    assert name in as_read(sample.do("export party"))
    assert f"08:00 {name} takes 1 damage." in as_read(sample.do("export recap --full"))


@pytest.mark.parametrize(
    ("opening", "url", "closing"),
    [
        ("", "https://example.org/~gm/_map_?a=1&b[]=2#top_", ""),
        ("(", "https://example.org/Ley_(line)", ")."),
        ("[*", "https://example.org/a", "*]"),
        ("<", "https://example.org/a", ">|"),
    ],
)
def test_a_web_address_stays_a_link_to_the_same_place(sample, opening, url, closing):
    name = f"Pip {opening}{url}{closing}"
    sample.edit("characters/pip.toml", '"Pip"', f'"{name}"')
    sample.do("damage pip 1")
    for markdown in (sample.journal(), *map(sample.do, EXPORTS)):
        tokens = MarkdownIt("commonmark").enable("table").parse(markdown)
        run = [each for token in tokens for each in token.children or []]
        assert [run[at + 1].content for at, t in enumerate(run) if t.type == "link_open"] == [url]
        assert name in "".join(each.content for each in run)
    assert sample.json("log")["entries"][-1]["text"] == f"{name} takes 1 damage."


def test_an_address_that_needs_no_brackets_is_left_bare(sample):
    sample.do("note See https://example.org/a?b=1 and www.example.org/a_b#c")
    assert "See https://example.org/a?b=1 and www.example.org/a_b#c " in sample.journal()


def test_a_folder_gets_a_file_named_for_the_handout(sample):
    for _ in ("first", "again"):
        sample.do("damage pip 1", *(f"{line} --to handouts/" for line in EXPORTS))
    for line, name in zip(EXPORTS, ["pip", "party", f"recap-{date.today()}"], strict=True):
        assert sample.read(f"handouts/{name}.md") == sample.do(line)


def test_a_dry_run_writes_nothing(sample):
    sample.do("export party --to handouts/ --dry-run")
    assert not (sample.root / "handouts").exists()


def test_a_file_is_replaced_only_if_it_is_the_same_handout_or_by_force(sample, tmp_path):
    (file := tmp_path / "mine.md").write_text("My novel\n")
    assert "--force" in sample.refused(f"export party --to {file}")
    assert file.read_text() == "My novel\n"
    sample.do(f"export party --to {file} --force", "damage pip 1", f"export party --to {file}")
    assert "HP 5/6" in file.read_text()


@pytest.mark.parametrize("to", ["party.toml", "handouts/../characters/new.toml", "journal/"])
def test_the_campaigns_own_files_are_never_written_over(sample, to):
    assert "campaign's own files" in sample.refused(f"export party --to {to} --force")


def test_a_link_in_the_campaign_leads_no_handout_out_of_it(sample, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (sample.root / "handouts").symlink_to(outside)
    assert "symbolic link" in sample.refused("export party --to handouts/")
    assert not list(outside.iterdir())


def test_a_place_that_cannot_be_written_is_one_sentence(sample):
    assert "Can't write" in sample.refused(f"export party --to {'x' * 300}.md")


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_handouts(tmp_path, game):
    table = Table.new(tmp_path / "game", game, sample=True)
    someone = table.json("show")["party"][0]
    cells = as_read(table.do(f"export sheet {someone['id']}"))
    assert {f"{pool['current']}/{pool['max']}" for pool in someone["pools"].values()} < set(cells)
    assert someone["name"] in as_read(table.do("export party"))


def test_a_recap_gives_away_no_monsters_armour_and_no_wandering_check(sample):
    sample.do("turn 2 --dice 5", "fight add orc --hp 30 --ac 17 --start")
    sample.do("attack brann orc --dice 15,4", *["next"] * 6)
    recap = sample.do("export recap --full")
    assert "Brann hits Orc for 4." in recap
    for kept_back in ("AC", "wanders", "Round 2", "dungeon turn"):
        assert kept_back not in recap
