"""Pebbles, a tiny game from outside src/, installed as any third party's would be.

Import `sixth_game` into a test module or a conftest.py, and ask for it as a fixture.
"""

from pathlib import Path

import pytest

from gmscreen.systems import system_named

SIXTH = "pebbles"


@pytest.fixture
def sixth_game(monkeypatch):
    """Puts the game's dist-info folder on sys.path, and returns the game's id."""
    monkeypatch.syspath_prepend(Path(__file__).parent / "site")
    yield SIXTH
    system_named.cache_clear()
