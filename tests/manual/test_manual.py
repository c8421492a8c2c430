"""The manual says what the program does."""

import re
from pathlib import Path

import pytest

from gmscreen.store.home import config_file
from manual import examples, reference
from support.seat import sitting
from support.table import Table

TOP = Path(__file__).parents[2]
DOCS = TOP / "docs"


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.S)[1]


@pytest.mark.parametrize("page", reference.PAGES)
def test_the_reference_has_not_drifted_from_the_code(page):
    assert (DOCS / page).read_text() == reference.PAGES[page](), "Run `make docs`."


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"(?ms)^```.*?^```$", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / to).resolve() if to else page, anchor) for to, anchor in found]


def test_every_link_leads_somewhere_and_every_page_is_linked():
    pages = {TOP / "README.md", *DOCS.rglob("*.md")}
    for page in pages:
        for linked, anchor in links(page):
            assert linked.exists(), f"{page.name}: {linked}"
            assert not anchor or anchor in anchors(linked), f"{page.name}: {linked.name}#{anchor}"
    reached = {linked for page in pages for linked, _ in links(page) if linked != page}
    assert pages - reached == {TOP / "README.md"}


def test_every_page_that_a_comment_names_exists():
    folders = "src", "rules", "campaigns"
    files = [f for each in folders for f in (TOP / each).rglob("*") if f.suffix in (".py", ".toml")]
    for file in (TOP / "Makefile", *files):
        for named in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8")):
            assert (TOP / named).exists(), f"{file}: {named}"


async def follow(page, home):
    today = await examples.replayed(page, home)
    assert (DOCS / page).read_text("utf-8") == today, "If the change is meant, run `make docs`."


@pytest.mark.parametrize("page", [page for page in examples.PAGES if page != "first-evening.md"])
async def test_the_examples_print_what_the_page_shows(page, tmp_path):
    await follow(page, tmp_path)


async def test_the_first_evening_goes_as_it_is_written(tmp_path):
    await follow("first-evening.md", tmp_path)
    adventure = Table(tmp_path / "ley")
    porch, lodge = (adventure.json(f"page old-crypt/{key}") for key in (1, 3))
    assert (porch["cleared"], porch["taken"], porch["revealed"]) == (True, True, True)
    assert [each["text"] for each in lodge["jottings"]] == ["Pip pockets the kettle"]
    assert not adventure.json("page old-crypt/6")["visited"]
    assert adventure.json("here")["id"] == "harrow-ford"
    assert adventure.elapsed() == 2 * 600 + 3600 + 86400


def test_only_what_an_example_marks_as_left_out_may_differ():
    assert examples.matches("a … c\n...\nz\n", "a b c\nx\ny\nz\n")
    assert not examples.matches("a … c\n", "a b\nb c\n")
    assert not examples.matches("HP 4\n", "HP 45\n")
    assert not examples.matches("a\n", "a\nb\n")


async def test_the_example_configuration_works(sample):
    config_file().parent.mkdir(parents=True)
    config_file().write_text(block("screens.md", "toml"))
    async with sitting(sample.root) as gm:
        assert not gm.state.notice.lines
        assert "X award XP" in gm.screen
