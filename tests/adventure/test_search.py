import pytest

from support.seat import sitting

MILL = """# The Mill

Zinnia’s father built it.

## 1. Loft

Quagga hides, and a **café** table. A decorated beam.

## 2. Quagga pen

Straw. 古い剣がある。
"""


@pytest.fixture
def mill(table):
    table.write("world/mill.md", MILL)
    table.write("world/zinnia.md", "---\naliases:\n  - Old Zed\n---\n# Zinnia Voss\n\nA miller.\n")
    return table


def found(table, words):
    return [(hit["kind"], hit["id"]) for hit in table.json(f"search {words}")["hits"]]


def test_a_name_comes_before_a_mention_and_the_journal_last(mill):
    mill.write("bestiary/quagga.toml", 'name = "Quagga"\nhp = 4\n')
    mill.write("tables/noises.toml", '[rows]\n1 = "A quagga brays"\n2 = "Wind"\n')
    mill.do("note They fed the quagga")
    hits = found(mill, "quagga")
    assert hits[:2] == [("monster", "quagga"), ("page", "mill/2")]
    assert set(hits[2:4]) == {("page", "mill/1"), ("table", "noises")}
    assert [kind for kind, _ in hits[4:]] == ["journal"]


@pytest.mark.parametrize("saved", [MILL, "\ufeff" + MILL.replace("\n", "\r\n")])
def test_words_are_found_as_people_type_them(mill, saved):
    mill.write("world/mill.md", saved)
    for words, place in {
        "CAFE tab": "mill/1",
        "zinnias": "mill",
        "old zed": "zinnia",
        "mill straw": "mill/2",
        "剣": "mill/2",
        "straw beam": "mill",
    }.items():
        assert found(mill, words) == [("page", place)], words
    assert found(mill, "corated") == []
    excerpt = mill.json("search cafe")["hits"][0]["excerpt"]
    assert excerpt == "Quagga hides, and a café table. A decorated beam."


def test_characters_spells_and_gear(sample):
    assert found(sample, "ysol")[0] == ("character", "ysolde")
    assert found(sample, "short sword")[0] == ("gear", "short-sword")
    assert found(sample, "ember dart")[0] == ("spell", "ember-dart")


def test_the_one_so_named_is_first_among_many_that_mention_it(mill):
    for number in range(40):
        mill.write(f"world/a{number}.md", "The quagga pen stinks.\n")
    answer = mill.json("search quagga pen --limit 3")
    assert (answer["hits"][0]["id"], len(answer["hits"]), answer["more"]) == ("mill/2", 3, True)


def test_what_cannot_be_read_is_named_and_the_rest_is_searched(mill, tmp_path):
    (tmp_path / "outside.md").write_text("Straw")
    (mill.root / "world/link.md").symlink_to(tmp_path / "outside.md")
    (mill.root / "world/binary.md").write_bytes(b"Straw\0\xff")
    mill.write("tables/broken.toml", "straw = [")
    answer = mill.json("search straw")
    assert [hit["id"] for hit in answer["hits"]] == ["mill/2"]
    named = {problem.partition(":")[0] for problem in answer["left_out"]}
    assert named == {"world/link.md", "world/binary.md", "tables/broken.toml"}
    mill.refused("search ???")
    mill.refused(f"search {'long' * 60}")


async def test_ctrl_f_goes_to_the_thing_and_changes_nothing(mill):
    mill.do("create Wick --seed 1", "go mill/1")
    mill.write("bestiary/yale.toml", 'name = "Yale"\nhp = 4\nnotes = "Its horns swivel."\n')
    before = mill.files()
    async with sitting(mill.root) as gm:
        await gm.type("<ctrl+f>wick⏎")
        assert (gm.state.showing, gm.state.who) == ("character", "wick")
        assert "Its horns swivel." in await gm.type("<ctrl+f>yale⏎")
        assert "Straw." in await gm.type("<ctrl+f>quagga pen⏎")
        assert gm.state.showing == "adventure"
        await gm.type("<ctrl+f>nonesuch⏎d5⏎<ctrl+g>")
        assert mill.files() == before
        mill.write("world/mill.md", MILL.replace("Straw", "Chaff"))
        assert "1 of 1" in await gm.type("<ctrl+f>chaff")
