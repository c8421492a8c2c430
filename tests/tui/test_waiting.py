from support.seat import sitting


async def test_the_wait_prompt_completes_and_previews_a_phase(table):
    table.do("setting calendar.moons Pale=8@1")
    async with sitting(table.root) as gm:
        await gm.type("4w⏎")
        assert not gm.refusal and table.elapsed() == 0
        assert "Day 5, 00:00" in await gm.type("wfu<tab>")
        assert "Pale: full" in await gm.type("⏎")
        await gm.type("w--until du<tab>⏎")
    assert [table.json("clock")[key] for key in ("day", "time")] == [5, "18:00"]
