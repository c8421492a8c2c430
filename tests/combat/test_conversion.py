import tomllib

import pytest

from support.table import Table, gmscreen

STALKER = """Fen Stalker
Armour Class: 5 [14]
Hit Dice: 3+1* (14hp)
Attacks: 2 × claw (1d4), 1 × bite (1d8 + {rider}) or 1 × thorn (1d6)
THAC0: 16 [+3]
Movement: 120’ (40’) / 180’ (60’) flying
Saving Throws: D12 W13 P14 B15 S16 (3)
Morale: 9
XP: 75
Number Appearing: 1d6 (2d6)

{traits}"""
EELS = "3 Mud Eels: AC 14, HD 2*, #At 1 bite, Dam 1d6, Mv 30', Sv F4, ML 8"


def paste(table, text, *options):
    return gmscreen("-C", str(table.root), "monster", "paste", *options, "--", text)


def stalker(table, rider="poison", traits="", text=STALKER):
    paste(table, text.format(rider=rider, traits=traits))
    assert table.json("validate")["problems"] == []
    return tomllib.loads(table.read("bestiary/fen-stalker.toml"))


def test_the_numbers_carry_over(table):
    made = stalker(table)
    assert made.pop("notes") == STALKER.format(rider="poison", traits="").strip()
    del made["abilities"]
    assert made == {
        "name": "Fen Stalker",
        "hd": "3+1",
        "hp": "3d8+1",
        "ac": 12 + 4,
        "save": 14,
        "morale": 9,
        "xp": 75,
        "move": "40 ft, fly 60 ft",
        "appearing": "1d6",
        "attacks": {
            "claw": {"damage": "1d4", "bonus": 3, "count": 2},
            "bite": {"damage": "1d8", "bonus": 3, "on_hit": "poison"},
            "thorn": {"damage": "1d6", "bonus": 3, "count": 0},
        },
    }


@pytest.mark.parametrize(
    ("system", "ac", "bite", "values"),
    [
        ("itdatd", 14, "1d8", None),
        ("slayers", 14, "1d8", None),
        ("lucky-stars", None, "1d8", {"level": 3, "str": 2, "fort": 2}),
        ("cool-name", None, "1d4", {"strength": 3, "toughness": 3}),
    ],
)
def test_each_game_has_its_own_rules(tmp_path, system, ac, bite, values):
    made = stalker(table := Table.new(tmp_path / "game", system))
    assert (made.get("ac"), made["attacks"]["bite"]["damage"]) == (ac, bite)
    assert made.get("values") == values
    assert "5 [14]" in made["notes"]
    assert table.json("fight add fen-stalker --start")["ids"] == ["fen-stalker"]


def test_lucky_stars_halves_the_dice_in_edition_1(tmp_path):
    made = stalker(Table.new(tmp_path / "game", "lucky-stars", edition=1))
    assert made["attacks"]["bite"]["damage"] == "1d4"


def test_armour_class_follows_a_house_rule(table):
    table.write("house-rules.toml", "[combat]\nunarmoured = 9\n")
    assert stalker(table)["ac"] == 9 + 4


POISON = {"save": "poison", "type": "poison"}
STIFF = {"name": "paralysed", "helpless": True}


@pytest.mark.parametrize(
    ("rider", "text", "played"),
    [
        ("poison", "Save versus poison or die.", POISON | {"kills": True}),
        ("poison", "Save versus poison or die in 1d4 turns.", POISON),
        ("poison", "Victims do not save versus poison or die.", POISON),
        ("poison", "Save vs. poison or take 2d6 damage.", POISON | {"damage": "2d6"}),
        ("poison", "Save versus poison at +2 or die.", {"when": "hit"}),
        (
            "paralysis",
            "It lasts for 1d6 rounds (save versus spells).",
            {"save": "magic", "effect": STIFF | {"lasts": "1d6 rounds"}},
        ),
        ("energy drain", "The victim loses two levels.", {"drain": {"level": 2}}),
        ("rust", "Iron flakes away.", {"when": "hit"}),
    ],
)
def test_a_rider_is_played_only_as_far_as_its_text_is_plain(table, rider, text, played):
    made = stalker(table, rider, f"- **{rider.capitalize()}:** {text}")
    assert made["abilities"] == {made["attacks"]["bite"]["on_hit"]: played | {"text": text}}


def test_a_breath_and_defences(table):
    traits = """- **Breath:** A cone of frost, twice a day, for 4d6 damage.
- **Regeneration:** It regains 2hp per round. It cannot regenerate burns from fire.
- **Hide:** Only harmed by silver or magic. Immune to cold and sleep. Immune to acid when wet.
- **Smell:** Elves are immune to its poison.
- **Habits:** It collects spoons."""
    made = stalker(table, "cold", traits, STALKER.replace("1 × thorn (1d6)", "breath"))
    breath = {"damage": "4d6", "type": "cold", "save": "breath", "half": True, "uses": 2}
    assert list(made["abilities"]) == ["breath"]
    assert made["abilities"]["breath"].items() >= breath.items()
    assert (made["regenerates"], made["regeneration_stopped_by"]) == (2, ["fire"])
    assert (made["harmed_only_by"], made["immune"]) == (["magic", "silver"], ["cold", "asleep"])
    assert list(made["attacks"]) == ["claw", "bite"]
    assert made["attacks"]["bite"]["type"] == "cold"


def test_an_unknown_scale_is_asked_for_and_gaps_follow_from_hit_dice(table):
    before = table.files()
    paste(table, EELS)
    assert table.files() == before
    paste(table, EELS, "--unarmoured=11")
    [file] = (table.root / "bestiary").glob("mud-eel*")
    made = tomllib.loads(file.read_text())
    assert (made["ac"], made["attacks"]["bite"]["bonus"]) == (12 + 3, 2)
    assert (made["save"], made["xp"]) == (13, 25 + 12)


def test_a_second_paste_makes_no_twin_and_overwrites_nothing(table):
    first = stalker(table)
    text = STALKER.format(rider="poison", traits="")
    paste(table, text, "--fight")
    paste(table, text.replace("Morale: 9", "Morale: 4"), "--fight")
    files = sorted(each.stem for each in (table.root / "bestiary").glob("*.toml"))
    assert files == ["fen-stalker", "fen-stalker-b"]
    assert tomllib.loads(table.read("bestiary/fen-stalker.toml")) == first
    assert table.values("fen-stalker-b")["morale"] == 4


def test_the_name_is_no_part_of_a_riders_description(table):
    said = "Energy drain: The victim loses one level."
    made = stalker(table, "energy drain", said)
    assert made["abilities"]["energy-drain"] == {"text": said, "drain": {"level": 1}}


def test_a_range_of_hit_dice_is_reported_once(table):
    path = table.root / "eels.txt"
    path.write_text("Mud Eel: AC 7 [12], HD 3 to 7, #At 1 bite, Dam 1d6, ML 8")
    assert len(table.json(f"import {path}")["remarks"]) == 1


def test_replace_overwrites_one_that_is_in_the_fight(table):
    text = STALKER.format(rider="poison", traits="")
    paste(table, text, "--fight")
    paste(table, text.replace("Morale: 9", "Morale: 4"), "--fight", "--replace")
    assert [each.stem for each in (table.root / "bestiary").glob("*.toml")] == ["fen-stalker"]
    assert tomllib.loads(table.read("bestiary/fen-stalker.toml"))["morale"] == 4
    assert [table.values(who)["morale"] for who in ("fen-stalker", "fen-stalker-2")] == [4, 4]
