import tomllib

from support.seat import sitting


def notes(table, path="characters/brann.toml"):
    return tomllib.loads(table.read(path)).get("notes", "")


async def test_notes_are_edited_over_many_lines_as_one_step(sample):
    before = notes(sample)
    async with sitting(sample.root) as gm:
        await gm.type("<ctrl+n>⏎a=b, c=d⏎[bold]third<up><home>Now <ctrl+d>")
        assert notes(sample) == f"{before}\nNow a=b, c=d\n[bold]third"
        assert "[bold]third" in await gm.type("2i")
        await gm.type("u")
    assert notes(sample) == before


async def test_escape_saves_them_and_ctrl_g_does_not(sample):
    before = notes(sample)
    async with sitting(sample.root) as gm:
        await gm.type("<ctrl+n> One.<ctrl+g><ctrl+n> Two.<esc>")
    assert notes(sample) == f"{before} Two."


async def test_what_was_typed_outlasts_a_dropped_connection(sample):
    async with sitting(sample.root) as gm:
        await gm.type("<ctrl+n> Half a thou")
    async with sitting(sample.root) as gm:
        await gm.type("<ctrl+n>ght.<ctrl+d>")
    assert notes(sample).endswith(" Half a thought.")


async def test_a_line_added_elsewhere_meanwhile_is_kept(sample):
    async with sitting(sample.root) as gm:
        await gm.type("<ctrl+n>⏎mine")
        sample.do("jot brann theirs")
        await gm.type("<ctrl+d>")
    assert notes(sample).splitlines()[1:] == ["mine", "theirs"]


async def test_an_encounters_notes_are_edited_too(sample):
    async with sitting(sample.root) as gm:
        await gm.send("3\x0e\r\x1b[200~a trap\r\n\x07a door\x1b[201~\x04")
    assert notes(sample, "encounters/crypt-stair.toml").splitlines()[-2:] == [
        "a trap",
        "\ufffda door",
    ]
