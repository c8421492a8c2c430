"""Previews and forecasts, in each game: on a campaign of the release, and after its upgrade."""

import re

import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.language.catalog import all_verbs
from gmscreen.simulation.preview import preview
from support.table import GAMES, ROLLABLE, Table


@pytest.mark.parametrize("game", GAMES)
def test_previews_and_forecasts_work_in_both_editions(tmp_path, game):
    table = Table.released(tmp_path / game, game)
    table.write("house-rules.toml", ROLLABLE.get(game, ""))
    table.do("fight end", "fight start --seed 1", "fight add Straw --hp 1 --damage 0 --seed 1")
    for edition in (1, 2):
        before, campaign = table.files(), OpenCampaign(table.root)
        assert campaign.state.settings.edition == edition
        verbs = all_verbs(campaign.system)
        blow = verbs["attack"](who="ada", target="straw")
        assert re.search(
            r"Straw: hit (about )?\d+%", preview(campaign.state, campaign.system, blow, ())[-1]
        )
        wound = verbs["damage"](who="straw", amount="1d6+99")
        # It falls for certain, though a roll may decide whether it is dying or dead.
        fate = preview(campaign.state, campaign.system, wound, ())[-1]
        assert re.search(r"Straw: (.+ 100%|dying 97%, dead 3%)", fate)
        assert table.json("forecast --runs 4 --seed 1")["win"]["chance"] == 1
        assert table.files() == before
        table.do("upgrade")
