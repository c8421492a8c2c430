"""Each game by keys: create a party, run a fight, pass a week."""

import pytest

from gmscreen.play.verb import SCREENS
from support.seat import sitting
from support.table import GAMES, Table

WEEK = 7 * 24 * 3600


@pytest.mark.parametrize("game", [*GAMES, "pebbles"])
async def test_a_party_is_made_fights_and_rests_for_a_week(tmp_path, sixth_game, game):
    table = Table.new(tmp_path / game, game)
    async with sitting(table.root) as gm:
        await gm.type("nAsh<ctrl+d>nBo<ctrl+d>")
        assert [each["name"] for each in table.json("show")["party"]] == ["Ash", "Bo"]
        if game == "lucky-stars":
            # With the lowest rolls, one point of damage would leave Ash dying and unable to rest.
            table.do("set ash max_vit=5 vit=5")

        await gm.type("2")
        assert gm.screen.splitlines()[1].startswith(" Bo · ")
        first = next(iter(table.json("show bo")["pools"]))
        assert table.do(f"why bo {first}").splitlines()[0] in await gm.type("w")

        await gm.type("3s⏎")
        # With phases, the last is the highest, and two fighters share a turn.
        last, turns = (9, "n") if "phase" in table.json("fight show") else (-99, "nn")
        await gm.type(f"mOoze --hp 6 --ac 1 --init {last}⏎/ash⏎a=40 =2⏎")
        assert not gm.refusal
        assert "Ash" in table.journal().splitlines()[-1]
        assert "Ooze" in table.journal().splitlines()[-1]
        await gm.type(turns)
        assert table.turn() == (1, "ooze")
        await gm.type("d500⏎n")
        assert table.turn()[0] == 2
        await gm.type("d1⏎")
        assert "1 foe beaten" in await gm.type("F")

        before = table.elapsed()
        await gm.type("4z7⏎")
        assert table.elapsed() == before + WEEK
        for who in ("ash", "bo"):
            assert table.pool(who, first)[0] == table.pool(who, first)[1]
        assert "level" in await gm.type("l<ctrl+d>")
        assert "n new" in await gm.type("1")
    table.do("validate")


@pytest.mark.parametrize("game", GAMES)
async def test_no_two_things_share_a_key(tmp_path, game):
    async with sitting(Table.new(tmp_path / game, game).root) as gm:
        for screen in SCREENS:
            keys = [key for b in gm.state.keymap.on(screen) for key in (b.key.key, *b.also)]
            assert sorted(keys) == sorted(set(keys))


@pytest.mark.parametrize("game", GAMES)
async def test_no_row_of_a_sample_is_cut_off_at_80_columns(tmp_path, game):
    table = Table.new(tmp_path / game, game, sample=True)
    party = table.json("show")["party"]
    async with sitting(table.root) as gm:
        assert "…" not in "".join(gm.screen.splitlines()[1 : 3 + len(party)])
        for _ in party:
            sheet = (await gm.type("2")).partition("─ Notes")[0]
            assert "…" not in sheet.partition("\n")[2], sheet
            await gm.type("<tab>")


async def test_the_start_of_one_condition_stands_for_it_in_the_prompt(tmp_path):
    table = Table.new(tmp_path / "stars", "lucky-stars")
    table.do("create Ash")
    async with sitting(table.root) as gm:
        assert "shaken for" in await gm.type("esh")
        await gm.type(" 3r⏎eshy⏎es⏎")
    assert {"shaken", "shy", "s"} <= set(table.json("show ash")["statuses"])


async def test_the_lucky_stars_pool_is_shared_out_on_one_screen(tmp_path):
    table = Table.new(tmp_path / "stars", "lucky-stars")
    async with sitting(table.root) as gm:
        await gm.type("pAsh, Bo @4,1,1,1,1,3⏎")
        screen = await gm.type("s0,3")
        assert "Ash" in screen
        assert "Bo" in screen
        await gm.type("<ctrl+d>")
    assert [table.values(who)["str"] for who in ("ash", "bo")] == [0, 3]


async def test_a_reminder_in_the_journal_names_the_key_that_answers_it(tmp_path):
    table = Table.new(tmp_path / "delve", "itdatd", sample=True)
    table.do("fight add Ogre --hp 9 --start")
    async with sitting(table.root, (160, 50)) as gm:
        # Dagna has 23 grit, and blocks 6.
        assert "(G)" in await gm.command("attack ogre dagna --total 19 --damage 10")
        await gm.type("G⏎")
        assert table.pool("dagna", "grit")[0] == 19
        await gm.command("damage dagna 99")
        assert "(w)" in await gm.type("L⏎")
        await gm.type("/dagna⏎wLimp⏎2⏎")
        assert table.pool("dagna", "hp") == (1, 6)


async def test_an_action_asks_for_a_target_only_if_it_has_one(tmp_path):
    table = Table.new(tmp_path / "ship", "lucky-stars", sample=True)
    table.do("fight add Post --hp 9 --start --init 0", "fight init dace 99")
    async with sitting(table.root) as gm:
        await gm.type("/dace⏎cstep⏎")
        assert table.pool("dace", "ap")[0] == 3
        await gm.type("cgrapple⏎")
        assert table.pool("dace", "ap")[0] == 3
        await gm.type("⏎")
        assert table.pool("dace", "ap")[0] == 1
