import tomllib

from support.seat import sitting

IMP = """hp = 9  # small
notes = "One.\\nTwo."
[attacks]
claw = { damage = 1, count = 2 }
bite = { damage = 2 }
[abilities]
spit = { damage = 1, targets = 3, uses = 1 }
"""


def entry(table):
    return tomllib.loads(table.read("bestiary/imp.toml"))


async def test_a_monster_with_a_rider_is_made_in_the_form(table):
    async with sitting(table.root) as gm:
        await gm.type("3OImp⏎⏎⏎7⏎⏎claw⏎⏎⏎⏎numb<pagedown>⏎poison⏎⏎⏎⏎stiff⏎3r⏎y<ctrl+d>")
    numb = {"save": "poison", "effect": {"name": "stiff", "lasts": "3r", "helpless": True}}
    attacks = {"claw": {"damage": "1d6", "on_hit": "numb"}}
    assert entry(table) == {"name": "Imp", "hp": 7, "attacks": attacks, "abilities": {"numb": numb}}


async def test_the_form_opens_filled_and_writes_only_what_changed(table):
    table.write("bestiary/imp.toml", IMP)
    table.do("fight add imp --start")
    before = entry(table)
    async with sitting(table.root) as gm:
        assert "claw, bite" in await gm.type("C")
        await gm.type("⏎⏎⏎⏎⏎17⏎<ctrl+u>talon<ctrl+d>")
    assert entry(table) == before | {"ac": 17, "attacks": {"talon": {"damage": 1, "count": 2}}}
    assert "# small" in table.read("bestiary/imp.toml")
    assert table.values("imp")["ac"] == 17


async def test_a_key_and_a_digit_play_an_option_on_the_marked(sample):
    sample.write("bestiary/imp.toml", IMP)
    sample.do("fight add imp --start --init 99")
    before = {who: sample.pool(who)[0] for who in ("brann", "korga")}
    async with sitting(sample.root) as gm:
        assert "4 Spit (1 use)" in gm.screen
        await gm.type("/brann⏎ /<ctrl+u>korga⏎ p4⏎")
        assert "4 Spit (0 uses)" in await gm.type("3")
    assert {who: sample.pool(who)[0] + 1 for who in before} == before
