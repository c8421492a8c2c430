"""What others do to the files shows by itself, and is never written over."""

from gmscreen.store.home import config_file
from support.repo import committed, git
from support.seat import sitting


async def test_a_hand_edit_shows_by_itself_and_the_next_wound_counts_from_it(sample):
    async with sitting(sample.root) as gm:
        sample.edit("characters/brann.toml", "hp = 18", "hp = 7")
        await gm.until("7/18")
        await gm.type("d2⏎")
    assert sample.pool("brann") == (5, 18)


async def test_a_half_typed_file_is_reported_and_picked_up_once_whole(sample):
    async with sitting(sample.root) as gm:
        sample.edit("characters/brann.toml", "hp = 18", "hp = ")
        await gm.until("characters/brann.toml:")
        broken = sample.read("characters/brann.toml")
        await gm.type("d2⏎")
        assert "characters/brann.toml:" in gm.refusal
        await gm.type("jd2⏎")
        assert "10/12" in gm.row("Korga ")
        assert sample.read("characters/brann.toml") == broken
        sample.edit("characters/brann.toml", "hp = \n", "hp = 3\n")
        assert "brann.toml" not in await gm.until("3/18")


async def test_two_screens_and_the_shell_lose_no_update(sample):
    async with sitting(sample.root) as one, sitting(sample.root) as other:
        for _ in range(3):
            await one.type("d1⏎")
            sample.do("damage brann 1")
            await other.type("d1⏎")
        await one.until("9/18")


async def test_a_fight_that_ends_elsewhere_under_an_open_prompt_does_no_harm(sample):
    sample.do("fight start crypt")
    async with sitting(sample.root) as gm:
        await gm.type("a")
        sample.do("fight end")
        await gm.until("No fight is running")
        await gm.type("<tab>⏎")
        assert sample.do("validate")


async def test_a_commit_from_a_shell_is_seen_from_a_subfolder(tmp_path):
    sample = committed(tmp_path, "games/ley")
    sample.do("damage pip 1")
    async with sitting(sample.root) as gm:
        await gm.until("uncommitted: Y")
        git(tmp_path, "add", "-A")
        git(tmp_path, "commit", "-qm", "From a shell")
        await gm.until(" committed ")
        git(tmp_path, "reset", "--soft", "HEAD~")
        await gm.until("uncommitted: Y")


async def test_git_shows_whether_there_is_uncommitted_play(tmp_path):
    sample = committed(tmp_path)
    async with sitting(sample.root) as gm:
        await gm.until(" committed ")
        await gm.type("d5⏎")
        await gm.until("uncommitted: Y")
        await gm.type("=")
        await gm.until("Brann: HP 18 → 13")
        # The wound that follows the commit in the same burst stays out of it.
        await gm.type("Y⏎d5⏎")
        await gm.until("8/18")
        await gm.type("v")
        await gm.until("HP 18 → 13")
        await gm.type("<esc>")
        git(sample.root, "stash")
        await gm.until("13/18")


def configure(text):
    config_file().parent.mkdir(parents=True)
    config_file().write_text(text)


async def test_keys_and_theme_come_from_the_users_configuration(sample):
    configure('Theme = "Light"\n[keys]\nDamage = "h"\n"award xp" = "Ctrl-T"\nspend = "Q"\n')
    async with sitting(sample.root) as gm:
        assert gm.app.theme == "textual-light"
        assert not gm.state.notice.lines
        assert "h damage" in await gm.type("?")
        assert "heal" not in gm.screen
        await gm.type("dh3⏎<ctrl+t>500⏎")
    assert sample.pool("brann") == (15, 18)
    assert sample.values("brann")["xp"] == 2700


async def test_a_wrong_setting_is_named_with_its_line_and_play_goes_on(sample):
    configure('theme = "ligth"\n[keys]\ndamge = "x"\nheal = "hyper+h"\n')
    async with sitting(sample.root, (200, 40)) as gm:
        assert "config.toml:1: warning: There is no theme 'ligth'. Did you mean light" in gm.prose
        assert "config.toml:3: warning: Nothing is called 'damge'. Did you mean damage" in gm.prose
        assert "config.toml:4: warning: 'hyper+h' is not a key" in gm.prose
        await gm.type("d3⏎h1⏎")
    assert sample.pool("brann") == (16, 18)


async def test_a_commit_says_at_once_that_there_is_no_repository(sample):
    async with sitting(sample.root) as gm:
        assert "git-setup" in await gm.type("Y")
