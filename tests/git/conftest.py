import os

import pytest

from support.repo import committed


@pytest.fixture(autouse=True)
def no_outer_git(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")] + ["EMAIL"]:
        if name != "GIT_CONFIG_NOSYSTEM":
            monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))


@pytest.fixture
def kept(tmp_path):
    """The Tiat sample as a repository of its own, committed."""
    return committed(tmp_path / "kept")


@pytest.fixture
def nested(tmp_path):
    """The Tiat sample deep in a larger repository, in a folder that looks like a pathspec."""
    top = tmp_path / "larger"
    top.mkdir()
    (top / "thesis.txt").write_text("Chapter 1\n")
    return top, committed(top, "my games/:(top) Zoë [1]*")
