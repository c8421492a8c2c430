"""What a page leaves unsaid: ways that are only on its map, and who is there to be fought."""

import pytest

CAVE = "# Cave\n\n## 1. Mouth\n\n## 2. Pool\n\n## 3. Den\n\n## 4. Shaft\n"


def test_a_way_into_a_new_room_is_remembered_and_follows_a_renumbering(table):
    table.write("world/cave.md", CAVE)
    table.do("go cave/1", "go 2 --dice 6", "go 3 --dice 6", "go 1 --dice 6", "go 4 --takes 0")
    corridors = [(each["from"], each["to"]) for each in table.json("map")["exits"]]
    assert corridors == [("cave/1", "cave/2"), ("cave/2", "cave/3")]
    table.write("world/cave.md", CAVE.replace("2. Pool", "7. Pool"))
    table.do("page relink")
    assert table.json("go 7 --takes 0")["exits"] == ["cave/1", "cave/3"]
    table.write("world/cave.md", CAVE.replace("2. Pool", "7. Pool\nExits: 4"))
    assert table.json("here")["exits"] == ["cave/4"]


@pytest.mark.parametrize(
    ("place", "tag", "is_foe"),
    [("tomb", "", True), ("tomb", "ally", False), ("village", "", False), ("village", "foe", True)],
)
def test_a_linked_person_is_a_foe_by_their_tags_or_else_by_the_place(table, place, tag, is_foe):
    table.write(
        "world/here.md", f"---\nkind: {place}\n---\n## 1. Hall\n[[Hob]] sits.\n## 2. Yard\n"
    )
    stats = "AC 7 [12], HD 2 (9hp), Att 1 x oar (1d6), ML 7"
    table.write("world/hob.md", f"---\ntags: [{tag}]\n---\n# Hob\n\n{stats}\n")
    assert bool(table.json("go here/1")["foes"]) == is_foe
