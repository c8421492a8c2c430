"""`make bench`: gmscreen beside a bare Textual app, interleaved in one run. Linux only."""

import os
import platform
import sys
from collections import defaultdict
from contextlib import ExitStack
from functools import cache, partial
from itertools import cycle
from pathlib import Path
from shutil import rmtree
from statistics import median
from tempfile import TemporaryDirectory

from bench import campaigns, measures
from gmscreen.store.cache import FOLDER as CACHE
from support.serving import Listener, serving
from support.terminal import GMSCREEN

BARE = sys.executable, Path(__file__).with_name("bare_app.py")
STARTS, PRESSES, PAGES = 9, 15, 50
DOWN, UP = "\x1b[B", "\x1b[A"
ACTIONS = {"n": "n", "wound": "d1\r", "undo": "u"}
ROWS = [
    ("Start, to the first screen", "sample start", "bare start", 1.3),
    ("Memory after start", "sample memory", "bare memory", 1.3),
    ("`damage pip 1`, against the bare start", "sample shell", "bare start", 0.5),
    ("Cold start, with no cache", "cold start", "bare start", None),
    ("Memory after a cold start", "cold memory", "bare memory", None),
    ("`damage pip 1`, with no cache", "cold shell", "bare start", None),
    ("Cursor move", "sample cursor", "bare cursor", 1.5),
    ("`n` among 12, against one bare cell", "12 n", "bare cell", 2),
    ("`n` among 12 who bleed and regenerate", "bleeding n", "bare cell", 2),
    ("A whole `d1⏎`, against one bare cell", "12 wound", "bare cell", 6),
    ("Ten years: start", "old start", "sample start", 1.3),
    ("Ten years: `damage pip 1`", "old shell", "sample shell", 1.3),
    *((f"Ten years: {each}", f"old 12 {each}", f"12 {each}", 1.3) for each in ACTIONS),
    ("Ten years: the first bestiary search, against the bare start", "bestiary", "bare start", 0.5),
    ("Ten years: a bestiary search with no cache", "cold bestiary", "bare start", None),
    ("Ten years: a journal search that finds nothing", "journal", "bare start", 0.5),
    *((f"200 against 20: {each}", f"200 {each}", f"20 {each}", 10) for each in ACTIONS),
    ("2,000 pages: start", "large start", "sample start", 1.2),
    ("2,000 pages: n", "large 12 n", "12 n", 1.2),
    ("2,000 pages: a room opens, against one bare cell", "room", "bare cell", 5),
    ("2,000 pages: the first search, against the bare start", "first search", "bare start", 0.5),
    ("2,000 pages: a search, against the bare start", "common search", "bare start", 0.5),
    ("`n` with 50 pages open", "served n", "12 n", 1.2),
    ("Forecast, against the bare start", "forecast", "bare start, late", 4),
    ("Import of 1,000 stat blocks, against the bare start", "import", "bare start, late", 10),
]
IDLE = "Idle"
CAMPAIGNS = {
    "sample": campaigns.sample,
    "cold": campaigns.sample,
    "old": campaigns.ten_years,
    "large": campaigns.large_world,
    "12": partial(campaigns.sample, foes=7),
    "served": partial(campaigns.sample, foes=7),
    "bleeding": campaigns.bleeding,
    "old 12": partial(campaigns.ten_years, foes=7),
    "large 12": partial(campaigns.large_world, foes=7),
    "20": partial(campaigns.sample, foes=15),
    "200": partial(campaigns.sample, foes=195),
}


class Run:
    """Takes the `wanted` measures. Every round has one of each, so drift falls on all alike."""

    def __init__(self, folder, wanted):
        self.folder, self.wanted = folder, wanted
        self.seen, self.idle = defaultdict(list), {}
        self.table = cache(lambda name: CAMPAIGNS[name](folder / name.replace(" ", "-")))
        self.showing = cache(lambda name: measures.first_words(self.table(name)))

    def wants(self, *names):
        return not self.wanted.isdisjoint(names)

    def on(self, name):
        root = self.table(name).root
        if name == "cold":
            rmtree(root / CACHE, ignore_errors=True)
        return GMSCREEN, "-C", root

    def opened(self, name):
        return measures.opened(*self.on(name), showing=self.showing(name))

    def starts(self):
        seen = self.seen
        for name in ("sample", "old", "large"):
            if self.wants(f"{name} start", f"{name} memory", f"{name} shell"):
                with self.opened(name) as terminal:  # This fills the cache.
                    measures.until_idle(terminal)
        for _ in range(STARTS):
            for name in ("bare", "sample", "cold", "old", "large"):
                if self.wants(f"{name} start", f"{name} memory"):
                    took, memory = (
                        measures.start(*BARE)
                        if name == "bare"
                        else measures.start(*self.on(name), showing=self.showing(name))
                    )
                    seen[f"{name} start"].append(took)
                    seen[f"{name} memory"].append(memory)
                if self.wants(shell := f"{name} shell"):
                    seen[shell].append(measures.whole_process(*self.on(name), "damage", "pip", "1"))
            if self.wants("first search", "common search"):
                with self.opened("large") as terminal:
                    measures.until_idle(terminal)
                    rare, common = campaigns.SEARCHES["rare"], campaigns.SEARCHES["common"]
                    seen["first search"].append(measures.search(terminal, *rare, burst=True))
                    seen["common search"].append(measures.search(terminal, *common))
            if self.wants("bestiary", "cold bestiary", "journal"):
                self.old_searches()

    def old_searches(self):
        """The first sitting fills the cache for the second."""
        rmtree(self.table("old").root / CACHE, ignore_errors=True)
        for name in ("cold bestiary", "bestiary"):
            with self.opened("old") as terminal:
                measures.key_to_paint(terminal, "3")
                measures.until_idle(terminal)
                self.seen[name].append(measures.answer(terminal, "Bghoul\r", "Ghoul"))
                if name == "bestiary":
                    took = measures.answer(terminal, "Vzebra\r", "nothing like that")
                    self.seen["journal"].append(took)

    def long_commands(self):
        if not self.wants("bare start, late"):
            return
        seen, young, on = self.seen, self.table("sample"), self.on("sample")
        young.do("set pip hp=6")
        with self.opened("sample") as terminal:  # This fills the cache.
            measures.until_idle(terminal)
        bestiary = campaigns.stat_blocks(self.folder / "bestiary.md")
        for _ in range(3):
            if self.wants("forecast"):
                took = measures.whole_process(*on, "forecast", "eight", "--runs=1000")
                seen["forecast"].append(took)
            if self.wants("import"):
                seen["import"].append(measures.whole_process(*on, "import", bestiary))
                young.do("undo")
            seen["bare start, late"].append(measures.start(*BARE)[0])

    def keys(self, enter):
        seen, moving = self.seen, {}
        if self.wants("bare cursor", "bare cell", IDLE):
            moving["bare"] = enter(measures.opened(*BARE))
        if self.wants("sample cursor", IDLE):
            moving["sample"] = party = enter(self.opened("sample"))
            party.send("1")
            party.drain(2 * measures.SETTLED)
        world = enter(self.opened("large")) if self.wants("room") else None
        fights = {
            name: enter(measures.opened(*self.on(name)))
            for name in CAMPAIGNS
            if self.wants(*(f"{name} {action}" for action in ACTIONS))
        }
        server = enter(serving(self.table("served").root)) if "served" in fights else None
        pages = open_pages(server) if server else []
        for press in range(PRESSES):
            for name, terminal in moving.items():
                key = UP if press % 2 else DOWN
                seen[f"{name} cursor"].append(measures.key_to_paint(terminal, key)[0])
            if self.wants("bare cell"):
                seen["bare cell"].append(measures.key_to_paint(moving["bare"], "n")[0])
            if world:
                # The cursor opens a room that has not been shown before.
                measures.key_to_paint(world, f":go delve-{press}/1\r5")
                measures.until_idle(world)
                seen["room"].append(measures.key_to_paint(world, DOWN)[0])
            for name, terminal in fights.items():
                for action, keys in ACTIONS.items():
                    took, sent = measures.key_to_paint(terminal, keys)
                    seen[f"{name} {action}"].append(took)
                    seen[f"{name} {action} bytes"].append(sent)
        if server:
            # Fresh ones, which have no earlier change waiting to be read.
            for page in pages:
                page.close()
            pages = open_pages(server)
            for _ in range(PRESSES):
                seen["pages"].append(measures.key_to_pages(fights["served"], "n", pages))
        if self.wants(IDLE):
            self.idle[IDLE] = measures.idle(party, 3)
            self.idle["The bare app idle"] = measures.idle(moving["bare"], 3)
            measures.key_to_paint(party, "d")
            self.idle["Idle with a prompt open"] = measures.idle(party, 3)


def open_pages(server):
    links = cycle([server.url, *server.players.values()])
    return [Listener(next(links)) for _ in range(PAGES)]


def report(rows, seen, idle):
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores. Medians.\n")
    print("| Measure | gmscreen | Yardstick | Ratio | Target |\n| --- | --- | --- | --- | --- |")
    for label, ours, theirs, target in rows:
        amounts = median(seen[ours]), median(seen[theirs])
        spelled = [f"{a:.1f} MiB" if "memory" in ours else f"{a * 1000:.1f} ms" for a in amounts]
        ratio = amounts[0] / amounts[1]
        verdict = f"{target}{' MISSED' * (ratio > target)}" if target else "none"
        print(f"| {label} | {' | '.join(spelled)} | {ratio:.2f} | {verdict} |")
    print()
    for name, whom in {"12": "12", "bleeding": "12 who bleed and regenerate"}.items():
        if not (sent := seen[f"{name} n bytes"]):
            continue
        sizes = f"{median(sent):,} bytes, and at most {max(sent):,}"
        print(f"`n` among {whom} sends {sizes} (target 2,048).")
    if took := seen["pages"]:
        times = f"{median(took) * 1000:.0f} ms, and at most {max(took) * 1000:.0f}"
        print(f"`n` reaches the last of {PAGES} pages in {times} (target 500).")
    for label, (sent, share) in idle.items():
        print(f"{label}: {sent} bytes sent, {share:.2%} of a core.")


def main(beginnings):
    """Runs the rows whose labels begin with any of these words, or with none, every row."""

    def asked(label):
        return label.casefold().replace("`", "").startswith(beginnings or "")

    rows = [row for row in ROWS if asked(row[0])]
    if not (wanted := {name for row in rows for name in row[1:3]} | {*filter(asked, [IDLE])}):
        sys.exit("No row begins so. The rows are in docs/speed.md.")
    with TemporaryDirectory() as temporary:
        for kind in ("CONFIG", "DATA", "STATE"):
            os.environ[f"XDG_{kind}_HOME"] = f"{temporary}/{kind.lower()}"
        run = Run(Path(temporary), wanted)
        run.starts()
        run.long_commands()
        with ExitStack() as stack:
            run.keys(stack.enter_context)
    report(rows, run.seen, run.idle)


if __name__ == "__main__":
    main(tuple(word.casefold() for word in sys.argv[1:]))
