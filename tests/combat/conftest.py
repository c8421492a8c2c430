import pytest


@pytest.fixture
def fight(table):
    """Ann (9), Orc 1 (5), Orc 2 (5) and Bo (2), on Ann's turn. Orcs have 10 HP, the others 8."""
    table.do(*(f"create {name} --scores 10,10,10,10,10,10" for name in ("Ann", "Bo")))
    table.do("fight start --init ann=9,bo=2", "fight add orc --count 2 --hp 10 --init 5")
    return table


@pytest.fixture
def turns():
    """Passes the turn some times, and returns each holder as `round:who`."""

    def passed(table, count):
        return ["{round}:{turn}".format(**table.json("next")) for _ in range(count)]

    return passed
