"""What the pages show, and that all of it is text."""

import re
from html.parser import HTMLParser

from support.players import view
from support.serving import Visitor, pictures_in
from support.table import gmscreen

MARKUP = "<script>a</script><b onclick=a>"


def test_the_turn_and_the_next_pass_over_a_hidden_foe(sample):
    sample.do("fight start --init pip=9,brann=7,korga=3,oriel=2,ysolde=1")
    sample.do("fight add orc --hidden --init 8", "setting initiative.reroll false")
    visitor = Visitor(sample)

    def marked():
        seen = view(sample).creatures
        return [c.name for c in seen if c.acting], [c.name for c in seen if c.up_next]

    def banners():
        found = {who: re.search(r'class="turn (\w+)', visitor.page(who)) for who in visitor.links}
        return {who: each[1] for who, each in found.items() if each}

    assert marked() == (["Pip"], ["Brann"])
    assert banners() == {"pip": "mine", "brann": "soon"}
    sample.do(*["next"] * 5)
    assert marked() == (["Ysolde"], ["Pip"])


def test_a_room_is_named_once_it_is_revealed_or_left(adventure):
    visitor = Visitor(adventure)
    adventure.do("go 2 --dice 4")
    assert "Lych Porch" in (page := visitor.page())
    assert "Hall of Names" not in page
    adventure.do("reveal")
    assert "Hall of Names" in (page := visitor.page())
    assert "Names cover the walls" in page
    assert "AMOS PELL" not in page


def test_only_the_pictures_of_revealed_pages_are_served(table, tmp_path):
    (tmp_path / "outside.png").write_text("outside")
    table.do("page add Letter --kind handout")
    for name in ("seal", "far away", "unshown", "commented"):
        table.write(f"world/{name}.png", name)
    (table.root / "world/linked.png").symlink_to(tmp_path / "outside.png")
    (letter,) = table.root.glob("world/**/*.md")
    refused = ["linked.png", "../../outside.png", "../../../outside.png", tmp_path / "outside.png"]
    lines = [f"![]({each})" for each in [*refused, "/campaign.toml", "gone.png", "seal.png"]]
    lines += ["![[Far Away.png|300]]", "<!-- ![](commented.png) -->"]
    letter.write_text("\n\n".join([letter.read_text(), *lines]))
    visitor = Visitor(table)
    assert pictures_in(visitor.page()) == []

    table.do("reveal letter")
    paths = [visitor.links[""] + address for address in pictures_in(visitor.page())]
    assert [visitor.get(path).text for path in paths] == ["seal", "far away"]
    assert "sandbox" in visitor.get(paths[0]).headers["content-security-policy"]
    table.do("conceal letter")
    visitor.page()
    assert {visitor.get(path).status for path in paths} == {404}


def tags_of(page):
    found = set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.update(
        [tag, *(f"{name}={value}" for name, value in attributes)]
    )
    parser.feed(page)
    return found


def test_names_and_pages_are_text(table):
    table.edit("campaign.toml", 'name = "', f'name = "{MARKUP}')
    links = '[a](javascript:a) ![b" onerror="a](x.png) <img src=x onerror=a> <iframe src=x>'
    for words in (
        ["create", f"Ann {MARKUP}"],
        ["gear", "add", "ann", MARKUP, "--mod", "ac=1"],
        ["effect", "add", "ann", MARKUP],
        ["fight", "add", MARKUP, "--hp", "3", "--start"],
        ["note", "--public", MARKUP],
        ["page", "add", "Letter", "--kind", "handout", "--text", f"{MARKUP}\n\n{links}"],
        ["reveal", "letter"],
    ):
        assert gmscreen("-C", table.root, *words).status == 0, words
    visitor = Visitor(table)
    pages = [visitor.page(who) for who in visitor.links]
    pages += [table.do(f"export {what} --html") for what in ("sheet ann", "party", "recap")]
    for page in pages:
        assert "&lt;script&gt;" in page
        assert page.count("<script") == page.count('<script src="live.js"')
        assert not [tag for tag in tags_of(page) if re.match(r"on|iframe|href=javascript", tag)]


def test_a_broken_file_makes_the_page_stale_until_it_is_mended(sample):
    visitor, whole = Visitor(sample), sample.read("characters/pip.toml")
    fresh = visitor.page("pip")
    sample.write("characters/pip.toml", "name = ")
    assert "may not be up to date" in visitor.page("pip")
    sample.write("characters/pip.toml", whole)
    assert visitor.page("pip") == fresh


def test_a_file_that_ends_in_html_is_a_page_to_print(sample):
    sample.do("note --public We set out.")
    for what, name in {"sheet pip": "pip", "party": "party", "recap": "recap"}.items():
        printed = sample.json(f"export {what} --html")["html"]
        sample.do(*[f"export {what} --to {name}.html"] * 2)
        assert sample.read(f"{name}.html") == printed
        assert not [tag for tag in tags_of(printed) if tag.startswith(("src=", "href="))]
    assert "We set out." in printed
    sample.refused("export sheet brann --to pip.html")
    sample.do("export party --html --to handouts/")
    assert sample.read("handouts/party.html") == sample.read("party.html")
