import pytest

from support.table import Table

NAMES = ["brawn", "heartiness", "agility", "precision", "logic", "reason", "savvy", "presence"]


class Delve(Table):
    def recruit(self, name="Pip", options="", **scores):
        """A character with 12 in each score not given: playable, and with no bonus of note."""
        typed = ",".join(f"{key}={n}" for key, n in (dict.fromkeys(NAMES, 12) | scores).items())
        age = "" if "--age" in options else "--age 20"
        return self.do(f"create {name} --scores {typed} {age} {options}")

    def scores(self, who="pip"):
        values = self.values(who)
        return [values[name] for name in NAMES]

    def moved(self, who="pip"):
        """The scores that are no longer 12, and by how much."""
        return {name: n - 12 for name, n in zip(NAMES, self.scores(who), strict=True) if n != 12}

    def text(self, value, who="pip"):
        return self.json(f"why {who} {value}")["text"]

    def parts(self, value, who="pip"):
        return [
            (part["amount"], part["origin"]) for part in self.json(f"why {who} {value}")["parts"]
        ]

    def passes(self, line):
        return self.json(f"check {line}")["success"]

    def pending(self, who="pip"):
        return self.json(f"show {who}")["pending"]

    def house(self, text):
        self.write("house-rules.toml", text)


@pytest.fixture
def table(tmp_path):
    """Of edition 1. `delve` has the newest rules."""
    return Delve.new(tmp_path / "campaign", "itdatd", edition=1)


@pytest.fixture
def delve(tmp_path):
    return Delve.new(tmp_path / "delve", "itdatd")


@pytest.fixture
def sample(tmp_path):
    return Delve.new(tmp_path / "sample", "itdatd", sample=True, coins=True)
