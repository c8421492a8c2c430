import gc
import os
import random
from functools import lru_cache
from shutil import rmtree

import pytest
from hypothesis import HealthCheck, settings

from gmscreen.store import document
from support import browser
from support.sixth_game import sixth_game  # noqa: F401
from support.table import Table

# A screen is painted as soon as it has changed, and not at the next of 60 ticks a second.
os.environ["TEXTUAL_FPS"] = "1000"

# Each command opens its campaign afresh, and most files are as the last one saw them.
parse, recall = document.document_of, lru_cache(maxsize=256)(document.document_of)
document.document_of = lambda *file: parse(*file) if file[3:] else recall(*file)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """At its usual pace the collector takes a fifth of the time, sweeping what stays."""
    gc.freeze()
    gc.set_threshold(2_000, 5, 50)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests wait for the disk, git and terminals."""
    return min(8, (os.cpu_count() or 1) + 1)


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's folders or git configuration."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    yield home
    rmtree(home, ignore_errors=True)


@pytest.fixture(autouse=True)
def same_luck(request):
    """Dice that a test leaves to chance fall the same way at every run."""
    random.seed(request.node.nodeid + os.environ.get("GMSCREEN_TEST_SEED", ""))


@pytest.fixture
def system_id():
    """A game's own tests override this."""
    return "tiat"


@pytest.fixture
def table(tmp_path, system_id):
    """An empty campaign."""
    return Table.new(tmp_path / "campaign", system_id)


@pytest.fixture
def sample(tmp_path, system_id):
    """The game's sample, less its adventure. Tiat's has Brann, Korga, Ysolde, Oriel and Pip."""
    return Table.new(tmp_path / "sample", system_id, sample=True)


@pytest.fixture
def adventure(tmp_path, system_id):
    """The whole sample, with its pages and threats. Tiat's party is in old-crypt/1."""
    return Table.new(tmp_path / "adventure", system_id, adventure=True)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if count := sum(browser.MISSING in str(each.longrepr) for each in skipped):
        terminalreporter.write_line(f"{browser.MISSING}, so {count} browser tests were left out.")
