"""A forecast on several cores, with real worker processes."""

import pickle
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from gmscreen.commands.command import Options, Session
from gmscreen.commands.forecast import Forecast
from gmscreen.errors import Refusal
from gmscreen.simulation import workers
from support.table import GAMES, Table

BATCHES = [range(first, first + 2) for first in range(0, 20_000, 2)]


@pytest.fixture
def started(monkeypatch):
    """Every worker that is started."""
    found = []

    def popen(*arguments, **options):
        found.append(subprocess.Popen(*arguments, **options))
        return found[-1]

    monkeypatch.setattr(workers, "Popen", popen)
    return found


def dawdle(number):
    time.sleep(0.005)


def test_a_seed_comes_out_alike_on_any_number_of_cores(sample, monkeypatch, started):
    monkeypatch.setattr("gmscreen.simulation.forecast._WORKER_EFFORT", 1)
    monkeypatch.setattr("gmscreen.simulation.forecast._EFFORT", 50_000)
    told = []
    for cores in (1, 3):
        monkeypatch.setattr(workers, "cores", partial(int, cores))
        told.append(sample.json("forecast ossuary --seed 1"))
    assert told[0] == told[1]
    assert 10 < told[0]["runs"] < 1000
    assert [worker.poll() is None for worker in started] == [False, False]


def test_every_game_plays_a_fight_alike_from_a_pickle_and_in_any_order(tmp_path, monkeypatch):
    def backward(here, elsewhere, batches, count):
        copy = pickle.loads(pickle.dumps(elsewhere))
        numbers = [number for batch in batches for number in batch]
        outcomes = [copy(number) for number in reversed(numbers)][::-1]
        assert outcomes == [here(number) for number in numbers]
        compared.append(len(numbers))
        yield from outcomes

    compared = []
    monkeypatch.setattr("gmscreen.simulation.forecast._REPORT_EFFORT", 1)
    monkeypatch.setattr(workers, "in_order", backward)
    for game in GAMES:
        table = Table.new(tmp_path / game, game, sample=True)
        table.do("encounter add brutes brute --count 2 --hp 2d6")
        ran = table.run("forecast brutes --runs 4 --seed 1")
        assert "lacks" in ran.err if ran.status else compared.pop() == 3


def test_a_worker_plays_an_outside_game_and_imports_nothing_from_the_campaign(
    tmp_path, sixth_game, monkeypatch
):
    def until_a_worker_answers(here, elsewhere, batches, count):
        with closing(in_order(dawdle, elsewhere, BATCHES, 1)) as outcomes:
            number, outcome = next(each for each in enumerate(outcomes) if each[1])
        assert outcome == here(number)
        raise Refusal("Seen.")

    table, in_order = Table.new(tmp_path / "campaign", sixth_game), workers.in_order
    table.do("create Ann --seed 2", "fight start", "fight add Brute --hp 9")
    table.write("pickle.py", "raise SystemExit\n")
    monkeypatch.chdir(table.root)
    monkeypatch.setattr(workers, "in_order", until_a_worker_answers)
    assert "Seen." in table.refused("forecast")


def test_what_a_worker_cannot_do_is_done_here(monkeypatch, started):
    def once_it_has_failed(number):
        while started and started[0].poll() is None and number > 10:
            time.sleep(0.01)
        return number

    numbers = [*range(20_000)]
    assert [*workers.in_order(int, lambda number: None, BATCHES, 1)] == numbers
    assert [*workers.in_order(once_it_has_failed, len, BATCHES, 1)] == numbers
    assert started[0].returncode == 1
    monkeypatch.setattr(sys, "executable", "/nowhere/python")
    assert [*workers.in_order(int, int, BATCHES, 1)] == numbers


def test_a_busy_worker_ends_when_its_input_does():
    command = [sys.executable, "-c", f"from {workers.__name__} import serve; serve()"]
    orders = pickle.dumps(time.sleep) + pickle.dumps(range(600, 601))
    assert subprocess.run(command, input=orders, capture_output=True, timeout=60).returncode == 0


def test_there_is_an_estimate_early_on_and_cancelling_ends_the_workers(
    sample, monkeypatch, started
):
    def cancel(done):
        if session.estimate:
            seen.append((done, session.estimate))
            raise Refusal("Cancelled.")

    monkeypatch.setattr(workers, "cores", lambda: 2)
    session, seen = Session(sample.root), []
    session.progress = cancel
    with pytest.raises(Refusal, match="Cancelled"):
        Forecast(encounter="ossuary").run(session, Options(seed=1))
    [(done, estimate)] = seen
    assert done < 0.05
    assert estimate.startswith("Win ")
    assert [worker.poll() is None for worker in started] == [False]
