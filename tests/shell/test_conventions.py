"""What scripts rely on: the common options, the JSON, the exit statuses and WHO."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from support.table import gmscreen


def test_the_json_of_show_fight_show_clock_roll_and_odds(table):
    table.do("create Pip --race miece --scores con=10,wis=12", "damage pip 8", "wait 30m")
    sheet = table.json("show pip")
    assert (sheet["id"], sheet["name"], sheet["statuses"]) == ("pip", "Pip", ["knocked-out"])
    assert sheet["pools"]["hp"] == {"current": -2, "max": 6, "temp": 0}
    assert (sheet["values"]["level"], sheet["values"]["wis"]) == (1, 12)
    table.do("fight start --init pip=9", "fight add orc --count 2 --init 3", "next", "next")
    fight = table.json("fight show")
    assert (fight["round"], fight["turn"]) == (2, "orc-1")
    assert fight["order"] == ["pip", "orc-1", "orc-2"]
    assert table.json("show orc-1")["name"] == "Orc 1"
    assert table.json("clock")["elapsed_seconds"] == 1806
    assert table.json("roll 2d6+4 --dice 4,6")["total"] == 14
    odds = table.json("odds 2d6")
    assert (odds["mean"], odds["distribution"]["3"]) == (7.0, "1/18")


@pytest.mark.parametrize("line", ["show", "fight start crypt", "log", "damage nobody 1", "frob"])
def test_json_is_one_object_on_one_line_and_nothing_else(sample, line):
    sample.write("characters/broken.toml", "name = \n")
    out = sample.run(f"{line} --json").out
    assert out.count("\n") == 1
    assert isinstance(json.loads(out), dict)


def test_given_faces_come_first_the_rest_are_rolled_and_spares_are_ignored(sample):
    sample.do("damage brann 2d6 --dice 1,2,99")
    assert sample.pool("brann")[0] == 15
    assert 101 <= sample.json("roll 1d100+1d6 --dice 100")["total"] <= 106
    assert "A d6 has no face 7" in sample.refused("damage brann 2d6 --dice 1,7")
    assert "like 17,4" in sample.refused("damage brann 1d6 --dice six")


def test_a_seed_rolls_the_same_way_every_time(table):
    made = [table.do(f"create Pip --seed {seed} --dry-run --json") for seed in (1, 1, *range(2, 9))]
    assert made[0] == made[1]
    assert len(set(made)) > 1


def test_a_dry_run_tells_the_outcome_and_leaves_no_file_or_undo_step(sample):
    before = sample.files()
    assert "knocked out" in sample.do("damage pip 6 --dry-run")
    assert sample.files() == before
    sample.refused("undo")


def test_force_overrules_a_rule_and_the_journal_says_so(sample):
    assert "--force" in sample.refused("learn brann ward")
    sample.do("learn brann ward --force")
    assert "The GM overrules: Ward is level 1" in sample.journal()


def test_common_options_may_stand_before_the_verb(sample):
    ran = gmscreen("--json", "--dice", "3", "-C", sample.root, "roll", "1d6")
    assert json.loads(ran.out)["total"] == 3


@pytest.mark.parametrize(
    ("line", "status", "cure"),
    [
        ("damage pipp 1", 1, "Did you mean pip?"),
        ("damage pip 1d", 1, "Write them like"),
        ("next", 1, "fight start"),
        ("set pip luck=1", 1, "no 'luck' to set"),
        ("damge pip 1", 2, "Did you mean damage"),
        ("damage pip", 2, "Usage: damage WHO AMOUNT"),
        ("damage pip 1 --frob", 2, "Usage: damage"),
        ("attack pip brann --total high", 2, "whole number"),
        ("fight", 2, "takes one of start"),
    ],
)
def test_a_refusal_exits_1_and_wrong_usage_2_with_one_line_on_stderr(sample, line, status, cure):
    reason = sample.refused(line, status)
    assert cure in reason
    assert reason.count("\n") == 1
    assert sample.run(line).out == ""


def test_the_campaign_is_the_nearest_folder_upward(sample, monkeypatch):
    monkeypatch.chdir(sample.root / "characters")
    assert gmscreen("damage", "pip", "1").status == 0
    assert sample.pool("pip") == (5, 6)


def test_only_roll_and_odds_need_no_campaign(tmp_path):
    ran = [gmscreen("-C", tmp_path, *line.split()) for line in ("roll d20", "odds d6", "show")]
    assert [each.status for each in ran] == [0, 0, 1]
    assert "init" in ran[-1].err


def test_the_real_process_reads_standard_input_and_never_imports_textual(sample):
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "gmscreen", "-C", sample.root, "run", "-"],
        input="damage pip 1\ndamage nobody 1\n",
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stdout) == (1, "Pip takes 1 damage.\n")
    assert "gmscreen.cli.main" in ran.stderr
    assert "textual" not in ran.stderr


@pytest.mark.parametrize(
    ("who", "hurt"),
    [
        ("PIP", ["Pip"]),
        ("ys", ["Ysolde"]),
        ("'ghoul 2'", ["Ghoul 2"]),
        ("g2", ["Ghoul 2"]),
        ("GHOUL*", ["Ghoul 1", "Ghoul 2"]),
        ("pip,ghoul-?,Pip", ["Pip", "Ghoul 1", "Ghoul 2"]),
        ("party", ["Brann", "Korga", "Ysolde", "Oriel", "Pip"]),
    ],
)
def test_who_is_an_id_a_name_a_prefix_a_glob_a_list_or_party(sample, who, hurt):
    sample.do("fight start", "fight add ghoul --count 2")
    assert sample.json(f"damage {who} 1")["events"] == [f"{name} takes 1 damage." for name in hurt]


def test_an_ambiguous_prefix_lists_the_candidates_and_one_miss_spoils_the_list(sample):
    sample.do("create Piper")
    assert "could be pip or piper" in sample.refused("damage pi 1")
    sample.refused("damage pip,nobody 1")


class TestRun:
    @pytest.fixture
    def run(self, sample, tmp_path):
        def ran(text, options=""):
            (tmp_path / "script").write_text(text, "utf-8")
            return sample.run(f"run {tmp_path / 'script'} {options}")

        return ran

    def test_each_line_has_its_own_options_and_is_one_undo_step(self, sample, run):
        run("# Ambush\n\ndamage brann 1d6 --dice 5\nshow\ndamage brann 9 --dry-run\nheal brann 2\n")
        assert sample.pool("brann")[0] == 18 - 5 + 2
        sample.do("undo")
        assert sample.pool("brann")[0] == 18 - 5

    def test_it_stops_at_the_first_refusal_and_names_the_line(self, sample, run):
        ran = run("damage pip 1\ndamage nobody 1\ndamage pip 1\n")
        assert (ran.status, sample.pool("pip")[0]) == (1, 5)
        assert "line 2:" in ran.err

    def test_the_tail_of_an_overlong_comment_is_never_run(self, sample, run):
        ran = run(f"#{' ' * 30_000}damage pip 1\n")
        assert (ran.status, sample.pool("pip")[0]) == (2, 6)
        assert "line 1: A line can have 20,000 characters" in ran.err

    def test_with_json_it_prints_an_object_a_line(self, run):
        out = run("wait 1m\nroll 3\nclock\n", "--json").out
        objects = [json.loads(line) for line in out.splitlines()]
        assert [each.get("elapsed_seconds") for each in objects] == [60, None, 60]

    def test_a_dry_run_carries_each_line_on_from_the_last(self, sample, run):
        before = sample.files()
        assert "knocked out" in run("damage pip 3\ndamage pip 3\n", "--dry-run").out
        assert sample.files() == before

    def test_lines_are_quoted_as_in_a_shell_but_an_apostrophe_is_a_letter(self, sample, run):
        ran = run("""create O'Brien\ndamage O'Brien 3\nset obrien name='The "Ox"' player=A\\ B\n""")
        assert ran.status == 0
        assert sample.json("show obrien")["name"] == 'The "Ox"'
        assert run('note "unclosed\n').status == 2


def test_a_repeated_list_option_adds_up_and_any_other_is_wrong_usage(table):
    table.do("create Bo --scores wis=16 --scores con=10")
    assert (table.values("bo")["wis"], table.values("bo")["con"]) == (16, 10)
    assert table.json("roll 2d6 --dice 1 --dice 2")["total"] == 3
    assert "given twice" in table.refused("create Cy --race elf --race dwarf", status=2)


def test_a_scripts_dice_serve_its_rolls_too(sample, tmp_path):
    (tmp_path / "script").write_text("roll d100\ndamage brann d100\n")
    assert "d100 = 7" in sample.do(f"run {tmp_path / 'script'} --dice 7,5")
    assert sample.pool("brann") == (13, 18)


def test_a_dry_script_does_not_pretend_to_undo_a_real_action(sample, tmp_path):
    sample.do("damage pip 1")
    (tmp_path / "script").write_text("damage brann 3\nundo\n")
    assert "line 2: A dry run" in sample.refused(f"run {tmp_path / 'script'} --dry-run")


def test_json_tells_what_came_of_a_blow_without_its_wording(sample):
    sample.do("fight add orc --hp 5 --ac 10 --start")
    blow = sample.json("attack brann orc --total 15 --damage 9")
    assert blow["outcomes"] == [{"id": "orc", "outcome": "hit"}, {"id": "orc", "outcome": "dead"}]
    assert blow["pool_changes"] == {"orc": {"hp": -5}}


def test_output_that_finds_no_room_does_not_pass_for_a_refusal(sample):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "gmscreen", "-C", sample.root, "damage", "pip", "1"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, sample.pool("pip")) == (0, (5, 6))
    assert "was carried out" in done.stderr


def test_percentile_dice_may_be_typed_as_they_show(sample):
    assert sample.json("roll d% --dice 00")["total"] == 100
