"""The pages in Chromium: on a phone, on a television and on paper."""

import re
from pathlib import Path

import pytest

from support.browser import CHROMIUM, MISSING, PHONE, TELEVISION, chromium
from support.serving import serving
from support.table import GAMES, Table

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=MISSING)

SEAL = '<svg xmlns="http://www.w3.org/2000/svg" width="3000" height="40"/>'
KIT = ["rope", "grappling hook", "tinderbox", "waterskin", "chalk", "iron spikes", "bedroll"]


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


def overflows(page, way):
    return page.evaluate(
        f"(({{scroll{way}: a, client{way}: b}}) => a > b)(document.documentElement)"
    )


def test_a_phone_and_a_television_follow_a_fight_and_catch_up_after_a_break(browser, adventure):
    adventure.write("world/seal.svg", SEAL)
    adventure.do(
        f"page add Letter --kind handout --text '![A seal](seal.svg) {'long' * 40}'",
        "fight start --init brann=9,pip=8,korga=3,oriel=2,ysolde=1",
        "fight add orc --count 12 --init 1",
    )
    phone, television = browser.new_page(**PHONE), browser.new_page(**TELEVISION)
    complaints, requests = [], []
    for page in (phone, television):
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", requests.append)

    with serving(adventure.root) as server:
        phone.goto(server.players["pip"])
        television.goto(server.url)
        phone.get_by_role("status").get_by_text("You are next").wait_for()
        phone.locator(".tally summary", has_text="AC").tap()
        adventure.do("next", "effect add pip warded --mod ac=2", "reveal letter")

        phone.get_by_role("status").get_by_text("Your turn").wait_for()
        # What the player had opened is still open, with the new part in it.
        phone.get_by_role("row", name="warded +2").wait_for()
        television.locator("[aria-current=step]", has_text="Pip").wait_for()
        television.get_by_role("img", name="A seal").evaluate("picture => picture.decode()")
        phone.get_by_role("img", name="A seal").evaluate("picture => picture.decode()")
        assert not overflows(phone, "Width")
        assert not overflows(television, "Width")
        assert not overflows(television, "Height")
        # The browser reports here whatever the security policy has stopped.
        assert [each for each in complaints if "vibrate" not in str(each)] == []
        for request in requests:
            assert request.url.startswith((server.url, server.players["pip"]))
            assert not request.headers.get("referer")

        plain = browser.new_page(**PHONE, java_script_enabled=False, color_scheme="dark")
        plain.goto(server.players["pip"])
        assert plain.text_content("main") == phone.text_content("main")
        assert server.stop() == 0

    phone.get_by_role("alert").get_by_text("lost").wait_for()
    adventure.do("set pip hp=1")
    with serving(adventure.root, server.port):
        phone.locator("#pool-1 b").get_by_text("1", exact=True).wait_for()
        assert phone.inner_text("#connection") == ""
        adventure.do("serve renew pip")
        phone.get_by_role("alert").get_by_text("no longer works").wait_for()
        for page in (phone, television, plain):
            page.close()


def test_the_fullest_level_5_sheet_of_each_game_fits_one_page(browser, tmp_path):
    page, fetched = browser.new_page(), []
    page.on("console", lambda message: fetched.append(message.text))
    page.on("request", lambda request: fetched.append(request.url))
    for game in GAMES:
        table = Table.new(tmp_path / game, game, sample=True)
        party = sorted(file.stem for file in table.root.glob("characters/*.toml"))
        who = max(party, key=lambda who: table.do(f"export sheet {who}").count("\n"))
        table.do(*[f"level-up {who} --seed 1 --force"] * (5 - table.values(who)["level"]))
        table.do(*(f"gear add {who} {item} --force" for item in KIT))
        table.do(f"export sheet {who} --to sheet.html")
        page.goto((table.root / "sheet.html").as_uri())
        assert "Bedroll" in page.inner_text("main").title()
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (game, paper)
    assert [Path(each).name for each in fetched] == ["sheet.html"] * len(GAMES)
