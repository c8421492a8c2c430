from gmscreen.store.home import config_file
from support.seat import sitting
from support.terminal import GMSCREEN, Terminal

REPORTS_CLICKS = b"\x1b[?1000h"


async def test_a_click_selects_and_a_double_click_opens(sample):
    async with sitting(sample.root) as gm:
        await gm.click("Oriel")
        assert gm.cursor == "Oriel"
        await gm.type("d2⏎")
        assert " Pip · " in await gm.click("Pip", times=2)
        await gm.click("WIS", times=2)
        await gm.type("17⏎")
    assert sample.pool("oriel") == (10, 12)
    assert sample.values("pip")["wis"] == 17


async def test_tabs_and_footer_keys_are_clicked(sample):
    async with sitting(sample.root) as gm:
        assert "[3 Combat]" in await gm.click("3 Combat")
        await gm.click("Ossuary")
        await gm.click("s start a fight")
        await gm.click("enter do it")
        first = sample.turn()
        await gm.click("n next")
        assert sample.turn() != first
    assert "drowned-sexton" in sample.json("fight show")["order"]


async def test_the_wheel_scrolls_under_a_heading_that_stays(sample):
    sample.do("fight start", "fight add rat --hp 1 --count 40 --init 20")
    async with sitting(sample.root) as gm:
        assert "Ysolde " not in gm.screen.partition("─")[0]
        await gm.wheel("Rat 3", 40)
        assert gm.screen.splitlines()[2].split()[:2] == ["Init", "Name"]
        await gm.click("Ysolde ")
        assert gm.cursor == "Ysolde"
        assert "▶" in await gm.type("n")


async def test_the_wheel_goes_back_through_the_journal(sample):
    sample.do(*(f"note entry number {number}." for number in range(30)))
    async with sitting(sample.root) as gm:
        assert "number 29." in gm.screen
        assert "number 0." in await gm.wheel("number 29.", -30)
        assert "Brann takes 1" in await gm.type("d1⏎")


def test_the_mouse_can_be_left_to_the_terminal(sample):
    with Terminal(GMSCREEN, "-C", sample.root) as gm:
        gm.until("Brann")
        assert REPORTS_CLICKS in gm.received
    config_file().parent.mkdir(parents=True)
    config_file().write_text("mouse = false\n")
    with Terminal(GMSCREEN, "-C", sample.root) as gm:
        gm.until("Brann")
        assert REPORTS_CLICKS not in gm.received
