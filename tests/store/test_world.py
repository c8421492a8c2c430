"""Markdown under world/ is written, undone and committed byte for byte."""

import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.dice.rolling import Dice
from gmscreen.play.verb import Action
from gmscreen.store.layout import is_played
from support.repo import committed, git

PAGE = "\ufeff# Old Crypt  \r\n\r\n\tkey = [not TOML\r\n<<<<<<< no end"
WITHIN = "places/deep/Old Crypt.md"
PATH = f"world/{WITHIN}"


class Write(Action, frozen=True, kw_only=True):
    verb = "write"
    text: str

    def apply(self, scene):
        scene.page_files.changes[WITHIN] = self.text


def write(table, text):
    OpenCampaign(table.root).do(Write(text=text), Dice(seed=0))


def test_a_page_is_written_undone_and_redone(table):
    write(table, PAGE)
    assert dict(OpenCampaign(table.root).scene().page_files) == {WITHIN: PAGE}
    write(table, "Other")
    table.do("undo")
    assert table.read(PATH) == PAGE
    table.do("undo")
    assert not (table.root / "world").exists()
    table.do("redo")
    assert table.read(PATH) == PAGE


def test_undo_never_loses_an_edit_by_hand(table):
    write(table, PAGE)
    table.write(PATH, PAGE + " Mine.")
    assert PATH in table.refused("undo")
    table.do("undo --force")
    assert table.read(PATH) == PAGE + " Mine."


def test_pages_are_in_the_diff_and_the_commit(tmp_path):
    table = committed(tmp_path)
    write(table, PAGE)
    assert [each["path"] for each in table.json("diff")["changes"]] == [PATH]
    table.do("commit")
    assert git(tmp_path, "show", f"HEAD:{PATH}") == PAGE
    assert git(tmp_path, "status", "--porcelain") == ""


@pytest.mark.parametrize(
    "path", ["../x.md", "a/../../x.md", ".git/x.md", "/x.md", "x.sh", "a//x.md"]
)
def test_no_step_writes_anything_else_by_way_of_world(path):
    assert not is_played(f"world/{path}")
