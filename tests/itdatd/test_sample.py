import re
from pathlib import Path

from gmscreen.campaign import OpenCampaign


def test_the_sample_is_valid_with_every_pool_full(sample):
    assert sample.json("validate")["problems"] == []
    for member in sample.json("show")["party"]:
        assert all(pool["current"] == pool["max"] for pool in member["pools"].values())
        assert member["pending"] == []


def test_the_samples_commented_house_rules_work(sample):
    sample.house(re.sub(r"(?m)^# (?=\[|\S+ = )", "", sample.read("house-rules.toml")))
    assert sample.json("validate")["problems"] == []
    sample.do("create Nix --race kobold --class thief")
    assert sample.text("speaks", "nix") == "Undercant and Dwarvish"


def test_why_explains_every_value_as_the_sum_of_its_parts(sample):
    for value, total in sample.values("dagna").items():
        if value not in ("xp", "coin"):
            parts = sample.parts(value, "dagna")
            assert parts
            assert sum(amount for amount, _ in parts) == total


def test_every_monster_can_attack(sample):
    sample.do("fight start")
    for kind in OpenCampaign(sample.root).scene().rules.monsters:
        told = sample.do(f"fight add {kind}", f"attack {kind} dagna --total 30 --damage 0")
        assert "hits Dagna" in told


def test_a_delve_and_a_week_in_town_undo_to_the_byte(sample):
    before = sample.files()
    evening = [
        "fight start last-shift --seed 1",
        "attack last-foreman wick --dice 19,8",
        "damage foes 99",
        "fight end",
        "level-up wick --dice 3",
        "choose tam --young brawn,logic",
        "learn dagna goblin --weeks 1",
        "rest 1w",
    ]
    sample.do(*evening)
    assert sample.pool("wick", "grit") == (16, 16)
    assert sample.text("speaks", "dagna") == "Dwarvish, Common and Goblin"
    assert sample.json("validate")["problems"] == []
    sample.do(*["undo"] * len(evening))
    assert sample.files() == before


def test_the_manuals_examples_run_on_the_sample(sample):
    page = (Path(__file__).parents[2] / "docs/games/itdatd.md").read_text("utf-8")
    for block in re.findall(r"```text\n(.*?)```", page, re.S):
        sample.do(*block.splitlines())
    sample.house(re.findall(r"```toml\n(.*?)```", page, re.S)[0])
    assert sample.json("validate")["problems"] == []
    assert sample.text("reads", "wick") == "Common"
    assert sample.text("speaks", "sefa") == "Elvish, Common and Goblin"
