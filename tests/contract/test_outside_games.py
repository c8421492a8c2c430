"""Roles, and what a game that was written before them and the present hook names still gets."""

from typing import Annotated

import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.language.catalog import all_verbs
from gmscreen.model.calendar import days_in_year
from gmscreen.model.record import Flaw
from gmscreen.model.settings import Calendar
from gmscreen.model.spans import span_flaws
from gmscreen.play.verb import Action, Arg, Opt, Role, parameters
from gmscreen.systems import system_named
from support.sixth_game import pebbles
from support.table import Table


class Trip(Action, frozen=True, kw_only=True):
    verb = "trip"

    who: Annotated[str, Arg("Who trips.", "WHO", selected=True)]
    target: Annotated[str, Arg("Whom.", "WHO")]
    text: Annotated[str, Arg("A taunt.")]
    helper: Annotated[str, Opt("Who helps.", "ALLY", role=Role.CREATURE)] = ""
    tune: Annotated[str, Opt("A band's name.", "WHO", role=Role.NONE)] = ""
    bonus: Annotated[int, Opt("A bonus.")] = 0


def test_a_placeholder_implies_a_role_unless_one_is_declared():
    assert {each.name: each.role for each in parameters(Trip)} == {
        "who": Role.CREATURE,
        "target": Role.TARGET,
        "text": Role.PROSE,
        "helper": Role.CREATURE,
        "tune": Role.NONE,
        "bonus": Role.NONE,
    }


def test_the_role_moves_no_positional_field():
    argument = Arg("Help.", "WHO", None, False, False, None, "", True, True)
    assert (argument.selected, argument.rest, argument.role) == (True, True, None)


def test_no_built_in_verb_leans_on_its_placeholder(party):
    implied = [
        (name, each.name)
        for name, verb in all_verbs(OpenCampaign(party.root).system).items()
        for each in parameters(verb)
        if each.about.role is None and each.role is not Role.NONE
    ]
    assert implied == []


def test_helpers_that_the_released_games_called_still_answer():
    assert days_in_year(Calendar(months={"Reed": 20, "Mire": 22})) == 42
    assert [flaw.at for flaw in span_flaws(["1-2", "4-6"], ("table",), "1d6")] == [("table", "4-6")]


@pytest.fixture
def old_game(sixth_game, tmp_path, monkeypatch):
    class OldPebbles(pebbles.Pebbles):
        def flaws(self, character):
            if character.level > 3:
                yield Flaw(("level",), "Too lofty.")

        def rule_flaws(self):
            if self.rules.wind_per_level > 9:
                yield Flaw(("wind_per_level",), "Too windy.")

    installed = system_named(sixth_game)
    monkeypatch.setattr(f"{installed.__module__}.{installed.__name__}", OldPebbles)
    system_named.cache_clear()
    table = Table.new(tmp_path / "campaign", sixth_game)
    table.do("create Ann")
    return table


def test_a_games_flaws_validate_its_characters(old_game):
    assert old_game.json("validate")["problems"] == []
    old_game.do(*["level-up ann"] * 3)
    assert "Too lofty." in old_game.run("validate").out


def test_a_games_rule_flaws_set_house_rules_aside(old_game):
    def wind_per_level(number):
        old_game.write("house-rules.toml", f"wind_per_level = {number}\n")
        return OpenCampaign(old_game.root).system.rules.wind_per_level

    usual = OpenCampaign(old_game.root).system.rules.wind_per_level
    assert (wind_per_level(9), wind_per_level(10)) == (9, usual)
