"""The footer has the keys that matter now; the help and the palette group them all by task."""

from gmscreen.tui.topics import by_topic
from support.seat import sitting


def offered(gm):
    return [key for key, _ in gm.app.screen.offered]


async def test_the_footer_offers_spoils_and_levels_only_while_they_wait(sample):
    sample.do("level-up korga")
    async with sitting(sample.root, (200, 24)) as gm:
        assert not {"S", "l"} & {*offered(gm)}
        assert len(offered(gm)) <= 11
        await gm.type(":spoils add 50⏎:award xp 9000⏎")
        assert offered(gm)[:2] == ["S", "l"]


async def test_every_key_of_a_fight_is_on_the_first_page_of_its_help_under_its_topic(sample):
    sample.do("fight start crypt")
    async with sitting(sample.root) as gm:
        state = gm.app.screen.state
        topics = by_topic(state, state.keymap.on("combat"))
        named = {each.name: topic for topic, keys in topics.items() for each in keys}
        assert named["attack"] == named["next"] == named["pick"] == next(iter(topics))
        assert named["cast"] == named["damage"] != named["attack"]
        assert named["clear"] == named["help"]
        page = await gm.type("?")
        for each in state.keymap.on("combat"):
            if each.verb and not state.unavailable(each):
                assert f"{each.shown} {each.key.label}" in page
        assert (await gm.type("q<ctrl+p>")).splitlines()[2].strip() == named["attack"]


async def test_the_journal_says_when_the_last_action_does_not_fit(sample):
    sample.do("fight start", "fight add orc --count 20 --hp 9")
    async with sitting(sample.root) as gm:
        assert "V has the rest" in await gm.command("damage orc* 1")
        assert "V has the rest" not in await gm.command("damage pip 1")
