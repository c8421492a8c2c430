"""One measurement each, of a real process."""

import json
import os
import subprocess
import time
from pathlib import Path

from support.terminal import Terminal

# Longer than the file watcher's delay, so that what a key sets off counts against that key.
SETTLED = 0.35


def opened(*command, showing=("Pip", "Orc")):
    """The program with its first screen up, which has one of `showing`. `took` is how long."""
    terminal = Terminal(*command)
    while not any(word.encode() in terminal.received for word in showing):
        assert terminal.read(30), terminal.screen
    terminal.took = time.perf_counter() - terminal.began
    terminal.drain(2 * SETTLED)
    return terminal


def first_words(table):
    """What shows once a campaign is up: its room's name, or if the party is nowhere, Pip."""
    ran = table.run("here --json")
    return ("Pip",) if ran.status else (max(json.loads(ran.out)["name"].split(), key=len),)


def search(terminal, words, expected, burst=False):
    """Seconds from the words until their hits are on screen. In a `burst`, Ctrl+F counts too."""
    if not burst:
        key_to_paint(terminal, "\x06")
    took = key_to_paint(terminal, "\x06" * burst + words)[0]
    assert expected in terminal.screen, terminal.screen
    key_to_paint(terminal, "\x07")
    return took


def answer(terminal, keys, expected):
    """Seconds from a command's keys until its answer is on screen. It is then put away."""
    took = key_to_paint(terminal, keys)[0]
    assert expected in terminal.screen, terminal.screen
    key_to_paint(terminal, "q")
    until_idle(terminal)
    return took


def start(*command, showing=("Pip",)):
    """Seconds until the first screen is up, and MiB held once it has settled."""
    with opened(*command, showing=showing) as terminal:
        pages = int(Path(f"/proc/{terminal.process.pid}/statm").read_text().split()[1])
        return terminal.took, pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def whole_process(*command):
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def key_to_paint(terminal, keys):
    """Seconds from the keys until the screen is as it stays, and all the bytes sent."""
    looks, took = dict(_cells(terminal)), None
    sent, began = len(terminal.received), time.perf_counter()
    terminal.send(keys)
    arrivals = []
    while data := terminal.read(SETTLED if arrivals else 30):
        arrivals.append((time.perf_counter() - began, len(terminal.received) - len(data)))
    everything = terminal.received
    # The emulator is slow, so it is asked afterwards which packet made the last difference.
    ends = [start for _, start in arrivals[1:]] + [len(everything)]
    for (arrived, _), end in zip(arrivals, ends, strict=True):
        terminal.received = everything[:end]
        if (now := dict(_cells(terminal))) != looks:
            looks, took = now, arrived
    assert took, f"{keys!r} changed nothing:\n{terminal.screen}"
    return took, len(everything) - sent


def key_to_pages(terminal, keys, pages):
    """Seconds from the keys until every open page has been sent the change."""
    began = time.perf_counter()
    terminal.send(keys)
    for page in pages:
        while page.next_event() != "parts":
            pass
    took = time.perf_counter() - began
    terminal.drain(SETTLED)
    return took


def _cells(terminal):
    assert terminal.screen
    return ((y, dict(row)) for y, row in terminal.emulated.buffer.items())


def idle(terminal, seconds):
    """Bytes sent, and the share of one core used."""

    def cpu():
        # The process's own clock, which keeps the time of threads that have ended.
        return time.clock_gettime(~terminal.process.pid << 3 | 2)

    before, sent = cpu(), terminal.drain(seconds)
    return sent, (cpu() - before) / seconds


def until_idle(terminal):
    """A large world is read in a thread after the start, which would slow whatever came next."""
    for _ in range(100):
        if idle(terminal, 0.2)[1] < 0.05:
            return
