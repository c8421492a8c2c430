from support.seat import sitting

EELS = "3 Mud Eels: AC 6, HD 2,\r#At 1 bite, Dam 1d6,\rMv 30', Sv F2, ML 8"
IMP = "Armour Class: 7 [12]\rHit Dice: 1\rAttacks: 1 × pinch (1d2)\rMorale: 5"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


async def test_a_paste_at_the_prompt_asks_for_the_scale_and_is_one_step(table):
    async with sitting(table.root) as gm:
        await gm.send("3m" + pasted(EELS) + "\r")
        assert gm.refusal
        assert not gm.state.scene.fight
        await gm.type("9d⏎")
        scene = gm.state.scene
        assert [scene.sheet(who).total("ac") for who in scene.foes] == [12 + 3] * 3
        assert len(scene.bestiary) == 1
        await gm.type("u")
        assert not (gm.state.scene.fight or gm.state.scene.bestiary)


async def test_a_paste_in_the_form_takes_the_name_that_was_typed(table):
    async with sitting(table.root) as gm:
        await gm.send("3OImp" + pasted(IMP) + "\r")
        assert gm.state.scene.bestiary["imp"].ac == 12 + 2
        assert len(gm.app.screen_stack) == 1


async def test_the_prompt_offers_the_number_appearing_and_takes_a_pasted_name(table):
    table.write("bestiary/imp.toml", 'appearing = "2d4"\n')
    async with sitting(table.root) as gm:
        await gm.send("3m" + pasted("imp"))
        assert "x2d4" in gm.screen
