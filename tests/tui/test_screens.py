import pytest

from support.seat import sitting
from support.table import GAMES, Table

ODD_NAMES = ["[bold]Grim [/x]", "Zoë 影", "[dead]", "O'Brien, Jr", "--force", 'a "b" \\c']


@pytest.mark.parametrize("name", ODD_NAMES)
async def test_a_name_is_shown_as_typed_on_every_screen(table, name):
    async with sitting(table.root) as gm:
        assert f"{name} joins the party" in await gm.type(f"n{name}")
        await gm.type("<ctrl+d>3s⏎")
        for screen in "1234":
            assert name in "".join((await gm.type(screen)).splitlines()[1:4])
        assert f"Damage · {name}" in await gm.type("d")
        assert f"{name} takes 1 damage" in await gm.type("1⏎")


async def test_control_characters_in_a_file_never_reach_the_terminal(sample):
    sample.edit("characters/brann.toml", 'name = "Brann"', r'name = "B\u001b[2Jr\u0007ann"')
    async with sitting(sample.root) as gm:
        for screen in "124":
            assert "B\ufffd[2Jr\ufffdann" in await gm.type(screen)


async def test_it_opens_on_combat_only_if_a_fight_is_running(sample):
    async with sitting(sample.root) as gm:
        assert "[1 Party]" in gm.screen
    sample.do("fight start crypt")
    async with sitting(sample.root) as gm:
        assert "[3 Combat]" in gm.screen


async def test_each_empty_screen_says_which_key_fills_it(table):
    async with sitting(table.root) as gm:
        assert "Press n to create" in gm.screen
        assert "Press 1 and then n" in await gm.type("2")
        assert "s starts a fight" in await gm.type("3")
        assert "f lights a torch" in await gm.type("4")
        assert "m adds some" in await gm.type("3s⏎")


async def test_w_explains_the_number_under_the_cursor(sample):
    async with sitting(sample.root) as gm:
        await gm.type("2/ac⏎")
        while gm.cursor != "AC":
            await gm.type("j")
        screen = await gm.type("w")
    for line in sample.do("why brann ac").splitlines():
        assert line.strip() in screen


async def test_enter_sets_a_score_but_not_what_follows_from_one(sample):
    async with sitting(sample.root) as gm:
        await gm.type("2/wis⏎⏎17⏎")
        assert sample.values("brann")["wis"] == 17
        await gm.type("/poison⏎⏎")
        assert "follows from the rest of the sheet" in gm.refusal


async def test_the_cursor_on_a_spell_makes_it_the_one_offered(sample):
    async with sitting(sample.root) as gm:
        assert "spell › grave-light" in await gm.type("jj2/grave⏎c")


async def test_a_form_keeps_the_rolls_that_it_showed(table):
    async with sitting(table.root) as gm:
        await gm.type("nPip")
        shown = gm.prose
        await gm.type("<ctrl+d>")
    values = table.values("pip")
    for key in ("str", "dex", "con", "int", "wis", "cha"):
        assert f"{key.upper()} {values[key]} (" in shown


async def test_a_form_stays_open_on_a_refusal_and_can_overrule_it(table):
    async with sitting(table.root) as gm:
        await gm.type("nPip⏎⏎str=25<ctrl+d>")
        assert "STR runs from 3 to 18" in gm.refusal
        await gm.type("<ctrl+o><ctrl+d>")
    assert table.values("pip")["str"] == 25


async def test_a_prompt_opens_into_a_form_for_the_rest_of_its_options(sample):
    async with sitting(sample.root) as gm:
        await gm.type("3s<up>⏎mMud thing<ctrl+f>⏎⏎9⏎15<ctrl+d>/mud⏎I")
    assert sample.values("mud-thing")["ac"] == 15
    assert "hp = 9" in sample.read("bestiary/mud-thing.toml")


async def test_an_encounter_is_built_fought_paused_and_resumed(sample):
    async with sitting(sample.root) as gm:
        await gm.type("3AWell bottom⏎2d4 skeleton⏎A⏎ghoul⏎")
        assert gm.cursor == "Well bottom"
        assert "2d4 skeleton, 1 ghoul" in gm.row("Well bottom")
        await gm.type("T⏎skel⏎s⏎n")
        turn = sample.turn()
        assert "paused in round" in await gm.type("P")
        await gm.type("<home>⏎⏎")
    assert sample.turn() == turn
    assert [who for who in sample.json("fight show")["order"] if "ghoul" in who] == ["ghoul"]


async def test_the_dead_are_retired_and_replaced_in_a_few_keys(sample):
    async with sitting(sample.root) as gm:
        assert "DEAD" in await gm.type("<end>d12⏎")
        await gm.type("RnNib<ctrl+d>")
        assert gm.cursor == "Nib"
    assert sample.json("recall")["archive"] == ["pip"]


async def test_an_award_shows_the_shares_first(sample):
    async with sitting(sample.root) as gm:
        await gm.type("<end>Hbrann⏎a1000")
        assert "222" in gm.screen  # 1,000 over four and a half shares.
        assert "111" in gm.screen
    assert sample.values("pip")["xp"] == 900


async def test_one_key_passes_a_dungeon_turn_and_the_torch_burns(sample):
    async with sitting(sample.root) as gm:
        await gm.type("4ftorch⏎t")
        assert "in 50m" in gm.row("torch goes out")
    assert sample.elapsed() == 600


async def test_the_command_line_completes_verbs_names_and_options(sample):
    async with sitting(sample.root) as gm:
        assert ":damage ysolde 2 --pool mp" in await gm.type(":dam<tab>y<tab>2 --p<tab>m<tab>")
        await gm.type("⏎")
    assert sample.pool("ysolde", "mp") == (5, 7)


async def test_the_command_lines_history_outlasts_a_restart(sample):
    async with sitting(sample.root) as gm:
        await gm.command("damage pip 1", "clock")
    async with sitting(sample.root) as gm:
        await gm.type(":d<up>⏎")
    assert sample.pool("pip") == (4, 6)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("damage pop 1", "Did you mean pip?"),
        ("damge pip 1", "Did you mean damage"),
        ('note "open', "quotation is not closed"),
        ("next", "No fight is running"),
    ],
)
async def test_bad_input_gets_a_sentence_and_changes_nothing(sample, line, told):
    before = sample.files()
    async with sitting(sample.root) as gm:
        await gm.type(f":{line}⏎")
        assert told in gm.prose
    assert sample.files() == before


async def test_a_dry_run_on_the_command_line_saves_nothing(sample):
    async with sitting(sample.root) as gm:
        assert "nothing is saved" in await gm.command("damage pip 3 --dry-run")
        assert "6/6" in gm.row("Pip")


async def test_the_palette_finds_a_verb_that_has_no_key(sample):
    async with sitting(sample.root) as gm:
        await gm.type("<ctrl+p>pay⏎12⏎")
    assert sample.values("brann")["coin"] == 30


async def test_what_cannot_be_done_now_stays_listed_with_its_reason(sample):
    async with sitting(sample.root) as gm:
        await gm.type("3<ctrl+p>next")
        assert "No fight is running" in gm.row(" next ")
        assert "Next: No fight is running" in await gm.type("<esc>?<end><pageup><pagedown>")


async def test_the_journal_is_searched(sample):
    sample.do("note the key is under the mat", "note the door is red")
    async with sitting(sample.root) as gm:
        screen = await gm.type("Vmat⏎")
        assert "Day 1, 08:00: (GM) the key is under the mat" in screen
        assert "door" not in screen


async def test_a_forecast_runs_beside_play_and_can_be_stopped(sample):
    before = sample.files()
    async with sitting(sample.root) as gm:
        await gm.command("forecast ossuary --runs 100000")
        await gm.until("So far: Win")
        assert "ctrl+c stops it" in gm.screen
        assert "[4 Downtime]" in await gm.type("4")
        assert "The forecast is stopped." in await gm.type("<ctrl+c>")
        await gm.type(":forecast ossuary --runs 20⏎1")
        await gm.until("The forecast is ready: y shows it.")
        assert "20 fights" in await gm.type("y")
    assert sample.files() == before


async def test_a_long_fight_scrolls_with_the_turn(sample):
    sample.do("fight start", "fight add rat --hp 1 --count 40 --init 20")
    async with sitting(sample.root) as gm:
        await gm.type("n" * 30)
        assert "▶" in gm.row("Rat 31")
        assert "row 31 of 45" in gm.screen


async def test_a_small_terminal_says_so_and_a_wide_one_gets_more_panes(sample):
    sample.do("fight start crypt")
    async with sitting(sample.root, (50, 12)) as gm:
        assert "too small: 50x12" in gm.prose
        await gm.type("nnnnnnnnn")
        await gm.pilot.resize_terminal(160, 50)
        await gm.until("Round 1")
        assert "Coming up" in gm.screen.splitlines()[1]
        assert gm.place("Journal")[0] > 100
        assert "Also in the fight" in gm.screen


async def test_the_start_screen_offers_a_sample_and_then_remembers_it(tmp_path):
    async with sitting(tmp_path) as gm:
        assert "Lych Porch" in await gm.type("⏎")
    async with sitting(tmp_path) as gm:
        assert "Recent" in gm.screen
        assert gm.cursor.endswith("tiat-sample")
    assert list(tmp_path.iterdir()) == []


async def test_the_start_screen_never_founds_a_campaign_over_another(tmp_path):
    before = Table.new(tmp_path / "keep", sample=True).files()
    async with sitting(tmp_path) as gm:
        await gm.type("n⏎Keep⏎")
        assert "already has a campaign.toml" in gm.prose
    assert Table(tmp_path / "keep").files() == before


async def test_the_start_screen_keeps_the_game_that_the_cursor_is_on(tmp_path):
    async with sitting(tmp_path) as gm:
        assert "In the Deep and the Dark" in await gm.type("jjn⏎Deep⏎")


async def test_q_after_a_short_report_only_closes_it(sample):
    sample.edit("characters/pip.toml", "race =", "rase =")
    async with sitting(sample.root) as gm:
        assert "1 problem (! lists all): characters/pip.toml" in gm.screen
        assert "n new" in await gm.type("!q")
        assert gm.app.return_code is None


async def test_pools_keep_their_columns_whoever_stands_first(tmp_path):
    table = Table.new(tmp_path / "deep", "itdatd", sample=True)
    table.do("fight add Ooze --hp 5 --init 1 --start")
    async with sitting(table.root) as gm:
        assert gm.row("Phase").split()[:4] == ["Phase", "Name", "Grit", "HP"]


async def test_the_journal_marks_secrets_and_dates_other_days(sample):
    async with sitting(sample.root) as gm:
        screen = await gm.type("4w4d⏎Nthe butler did it⏎")
        assert "Day 4: (GM) Reminder: The reeve" in screen
        assert "  (GM) the butler did it" in screen


async def test_a_roll_stays_in_sight_and_is_no_undo_step(sample):
    async with sitting(sample.root) as gm:
        assert "2d6 = 7" in await gm.type("d1⏎r2d6 @3,4⏎jju")
    assert sample.pool("brann") == (18, 18)


async def test_a_wandering_table_is_made_and_its_monsters_fought_without_leaving(table):
    async with sitting(table.root) as gm:
        assert "`table add` (A) makes one" in await gm.type("nPip<ctrl+d>4T")
        await gm.type("Awandering⏎{1d4+6} giant rats⏎")
        assert "7 giant rats" in await gm.command("turn 2 --dice 1,1,1")
        assert "Giant rat 7" in await gm.type("3m7 giant rats⏎")


async def test_in_a_fight_the_forecast_is_of_that_fight_whatever_the_selected_one_is_called(sample):
    sample.do("encounter add wolf ogre", "fight add wolf --init 99 --start")
    async with sitting(sample.root) as gm:
        await gm.type("f")
        await gm.until("This fight, from round 1")


async def test_long_notes_are_read_on_a_page_of_their_own(sample):
    sample.do(f"jot brann {'and so on ' * 150}", "jot brann the end")
    async with sitting(sample.root) as gm:
        assert "i shows all" in await gm.type("2")
        assert "the end" in await gm.type("i<end>")


async def test_with_nobody_there_a_key_says_how_to_make_someone(table):
    async with sitting(table.root) as gm:
        await gm.type("d")
        assert "Press 1 and then n" in gm.refusal


async def test_a_bad_answer_is_told_at_its_own_step(sample):
    async with sitting(sample.root) as gm:
        assert "when › pay rent" in await gm.type("4mpay rent⏎")
        assert "Can't read the duration" in gm.refusal


async def test_a_long_wait_says_once_that_it_heals_nobody(sample):
    async with sitting(sample.root) as gm:
        assert (await gm.type("d3⏎4w1d")).count("Nobody recovers") == 1
        assert (await gm.type("⏎")).count("Nobody recovers") == 1


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_the_partys_stores_and_purse_are_in_sight(sample, size):
    async with sitting(sample.root, size) as gm:
        assert "Purse 120" in gm.prose
        assert "Torch x6" in gm.prose


@pytest.mark.parametrize("game", GAMES)
async def test_a_monsters_panel_has_all_its_numbers(tmp_path, game):
    table = Table.new(tmp_path / game, game, sample=True)
    table.do("fight add Ooze --hp 5 --init 99 --start")
    async with sitting(table.root) as gm:
        await gm.type("/ooze⏎")
        for section in gm.state.scene.sheet("ooze").sections:
            for row in section.rows:
                assert f"{row.label} {row.text}".strip() in gm.prose


async def test_skills_at_the_base_rate_take_one_line_and_a_filter_finds_them(sample):
    async with sitting(sample.root) as gm:
        screen = await gm.type("<end>2")
        assert screen.count("1-in-6") == 1
        assert "Stealth" in screen
        await gm.click("Any other")
        assert "Architecture, Climb" in await gm.type("w")
        await gm.type("/clim⏎")
        assert gm.cursor == "Climb"


@pytest.mark.parametrize("height", [16, 17, 19, 22, 24])
async def test_no_heading_stands_over_nothing(sample, height):
    sample.do("fight start crypt")
    async with sitting(sample.root, (80, height)) as gm:
        for keys in ("<esc>", "c", "<esc>2", "d"):
            lines = (await gm.type(keys)).splitlines()
            rules = [y for y, line in enumerate(lines) if line.startswith(" ─ ")]
            assert not any(y + 1 in rules for y in rules), gm.screen
