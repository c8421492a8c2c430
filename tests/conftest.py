import pytest
from hypothesis import HealthCheck, settings

from support.sixth_game import sixth_game  # noqa: F401
from support.table import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's folders or git configuration."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    return home


@pytest.fixture
def table(tmp_path):
    """An empty Tiat campaign."""
    return Table.new(tmp_path / "campaign")


@pytest.fixture
def sample(tmp_path):
    """The Tiat sample: Brann, Korga, Ysolde, Oriel and Pip."""
    return Table.new(tmp_path / "sample", sample=True)
