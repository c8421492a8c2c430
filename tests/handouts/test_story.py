"""Game sessions, the recap as a story, and what has happened with a page."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from gmscreen.model.events import Kind
from gmscreen.store.journal_pages import happenings
from gmscreen.store.merge_driver import merge_journal
from support.players import view
from support.table import Table

TODAY = f"journal/{date.today()}.md"
CRYPT = "# Old Crypt\n\n## 1. Gate\nExits: 2\n\n## 2. Hall\nExits: 3\n\n## 3. Well\nDeep.\n"


def sessions(table):
    return [(s["number"], s["title"], s["running"]) for s in table.json("session")["sessions"]]


def told(table, which=""):
    lines = table.json(f"export recap {which}")["markdown"].splitlines()
    return [line.split(" ", 2)[2] for line in lines if line.startswith("- ")]


def backdate(table, day):
    text = table.read(TODAY).replace(str(date.today()), day)
    table.write(f"journal/{day}.md", text)
    (table.root / TODAY).unlink()


def test_sessions_are_numbered_titled_and_undone(table):
    table.do("session start The Gate: ajar", "session end", "session start", "session end *Bones*")
    assert sessions(table) == [(1, "The Gate: ajar", False), (2, "*Bones*", False)]
    table.do("undo")
    assert sessions(table)[1] == (2, "", True)
    table.refused("session start")
    table.do("undo")
    table.refused("session end")
    table.refused("session start --number 1")
    assert table.json("session start --dry-run")["number"] == 2
    table.do("session start --number 47")
    assert sessions(table)[1:] == [(47, "", True)]
    assert "47 or 1" in table.refused("export recap --session 2")
    table.refused("export recap 2001-02-03 --session 1", status=2)


def test_play_past_midnight_stays_in_one_session(table):
    table.do("note --public before", "session start", "note --public dusk")
    backdate(table, "2001-02-03")
    table.do("note --public dawn", "session end", "note --public after")
    assert told(table) == told(table, "--session 1") == ["dusk", "dawn"]
    assert told(table, "2001-02-03") == ["before", "dusk"]
    backdate(table, "2001-02-04")
    table.do("note preparing")
    assert table.json("export recap")["session"] == 1
    table.do("note --public between")
    assert told(table) == ["between"]


def test_a_start_ends_the_last_session_and_says_how_things_stand(table):
    table.write("world/old-crypt.md", CRYPT)
    table.do("session start", "note --public dusk", "go old-crypt/2", "remind 2d Ferry")
    backdate(table, "2001-02-03")
    start = table.json("session start")
    assert (start["number"], start["place"], start["due"]) == (2, "old-crypt/2", ["In 2d: Ferry"])
    assert start["last_time"] == told(table, "--session 1")
    assert len(start["last_time"]) == 2
    assert sessions(table) == [(1, "", False), (2, "", True)]


@pytest.mark.parametrize("same_day", [True, False])
def test_two_gms_who_start_the_same_number_lose_nothing(table, tmp_path, same_day):
    other = Table(shutil.copytree(table.root, tmp_path / "other"))
    table.do("session start North", "note --public ours", "session end")
    other.do("session start South", "note --public theirs", "session end")
    if not same_day:
        backdate(table, "2001-02-03")
    ours = table.read(TODAY) if same_day else ""
    table.write(TODAY, merge_journal("", ours, other.read(TODAY)))
    stories = [told(table, f"--session {number}") for number, *_ in sessions(table)]
    assert stories == ([["ours", "theirs"]] if same_day else [["ours"], ["theirs"]])
    assert table.json("session start")["number"] == len(stories) + 1


def test_an_evening_is_a_line_for_each_thing_that_matters(table):
    table.write("world/old-crypt.md", CRYPT)
    table.do("create Ann", "create Bo", "session start", "go old-crypt/1", "go 2")
    table.do("fight add Orc --hp 3 --count 2 --start", "fight add Imp --hp 1", "fight remove imp")
    table.do("next", "damage foes 9", "damage bo 99", "note --public Bo screams.", "fight end")
    table.do("go 1", "go 2", "go 3", "award xp 51", "award coin 7", "note hush", "damage ann 99")
    assert told(table) == [
        "The party explores Old Crypt: Gate and Hall.",
        "The fight with Orc x2 and Imp ends in round 1, with 2 foes beaten. Dead: Bo.",
        "Bo screams.",
        "In Old Crypt, the party goes on to Well.",
        "51 XP: 51 to Ann. 7 coin: 7 to Ann.",
        "The party has lost Ann, who is dead.",
    ]
    assert "Orc 1 takes 9 damage. Orc 1 is dead." in told(table, "--full")


def test_a_journal_of_the_first_release_is_a_story_too(table):
    frozen = Path(__file__).parents[1] / "frozen/format-1/tiat/journal/2026-12-25.md"
    more = [
        "Ada hits Bog hound 1 (d20 15+2 against AC 12) for 9. Bog hound 1 is dead.",
        "The ferryman takes to his heels.",
        "The fight ends in round 2, with 2 foes beaten. Down: Ada.",
        "Spoils to award: 40 XP and 3 coin.",
        "40 XP: 40 to Ada.",
    ]
    table.write(TODAY, frozen.read_text() + "".join(f"- Day 1, 08:31: {line}\n" for line in more))
    outline = view(table).outline
    assert [each.kind for each in outline] == [
        *(Kind.CREATE, Kind.LEVEL, Kind.RETIRE, Kind.OTHER, Kind.OTHER),
        *(Kind.FIGHT_END, Kind.FIGHT_END, Kind.OTHER, Kind.AWARD),
    ]
    assert outline[-3].text.endswith(f"Bog hound 2 join the fight. {more[2]}")


def test_a_page_has_the_events_with_its_id_and_the_notes_with_its_name(table):
    table.write("world/old-crypt.md", CRYPT)
    table.do("go old-crypt/1", "go 2", "note The OLD  crypt's key", "note A bold cryptic sign")

    def found(place, *names):
        return [(each.kind, *each.ids) for each in happenings(table.root, place, names)]

    assert found("old-crypt/2") == [("go", "old-crypt/2")]
    assert found("old-crypt", "Old Crypt") == [
        *found("old-crypt/1"),
        *found("old-crypt/2"),
        ("note",),
    ]
    table.do("undo", "undo")
    assert len(found("old-crypt", "Old Crypt")) == 2


def test_a_person_is_met_shown_and_remembered(table):
    table.write("world/old-crypt.md", CRYPT)
    table.do("page add Marta Quill", "page add Tom", "page add Map --kind handout --text North")
    table.do("go old-crypt/1", "reveal marta", "reveal tom", "reveal map", "conceal tom")
    assert told(table)[1:] == ["The party meets Marta Quill, and is shown Map."]
    assert [each.name for each in view(table).shown] == ["Map", "Marta Quill"]
    assert view(table).place == "Old Crypt"
    table.do("reveal", "note Marta lied", "page jot marta owes us", "page jot tom loves Marta")
    assert view(table).place == "Old Crypt · Gate"
    kinds = [each["kind"] for each in table.json("page marta")["history"]]
    assert kinds == ["page", "page_reveal", "note", "jot"]
