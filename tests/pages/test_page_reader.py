import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.model.pages import Exit
from gmscreen.readers.pages import documents
from gmscreen.readers.pages.foes import Bestiary
from gmscreen.readers.pages.outlines import outline
from gmscreen.readers.pages.passages import PageReader, rows_of

BESTIARY = Bestiary(
    {"wolf": "Wolf", "rat": "Rat", "rat-giant": "Rat, Giant", "ghoul": "", "lizard-man": "",
     "harpy": "", "zombie": "", "octopus": ""},
    {"toll-ambush": "Toll ambush"},
)  # fmt: skip
BARROW = """\
---
kind: Place
aliases: [The Mound, Old Hob]
tags: "#fen, undead"
---
# Hob's Barrow

Ask [[Marta Quill|Marta]]. ![map](map.png) [Rules](https://example.org/rules)

## Wandering monsters

| d4 | Who |
| --- | --- |
| 1-3 | 1d6 wolves |
| 4 | A ghoul |

## Level 1

### 1. Porch

> Wet steps go down
> into the *dark*.

A locked door in the north wall leads to area 2. Three hungry wolves guard 1,200 sp.

### 2. Ossuary

Stairs go down to room 1 on level 2. Two Bone Wardens stand by a jade comb worth 75 gp.

> **Bone Warden**
>
> AC 7 [12], HD 2 (9hp), Att 1 × spear (1d6), THAC0 18 [+1], MV 60' (20'), ML 12

## Level 2

### 1. Landing

Darts do 2d4+1 damage (see 2). A tunnel runs east to [[Fen Caves#4]].

### 2. Tomb

Four ghouls and 90 gp, as in area 1.

**Exits:** up to 1 (ladder), [[Village]], west to 9
Foes: 2d4 giant rats, Harpy x2, [[Toll ambush]], a grue
Treasure: 10 gp; a crown worth 500 gp

## Aftermath

The fen is quiet.
"""


def reader(text):
    return PageReader(text, outline(text), BESTIARY, ["marks"])


def room_with(prose):
    return reader(f"# Crypt\n## 1. Hall\n{prose}\n## 2. Well\n## 3-4. Cells\n").page().rooms[0]


def foes(room):
    return [(foe.count, foe.monster or foe.encounter or foe.name) for foe in room.foes]


def test_a_page_has_its_front_matter_links_and_own_text():
    page = reader(BARROW).page()
    assert (page.name, page.kind) == ("Hob's Barrow", "place")
    assert (page.aliases, page.tags) == (("The Mound", "Old Hob"), ("fen", "undead"))
    assert [(link.page, link.text, link.line) for link in page.links] == [
        ("Marta Quill", "Marta", 8)
    ]
    assert "The fen is quiet." in page.text and "Porch" not in page.text
    assert [(link.page, link.room) for link in outline(BARROW).links] == [
        ("Marta Quill", ""), ("Fen Caves", "2.1"), ("Village", "2.2"), ("Toll ambush", "2.2"),
    ]  # fmt: skip


def test_keys_that_restart_are_unique_and_each_room_knows_its_lines():
    rooms = reader(BARROW).page().rooms
    assert [(room.key, room.group) for room in rooms] == [
        ("1", "Level 1"), ("2", "Level 1"), ("2.1", "Level 2"), ("2.2", "Level 2"),
    ]  # fmt: skip
    for room in rooms:
        assert room.text == "\n".join(BARROW.split("\n")[room.line - 1 : room.last_line])
    assert rooms[-1].text.endswith("500 gp")


def test_what_a_room_holds_is_guessed_from_its_prose():
    porch, ossuary, landing, _ = reader(BARROW).page().rooms
    assert porch.read_aloud == ("Wet steps go down into the dark.",)
    assert porch.exits == (Exit("2", way="north, locked door", basis="passage"),)
    assert (foes(porch), porch.treasure) == ([("3", "wolf")], ("1,200 sp",))
    assert (foes(ossuary), ossuary.read_aloud) == ([("2", "Bone Warden")], ())
    assert ossuary.treasure == ("jade comb worth 75 gp",)
    assert [way.key for way in ossuary.exits] == ["2.1"]
    assert [(way.page, way.key) for way in landing.exits] == [("", "2.2"), ("Fen Caves", "4")]
    assert landing.dice == ("2d4+1",)


def test_plain_lines_overrule_the_guesses_and_their_mistakes_are_told():
    tomb = reader(BARROW).page().rooms[-1]
    assert tomb.exits == (
        Exit("2.1", "", "up, ladder", "stated"),
        Exit("", "Village", "", "stated"),
    )
    assert foes(tomb) == [("2d4", "rat-giant"), ("2", "harpy"), ("1", "toll-ambush"), ("1", "grue")]
    assert tomb.treasure == ("10 gp; a crown worth 500 gp",)
    assert sorted(each.line for each in tomb.remarks) == [44, 45]
    empty = room_with("3 wolves, 5 gp, a door to area 2.\n- Exits: none\n- Foes: -\n- Treasure:")
    assert (empty.exits, empty.foes, empty.treasure) == ((), (), ())


def test_a_door_described_from_one_side_leads_back():
    assert Exit("1", basis="return") in reader(BARROW).all_exits["2"]


def test_the_wandering_table_serves_every_room_and_its_rows_are_no_foes():
    barrow = reader(BARROW)
    (table,) = barrow.page().wandering_tables(barrow.page().rooms[2])
    assert list(rows_of(table).rows) == ["1-3", "4"]
    assert barrow.page().foes == ()


def test_line_ends_and_a_byte_order_mark_change_nothing():
    assert reader("\ufeff" + BARROW.replace("\n", "\r\n")).page() == reader(BARROW).page()


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("## 3 - Well\n## 2B. Pit\n## 6-7. Hall\n## -1. Sump", "3 2B 6-7 -1"),
        ("**B2: Well** is dry.\n\n**B3.** Rats.\n\n**3 wolves** sleep.", "B2 B3"),
        ("Area 12 - A cave.\n\nRoom 13: Bats.\nArea 12 is to the north.", "12 13"),
        ("0304 Black Wood\n\n0305 Ford\n", "0304 0305"),
        ("4. INN: Loud.\n4a. SMITH: Hot.\n5. A quiet yard.", "4 4a 5"),
        ("# Keep\n## 1 Gate\n## 2 Yard\n### 3 Wolves\n### d6 Finds\n1. Ash\n2. Bone", "1 2"),
        ("# Keep\n## 1. Background\n## 2. Keep\n### 1. Gate\n### 2. Yard", "1 2"),
        ("# Keep\n## I. Gate\n## II. Yard", "I II"),
        ("# Keep\n## Gate (Area 5)\n## Rats (3)", "5"),
        ("# Keep\n## Encounters\n### 1. Guard Room\n### 2. Ogre", "1 2"),
        ("# Keep\n## A. Gate\n## B. Yard", "A B"),
        ("# Keep\n## Entrance\n## 1. Yard\n## Cave Bear\n## 2. Well", "entrance 1 2"),
        ("1. Gate\n-------\nShut.\n\n2. Yard\n-------\nMud.", "1 2"),
        ("# Old Tomb\n\n1. A wet porch.\n2. A dry well.\n3. Bats.", "1 2 3"),
        ("# Old Tomb\n## Rumours\n1. A door.\n2. A hall.\n3. A pit.", ""),
        ("# Old Tomb\nRoll 1d4:\n1. A door.\n2. A hall.\n3. A pit.", ""),
        ("# Marta\n1. Owes money.\n2. Lies.\n3. Sings.", ""),
        ("# Diary\n## 2024-05-01\n## 1st watch\n## 10 things to buy", ""),
        ("# Keep\n```\n## 1. Gate\n```\n<!--\n## 2. Yard\n-->\n## 3. Well", "3"),
        ("# Keep\n## 1. Gate\n## 1. Yard", "1 1~2"),
    ],
)
def test_rooms_are_told_from_other_numbered_things(text, keys):
    assert [room.key for room in outline(text).rooms] == keys.split()


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("1d6 ghouls and a dozen giant rats.", [("1d6", "ghoul"), ("12", "rat-giant")]),
        ("2-8 lizard men, two harpies.", [("2d4", "lizard-man"), ("2", "harpy")]),
        ("A pair of zombies, 2 octopuses.", [("2", "zombie"), ("2", "octopus")]),
        ("Here are 3 [[Wolf|curs]] and [[Toll ambush]].", [("3", "wolf"), ("1", "toll-ambush")]),
        ("A statue of a wolf, a rat skull, two dead ghouls and a harpy's nest.", []),
        ("Noise brings the 3 wolves in area 2.", []),
    ],
)
def test_foes_are_counted_before_known_names(prose, expected):
    assert foes(room_with(prose)) == expected


def test_a_stat_block_in_an_appendix_serves_the_rooms():
    text = "## 1. Hall\nTwo mud imps.\n# Bestiary\n## Mud Imp\n"
    text += "AC 7 [12], HD 1, Att 1 × bite (1d4), ML 7"
    (imp,) = reader(text).page().rooms[0].foes
    assert (imp.count, imp.name, "HD 1" in imp.stat_block) == ("2", "Mud Imp", True)


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("It holds 2d6 x 10 gold pieces and 40 marks.", ("2d6 x 10 gp", "40 marks")),
        ("Three opals (50 gp each) lie here.", ("3 opals worth 50 gp each",)),
        ("Four ghouls. Each has 1d6 sp.", ("4d6 sp",)),
        ("The toll is 5 gp. She has 2 silver daggers.", ()),
        ("Ale costs 1 cp, stew 3 cp. Beds are 10 coin a night. He wants 4 gp.", ()),
        ("There is a 50 gp reward.\n\n| Item | Price |\n| --- | --- |\n| Rope | 1 gp |", ()),
        ("The toll is 5 gp, and the box under the fine rug holds 10 coin.", ("10 coin",)),
        (
            "A nest has three blue eggs. The eggs are worth 90gp each.",
            ("3 eggs worth 90 gp each",),
        ),
    ],
)
def test_treasure_is_told_from_prices(prose, expected):
    assert room_with(prose).treasure == expected


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Steps lead to **2**.", ["2"]),
        ("See rooms 2 and 4.", ["2", "3-4"]),
        ("[[Well]], [cells](#3-4-cells)", ["2", "3-4"]),
        ("From 1 to 2, or (p. 2), or rats (2). It runs to 2 feet deep. See area 77.", []),
    ],
)
def test_references_to_rooms_are_exits(prose, expected):
    assert [way.key for way in room_with(prose).exits] == expected


def test_quotes_for_the_gm_are_not_read_aloud():
    quotes = "> [!secret]\n> A pit.\n\n> **GM note:** Lie.\n\n> [!read-aloud]\n> Fog. %%Gas.%%"
    assert room_with(quotes).read_aloud == ("Fog.",)


def test_broken_front_matter_is_named_and_the_rest_is_read():
    page = outline("---\ntags: [a\n---\n## 1. Gate\n## 2. Yard", "keep", "Places")
    assert (page.name, page.kind, len(page.rooms), len(page.remarks)) == ("keep", "places", 2, 1)


PIECES = [
    *BARROW.split("\n"),
    *"\n\n\n\f\r#*_>|[]()-1²",
    "```",
    "<!--",
    "---\n",
    "ENTRANCE: ",
    "Exits:",
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30),
    st.sampled_from(["", "\n"]),
)
def test_any_text_is_a_page(pieces, joint):
    text = joint.join(pieces)
    for each in (text, documents.to_markdown(documents.Document("plain", text), "Any")[0]):
        page = reader(each)
        keys = [room.key for room in page.page().rooms]
        assert list(page.all_exits) == keys


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("The rubbish contains a silver dagger, 30 gp, and a boot.", ["30 gp", "silver dagger"]),
        ("In the chest are a map and two mending draughts.", ["2 mending draughts"]),
        ("The coffer holds a dagger +1 and three torches.", ["dagger +1", "3 torches"]),
        ("The bag holds 5 gp and a dagger worth 9 gp.", ["5 gp", "dagger worth 9 gp"]),
        ("The statue holds a dagger.", []),
        ("Above the chest is a torch.", []),
        ("The chest contains a dagger trap.", []),
        ("The orcs are armed with a club and a dagger, and 5 gp lie here.", ["5 gp"]),
        ("For sale: a dagger, a torch, and ale that costs 2 cp.", []),
    ],
)
def test_listed_gear_is_treasure_only_beside_coin_or_in_a_chest(prose, expected):
    text, items = f"# Crypt\n{prose}\n", ["dagger", "torch", "Mending Draught"]
    assert list(PageReader(text, outline(text), items=items).page().treasure) == expected
