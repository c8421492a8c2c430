import pytest

from support.seat import sitting
from support.table import Table

ON_PAPER = {
    "tiat": ("hp", "--scores 16,10,13,9,9,9 --track fighting=2,magic=2", "con", 13),
    "itdatd": ("hp", "--scores 13,12,8,9,11,17,12,16 --age 50", "brawn", 13),
    "lucky-stars": ("vit", "--scores 3,1,1,3,0,1,1,2", "str", 3),
    "cool-name": ("body", "--scores strength=3", "strength", 3),
    "slayers": ("life", "--scores physique=9,martial_power=3", "martial_power", 3),
}


@pytest.mark.parametrize("game", ON_PAPER)
def test_the_numbers_on_paper_stand_and_the_next_level_builds_on_them(tmp_path, game):
    table = Table.new(tmp_path / "c", game)
    pool, options, score, number = ON_PAPER[game]
    table.do(f"create Hild --level 4 --max-hp 23 --xp 9100 {options} --seed 1")
    shown = table.json("show hild")
    assert (shown["values"]["level"], shown["values"][score]) == (4, number)
    assert shown["pools"][pool]["current"] == shown["pools"][pool]["max"] == 23
    assert "xp = 9100" in table.read("characters/hild.toml")
    table.do("validate", "level-up hild --seed 1")
    assert table.values("hild")["level"] == 5
    assert table.pool("hild", pool)[1] >= 23


def test_a_tiat_level_adds_its_roll_to_the_maximum_from_paper(table):
    table.do("create Hild --level 3 --max-hp 11 --max-mp 7 --scores 9,9,13,9,9,9 --track magic")
    assert (table.values("hild")["magic"], table.pool("hild", "mp")) == (3, (7, 7))
    table.do("level-up hild --track magic --dice 5,1")
    assert table.pool("hild") == (11 + 5 + 1, 17)
    table.do("set hild max_hp=20")
    assert table.pool("hild") == (20, 20)


def test_a_first_level_maximum_from_paper_is_what_death_is_counted_from(table):
    table.do("create Hild --max-hp 3 --seed 1")
    assert table.values("hild")["dies_at"] == -3


def test_without_xp_a_level_has_the_least_that_it_needs(table):
    table.do("create Ash --seed 1", "create Hild --level 2 --seed 1")
    assert f"xp = {table.values('ash')['next_level_xp']}" in table.read("characters/hild.toml")


@pytest.mark.parametrize(
    "options", ["--level 0", "--level 1000", "--max-hp 0", "--xp -1", "--level 2 --track magic=3"]
)
def test_impossible_numbers_are_refused(table, options):
    table.refused(f"create Hild {options}")


async def test_the_form_takes_the_numbers_on_paper(table):
    async with sitting(table.root) as gm:
        await gm.type("nHild<tab>3⏎19⏎4500⏎dwarf<ctrl+d>")
    assert (table.values("hild")["level"], table.pool("hild")) == (3, (19, 19))
