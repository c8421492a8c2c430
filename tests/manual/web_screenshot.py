"""The picture of the players' page: the sample's fight on a television and on a phone."""

import os
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from manual.screenshots import FIGHT
from support.browser import CHROMIUM, MISSING, PHONE, TELEVISION, chromium
from support.serving import serving
from support.table import Table

PICTURE = Path(__file__).parents[2] / "docs/screenshots/players.png"
PLAY = "light pip torch", "clear", "go 2 --dice 4", "reveal notice", "go 4 --dice 4", "reveal"
FRAME = """<!doctype html><body style="margin: 0; display: flex; gap: 16px; width: max-content">
<style>img { height: 560px; border: 6px solid #444; border-radius: 14px }</style>"""


def take(folder):
    table = Table.new(folder / "adventure", adventure=True)
    table.do(*PLAY, *FIGHT[2:])
    with serving(table.root) as server, chromium() as browser:
        both = FRAME
        for link, size, scheme in (
            (server.url, TELEVISION, "dark"),
            (server.players["ysolde"], PHONE, "light"),
        ):
            page = browser.new_page(**size, color_scheme=scheme)
            page.goto(link)
            both += f'<img src="data:image/png;base64,{b64encode(page.screenshot()).decode()}">'
        page = browser.new_page(**TELEVISION)
        page.set_content(both)
        page.locator("body").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    if not CHROMIUM:
        print(f"{MISSING}, so {PICTURE.name} stays as it is.")
        sys.exit()
    with TemporaryDirectory() as temporary:
        os.environ["XDG_STATE_HOME"] = f"{temporary}/state"
        take(Path(temporary))
