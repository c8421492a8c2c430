"""What a broken file refuses, what goes on without it, and what a list says of it."""

import pytest

from gmscreen.actions.perform import why_unavailable
from gmscreen.actions.turns import Next
from gmscreen.campaign import OpenCampaign
from gmscreen.commands.command import Session
from gmscreen.errors import BrokenFile
from gmscreen.language.drafting import preview_of

BRANN, FIGHT, HOUSE = "characters/brann.toml", "fights/current.toml", "house-rules.toml"
SEXTON = "bestiary/drowned-sexton.toml"


def spoil(table, path):
    table.write(path, table.read(path) + "x =\n")


def left_out(table, line):
    return [problem.partition(":")[0] for problem in table.json(line).get("left_out", [])]


@pytest.mark.parametrize(
    ("path", "before", "refused", "allowed"),
    [
        (
            BRANN,
            [],
            ["award xp 100", "rest 3d", "march pip 1", "heal party 1", "retire pip", "create Ada"],
            ["damage pip 1", "damage kor 1", "damage 'p*' 1", "award xp 9 --to pip", "purse 5"],
        ),
        (
            BRANN,
            ["fight start crypt --seed 1", "next"],
            ["next", "fight end", "forecast", "damage 'b*' 1"],
            ["damage 'ghoul*' 1", "attack pip g1 --dice 10,1"],
        ),
        (
            FIGHT,
            ["fight start crypt"],
            ["rest", "wait 1h", "fight show", "forecast", "damage or 1", "damage ghoul-1 1"],
            ["damage Oriel 1", "note Hm", "forecast ossuary --runs 1"],
        ),
        ("party.toml", [], ["award spoils", "purse -1", "forecast crypt"], ["damage pip 1"]),
        ("clock.toml", ["wait 1h"], ["rest", "light pip"], ["effect add pip hexed --for 1h"]),
        ("campaign.toml", [], ["rest 3d", "fight start crypt"], ["damage pip 1"]),
        (HOUSE, [], ["damage pip 1", "rest", "forecast crypt"], ["note Hm", "undo"]),
        (SEXTON, [], ["fight start ossuary", "forecast ossuary"], ["fight start crypt"]),
    ],
)
def test_what_reads_a_broken_file_is_refused_and_the_rest_goes_on(
    sample, path, before, refused, allowed
):
    sample.do(*before)
    spoil(sample, path)
    for line in refused:
        assert sample.refused(line).startswith(f"{path}:"), line
    sample.do(*allowed)


def test_open_screens_do_not_play_on_with_what_a_file_last_held(sample):
    sample.do("fight start crypt")
    session = Session(sample.root, OpenCampaign(sample.root))
    for path, words in [(BRANN, "award xp 100"), (BRANN, "damage brann 1"), (FIGHT, "next")]:
        text = sample.read(path)
        spoil(sample, path)
        session.campaign.reload()
        with pytest.raises(BrokenFile, match=path):
            preview_of(session, words.split())
        sample.write(path, text)


def test_a_preview_knows_that_a_broken_file_will_not_be_saved_over(sample):
    sample.do("fight add orc --start")
    sample.write("bestiary/orc.toml", "hp =")
    with pytest.raises(BrokenFile, match="bestiary/orc"):
        preview_of(Session(sample.root), ["fight", "keep", "orc", "--force"])


def test_a_key_that_needs_the_fight_gives_its_files_error(sample):
    sample.write(FIGHT, "round =")
    campaign = OpenCampaign(sample.root)
    assert why_unavailable(campaign.state, campaign.system, Next).startswith(f"{FIGHT}:1:")


def test_a_list_says_what_it_left_out(sample):
    sample.write("bestiary/orc.toml", "hp = 'many'")
    for path in (BRANN, SEXTON, "encounters/ossuary.toml"):
        spoil(sample, path)
    assert left_out(sample, "bestiary sexton") == [SEXTON, "bestiary/orc.toml"]
    assert left_out(sample, "encounter list") == ["encounters/ossuary.toml"]
    assert left_out(sample, "show") == [BRANN]
    assert left_out(sample, "show pip") == []
    assert f"Left out: {BRANN}:" in sample.do("show")
    spoil(sample, HOUSE)
    assert left_out(sample, "why pip ac") == [HOUSE]


def test_a_handout_is_whole_or_is_not_written(sample):
    spoil(sample, BRANN)
    assert "brann" not in sample.refused("export party --to handouts/").casefold()
    assert sample.json("export sheet pip")["markdown"].startswith("# Pip")


def test_a_broken_character_is_known_by_the_name_in_the_file(sample):
    sample.edit(BRANN, 'name = "Brann"', 'name = "Kor"\nx =')
    assert sample.refused("damage Kor 1").startswith(BRANN)
    sample.edit(BRANN, 'name = "Kor"', 'name = "Kor')
    assert sample.refused("damage Kor 1").startswith(BRANN)
    sample.do("damage korga 1")


def test_nothing_is_dated_by_a_time_that_cannot_be_read(sample):
    sample.write("clock.toml", 'now = "day 9, 10:00\n')
    for line in ("note Hm", "clock"):
        assert sample.refused(line).startswith("clock.toml:1:")


def test_a_folder_that_cannot_be_listed_is_not_taken_for_an_empty_one(table):
    table.do("create Ada")
    table.write("bestiary", "")
    assert table.refused("fight add orc --start").startswith("bestiary:1:")
    assert left_out(table, "bestiary") == ["bestiary"]
    table.do("damage ada 1")


@pytest.mark.parametrize("system_id", ["lucky-stars"])
def test_luck_depends_on_the_whole_party(table):
    table.do("create Ann --seed 2", "create Bo --seed 5")
    spoil(table, "characters/bo.toml")
    for line in ("check ann str --luck", "luck refill ann"):
        assert table.refused(line).startswith("characters/bo.toml:")
    assert left_out(table, "show ann") == ["characters/bo.toml"]
    table.do("check ann str")
