"""The examples in the pages on Tiat, combat and downtime run as printed."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["games/tiat.md", "combat.md", "downtime.md"])
def test_the_examples_run_in_order_on_the_sample(sample, page):
    lines = re.findall(r"^gmscreen (.+?)(?: +# .*)?$", (DOCS / page).read_text("utf-8"), re.M)
    assert lines
    sample.do(*(f"{line} --seed 1" for line in lines))
    assert sample.json("validate")["problems"] == []
