import pytest

from support.sixth_game import SIXTH, sixth_game  # noqa: F401
from support.table import GAMES, Table


@pytest.fixture(params=[*GAMES, SIXTH])
def game_id(request):
    if request.param == SIXTH:
        request.getfixturevalue("sixth_game")
    return request.param


@pytest.fixture
def party(game_id, tmp_path):
    """Ann and Bo, new and able to act, in each game in turn."""
    table = Table.new(tmp_path / "campaign", game_id)
    table.do("create Ann --seed 2", "create Bo --seed 5")
    return table
