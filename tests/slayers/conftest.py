import pytest

from support.table import Table


@pytest.fixture
def table(tmp_path):
    return Table.new(tmp_path / "campaign", "slayers")


@pytest.fixture
def sample(tmp_path):
    return Table.new(tmp_path / "sample", "slayers", sample=True)
