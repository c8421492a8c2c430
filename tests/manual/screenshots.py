"""The manual's screenshots: the sample campaign, played by keys with fixed dice."""

import re
from io import StringIO

from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import MONOKAI

from gmscreen.tui.watch import players_screen
from support.seat import sitting
from support.table import Table

FIGHT = (
    "light pip torch",
    "turn 3 --dice 6",
    "fight start crypt --seed 3 --init brann=6,pip=5,ysolde=3,korga=2,oriel=1",
    "fight init ghoul-1,ghoul-2 4",
    "fight init ley-wisp 2",
    "set ysolde hp=3 mp=1",
    "effect add brann warded --for 3r --mod ac=2",
    "attack brann ghoul-1 --dice 14,5",
    "next",
    "next",
    "attack ghoul-1 pip --dice 20,2,19",
    "next",
    "attack ghoul-2 korga --dice 1,2,3",
    "next",
)
EXPLORING = (
    "light pip torch",
    "clear",
    "go 2",
    "go 4 --dice 4",
    "page jot 4 Pip spiked the door.",
)


def picture(seat, title):
    width, height = seat.app.size
    with StringIO() as nowhere:
        console = Console(
            width=width, height=height, record=True, file=nowhere, force_terminal=True
        )
        for strip in seat.strips:
            console.print(Segments([*strip, Segment.line()]), end="")
    svg = console.export_svg(title=title, theme=MONOKAI, unique_id=title.split()[0])
    # A picture in the manual should fetch nothing from anywhere.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.S)
    svg = svg.replace("<text ", '<text xml:space="preserve" ')
    return svg.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")


async def take(folder):
    table, taken = Table.new(folder / "sample", sample=True), {}
    async with sitting(table.root) as gm:
        await gm.command("award xp 1500", "gear give pip rations brann")
        taken["party"] = picture(gm, "gmscreen")
        await gm.type("jj2<right>jjjjjjw")
        taken["character"] = picture(gm, "gmscreen")
        await gm.command("project ysolde Copying the sexton's ledger --days 9", *FIGHT[:2])
        await gm.type("4")
        taken["downtime"] = picture(gm, "gmscreen")
        await gm.command(*FIGHT[2:])
        await gm.type("cgrave<tab>")
        taken["combat"] = picture(gm, "gmscreen")
    async with sitting(table.root, (60, 12), players_screen) as players:
        taken["watch"] = picture(players, "gmscreen watch")
    async with sitting(Table.new(folder / "adventure", adventure=True).root) as gm:
        await gm.command(*EXPLORING)
        taken["adventure"] = picture(gm, "gmscreen")
    return taken
