import re

ANN = "characters/ann.toml"


def write_gear(table, *lines):
    table.edit(ANN, "[gear]\n", "[gear]\n" + "".join(f"{line}\n" for line in lines))


def items(table, who="ann"):
    return table.json(f"show {who}")["items"]


def points(table, who="ann"):
    return sum(pool["current"] for pool in table.json(f"show {who}")["pools"].values())


def face(table, monster=""):
    """Ann, on her turn, and a dummy of 50 HP that any roll but a 1 hits."""
    table.write("bestiary/dummy.toml", f'name = "Dummy"\nhp = 50\nac = 0\n{monster}\n')
    table.do("fight start --seed 1", "fight add dummy --seed 1")


def test_a_modifier_counts_while_carried_and_not_stowed(any_game):
    def to_hit():
        return any_game.json("why ann unarmed_attack")

    plain = to_hit()["total"]
    any_game.do("gear add ann 'Lucky Band' --mod attack=2")
    assert to_hit()["total"] == plain + 2
    assert ("Lucky Band", 2) in [(part["label"], part["amount"]) for part in to_hit()["parts"]]
    any_game.do("gear stow ann lucky")
    assert to_hit()["total"] == plain


def test_a_potion_heals_its_user_and_is_gone_until_undone(any_game):
    any_game.do("gear add ann Tonic --heal 1d4 --count 2", "damage ann 1")
    hurt = points(any_game)
    any_game.do("use ann tonic --dice 1 --force")
    assert (points(any_game), items(any_game)["tonic"]["count"]) == (hurt + 1, 1)
    any_game.do("undo")
    assert (points(any_game), items(any_game)["tonic"]["count"]) == (hurt, 2)


def test_a_maximum_follows_the_item_that_raises_it(tiat):
    _, most = tiat.pool("ann")
    tiat.do("gear add ann Heartstone --mod max_hp=5")
    assert tiat.pool("ann") == (most + 5, most + 5)
    tiat.do("gear give ann heartstone party")
    assert tiat.pool("ann") == (most, most)


def test_one_wand_of_two_pays_for_its_spell_and_stays_when_empty(tiat):
    tiat.do("gear add ann Twig --ability ember-dart --charges 1 --count 2")
    face(tiat)
    pools = tiat.json("show ann")["pools"]
    tiat.do("use ann twig dummy --seed 1")
    assert tiat.pool("dummy")[0] < 50
    assert tiat.json("show ann")["pools"] == pools
    twigs = {key: each["charges"] for key, each in items(tiat).items() if each["name"] == "Twig"}
    assert twigs == {"twig": 1, "twig-2": 0}
    tiat.refused("use ann twig-2 dummy")
    tiat.do("use ann twig dummy --seed 1")


def test_a_listed_item_is_added_by_its_name_alone(tiat):
    ac = tiat.values("ann")["ac"]
    tiat.do("gear add ann 'Hagstone Ring'", "gear add ann poker", "gear add ann kindling")
    assert tiat.values("ann")["ac"] == ac + 1
    face(tiat, 'harmed_only_by = ["magic"]')
    tiat.do("attack ann dummy --weapon kindling --dice 15,5,3")
    assert tiat.pool("dummy")[0] == 50 - (5 + 1) - 3
    tiat.do("use ann poker dummy --seed 1")
    assert items(tiat)["poker-wand"]["charges"] == 11


def test_daily_uses_come_back_with_rest_and_not_by_changing_hands(tiat):
    tiat.do("gear add ann midwife", "use ann midwife --seed 1", "gear give ann midwife bo")
    tiat.refused("use bo midwife")
    tiat.do("rest --seed 1", "use bo midwife --seed 1")
    assert "midwifes-bell" in items(tiat, "bo")


def test_a_weapon_is_told_from_a_flask(tiat):
    cases = [
        ('damage = "1d6"', True, False),
        ('damage = "1d6", type = "fire"', False, True),
        ('damage = "1d6", charges = 3', False, True),
        ('damage = "1d6", damage_type = "fire"', True, False),
        ('kind = "sword", type = "fire"', True, False),
        ('kind = "sword", save = "poison", effect = { name = "sick" }', True, False),
        ('kind = "sword", healing = "1d4", charges = 1', True, True),
        ('effect = { name = "bold", mods = { attack = 1 } }', False, True),
    ]
    write_gear(tiat, *(f"thing-{n} = {{ {case[0]} }}" for n, case in enumerate(cases)))
    for n, (keys, strikes, is_used) in enumerate(cases):
        assert (tiat.run(f"gear wield ann thing-{n} --dry-run").status == 0) == strikes, keys
        assert (tiat.run(f"use ann thing-{n} bo --dry-run --seed 1").status == 0) == is_used, keys


def test_a_rider_and_silver_work_in_every_game(any_game):
    write_gear(
        any_game,
        'fang = { damage = 1, silver = true, on_hit = { effect = { name = "numb" } } }',
        "stick = { damage = 1 }",
    )
    face(any_game, 'harmed_only_by = ["silver"]')
    whole, blow = points(any_game, "dummy"), "attack ann dummy --total 60 --damage 3 --seed 1"
    any_game.do(f"{blow} --weapon stick")
    assert (points(any_game, "dummy"), any_game.statuses("dummy")) == (whole, [])
    any_game.do(f"{blow} --weapon fang --force")
    assert points(any_game, "dummy") < whole
    assert any_game.statuses("dummy") == ["numb"]


def test_plain_arrows_go_first_and_an_empty_bow_is_put_by(tiat):
    tiat.do("gear add ann longbow", "gear wield ann longbow")
    face(tiat, 'harmed_only_by = ["silver"]')
    shoot = "attack ann dummy --dice 15,4"
    assert "gear" not in tiat.kinds(shoot)
    tiat.do("gear add ann 'silver arrows' --silver", "gear add ann arrows --count 2", shoot)
    assert items(tiat)["arrows"]["count"] == 1
    tiat.do("attack ann dummy --times 5 --dice 15,4,15,4")
    assert tiat.pool("dummy")[0] == 50 - 4
    assert "arrows" not in items(tiat)
    assert items(tiat)["silver-arrows"]["count"] == 0
    tiat.refused(f"{shoot} --weapon longbow")
    tiat.do(f"{shoot} --weapon longbow --force", shoot)


def test_an_arrow_lends_its_bonus_to_the_shot(tiat):
    tiat.do("gear add ann longbow", "gear add ann 'arrows +2'")
    face(tiat, 'harmed_only_by = ["magic"]')
    tiat.do("attack ann dummy --weapon longbow --dice 15,4")
    assert tiat.pool("dummy")[0] == 50 - (4 + 2)


def test_validate_knows_the_names_that_an_item_may_give(tiat):
    tiat.do("gear add ann Phial --ability mending-draught")
    assert tiat.json("validate")["problems"] == []
    write_gear(tiat, 'rod = { ability = "embr-dart" }')
    assert [each["path"] for each in tiat.json("validate")["problems"]] == [ANN]


def test_a_campaign_of_the_first_edition_counts_no_arrows(tiat):
    tiat.edit("campaign.toml", "edition = 2", "")
    tiat.do("gear add ann longbow", "gear add ann arrows --count 2")
    face(tiat)
    tiat.do("attack ann dummy --weapon longbow --dice 15,4")
    assert items(tiat)["arrows"]["count"] == 2


def test_the_players_never_read_what_is_unidentified(tiat):
    write_gear(
        tiat,
        'zed-blade = { kind = "sword", bonus = 1, unidentified = "old sword", mods = { ac = 1 },'
        ' on_hit = { name = "Zed Fire", damage = 1 } }',
    )
    tiat.do(
        "gear add ann 'Zed Wand' --heal 1 --charges 77 --unidentified 'bent stick'",
        "gear add party 'Zed Ring' --mod ac=1 --unidentified 'dull ring'",
        "gear give ann bent bo",
        "gear give bo zed ann",
        "gear wield ann zed-blade",
        "use ann bent",
    )
    face(tiat)
    tiat.do("attack ann dummy --dice 15,4", "gear stow ann bent")
    shown = tiat.do("export sheet ann", "export party", "export recap --full")
    assert "zed" not in shown.casefold()
    assert "charge" not in shown
    assert re.search(r"\| old sword \| \S+ 1d8\+1 \|", shown)
    assert all(name in shown for name in ("old sword", "bent stick", "dull ring"))
    assert "Zed Wand" in tiat.do("show ann")
    tiat.do("gear identify ann bent")
    assert "| Zed Wand | stowed (76 charges) |" in tiat.do("export sheet ann")
    tiat.refused("gear identify ann zed-wand")


def test_an_identified_potion_joins_its_like(tiat):
    tiat.do("gear add ann mending --unidentified 'red vial'", "gear add ann mending")
    assert tiat.json("show ann")["gear"]["mending-draught"] == 1
    tiat.do("gear identify ann red")
    held = [each["count"] for each in items(tiat).values() if each["name"] == "Mending Draught"]
    assert held == [2]


def test_bad_options_change_nothing(tiat):
    for bad in (
        "--mod acc=1",
        "--ability embr",
        "--charges -1",
        "--heal lots",
        "--value much",
        "--damage 1 --save luck",
    ):
        tiat.refused(f"gear add ann Thing {bad}")
