"""`make bench`: gmscreen beside a bare Textual app, interleaved in one run. Linux only."""

import os
import platform
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench import campaigns, measures
from support.terminal import GMSCREEN

BARE = sys.executable, Path(__file__).with_name("bare_app.py")
STARTS, PRESSES = 9, 15
DOWN, UP = "\x1b[B", "\x1b[A"
ACTIONS = {"n": "n", "wound": "d1\r", "undo": "u"}


def measure(folder):
    """Each measure's samples. Every round takes one of each, so drift falls on all alike."""

    def on(table):
        return GMSCREEN, "-C", table.root

    young, old = campaigns.sample(folder / "young"), campaigns.ten_years(folder / "old")
    fights = {
        "12": campaigns.sample(folder / "12", foes=7),
        "bleeding": campaigns.bleeding(folder / "bleeding"),
        "old 12": campaigns.ten_years(folder / "old-12", foes=7),
        "20": campaigns.sample(folder / "20", foes=15),
        "200": campaigns.sample(folder / "200", foes=195),
    }
    large = campaigns.large_world(folder / "large")
    fights["large 12"] = campaigns.large_world(folder / "large-12", foes=7)
    tables = {"sample": young, "old": old, "large": large}
    showing = {name: measures.first_words(table) for name, table in tables.items()}
    seen = defaultdict(list)
    for _ in range(STARTS):
        for name, command in {"bare": BARE, **{n: on(t) for n, t in tables.items()}}.items():
            took, memory = measures.start(*command, showing=showing.get(name, ("Pip",)))
            seen[f"{name} start"].append(took)
            seen[f"{name} memory"].append(memory)
        for name, table in {"sample": young, "old": old}.items():
            seen[f"{name} shell"].append(measures.whole_process(*on(table), "damage", "pip", "1"))
        with measures.opened(*on(large), showing=showing["large"]) as terminal:
            measures.until_idle(terminal)
            rare, common = campaigns.SEARCHES["rare"], campaigns.SEARCHES["common"]
            seen["first search"].append(measures.search(terminal, *rare, burst=True))
            seen["common search"].append(measures.search(terminal, *common))
    young.do("set pip hp=6")
    bestiary = campaigns.stat_blocks(folder / "bestiary.md")
    for _ in range(3):
        seen["forecast"].append(
            measures.whole_process(*on(young), "forecast", "eight", "--runs=1000")
        )
        seen["import"].append(measures.whole_process(*on(young), "import", bestiary))
        young.do("undo")
        seen["bare start, late"].append(measures.start(*BARE)[0])

    with ExitStack() as stack:
        bare = stack.enter_context(measures.opened(*BARE))
        party = stack.enter_context(measures.opened(*on(young), showing=showing["sample"]))
        party.send("1")
        party.drain(2 * measures.SETTLED)
        world = stack.enter_context(measures.opened(*on(large), showing=showing["large"]))
        running = {
            name: stack.enter_context(measures.opened(*on(table))) for name, table in fights.items()
        }
        for press in range(PRESSES):
            for name, terminal in {"bare": bare, "sample": party}.items():
                key = UP if press % 2 else DOWN
                seen[f"{name} cursor"].append(measures.key_to_paint(terminal, key)[0])
            seen["bare cell"].append(measures.key_to_paint(bare, "n")[0])
            # The cursor opens a room that has not been shown before.
            measures.key_to_paint(world, f":go delve-{press}/1\r5")
            measures.until_idle(world)
            seen["room"].append(measures.key_to_paint(world, DOWN)[0])
            for name, terminal in running.items():
                for action, keys in ACTIONS.items():
                    took, sent = measures.key_to_paint(terminal, keys)
                    seen[f"{name} {action}"].append(took)
                    seen[f"{name} {action} bytes"].append(sent)
        idle = {"Idle": measures.idle(party, 3), "The bare app idle": measures.idle(bare, 3)}
        measures.key_to_paint(party, "d")
        idle["Idle with a prompt open"] = measures.idle(party, 3)
    return seen, idle


def report(seen, idle):
    rows = [
        ("Start, to the first screen", "sample start", "bare start", 1.3),
        ("Memory after start", "sample memory", "bare memory", 1.3),
        ("`damage pip 1`, against the bare start", "sample shell", "bare start", 0.8),
        ("Cursor move", "sample cursor", "bare cursor", 1.5),
        ("`n` among 12, against one bare cell", "12 n", "bare cell", 2.5),
        ("`n` among 12 who bleed and regenerate", "bleeding n", "bare cell", 2.5),
        ("A whole `d1⏎`, against one bare cell", "12 wound", "bare cell", 6),
        ("Ten years: start", "old start", "sample start", 1.3),
        ("Ten years: `damage pip 1`", "old shell", "sample shell", 1.3),
        *((f"Ten years: {each}", f"old 12 {each}", f"12 {each}", 1.3) for each in ACTIONS),
        *((f"200 against 20: {each}", f"200 {each}", f"20 {each}", 10) for each in ACTIONS),
        ("2,000 pages: start", "large start", "sample start", 1.2),
        ("2,000 pages: n", "large 12 n", "12 n", 1.2),
        ("2,000 pages: a room opens, against one bare cell", "room", "bare cell", 5),
        ("2,000 pages: the first, in one burst with Ctrl+F", "first search", "bare start", 0.5),
        ("2,000 pages: a search, against the bare start", "common search", "bare start", 0.5),
        ("Forecast, against the bare start", "forecast", "bare start, late", 10),
        ("Import of 1,000 stat blocks, against the bare start", "import", "bare start, late", 10),
    ]
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores. Medians.\n")
    print("| Measure | gmscreen | Yardstick | Ratio | Target |\n| --- | --- | --- | --- | --- |")
    for label, ours, theirs, target in rows:
        amounts = median(seen[ours]), median(seen[theirs])
        spelled = [f"{a:.1f} MiB" if "memory" in ours else f"{a * 1000:.1f} ms" for a in amounts]
        ratio = amounts[0] / amounts[1]
        verdict = f"{target}{' MISSED' * (ratio > target)}"
        print(f"| {label} | {' | '.join(spelled)} | {ratio:.2f} | {verdict} |")
    print()
    for name, whom in {"12": "12", "bleeding": "12 who bleed and regenerate"}.items():
        sent = seen[f"{name} n bytes"]
        sizes = f"{median(sent):,} bytes, and at most {max(sent):,}"
        print(f"`n` among {whom} sends {sizes} (target 2,048).")
    for label, (sent, share) in idle.items():
        print(f"{label}: {sent} bytes sent, {share:.2%} of a core.")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        for kind in ("CONFIG", "DATA", "STATE"):
            os.environ[f"XDG_{kind}_HOME"] = f"{temporary}/{kind.lower()}"
        report(*measure(Path(temporary)))
