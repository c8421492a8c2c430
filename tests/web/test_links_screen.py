"""`#` on the GM's screens."""

import re
import socket

import pytest
import segno

from gmscreen.store.home import config_file
from gmscreen.store.links import Links
from gmscreen.tui.screens.links import qr_code
from support.seat import sitting
from support.serving import fetched

_LIT = {"█": "11", "▀": "10", "▄": "01", " ": "00"}


def configure(port):
    config_file().parent.mkdir(parents=True, exist_ok=True)
    config_file().write_text(f'[serve]\nhost = "127.0.0.1"\nport = {port}\n')


def link_on(screen):
    """It must be there both as text and as a QR code."""
    link = re.search(r"http://\S+", screen)[0]
    drawn = [found[0] for line in screen.splitlines() if (found := re.search("█.*█", line))]
    lit = ["".join(_LIT[sign][half] for sign in line) for line in drawn for half in (0, 1)]
    code = segno.make_qr(link, error="L").matrix_iter(border=4)
    assert lit[:-1] == ["".join(str(1 - dark) for dark in row) for row in code]
    return link


async def test_one_key_serves_and_shows_each_link_until_the_gm_quits(sample, monkeypatch):
    # A campaign's own files are never imported, even from inside it.
    sample.write("msgspec.py", "raise SystemExit")
    monkeypatch.chdir(sample.root)
    async with sitting(sample.root) as gm:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            configure(taken.getsockname()[1])
            await gm.type("#")
            await gm.until("is in use")
        configure(0)
        await gm.type("q#")
        assert link_on(await gm.until("http://")) == sample.json("serve links")["url"]
        old = link_on(await gm.click("Pip"))
        assert "<h1>Pip</h1>" in fetched(old)[1]
        new = link_on(await gm.type("R"))
        assert (fetched(old)[0], fetched(new)[0]) == (404, 200)
        await gm.type("q")
        assert Links(sample.root).is_served()
    assert not Links(sample.root).is_served()


async def test_a_campaign_that_is_served_already_is_not_served_twice(sample):
    configure(0)
    with Links(sample.root).served_at("http://192.168.100.100:18420/"):
        async with sitting(sample.root) as gm:
            await gm.type(":serve⏎")
            assert "(#)" in gm.refusal
            assert link_on(await gm.type("#")).startswith("http://192.168.100.100:18420/")
            assert not gm.app.runner.server.is_ours


@pytest.mark.parametrize(("height", "rows"), [(19, 19), (16, 16), (15, 0)])
def test_a_code_gives_up_its_margin_but_is_never_cut(height, rows):
    """Fifty letters take 29 modules, at two to a line."""
    assert len(qr_code("x" * 50, 80, height)) == rows
