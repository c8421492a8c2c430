"""The keys that a GM presses all evening, counted, and the same in a burst as typed slowly."""

import shutil

import pytest

from support.seat import keys_of, sitting
from support.table import Table


@pytest.fixture
def fight(sample):
    """Ysolde, Brann, then two orcs of 30 HP, and the rest behind."""
    sample.do(
        "fight start --init ysolde=9,brann=8,korga=3,oriel=2,pip=1",
        "fight add orc --count 2 --hp 30 --ac 12 --init 5",
    )
    return sample


@pytest.mark.parametrize(
    ("script", "most", "command"),
    [
        ("d5⏎", 3, "damage ysolde 5"),
        ("a⏎", 4, "attack ysolde orc-1"),
        ("ao2⏎", 4, "attack ysolde orc-2"),
        ("c⏎⏎", 5, "cast ysolde ember-dart orc-1"),
        ("cw⏎⏎", 5, "cast ysolde ward ysolde"),
    ],
)
async def test_the_common_things_take_few_keys(fight, tmp_path, monkeypatch, script, most, command):
    monkeypatch.setattr("gmscreen.dice.rolling.getrandbits", lambda _: 1)
    twin = Table(shutil.copytree(fight.root, tmp_path / "twin"))
    twin.do(command)
    async with sitting(fight.root) as gm:
        await gm.type(script)
    assert len(keys_of(script)) <= most
    assert fight.files() == twin.files()


async def test_one_key_passes_the_turn_and_one_takes_it_back(fight):
    async with sitting(fight.root) as gm:
        await gm.type("n")
        assert fight.turn() == (1, "brann")
        assert "▶" in gm.row("Brann")
        assert gm.cursor == "Brann"
        await gm.type("u")
        assert fight.turn() == (1, "ysolde")
        assert gm.cursor == "Ysolde"


@pytest.mark.parametrize(
    "script",
    [
        "d5⏎n",
        "jjd7⏎kh2⏎nnuu<ctrl+r>",
        "a<tab> @15,2⏎nao1 =19 =6⏎n",
        "jj j b12 @20,1⏎eblessed 3r attack=1⏎",
        "d4<esc>n",
        "d<esc>1d<esc>/pip⏎d<esc><esc>:damage korga 1⏎d<esc>Nabc⏎<up>",
        "2<tab><down>w1J4w2d⏎",
        ":damage orc* 3⏎:<up>⏎?n",
        "<ctrl+p>heal⏎1⏎/pip⏎d2⏎",
        "d1⏎?<end>kkk",
        "d1⏎2<right><right>jw",
        "1nNew⏎elf⏎9 9 9 9 9 9⏎mag⏎3,4⏎3",
    ],
)
async def test_a_burst_does_what_the_same_keys_do_slowly(fight, tmp_path, script):
    twin = Table(shutil.copytree(fight.root, tmp_path / "twin"))
    before = fight.files()
    async with sitting(fight.root) as gm:
        slowly = await gm.type_slowly(script)
    async with sitting(twin.root) as gm:
        at_once = await gm.type(script)
    assert fight.files() != before
    assert twin.files() == fight.files()
    assert at_once == slowly


async def test_a_prompt_takes_totals_dice_a_bonus_and_a_weapon(fight):
    async with sitting(fight.root) as gm:
        await gm.type("ao1 =19 =6⏎")
        assert fight.pool("orc-1") == (24, 30)
        await gm.type("ao2 /dagger @10,4 +2⏎")  # 10 + 0 + 2 just reaches AC 12.
        assert fight.pool("orc-2") == (26, 30)
        await gm.type("d2 /mp⏎")
        assert fight.pool("ysolde", "mp") == (5, 7)


async def test_a_prompt_shows_the_chance_before_the_gm_commits(fight):
    async with sitting(fight.root) as gm:
        assert "hit 45%" in await gm.type("a")  # 12 or more on a d20.
        assert "Ysolde: knocked out 33%" in await gm.type("<esc>d1d12")  # 9 or more.
        assert "Ysolde is knocked out." in await gm.type("<ctrl+u>9")
    assert fight.pool("ysolde") == (9, 9)


async def test_marked_rows_are_the_targets_and_the_marks_are_then_spent(fight):
    async with sitting(fight.root) as gm:
        assert "2 marked" in await gm.type("jj j ")
        await gm.type("b10 @20,1⏎")
        assert "marked" not in gm.screen
    assert [fight.pool(who)[0] for who in ("orc-1", "orc-2")] == [25, 20]


async def test_a_marked_row_is_the_first_target_offered(fight):
    async with sitting(fight.root) as gm:
        await gm.type("jjj <home>a=19 =4⏎")
    assert fight.pool("orc-2") == (26, 30)


async def test_a_refused_prompt_is_kept_for_the_command_line(fight):
    async with sitting(fight.root) as gm:
        before = fight.files()
        await gm.type("d2dd6⏎")
        assert "2dd6" in gm.refusal
        assert fight.files() == before
        assert ":damage ysolde 2dd6" in await gm.type(":<up>")


async def test_rubbing_out_goes_back_a_step_and_then_cancels(fight):
    async with sitting(fight.root) as gm:
        assert "targets ›" in await gm.type("c⏎")
        assert "spell ›" in await gm.type("<backspace>")
        assert "n next" in await gm.type("<backspace>")


async def test_pasted_text_is_typed_and_never_taken_for_keys(fight):
    async with sitting(fight.root) as gm:
        await gm.send("\x1b[200~nnq\x1b[201~")
        assert fight.turn() == (1, "ysolde")
        await gm.send("N\x1b[200~two\nlines -- @5 x3\x1b[201~\r")
    assert "two lines -- @5 x3" in fight.journal()


async def test_the_turn_clears_a_filter_that_would_hide_it(fight):
    async with sitting(fight.root) as gm:
        assert "Korga" not in await gm.type("/orc⏎")
        await gm.type("n")
        assert gm.cursor == "Brann"


async def test_the_order_is_changed_by_hand(fight):
    async with sitting(fight.root) as gm:
        await gm.type("<end>KK")
        assert gm.cursor == "Pip"
        await gm.type("1<home>J")
    assert fight.json("fight show")["order"][4:] == ["pip", "korga", "oriel"]
    assert [each["id"] for each in fight.json("show")["party"]][:2] == ["korga", "brann"]


async def test_a_form_opens_with_what_was_typed_in_the_prompt(fight):
    async with sitting(fight.root) as gm:
        await gm.type("m3 wolf --hp 9 --hidden<ctrl+f><ctrl+d>")
    assert fight.pool("wolf-3") == (9, 9)
    assert "hidden" in fight.do("show wolf-3")


async def test_an_open_quotation_in_a_form_is_told_and_not_fatal(fight):
    async with sitting(fight.root) as gm:
        assert "quotation is not closed" in await gm.type('eslow<ctrl+f>⏎⏎⏎⏎"')


async def test_several_targets_may_stand_with_spaces_between(fight):
    async with sitting(fight.root) as gm:
        await gm.type("cleaden⏎o1 o2 @1,1⏎")
    assert fight.statuses("orc-1") == fight.statuses("orc-2") != []


async def test_a_prompt_stays_on_an_answer_that_names_nothing(fight):
    async with sitting(fight.root) as gm:
        assert "spell › fireworks" in await gm.type("cfireworks⏎")


async def test_with_no_foe_standing_an_attack_has_no_default_target(fight):
    fight.do("damage foes 30")
    before = fight.files()
    async with sitting(fight.root) as gm:
        await gm.type("a⏎")
    assert fight.files() == before


async def test_ctrl_o_overrules_what_the_rules_have_just_refused(fight):
    fight.do("damage ysolde 9")
    async with sitting(fight.root) as gm:
        await gm.type("<home>ao1 =19 =6⏎")
        assert "overrule (ctrl+o)" in gm.refusal
        await gm.type("<ctrl+o><ctrl+o>")
    assert fight.pool("orc-1") == (24, 30)


async def test_on_a_sides_turn_the_cursor_goes_on_to_whoever_has_not_gone(fight):
    fight.do("setting initiative.by side", "fight init party 9", "fight init foes 1")
    first, second = fight.json("fight show")["acting"][:2]
    async with sitting(fight.root) as gm:
        await gm.type("a=19 =1⏎")
        assert gm.cursor.lower() == second
        assert gm.row(first.title()).startswith("  ·")
        await gm.type("jj23")
        assert gm.cursor.lower() == second


async def test_a_prompt_takes_to_the_book_only_for_a_spell_that_is_not_prepared(sample):
    async with sitting(sample.root) as gm:
        await gm.type("jjcward⏎⏎")
        assert sample.elapsed() == 6
        await gm.type("cley⏎⏎")
    assert sample.elapsed() == 6 + 15 * 60 + 6


async def test_the_dead_are_found_by_a_filter_and_cleared_away(fight):
    fight.do("damage foes 30")
    async with sitting(fight.root) as gm:
        await gm.type("/dead⏎*X")
        assert gm.cursor
    assert fight.json("fight show")["order"] == ["ysolde", "brann", "korga", "oriel", "pip"]


@pytest.mark.parametrize("alt_u", ["\x1bu", "\x1b[117;3u"])
@pytest.mark.parametrize("opening", ["N", ":note "])
async def test_an_alt_chord_in_a_text_field_runs_nothing(fight, opening, alt_u):
    async with sitting(fight.root) as gm:
        await gm.type(f"d5⏎{opening}a long")
        await gm.send(alt_u)
        await gm.type(" note⏎")
    assert fight.pool("ysolde") == (4, 9)
    assert "a long note" in fight.journal()


@pytest.mark.parametrize("modifier", ["\x1b[57441;2u", "\x1b[57442;5u", "\x1b[57447;2u"])
async def test_a_bare_shift_or_ctrl_does_not_close_a_page(fight, modifier):
    async with sitting(fight.root) as gm:
        page = await gm.type("?")
        await gm.send(modifier)
        assert gm.screen == page


async def test_left_and_right_edit_a_form_row_that_has_choices(table):
    async with sitting(table.root) as gm:
        await gm.type("nAsh⏎dwrf<left><left><left><right>a<ctrl+d>")
    assert 'race = "dwarf"' in table.read("characters/ash.toml")


async def test_ctrl_o_overrules_a_refusal_that_does_not_speak_of_force(fight):
    async with sitting(fight.root) as gm:
        await gm.type(":fight add grue⏎")
        assert "(ctrl+o)" in gm.refusal
        await gm.type("<ctrl+o>")
    assert "grue" in fight.json("fight show")["order"]


async def test_fight_show_is_printed_on_the_combat_screen(fight):
    async with sitting(fight.root) as gm:
        await gm.command("fight show")
        for line in fight.do("fight show").splitlines():
            assert " ".join(line.split()) in gm.prose


@pytest.mark.parametrize(("script", "key"), [(":damage pop 1⏎", "<ctrl+c>"), (":clock⏎", "q")])
async def test_a_key_meant_for_a_message_does_not_quit(fight, script, key):
    async with sitting(fight.root) as gm:
        await gm.type(script + key)
        assert gm.running
        await gm.type(key)
        assert not gm.running


async def test_a_blast_is_aimed_at_the_other_side_and_never_at_who_has_the_turn(fight):
    async with sitting(fight.root) as gm:
        await gm.type("b4 @1,1⏎⏎")
        assert [fight.pool(who)[0] for who in ("ysolde", "orc-1", "orc-2")] == [9, 26, 26]
        assert "who › party" in await gm.type("nnb4⏎")
        await gm.type("pip @1⏎")
        await gm.type("jb4 @1⏎")
    assert [fight.pool(who)[0] for who in ("pip", "orc-1", "orc-2")] == [2, 26, 22]


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("d5 o2⏎", [30, 25]),
        ("dorc 2 5⏎", [30, 25]),
        ("d1d4 + 1 o1 o2 @4⏎", [25, 25]),
        ("d5 orc*⏎h2 orc<tab>⏎", [27, 25]),
    ],
)
async def test_damage_and_healing_can_name_another(fight, script, left):
    async with sitting(fight.root) as gm:
        await gm.type(script)
    assert [fight.pool(who)[0] for who in ("orc-1", "orc-2", "ysolde")] == [*left, 9]


async def test_the_footer_is_the_same_on_every_turn(fight):
    async with sitting(fight.root) as gm:
        footers = {(await gm.type("n")).splitlines()[-1] for _ in range(3)}
    assert len(footers) == 1
