"""Features, armour, supply dice and load."""


def gain(game, feature, value):
    taken = game.after(f"feature add pip {feature}")
    return taken.values("pip", value)[0] - game.values("pip", value)[0]


def test_each_feature_changes_its_number(game):
    game.do("gear add pip combat-vest")
    for feature, value, amount in (
        ("alert", "initiative", 4),
        ("picture of health", "max_vit", 1),
        ("mentally sound", "stress_threshold", 1),
        ("weapon knife", "knife_attack", 1),
        ("weapon knife", "unarmed_attack", 0),
        ("armor combat-vest", "max_def", 1),
        ("armour evosuit", "max_def", 0),
        ("martial training", "unarmed_damage", 3),
        ("medic training", "medical_kit", 2),
    ):
        assert gain(game, feature, value) == amount, feature


def test_tough_and_lucky_grow_every_four_levels(game):
    for level, tough, lucky in ((1, 1, 1), (7, 1, 1), (8, 2, 2), (16, 4, 4), (20, 5, 4)):
        game.do(f"set pip level={level}")
        assert (gain(game, "tough", "max_def"), gain(game, "lucky", "max_luck")) == (tough, lucky)


def test_picture_of_health_counts_on_top_of_the_least_vit(game):
    assert gain(game.do("set pip level=1 fort=0"), "picture of health", "max_vit") == 1


def test_a_proficiency_is_taken_up_to_three_times_and_a_trait_once(game):
    game.do(*["feature add pip weapon knife"] * 3, "feature add pip alert")
    assert game.values("pip", "knife_attack") == (2 + 3,)
    game.refuses("feature add pip weapon knife")
    game.refuses("feature add pip Alert")
    assert game.do("feature remove pip weapon").values("pip", "knife_attack") == (2 + 2,)


def test_medic_training_needs_kno_and_adds_to_treatment_with_a_kit(game):
    assert "KNO 1" in game.after("set pip kno=0").refuses("feature add pip medic training")
    game.do("feature add pip medic training", "wound bo burn", "treat pip bo --dice 2,3")
    assert game.last.reply.data == {"success": True, "total": 5 + 1 + 2}


def test_hot_headed_gives_two_ap_once_an_evening_until_the_next_turn_ends(fight):
    fight.do("feature add bo hot-headed", "damage bo 3")
    assert fight.pool("bo", "ap") == 4
    assert fight.do("damage bo 1", "next").pool("bo", "ap") == 6
    assert fight.do("next").values("bo", "max_ap") == (4,)
    assert fight.after("damage bo 4").values("bo", "max_ap") == (4,)
    assert fight.after("luck refill", "damage bo 4").values("bo", "max_ap") == (6,)


def test_each_armour_has_its_def_and_its_penalty_to_agi_and_dex(game):
    # With AGI at 0 or less, only the armour moves DEF.
    game.do("set pip agi=0")
    for name, bonus, penalty in (
        ("padded-flight-suit", 1, 0),
        ("light-combat-vest", 2, 0),
        ("pressure-suit", 2, -1),
        ("combat-vest", 3, 0),
        ("evosuit", 3, -1),
        ("security-flight-suit", 4, -1),
        ("enforcer-armour", 5, -1),
        ("eva-suit", 6, -2),
        ("ultraweave-evosuit", 7, -1),
    ):
        worn = game.after(f"gear add pip {name}")
        assert worn.values("pip", "max_def agi dex") == (2 + bonus, penalty, 1 + penalty), name
    assert worn.do(f"gear stow pip {name}").values("pip", "max_def agi dex") == (2, 0, 1)


def test_a_shot_rolls_the_supply_die_which_shrinks_on_three_or_less(game):
    game.do("gear add pip pistol", "gear add pip bullets")
    shot = "attack pip bo --weapon pistol --total 1 --against 9"
    assert game.after(f"{shot} --dice 4").scene.get("pip").gear == game.scene.get("pip").gear
    for sides in (10, 8, 6, 4):
        assert game.do(f"{shot} --dice 3").scene.get("pip").gear["bullets"].supply == sides
    game.do(f"{shot} --dice 3").refuses(shot)


def test_an_empty_kit_is_gone_and_the_next_starts_full(game):
    game.do("gear add pip medical-kit", "supply pip medical-kit --die 4")
    game.do("supply pip medical-kit --dice 1")
    assert game.scene.get("pip").gear["medical-kit"].count == 1
    assert (
        game.do("supply pip medical-kit --dice 1").scene.get("pip").gear["medical-kit"].supply == 10
    )
    game.do("supply pip medical-kit --die 4", "supply pip medical-kit --dice 1")
    assert "medical-kit" not in game.scene.get("pip").gear


def test_str_limits_the_load_and_past_it_nobody_moves(fight):
    for score, pounds, bulky in ((-2, 20, 0), (0, 30, 1), (2, 110, 1), (3, 150, 2), (6, 270, 3)):
        strong = fight.after(f"set pip str={score}")
        assert strong.values("pip", "max_load max_bulky") == (pounds, bulky)
    fight.do("gear add pip eva-suit", "gear add pip sledge")
    assert fight.states("pip") == []
    for more in ("sledge", "wrench --count 60"):
        laden = fight.after(f"gear add pip {more}")
        assert (laden.states("pip"), laden.values("pip", "speed")) == (["overloaded"], (0,))
        laden.refuses("act pip step")


def test_wounds_stress_and_supplies_are_saved_and_undone(sample):
    start = sample.files()
    lines = ["fight start airlock --ambush party", "attack juno vent-cat", "damage dace 99"]
    lines += [
        "wound dace fracture",
        "treat okoro dace --total 10 --dice 1",
        "feature add tally Dice",
    ]
    sample.do(*(f"{line} --seed 1" for line in lines))
    assert (sample.pool("dace", "vit")[0], sample.pool("dace", "stress")[0]) == (1, 2)
    assert sample.json("validate")["problems"] == []
    sample.do(*["undo"] * len(lines))
    assert sample.files() == start


def test_house_rules_may_give_a_condition_any_rolled_time(table):
    table.write("house-rules.toml", '[conditions.dizzy]\nlasts = "1d6+2 rounds"\n')
    table.do("create Pip --seed 2", "effect add pip dizzy --dice 1", "wait 2r")
    assert "dizzy" in table.statuses("pip")
    table.do("wait 1r")
    assert "dizzy" not in table.statuses("pip")
