"""No verb gives another result because a file is broken, unless it says so."""

from random import Random

import pytest

from gmscreen.actions.perform import perform
from gmscreen.campaign import OpenCampaign
from gmscreen.commands.command import Session
from gmscreen.dice.rolling import Dice
from gmscreen.errors import BrokenFile, Refusal
from gmscreen.language import catalog
from gmscreen.language.dispatch import understand
from gmscreen.play.verb import Action
from support.arguments import plausible
from support.sixth_game import SIXTH

BO = "characters/bo.toml"
FILES = (BO, "party.toml", "clock.toml", "campaign.toml", "house-rules.toml", "fights/current.toml")


def result(campaign, action):
    """What is told, and what is changed, in a form that a stand-in makes no difference to."""
    before = campaign.state
    try:
        outcome = perform(before, campaign.system, action, Dice(seed=3))
    except BrokenFile:
        return None
    except Refusal as refusal:
        return type(refusal)
    if outcome.reply.left_out:
        return None
    after = outcome.campaign
    parts = [
        getattr(after, part)
        for part in ("settings", "party", "clock", "fight")
        if getattr(after, part) != getattr(before, part)
    ]
    changed = {
        who: now for who, now in after.characters.items() if now != before.characters.get(who)
    }
    return outcome.events, outcome.reply, parts, changed


@pytest.mark.parametrize(
    ("game_id", "fighting"),
    [("tiat", False), ("tiat", True), ("lucky-stars", True), ("itdatd", False), (SIXTH, True)],
    indirect=["game_id"],
)
def test_an_action_is_refused_or_comes_out_as_if_the_file_were_whole(party, fighting):
    party.do("wait 1d", "purse 50", "effect add bo blessed --for 1h", "damage bo 1")
    party.do(*["fight add rat --hp 9 --start --seed 1", "next"] * fighting)
    whole, random = OpenCampaign(party.root), Random(2)
    session, actions = Session(party.root, whole), []
    for verb in [*catalog.all_verbs(whole.system).values()] * 2:
        if issubclass(verb, Action):
            words = plausible(random, whole.scene(), verb)
            try:
                actions.append(understand(session, words).verb)
            except Refusal:
                continue
    expected = [result(whole, action) for action in actions]
    for path in FILES[: len(FILES) - (not fighting)]:
        text = party.read(path)
        party.write(path, text + "x =\n")
        broken = OpenCampaign(party.root)
        found = [result(broken, action) for action in actions]
        party.write(path, text)
        for action, right, got in zip(actions, expected, found, strict=True):
            assert got in (None, right), (path, action)
        assert None in found
        assert any(isinstance(each, tuple) for each in found)


def test_one_can_be_wounded_and_healed_while_anothers_file_is_broken(party):
    party.write(BO, party.read(BO) + "x =\n")
    assert party.events("damage ann 1") == [("damage", "ann")]
    assert party.events("heal An 1") == [("heal", "ann")]


def test_a_check_gives_its_total(party):
    scene = OpenCampaign(party.root).scene()
    what = next(iter(scene.sheet("ann").checks))
    one, both = (party.json(f"check {who} {what} --total 4") for who in ("ann", "party"))
    assert (one["total"], one["totals"]) == (4, {"ann": 4})
    assert (both["total"], both["totals"]) == (None, {"ann": 4, "bo": 4})
