"""Plays a page of the manual as its reader would, from top to bottom, in a new Tiat sample.

- In a `console` block, each `$` line is run and must print what follows it. A line `...` stands
  for any lines, and `…` for any text. A command that should fail ends in `# fails`.
- In an `sh` block, each `gmscreen` line is run and must succeed.
- A block marked `file=PATH` is written there, and `<!-- cd FOLDER -->` moves the reader.
- In a table headed Type and You see, the keys are pressed and the screen must show the text.
- In a table headed To, Key and Command, each command must be well formed and have that key.
"""

import os
import re
import shlex
import subprocess
from contextlib import AsyncExitStack, chdir
from datetime import date
from pathlib import Path
from random import Random
from unittest.mock import patch

from gmscreen.commands.command import Session
from gmscreen.language.dispatch import understand
from support.seat import sitting
from support.table import Table, gmscreen

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [
    *sorted(page.name for page in DOCS.glob("*.md") if "```console" in page.read_text("utf-8")),
    "games/tiat.md",
]
EXAMPLE = re.compile(
    r"^```(?P<kind>\w*)(?: file=(?P<path>.+))?\n(?P<text>(?s:.*?))^```$"
    r"|^\| Type \| You see \|.*\n(?P<rows>(?:\|.*\n)+)"
    r"|^\| To \| Key \| Command \|\n.*\n(?P<tasks>(?:\|.*\n)+)"
    r"|^<!-- (?P<unseen>cd .*) -->$",
    re.M,
)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
HASH_OR_TOKEN = re.compile(r"(?:(?<=files as )|(?<=merge ))[0-9a-f]{7,}|(?<=:8420/)\w+")
SHOWN_HOME, SHOWN_TODAY = "/home/you", "2026-03-14"


def matches(shown, printed):
    lines = (
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("…"))) + "\n"
        for line in shown.splitlines()
    )
    return re.fullmatch("".join(lines), printed) is not None


def check_tasks(rows):
    session = Session(Path())
    for keys, line in re.findall(r"(?m)^\|.*\|(.*)\| `(.*)` \|$", rows):
        key = understand(session, shlex.split(line)).verb.key
        assert key is None or f"`{key.key}`" in keys, f"{line} has the key {key.key}"


class Reader:
    def __init__(self, home):
        self.home, self.seeds = home, Random()
        self.screens, self.seat = AsyncExitStack(), None

    def run(self, line):
        # Seeded by its own text, an example keeps its rolls when another is put before it.
        self.seeds.seed(line)
        program, *words = shlex.split(line.replace("\\\n", ""), comments=True)
        if program == "cd":
            os.chdir(*words)
            return ""
        if program == "gmscreen":
            ran = gmscreen(*words)
            status, printed = ran.status, ran.err + ran.out
        else:
            done = subprocess.run([program, *words], capture_output=True, text=True)
            status, printed = done.returncode, done.stderr + done.stdout
        assert bool(status) == line.endswith("# fails"), f"{line}\n{printed}"
        printed = printed.replace(str(self.home), SHOWN_HOME)
        printed = printed.replace(date.today().isoformat(), SHOWN_TODAY)
        printed = HASH_OR_TOKEN.sub("…", printed)
        return "".join(each.rstrip() + "\n" for each in printed.splitlines())

    def answered(self, command):
        line, shown = command.groups()
        printed = self.run(line)
        return command[0] if matches(shown, printed) else f"$ {line}\n{printed}"

    async def press(self, rows):
        self.seat = self.seat or await self.screens.enter_async_context(sitting(Path.cwd()))
        for keys, seen in re.findall(r"(?m)^\| `(.*?)` \| (.*?) \|", rows):
            self.seeds.seed(keys)
            assert seen in await self.seat.type(keys), f"After {keys}:\n{self.seat.screen}"
            assert not self.seat.refusal, f"After {keys}: {self.seat.refusal}"

    async def quit(self):
        await self.screens.aclose()
        self.seat = None

    async def follow(self, example):
        """The example as it should stand."""
        if example["rows"]:
            await self.press(example["rows"])
            return example[0]
        await self.quit()
        if example["unseen"]:
            self.run(example["unseen"])
        elif example["tasks"]:
            check_tasks(example["tasks"])
        elif example["path"]:
            path = Path(example["path"])
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(example["text"], "utf-8")
        elif example["kind"] == "sh":
            for line in re.findall(r"(?m)^gmscreen .*", example["text"]):
                self.run(f"{line.partition(' # ')[0]} --seed 1")
        elif example["kind"] == "console":
            return f"```console\n{COMMAND.sub(self.answered, example['text'])}```"
        return example[0]


async def replayed(page, home):
    """The page, with what each command prints today wherever that differs from what is shown."""
    text, reader = (DOCS / page).read_text("utf-8"), Reader(home)
    sample = Table.new(home / "ley", adventure=True)
    pieces, done = [], 0
    with (
        chdir(sample.root),
        patch.dict(os.environ, COLUMNS="80"),
        patch("gmscreen.dice.rolling.getrandbits", lambda bits: reader.seeds.random()),
    ):
        try:
            for example in EXAMPLE.finditer(text):
                pieces += [text[done : example.start()], await reader.follow(example)]
                done = example.end()
        finally:
            await reader.quit()
    return "".join(pieces) + text[done:]
