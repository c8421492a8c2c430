"""What a person sees in `git diff`."""

import os
from difflib import ndiff

import pytest

PIP = "characters/pip.toml"


def diff(table, path, *lines):
    before = table.read(path).splitlines()
    table.do(*lines)
    return [line for line in ndiff(before, table.read(path).splitlines()) if line[0] in "+-"]


def test_a_wound_is_one_line(sample):
    assert diff(sample, PIP, "damage pip 2") == ["- hp = 6", "+ hp = 4"]


def test_a_count_back_at_one_is_left_out(sample):
    assert diff(sample, PIP, "gear drop pip dagger --count 1") == [
        "- dagger = { count = 2 }",
        "+ dagger = {}",
    ]


def test_spoils_that_are_awarded_leave_no_table_behind(sample):
    before = sample.read("party.toml")
    sample.write("party.toml", before + "\n[spoils]\nxp = 50\ncoin = 10\n")
    sample.do("award spoils")
    assert sample.read("party.toml") == before


def test_an_effect_that_ends_leaves_no_trace(sample):
    assert diff(sample, PIP, "effect add pip blessed", "effect remove pip blessed") == []


def test_coin_keeps_its_line_at_zero(sample):
    assert diff(sample, PIP, "pay pip 31") == ["- coin = 31", "+ coin = 0"]


def test_a_setting_keeps_its_line_at_its_default(sample):
    changed = diff(sample, "campaign.toml", "setting upkeep.rations no")
    assert changed == ["- rations = true", "+ rations = false"]


@pytest.mark.parametrize(
    "gear",
    [
        "gear.rope.count = {}\n",
        "[gear.rope]\ncount = {}  # fifty feet each\n",
        "[gear.rope]\n# fifty feet each\ncount = {}\n",
    ],
)
def test_a_default_stays_where_the_gm_has_a_comment_or_a_dotted_key(table, gear):
    table.write(PIP, 'name = "Pip"\n' + gear.format(2))
    table.do("gear drop pip rope --count 1")
    assert table.read(PIP) == 'name = "Pip"\n' + gear.format(1)


def test_a_list_keeps_the_gms_spelling_of_each_name(sample):
    sample.write("party.toml", 'marching_order = ["Brann", "KORGA", "Ysolde", "Oriel", "Pip"]\n')
    sample.do("march pip 1")
    assert sample.read("party.toml") == (
        'marching_order = ["Pip", "Brann", "KORGA", "Ysolde", "Oriel"]\n'
    )


def test_a_new_key_goes_above_the_comment_that_heads_the_next_table(table):
    table.write(PIP, 'name = "Pip"\n\n# Rolled in order.\n[scores]\nstr = 7\n')
    table.do("set pip coin=5")
    assert table.read(PIP) == 'name = "Pip"\ncoin = 5\n\n# Rolled in order.\n[scores]\nstr = 7\n'


def test_a_retired_character_moves_with_comments_and_mode(sample):
    (sample.root / PIP).chmod(0o600)
    text = sample.read(PIP)
    sample.do("retire pip")
    assert sample.read("archive/pip.toml") == text
    assert (sample.root / "archive/pip.toml").stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away")
def test_a_file_saved_by_root_stays_its_owners(sample):
    os.chown(sample.root / PIP, 1234, 5678)
    sample.do("damage pip 1")
    status = (sample.root / PIP).stat()
    assert (status.st_uid, status.st_gid) == (1234, 5678)
