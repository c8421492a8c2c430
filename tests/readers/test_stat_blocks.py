"""Stat blocks in each layout. Every monster here is invented."""

import json
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmscreen.dice.notation import parse
from gmscreen.readers.statblocks.fields import Stat, from_stats
from gmscreen.readers.statblocks.labels import field_for
from gmscreen.readers.statblocks.markup import plain
from gmscreen.readers.statblocks.record import Attack, HitDice, Movement, Saves, StatBlock, Trait
from gmscreen.readers.statblocks.text import find_in, read, recognise
from scoring.__main__ import main as score

HAG = {
    "Armour Class": "6 [13]",
    "Hit Dice": "3+1** (14hp)",
    "Attacks": "2 × claw (1d4), 1 × bite (1d8 + poison)",
    "THAC0": "16 [+3]",
    "Movement": "90’ (30’) / 180’ (60’) swimming",
    "Saving Throws": "D12 W13 P14 B15 S16 (3)",
    "Morale": "8 (10 in water)",
    "XP": "1,250",
    "Number Appearing": "1d6 (2d8)",
}
PAIRS = [f"{label} {value}" for label, value in HAG.items()]
LAYOUTS = {
    "lines": "Fen Hag\n" + "\n".join(f"{label}: {value}" for label, value in HAG.items()),
    "list": "## Fen Hag\n\n" + "\n".join(f"- **{k}:** {value}" for k, value in HAG.items()),
    "spaced": "FEN HAG\n\n" + "\n\n".join(f"{k.upper()}: {value}" for k, value in HAG.items()),
    "table": "# Fen Hag\n\nShe lurks.\n\n" + "\n".join(f"| {k} | {v} |" for k, v in HAG.items()),
    "tabs": "Fen Hag\n" + "\n".join(f"{label}\t{value}" for label, value in HAG.items()),
    "row": f"| Name | {' | '.join(HAG)} |\n|-|-|\n| Fen Hag | {' | '.join(HAG.values())} |",
    "one line": "Fen Hag: " + ", ".join(PAIRS),
    "no commas": "Fen Hag\nShe lurks in reeds.\n" + " ".join(PAIRS),
    "quoted": "> **Fen Hag**\n>\n> She lurks.\n>\n> " + "; ".join(PAIRS),
    "html": "<b>Fen Hag</b>\n" + "\n".join(f"<b>{k}:</b>&nbsp;{v}<br>" for k, v in HAG.items()),
}


def blocks(text: str) -> list[StatBlock]:
    return [found.thing for found in read(text).found]


def from_fields(name, fields):
    stats = [Stat(field_for(label), label, plain(value), 1) for label, value in fields.items()]
    return from_stats(name, stats, 1, "", ())


def block_of(**fields: str) -> StatBlock:
    return from_fields("Imp", {"hd": "1"} | fields)[0]


def numbers(text: str) -> list[StatBlock]:
    return [replace(block, text="") for block in blocks(text)]


def test_every_value_is_read():
    (hag,) = blocks(LAYOUTS["lines"])
    assert (hag.name, hag.hit_dice, hag.hp) == ("Fen Hag", HitDice(3, 1, stars=2), 14)
    assert hag.armour_class.better_by == hag.attack_bonus == 3
    assert hag.attacks == (Attack("claw", 2, "1d4"), Attack("bite", 1, "1d8", "poison"))
    assert hag.movement == (Movement(30), Movement(60, "swim"))
    assert hag.saves == Saves((12, 13, 14, 15, 16), "fighter", 3)
    assert (hag.morale, hag.xp, hag.appearing, hag.appearing_in_lair) == (8, 1250, "1d6", "2d8")
    assert hag.text == LAYOUTS["lines"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_monster_however_it_is_saved(layout):
    text = LAYOUTS[layout]
    for saved in (text, "\ufeff" + text.replace("\n", " \r\n"), text.replace(" ", "\xa0")):
        assert recognise(saved)
        assert numbers(saved) == numbers(LAYOUTS["lines"])
        assert not read(saved).remarks


@pytest.mark.parametrize("layout", ["one line", "no commas"])
def test_a_line_may_break_anywhere(layout):
    *above, line = LAYOUTS[layout].split("\n")
    for width in range(14, 60):
        wrapped = "\n".join(above + textwrap.wrap(line, width))
        assert numbers(wrapped) == numbers(LAYOUTS["lines"]), wrapped


def test_a_page_may_end_in_the_middle():
    whole = "3 Imps: AC 14, HD 2, #At 1 spear,{}Dam 1d6, Mv 30', ML 8"
    assert numbers(whole.format("\n\n21\nThe Sunken Mill\n\n")) == numbers(whole.format(" "))


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("1-1", "1d8-1"),
        ("4 + 1", "4d8+1"),
        ("½*", "1d4"),
        ("1/2 (1d4 hit points)", "1d4"),
        ("1d2 hit points", "1d2"),
        ("1 Hit Point", "1"),
        ("9** (+8)", "9d8"),
        ("3d8+1", "3d8+1"),
        ("F 2", "2d8"),
    ],
)
def test_hit_dice(text, dice):
    block, remarks = from_fields("Imp", {"HD": text})
    assert (block.hit_dice.dice, remarks) == (dice, [])


@pytest.mark.parametrize(
    ("text", "better_by"),
    [("-1 [20]", 10), ("7 [13]", 3), ("14 [5]", 4), ("as chain and shield", 5), ("15 (11)", None)],
)
def test_armour_class_has_a_scale_only_where_the_text_shows_it(text, better_by):
    assert block_of(ac=text).armour_class.better_by == better_by


@pytest.mark.parametrize(
    ("attacks", "damage", "expected"),
    [
        ("2 claws/1 bite", "1d4/1d4/1d8 + poison", "2 claws 1d4, 1 bite 1d8 poison"),
        ("2 hooves, 1 horn", "2d6 horn, 1d4 hoof", "2 hooves 1d4, 1 horn 2d6"),
        ("2 claws / 1 bite", "1d3 all + rot", "2 claws 1d3 rot, 1 bite 1d3 rot"),
        ("1 fin, 1 bite", "1d3 fin, 1d4 bite, all plus rot", "1 fin 1d3 rot, 1 bite 1d4 rot"),
        ("1 bite + hug", "1d6 bite, 2d6 hug", "1 bite 1d6 2d6 hug"),
        ("3", "1-3/1-3/2-7", "2 attack 1d3, 1 attack 1d6+1"),
        ("3 (2 claws, bite)", "1d4/1d4/1d8", "2 claws 1d4, 1 bite 1d8"),
        ("2 fins/1 bite or 6 darts", "1d4/1d4/2d4 or 1d6", "2 fins 1d4, 1 bite 2d4, 6 darts 1d6"),
        ("1 touch", "Drain (1 level)", "1 touch Drain (1 level)"),
        ("1 sting", "1 point + poison", "1 sting 1 poison"),
        ("1 × talons or beak (1d2)", "", "1 talons or beak 1d2"),
        ("1 × bite (1d6 × 10), 1 x gaze (stone)", "", "1 bite 1d6*10, 1 gaze stone"),
        ("claws (d6+d6)", "", "1 claws 2d6kh1"),
        ("1 weapon", "By weapon or 1d6", "1 weapon 1d6"),
        ("1 bite", "poison + 1d6", "1 bite 1d6 poison"),
        ("1 × touch (sleep 2d4 turns)", "", "1 touch sleep 2d4 turns"),
        ("None", "None", ""),
    ],
)
def test_attacks_meet_their_damage(attacks, damage, expected):
    block, remarks = from_fields("Imp", {"HD": "1", "#At": attacks, "Dam": damage})
    said = [f"{a.count} {a.name} {a.damage} {a.rider}" for a in block.attacks]
    assert (" ".join(", ".join(map(str.strip, said)).split()), remarks) == (expected, [])


def test_or_divides_the_attacks_into_choices():
    attacks = block_of(
        att="[2 × claw (1d4), 1 × bite (2d8)] or 1 × axe (1d6 or by weapon – 1)"
    ).attacks
    assert [(a.choice, a.weapon_bonus) for a in attacks] == [(0, 0), (0, 0), (1, -1)]
    attacks = block_of(att="2 claws, 1 bite or breath, 1 tail").attacks
    assert {a.name: a.choice for a in attacks} == {"claws": 0, "bite": 0, "tail": 0, "breath": 1}


def test_a_bracket_after_a_speed_is_a_turning_distance_in_games_that_go_by_the_round():
    assert block_of(ac="15", mv="30' (10') Fly 60' (20')").movement == (
        Movement(30),
        Movement(60, "fly"),
    )
    assert block_of(ac="5", mv="30' (10')").movement == (Movement(10),)
    assert block_of(ac="15", mv="20' Unarmored, 40'").movement == (Movement(20),)


def test_the_one_line_forms_of_other_games():
    eel, newt, monk = blocks(
        "## Mire Eel\n\n5 HP, 1 Armor, 9 STR, 13 DEX, 8 WIL, bite (d8, _blast_)\n\n"
        "-\xa0**Slick**: Can't be held.\n\nCAVE NEWT\nA pale thing.\n"
        "AC 13, HP 9, ATK 2 claw +2 (1d4), MV near (swim), S +0, D +2,\nCh -1, AL C, LV 2\n\n"
        "Mad Monk: Armor 14, Move 120', 3 Hit Dice, 13hp, staff 1d6 damage, Morale 9."
    )
    assert (eel.hp, eel.damage_reduction, eel.armour_class, eel.hit_dice) == (5, 1, None, None)
    assert (eel.scores["wil"], eel.attacks) == (8, (Attack("bite", 1, "1d8", "blast"),))
    assert eel.traits == (Trait("Slick", "Can't be held."),)
    assert (newt.name, newt.hit_dice, newt.hp) == ("Cave Newt", HitDice(2), 9)
    assert newt.attacks == (Attack("claw", 2, "1d4", to_hit=2),)
    assert newt.modifiers == {"str": 0, "dex": 2, "cha": -1}
    assert (monk.hit_dice, monk.hp, monk.morale, monk.movement) == (
        HitDice(3),
        13,
        9,
        (Movement(40),),
    )
    assert (monk.attacks, monk.armour_class.distance(12)) == ((Attack("staff", 1, "1d6"),), 2)


def test_columns_are_monsters_and_a_blank_cell_repeats():
    found = blocks(
        "## Newt\n\n| | Large | Fire Newt* |\n|-|-|-|\n| Armor Class: | 13 | 15 |\n"
        "| Hit Dice: | 1 | 4 |\n| Morale: | 7 | |\n"
    )
    assert [(b.name, b.hit_dice.count, b.morale, b.needs_magic) for b in found] == [
        ("Newt, Large", 1, 7, False),
        ("Fire Newt", 4, 7, True),
    ]


def test_sizes_are_monsters_and_share_the_main_entry():
    found = blocks(
        "# Wisp\n\n- **Glow:** Lights 10'.\n"
        "- **Dim:** AC 7 [12], HD 2\n- **Bright:** AC 5 [14], HD 4\n\n"
        "## Bog Wisp\n\n| AC | 7 [12] / 5 [14] |\n| HD | 2 / 4 (9 / 18hp) |\n"
        "| Att | 1 × burn (1d4 / 2d4) |\n| XP | 20 / 1,075 |\n\n- **Glow:** See main entry.\n"
    )
    assert [(b.name, b.hp, b.attacks[0].damage, b.armour_class.better_by, b.xp) for b in found] == [
        ("Bog Wisp (Dim)", 9, "1d4", 2, 20),
        ("Bog Wisp (Bright)", 18, "2d4", 4, 1075),
    ]
    assert found[0].traits == (Trait("Glow", "Lights 10'."),)


def test_blocks_in_prose_have_their_counts_and_spans():
    wolves = "3 Wolves: AC 13, HD 2, #At 1 bite,\nDam 1d6, ML 8\nHP 3 ☐☐☐ 2 ☐☐\n1 ☐"
    rats = "1d6 rats (AC 7; HD 1/2; D 1-3; ML 5)"
    text = f"A chief with AC 15 and HD 3 is away.\n{wolves}\n22\nHere are {rats} too."
    assert [(s.block.name, s.count, s.hp_each, text[s.start : s.end]) for s in find_in(text)] == [
        ("Wolf", "3", (3, 2, 1), wolves),
        ("Rat", "1d6", (), rats),
    ]


def test_each_guess_and_gap_is_reported_on_its_line():
    reading = read(
        "Imp\nAC: 7 [12] or 5 [14]\nHD: 3 to 7\nSmell: foul\nMorale: 55%\n\n"
        "Shade\nAC: 3\nAttacks: 1 touch\nMorale: 9\n"
    )
    assert [found.thing.morale for found in reading.found] == [None]
    lines = sorted((remark.line, remark.skipped) for remark in reading.remarks)
    assert lines == [(2, False), (3, False), (4, False), (5, False), (7, True)]


WORDS = [
    *" ".join(LAYOUTS.values()).split(" "),
    "\n",
    "\n\n",
    "|",
    "\t",
    "(",
    ")",
    "or",
    "/",
    "0",
    "Dam",
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(sorted(set(WORDS))) | st.text(max_size=3), max_size=40),
    st.integers(0, 200),
)
def test_any_text_is_read_into_dice_that_can_be_rolled(words, place):
    for layout in ("one line", "table"):
        text = LAYOUTS[layout][:place] + " ".join(words) + LAYOUTS[layout][place:]
        for block in blocks(text):
            dice = [attack.damage for attack in block.attacks] + [block.appearing]
            assert block.name
            assert all(parse(roll) for roll in dice if roll)


@pytest.mark.parametrize(("morale", "status"), [("8", 0), ("9", 1)])
def test_the_score_fails_on_a_wrong_number(tmp_path, capsys, morale, status):
    (tmp_path / "fen.txt").write_text(LAYOUTS["lines"], encoding="utf-8")
    key = {"name": "Fen Hag", "hitdiceroll": [3, 8, 1], "armorclass": "6", "damage": "1d4 claw"}
    (tmp_path / "fen.key.json").write_text(json.dumps([key | {"morale": morale, "xp": "1,250"}]))
    assert score([str(tmp_path)]) == status
    assert "fen.txt: 1 of kind monsters" in capsys.readouterr().out
