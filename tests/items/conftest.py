import pytest

from support.table import GAMES, Table


def with_party(root, game):
    table = Table.new(root / "campaign", game)
    table.do("create Ann --seed 2", "create Bo --seed 5")
    return table


@pytest.fixture(params=GAMES)
def any_game(request, tmp_path):
    return with_party(tmp_path, request.param)


@pytest.fixture
def tiat(tmp_path):
    return with_party(tmp_path, "tiat")
