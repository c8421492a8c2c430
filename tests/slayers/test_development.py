import pytest

ATTRIBUTES = [
    "physique",
    "fortitude",
    "artistry",
    "intellect",
    "wisdom",
    "perception",
    "resilience",
]
TIED = {
    "martial_power": "physique",
    "martial_accuracy": "artistry",
    "martial_speed": "physique",
    "martial_crit": "artistry",
    "spell_power": "intellect",
    "magic_accuracy": "artistry",
    "spell_speed": "artistry",
    "spell_crit": "intellect",
}
NINE = "--dice 1,6,2,5,3,4,4,1,6"  # keeps 6 6 5 4 4 3 2
SIXES = "--dice 6,6,6,6,6,6,6,6,6"


def slots(table):
    values = table.values("pip")
    return [values[f"repository_{name}"] for name in ATTRIBUTES]


@pytest.mark.parametrize(
    ("race", "low"), [("human", None), ("ogre", "intellect"), ("gnome", "physique")]
)
def test_race_sets_the_starting_scores(table, race, low):
    table.do(f"create Pip --race {race}")
    values = table.values("pip")
    assert [values[name] for name in ATTRIBUTES] == [-5 * (name == low) for name in ATTRIBUTES]


def test_race_counts_only_once(table):
    table.do("create Pip --race ogre", "level-up pip", "set pip race=gnome")
    assert (table.values("pip")["intellect"], table.values("pip")["physique"]) == (-5, 0)


def test_creation_keeps_the_seven_highest_of_nine(table):
    table.do(f"create Pip {NINE}")
    assert slots(table) == [6, 6, 5, 4, 4, 3, 2]
    assert table.do("validate") == "No problems.\n"


def test_assign_takes_the_highest_die_first(table):
    table.do(f"create Pip {NINE} --assign {','.join(reversed(ATTRIBUTES))}")
    assert slots(table) == [2, 3, 4, 4, 5, 6, 6]


def test_creation_fills_the_slots_that_are_not_named(table):
    table.do(f"create Pip {NINE} --assign res,per,wis")
    assert slots(table) == [4, 4, 3, 2, 5, 6, 6]


def test_each_die_goes_to_a_different_slot(table):
    assert "only one die" in table.refused("create Pip --assign wisdom,wisdom")
    assert "Name fewer" in table.refused(f"create Pip --assign {','.join(ATTRIBUTES)},wisdom")
    assert "Did you mean wisdom" in table.refused("create Pip --assign wisdon")


def test_a_level_adds_seven_more_dice_to_what_is_there(table):
    table.do(f"create Pip {SIXES}", f"level-up pip {NINE} --assign {','.join(ATTRIBUTES)}")
    assert slots(table) == [12, 12, 11, 10, 10, 9, 8]
    assert table.values("pip")["level"] == 2


def test_dice_not_assigned_at_a_level_wait_on_the_sheet(table):
    table.do(f"create Pip {SIXES}", f"level-up pip {NINE} --assign wisdom")
    assert slots(table) == [6, 6, 6, 6, 12, 6, 6]
    assert "6, 5, 4, 4, 3, 2" in table.json("show pip")["pending"][0]
    assert "only one die" in table.refused("assign pip wisdom")
    table.do("assign pip res,per,int,art,fort,phys")
    assert slots(table) == [8, 9, 10, 10, 12, 11, 12]
    assert table.json("show pip")["pending"] == []
    assert "no dice to assign" in table.refused("assign pip wisdom")


def test_a_point_raises_its_own_attribute_by_one(table):
    table.do(f"create Pip --race ogre {SIXES}", "spend pip intellect 6")
    assert table.values("pip")["intellect"] == 1
    assert slots(table) == [6, 6, 6, 0, 6, 6, 6]
    assert "slot has 0" in table.refused("spend pip intellect 1")


@pytest.mark.parametrize("steps", [0, -2])
def test_spending_never_gives_points_back(table, steps):
    table.do("create Pip")
    assert "1 or more" in table.refused(f"spend pip physique {steps}")


def test_secondaries_open_at_level_five(table):
    table.do(f"create Pip {SIXES}", "spend pip physique 2", *["level-up pip"] * 3)
    assert "level 5" in table.refused("spend pip martial_power 1")
    table.do("level-up pip", "spend pip martial_power 1")
    assert table.values("pip")["martial_power"] == 1


@pytest.mark.parametrize(("secondary", "tied"), TIED.items())
def test_a_secondary_costs_two_from_its_tied_slot_and_stops_at_the_attribute(
    table, secondary, tied
):
    table.do(f"create Pip {SIXES}", f"set pip level=5 {tied}=2", f"spend pip {secondary} 2")
    assert table.values("pip")[secondary] == 2
    assert slots(table) == [2 if name == tied else 6 for name in ATTRIBUTES]
    assert "can't pass" in table.refused(f"spend pip {secondary} 1")


def test_a_secondary_falls_with_its_attribute_but_never_below_zero(table):
    table.do(f"create Pip {SIXES}", "set pip level=5 physique=3", "spend pip martial_power 3")
    table.do("effect add pip weak --mod physique=-2")
    assert table.values("pip")["martial_power"] == 1
    table.do("effect add pip weaker --mod physique=-4")
    assert table.values("pip")["martial_power"] == 0
    table.do("effect remove pip weak", "effect remove pip weaker")
    assert table.values("pip")["martial_power"] == 3


def test_the_gm_sets_any_score_without_touching_the_repository(table):
    table.do(f"create Pip {SIXES}", "spend pip artistry 2", "effect add pip hex --mod artistry=-1")
    table.do("set pip artistry=9 spell_speed=4 repository_wisdom=20", "effect remove pip hex")
    assert (table.values("pip")["artistry"], table.values("pip")["spell_speed"]) == (9, 4)
    assert slots(table) == [6, 6, 4, 6, 20, 6, 6]


def test_why_shows_each_die_and_each_purchase(table):
    table.do(f"create Pip {NINE}", "set pip level=5", "spend pip phys 2", "spend pip martial_p 1")
    parts = table.json("why pip repository_physique")["parts"]
    assert [(p["amount"], p["origin"]) for p in parts] == [
        (6, "text"),
        (-2, "default"),
        (-2, "text"),
    ]


def test_house_rules_add_a_race_and_change_the_dice_and_costs(table):
    table.write(
        "house-rules.toml",
        "[races.sprite]\nstart = { physique = -4 }\n"
        '[development]\ndie = "1d8"\nroll = 7\nsecondary_level = 1\nsecondary_cost = 3\n',
    )
    table.do("create Pip --race sprite --dice 8,8,8,8,8,8,8", "spend pip physique 5")
    table.do("spend pip martial_power 1")
    assert slots(table) == [0, 8, 8, 8, 8, 8, 8]
    assert table.json("why pip physique")["parts"][0]["origin"] == "house"


def test_a_dearer_house_price_warns_and_destroys_nothing(table):
    table.do(f"create Pip {SIXES}", "spend pip wisdom 6")
    table.write("house-rules.toml", "[development]\nattribute_cost = 2\n")
    assert "Wisdom slot is overspent by 6" in table.do("validate")
    assert table.values("pip")["wisdom"] == 6


@pytest.mark.parametrize(
    ("rule", "named"),
    [
        ('[secondaries.spell_crit]\ntied = "intelect"', "Did you mean intellect"),
        ("[development]\nkeep = 8", "At most 7"),
        ('[combat.spell]\npower = "zap"', "no secondary 'zap'"),
        ("[rest.night]\nhp = 5", "no pool 'hp'"),
    ],
)
def test_house_rules_that_cannot_work_are_named(table, rule, named):
    table.write("house-rules.toml", rule + "\n")
    ran = table.run("validate")
    assert ran.status == 1
    assert named in ran.out
