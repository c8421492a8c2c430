"""The sample party, where Pip has 31 coin, with gold at 50 and copper at a tenth."""

import shutil

import pytest

from support.table import Table


@pytest.fixture(scope="session")
def minted(tmp_path_factory):
    table = Table.new(tmp_path_factory.mktemp("minted"), sample=True)
    table.do("setting coins gp=50,sp=1,cp=0.1")
    return table.root


@pytest.fixture
def table(minted, tmp_path):
    return Table(shutil.copytree(minted, tmp_path / "ley"))
