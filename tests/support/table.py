"""A real campaign folder, played through the real command line."""

import io
import json
import re
import shutil
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from gmscreen.cli.main import run
from gmscreen.language.parser import split_line

GAMES = ("tiat", "itdatd", "lucky-stars", "cool-name", "slayers")
FROZEN = Path(__file__).parents[1] / "frozen" / "format-1"
# The house rules that a game can't roll without. They are made up.
ROLLABLE = {"slayers": '[combat]\ndice = "1d20"\n', "cool-name": '[chart]\n0-99 = "2d6"\n'}


@dataclass
class Ran:
    status: int
    out: str
    err: str


def gmscreen(*words):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = run([str(word) for word in words])
    return Ran(status, out.getvalue(), err.getvalue())


class Table:
    def __init__(self, root: Path):
        self.root = root

    @classmethod
    def new(cls, root, system="tiat", sample=False, adventure=False, edition=2, coins=False):
        """With `sample`, it has the sample's party and bestiary. With `adventure`, all of it.

        Only that, or `coins`, keeps the game's own denominations and its XP for treasure.
        """
        ran = gmscreen("init", root, "--system", system, *["--sample"] * (sample or adventure))
        assert ran.status == 0, ran.err
        table = cls(root)
        if sample and not adventure:
            table._drop_adventure()
        if not (adventure or coins):
            table._drop_coins()
        if edition == 1:
            table.as_edition_1()
        return table

    @classmethod
    def released(cls, root, game):
        """A campaign as the release stored it, in the middle of a fight."""
        return cls(shutil.copytree(FROZEN / game, root))

    def as_edition_1(self):
        """As the release made campaigns: they name no edition."""
        self.edit("campaign.toml", "edition = 2\n", "")
        self._drop_coins()
        return self

    def _drop_coins(self):
        tables = r"\n#.*\n\[(?:coins|treasure)\]\n(?:.+\n)*"
        self.write("campaign.toml", re.sub(tables, "", self.read("campaign.toml")))

    def _drop_adventure(self):
        """No pages and no threats, and the party is nowhere."""
        for folder in ("world", "played"):
            shutil.rmtree(self.root / folder, ignore_errors=True)
        placed = r"(?m)^(?:place|dark) = .*\n|\n\[threats\..*\n(?:.+\n)*"
        self.write("clock.toml", re.sub(placed, "", self.read("clock.toml")))

    def run(self, line):
        return gmscreen("-C", self.root, *split_line(line))

    def do(self, *lines):
        """Runs commands that must succeed, and returns what they printed."""
        printed = ""
        for line in lines:
            ran = self.run(line)
            assert ran.status == 0, f"{line}: {ran.err}{ran.out}"
            printed += ran.out
        return printed

    def json(self, line):
        return json.loads(self.do(f"{line} --json"))

    def events(self, line):
        """Runs a command, and returns each event as its kind and then its ids."""
        details = self.json(line).get("event_details", [])
        return [(each["kind"], *each["ids"]) for each in details]

    def kinds(self, line):
        return [kind for kind, *_ in self.events(line)]

    def refused(self, line, status=1):
        """Runs a command that must be refused and change nothing, and returns the reason."""
        before = self.files()
        ran = self.run(line)
        assert ran.status == status, f"{line}: {ran.out}{ran.err}"
        assert self.files() == before
        return ran.err

    def values(self, who):
        return self.json(f"show {who}")["values"]

    def pool(self, who, pool="hp"):
        found = self.json(f"show {who}")["pools"][pool]
        return found["current"], found["max"]

    def statuses(self, who):
        return self.json(f"show {who}")["statuses"]

    def turn(self):
        fight = self.json("fight show")
        return fight["round"], fight["turn"]

    def elapsed(self):
        return self.json("clock")["elapsed_seconds"]

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def write(self, path, text):
        (self.root / path).parent.mkdir(exist_ok=True)
        (self.root / path).write_bytes(text.encode())

    def edit(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def journal(self):
        return "".join(file.read_text() for file in sorted(self.root.glob("journal/*.md")))

    def happened(self):
        """The journal's events, oldest first, each as its kind and then its ids."""
        return [(each["kind"], *each["ids"]) for each in self.json("log --last 1000")["entries"]]

    def files(self):
        return {
            str(file.relative_to(self.root)): file.read_bytes()
            for file in self.root.rglob("*")
            if file.is_file() and not {".gmscreen", ".git"} & set(file.relative_to(self.root).parts)
        }
