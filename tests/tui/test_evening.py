"""A whole evening of Tiat, by keys alone, on a real terminal."""

from support.repo import commit_all, git, introduce
from support.seat import keys_of
from support.table import Table
from support.terminal import GMSCREEN, Terminal


def press(terminal, script, expected):
    terminal.send("".join(keys_of(script)))
    return terminal.until(expected)


def test_an_evening_of_tiat(tmp_path):
    root = tmp_path / "the-barrow"
    table = Table(root)
    with Terminal(GMSCREEN, "-C", tmp_path) as gm:
        gm.until("There is no campaign in this folder.")
        press(gm, "n⏎The Barrow⏎", "The party is empty. Press n")

        # Name, race, scores, track, what the track asks for, and the MP die as it was rolled.
        press(gm, "nHild⏎human⏎16 10 13 9 9 9⏎fi⏎⏎sword⏎2⏎", "Hild joins the party")
        press(gm, "nMoth⏎human⏎9 10 9 14 8 9⏎<right><right>⏎1⏎", "Moth joins the party")
        press(gm, "nWren⏎miece⏎9 14 9 9 9 9⏎spec⏎climb,stealth⏎2⏎", "Wren joins the party")
        assert table.pool("hild") == (9, 9)  # A d8 at its most, and +1 for CON 13.
        assert table.pool("moth", "mp") == (1, 1)
        assert table.values("wren")["specialism"] == 1

        press(gm, "k2Lember⏎Lward⏎p⏎", "Moth prepares Ember Dart and Ward.")
        git(root, "init", "--quiet")
        introduce(root)
        commit_all(root)

        press(gm, "3s⏎m3 ghoul --hp 12 --init 1⏎", "Ghoul 3")
        press(gm, ":fight init hild 9⏎:fight init moth 8⏎:fight init wren 7⏎", "7 for Wren")
        press(gm, "ag1 @20,3⏎", "Ghoul 1")
        gm.until("1/12")  # The sword's 3, and its 8 again for the critical.
        assert table.pool("ghoul-1") == (1, 12)

        press(gm, "nd7⏎", "Moth takes 7")
        screen = press(gm, "cember", "would overcast")
        assert "1 MP + 1 HP, leaving 0 HP. Knocked out." in " ".join(screen.split())
        press(gm, "⏎g1⏎", "KNOCKED OUT")
        press(gm, "nag2 @1,2,3⏎", "Wren fumbles")
        assert "prone" in table.statuses("wren")
        press(gm, "n", "─ Ghoul 1 ─")
        gm.hang_up()
        assert gm.ended() != 0

    assert table.turn() == (1, "ghoul-1")
    with Terminal(GMSCREEN, "-C", root) as gm:
        screen = gm.until("Round 1")
        assert "Ghoul 1" in next(line for line in screen.splitlines() if "▶" in line)
        press(gm, "uu", "Undone: Wren fumbles")
        assert table.statuses("wren") == []
        press(gm, "<ctrl+r><ctrl+r>", "─ Ghoul 1 ─")
        assert "prone" in table.statuses("wren")

        # Wren's turn is lost, and on Moth's the overcast goes off though it felled her.
        press(gm, "nnnn", "Ghoul 1 is dead")
        assert table.happened().count(("casting", "moth")) == 2
        assert table.statuses("ghoul-1") == ["dead"]
        press(gm, "/moth⏎h3⏎", "Moth is no longer knocked out")
        press(gm, "/ghoul⏎*d12⏎", "Ghoul 3 is dead")
        press(gm, "F", "3 foes beaten")
        press(gm, "S⏎4z⏎", "The party rests")
        assert table.pool("moth") == (3, 8)  # Under half, a night heals nothing.
        had = table.values("hild")["xp"]
        press(gm, "a6000⏎", "can level")
        assert table.values("hild")["xp"] == had + 2000

        press(gm, "1<home>lfi⏎4,1⏎", "Hild reaches level 2")
        press(gm, "jlma⏎5,4⏎", "Moth reaches level 2")
        press(gm, "jlspec⏎search,tinker⏎3,2⏎", "Wren reaches level 2")
        assert table.pool("hild") == (14, 14)
        gm.send("q")
        assert gm.ended() == 0

    assert [table.values(who)["level"] for who in ("hild", "moth", "wren")] == [2, 2, 2]
    assert table.do("validate")
    changed = git(root, "diff", "--unified=0", "characters/hild.toml").splitlines()
    assert "-hp = 9" in changed
    assert "+hp = 14" in changed
    assert len([line for line in changed[4:] if line[0] in "+-"]) <= 12
