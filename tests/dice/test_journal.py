"""A plain roll is in the journal, and is no step for undo."""

from gmscreen.model.events import Kind
from support.players import story


def rolls(table):
    return [each["text"] for each in table.json("log")["entries"] if each["kind"] == "roll"]


def test_a_roll_is_the_gms_unless_public_and_a_dry_one_is_not_kept(table):
    assert table.json("roll 2d6 --dice 3,4")["events"] == ["Roll 2d6 = 7 (3 4)"]
    assert table.do("roll d8*2 --dice 5 --public") == "d8*2 = 10  (5)\n"
    table.do("roll d4 --dry-run")
    assert rolls(table) == ["Roll 2d6 = 7 (3 4)", "Roll d8*2 = 10 (5)"]
    assert story(table, Kind.ROLL) == ["Roll d8*2 = 10 (5)"]


def test_undo_and_redo_pass_a_roll_by(sample):
    sample.do("damage brann 1", "roll d6 --dice 2", "undo")
    assert sample.pool("brann") == (18, 18)
    assert "damage" not in sample.journal()
    sample.do("roll d6 --dice 3", "redo")
    assert sample.pool("brann") == (17, 18)
    assert rolls(sample) == ["Roll d6 = 2 (2)", "Roll d6 = 3 (3)"]


def test_steps_with_the_same_words_are_replayed_around_rolls(sample):
    sample.do(
        "damage brann 1", "roll 1", "damage brann 1", "roll 2", "undo", "undo", "redo", "redo"
    )
    assert (sample.pool("brann")[0], sample.journal().count("@damage")) == (16, 2)
    sample.do("undo", "undo")
    assert (sample.pool("brann")[0], sample.journal().count("@damage")) == (18, 0)
    assert len(rolls(sample)) == 2


def test_a_campaign_that_cannot_be_opened_does_not_stop_a_roll(table):
    table.write("campaign.toml", "x =")
    result, why = table.do("roll d6 --dice 2").splitlines()
    assert result == "d6 = 2  (2)"
    assert "campaign.toml" in why
