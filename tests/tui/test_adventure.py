"""The Adventure screen, by keys and clicks."""

import pytest

from gmscreen.play.places import here
from support.seat import mouse, sitting
from support.table import Table

FILLER = "\n\n".join(f"Shelf {number} is bare." for number in range(1, 30))
MILL = f"""# The Mill

## 1. Yard

> Mud, and a [bold]cart[/].

A door leads to area 2. [[Old Nan]] waits here.

## 2. Loft

Foes: 2 ghouls
Treasure: 40 coin
1d4 bats and 3d1 owls sleep here.
Exits: 1, 12

## 12. Cellar

\t- a tab

{FILLER}
"""
NAN = (
    "---\nkind: person\n---\n# Old Nan\n\nShe hid it in [[mill#12|the cellar]]. [[Nobody]] knows.\n"
)


@pytest.fixture
def mill(tmp_path):
    table = Table.new(tmp_path / "campaign", sample=True)
    (table.root / "world").mkdir(exist_ok=True)
    (table.root / "world/mill.md").write_bytes(
        b"\xef\xbb\xbf" + MILL.replace("\n", "\r\n").encode()
    )
    (table.root / "world/old-nan.md").write_text(NAN)
    table.do("go mill/1")
    return table


def where(gm):
    """Where the party is, and what is looked at."""
    return here(gm.state.scene), gm.app.screen.cursor.row


async def test_a_places_own_page_offers_its_first_room(mill):
    mill.do("go mill")
    async with sitting(mill.root) as gm:
        await gm.type("g⏎")
        assert where(gm) == ("mill/1", "mill/1")


async def test_a_room_tells_who_is_in_its_encounter_and_plays_on_if_that_is_broken(mill):
    mill.write("world/pit.md", "# Pit\n\n## 1. Rim\n\nFoes: ambush\n\n## 2. Floor\n")
    mill.do("encounter add ambush wolf --count 3", "go pit/1")
    async with sitting(mill.root) as gm:
        assert "3 wolf" in gm.screen
    mill.write("encounters/ambush.toml", "monsters = [")
    async with sitting(mill.root) as gm:
        assert "broken" in gm.screen
        await gm.type("g2⏎g1⏎")
        assert where(gm) == ("pit/1", "pit/1")


async def test_looking_moves_nobody_and_an_exit_is_one_key_and_its_number(mill):
    async with sitting(mill.root) as gm:
        assert gm.state.showing == "adventure"
        assert "┃ Mud, and a [bold]cart[/]." in gm.screen
        await gm.type("jj")
        assert where(gm) == ("mill/1", "mill/12")
        assert "Shelf 29" not in gm.screen
        assert "Shelf 29" in await gm.wheel("Shelf 2", 40)
        assert "Shelf 1 " in await gm.type(" ")
        await gm.type("g2")
        assert where(gm) == ("mill/2", "mill/2")
        # Room 1 is an exit too, and must not take the first digit for itself.
        await gm.type("g12")
        assert where(gm) == ("mill/12", "mill/12")
        await gm.type("ug1⏎")
        assert where(gm) == ("mill/1", "mill/1")
        await gm.type("j⏎")
        assert where(gm) == ("mill/2", "mill/2")


async def test_links_are_followed_by_key_or_click_and_there_is_a_way_back(mill):
    async with sitting(mill.root) as gm:
        await gm.type("l1")
        assert where(gm) == ("mill/1", "old-nan")
        assert [each.label for each in gm.app.screen.shown().facts][-1] == "Named in"
        await gm.click("Nobody")
        assert gm.refusal
        await gm.click("the cellar")
        assert where(gm) == ("mill/1", "mill/12")
        await gm.type("<backspace>")
        assert where(gm) == ("mill/1", "old-nan")
        await gm.type(".")
        assert where(gm) == ("mill/1", "mill/1")


async def test_a_room_is_edited_in_place_and_the_rest_of_its_file_keeps_every_byte(mill):
    file = mill.root / "world/mill.md"
    before = file.read_bytes()
    async with sitting(mill.root, (60, 16)) as gm:
        await gm.type("jj<ctrl+n>")
        await gm.type("⏎Rats.<ctrl+d>")
        assert file.read_bytes() == before + b"Rats.\r\n"
        await gm.type("uk<ctrl+n>")
        assert "Rats" in await gm.type("⏎Rats.<ctrl+d>")
        assert file.read_bytes() == before.replace(b"1, 12\r\n", b"1, 12\r\nRats.\r\n")


async def test_a_room_is_rolled_fought_and_looted_and_its_fight_ends_there(mill):
    async with sitting(mill.root, (160, 50)) as gm:
        await gm.type("g2x2")
        assert gm.state.journal[-1].text.endswith(": 3")
        await gm.type("s⏎")
        assert (gm.state.showing, len(gm.state.scene.foes)) == ("combat", 2)
        await gm.command("fight end")
        assert (gm.state.showing, *where(gm)) == ("adventure", "mill/2", "mill/2")
        await gm.click("Treasure 40")
        assert not gm.app.screen.bar, "The label is no target."
        await gm.send(mouse(0, gm.place("Treasure 40")[0] + 9, gm.place("Treasure 40")[1]))
        await gm.type("⏎")
        facts = {each.label: each for each in gm.app.screen.shown().facts}
        assert (facts["Foes"].spent, facts["Treasure"].spent) == (False, True)
        await gm.type("3")
        await gm.command("fight start", "fight end")
        assert gm.state.showing == "combat"


async def test_a_large_world_is_listed_at_once_and_understood_soon_after(mill):
    for number in range(70):
        (mill.root / f"world/p{number}.md").write_text(f"# Person {number}\n[[old-nan]]")
    (mill.root / "world/junk.md").write_bytes(b"\0")
    async with sitting(mill.root) as gm:
        await gm.type("l1")
        await gm.until("Person 0")
        assert len(gm.app.screen.mentions()) == 71
        gm.state.look_at("junk")
        assert "world/junk.md" in await gm.type("5")


async def test_files_that_break_or_go_under_the_party_are_named_and_play_goes_on(mill):
    async with sitting(mill.root, (160, 50)) as gm:
        mill.write("played/mill.toml", "rooms = [")
        assert "Mud, and a" in await gm.until("Unread")
        (mill.root / "world/mill.md").write_bytes(b"\0")
        await gm.until("This is not text")
        mill.write("world/mill.md", MILL)
        await gm.until("Mud, and a")
        (mill.root / "world/mill.md").unlink()
        await gm.until("She hid it")
        await gm.type(".g<ctrl+c>l<ctrl+c>")
        assert where(gm) == ("mill/1", "old-nan")


async def test_a_room_keyed_by_its_name_has_no_key_in_the_list_and_no_person_is_a_goal(mill):
    mill.write(
        "world/mill.md", MILL.replace("## 1. Yard", "## Entrance: Gate\nShut.\n\n## 1. Yard")
    )
    mill.write("world/fen.md", "# Fen\n")
    async with sitting(mill.root) as gm:
        listed = [line.partition("│")[0] for line in str(await gm.type("5")).splitlines()]
        assert [line.split() for line in listed if "Gate" in line] == [["Entrance:", "Gate"]]
        offered = str(await gm.type("T")).partition("─ Travel")[2]
        assert ("fen" in offered, "old-nan" in offered) == (True, False)


async def test_a_threat_is_found_and_a_journey_is_to_the_place_that_is_looked_at(mill):
    mill.write("world/fen.md", "# Fen\n")
    mill.do("threat add Flood --steps 4 --then 'The weir bursts.'", "setting travel.chance 0")
    async with sitting(mill.root) as gm:
        await gm.type("/weir bursts⏎+⏎")
        await gm.type("/fen⏎T2⏎")
        assert where(gm) == ("fen", "fen")
    assert mill.json("threat")["threats"][0]["filled"] == 1
