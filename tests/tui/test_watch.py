import string

import pytest

from gmscreen.tui.watch import players_screen
from support.seat import sitting


@pytest.fixture
def fight(sample):
    sample.do(
        "fight start --init ysolde=9,brann=7,korga=3,oriel=2,pip=1",
        "fight add orc --count 3 --hp 40 --ac 19 --init 5",
        "damage orc-2 1",
        "damage orc-3 20",
        "jot orc-1 secretly a prince",
        "note the floor is a mimic",
    )
    return sample


async def seen(table):
    async with sitting(table.root, app=players_screen) as players:
        return players.screen


async def test_monsters_are_told_in_words_and_the_party_in_numbers(fight):
    async with sitting(fight.root, app=players_screen) as players:
        assert players.row("Orc 1").split() == ["Orc", "1", "unhurt"]
        assert players.row("Orc 2").split() == ["Orc", "2", "hurt"]
        assert players.row("Orc 3").split() == ["Orc", "3", "badly", "hurt"]
        assert "HP 18/18" in players.row("Brann")
        assert "prince" not in players.screen
        assert "mimic" not in players.screen


async def test_it_follows_the_game_live(fight):
    async with sitting(fight.root, app=players_screen) as players:
        fight.do("next", "damage brann 5")
        await players.until("13/18")
        assert "▶" in players.row("Brann")


@pytest.mark.parametrize("place", [20, 8, 0])
@pytest.mark.parametrize("by", ["combatant", "side"])
async def test_a_hidden_monsters_turn_looks_like_a_turn_that_is_not_its_own(fight, place, by):
    """Each screen with the lurker is one that the same fight shows without it."""
    fight.do(f"setting initiative.by {by}", "fight init orc-1 5", "fight init ysolde 9")
    start = fight.files()

    async def a_round():
        screens = []
        async with sitting(fight.root, app=players_screen) as players:
            while fight.turn()[0] == 1:
                players.app.campaign.reload()
                screens.append(await players.type("x"))
                fight.do("next")
        return list(dict.fromkeys(screens))

    without = await a_round()
    while fight.files() != start:
        fight.do("undo")
    fight.do(f"fight add lurker --hp 5 --hidden{f' --init {place}' * (by == 'combatant')}")
    assert await a_round() == without


async def test_no_key_changes_or_opens_anything(fight):
    before = fight.files()
    async with sitting(fight.root, app=players_screen) as players:
        screen = players.screen
        every_key = (string.ascii_letters + string.digits + string.punctuation).replace("q", "")
        await players.send(every_key + "\r\t\x10\x12\x1a:next\r")
        assert players.screen == screen
    assert fight.files() == before


async def test_a_broken_file_shows_the_players_nothing_of_itself(fight):
    fight.write("characters/pip.toml", 'name = "Pip"\nnotes = he is the traitor\n')
    screen = await seen(fight)
    assert "Brann" in screen
    assert "traitor" not in screen
    assert ".toml" not in screen


async def test_what_is_too_long_for_the_screen_scrolls(fight):
    async with sitting(fight.root, (40, 7), players_screen) as players:
        assert "Pip" not in players.screen
        assert "Pip" in await players.type("jj<pagedown>")
