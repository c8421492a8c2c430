import pytest

# No two alike, so that a formula with a wrong attribute gives a wrong sum.
SCORES = "strength=1,coordination=2,toughness=4,intellect=8,creativity=16,willpower=32"
SCORES += ",presence=64,awareness=128,resilience=256"
DEFENSES = ["dodge", "parry", "block", "mind_defense", "spirit_defense"]


def defenses(table):
    values = table.values("pip")
    return [values[name] for name in DEFENSES]


def test_a_name_alone_makes_a_normal_human(table):
    table.do("create Pip")
    assert defenses(table) == [2] * 5
    assert [table.pool("pip", pool) for pool in ("body", "mind", "spirit")] == [(6, 6)] * 3
    assert table.do("validate") == "No problems.\n"


def test_every_secondary_follows_from_its_primaries(table):
    table.do(f"create Pip --scores {SCORES}")
    assert defenses(table) == [2, 1, 4, 16, 128]
    assert table.values("pip")["initiative"] == 2 + 8 + 128
    assert table.pool("pip", "body") == (7, 7)
    assert table.pool("pip", "mind") == (56, 56)
    assert table.pool("pip", "spirit") == (448, 448)


def test_recovery_names_toughness_willpower_and_resilience(table):
    table.do(f"create Pip --scores {SCORES}")
    values = table.values("pip")
    assert [values[f"recovery_{pool}"] for pool in ("body", "mind", "spirit")] == [4, 32, 256]


@pytest.mark.parametrize(
    ("caster", "attribute", "score"),
    [
        ("wizard", "Intellect", 8),
        ("sorcerer", "Creativity", 16),
        ("cleric", "Presence", 64),
        ("druid", "Awareness", 128),
    ],
)
def test_the_sheet_names_a_casters_attribute(table, caster, attribute, score):
    table.do(f"create Pip --scores {SCORES} --caster {caster}")
    assert f"Casting ({attribute}) {score}" in table.do("show pip")


def test_a_score_over_five_gets_a_note_and_no_refusal(table):
    assert "above 5" not in table.do("create Bo --scores strength=5")
    assert "above 5" in table.do("create Pip --scores strength=6")
    assert "Beyond human Strength" in table.do("show pip")
    assert table.do("validate") == "No problems.\n"


def test_each_defense_takes_the_highest_one_mo_that_lists_it(table):
    table.do(
        "create Pip --mo Soldier --mo-score 1 --defenses dodge,parry,mind",
        "mo add pip Monk --score 3 --defenses dodge,spirit",
        "mo add pip Scholar --score 2 --defenses mind,spirit",
    )
    assert defenses(table) == [5, 3, 2, 4, 5]
    table.do("mo remove pip monk")
    assert defenses(table) == [3, 3, 2, 4, 4]


def test_entering_an_mo_again_changes_only_what_is_given(table):
    table.do("create Pip", "mo add pip Pit Fighter --score 1 --defenses block")
    assert "Pit Fighter 3" in table.do("mo add pip pit fighter --score 3")
    assert defenses(table) == [2, 2, 5, 2, 2]
    table.do("mo add pip pit fighter --defenses none")
    assert defenses(table) == [2] * 5


def test_a_specialization_adds_one_once_to_a_body_defense(table):
    table.do("create Pip --specialize dodge", "specialize pip block")
    assert defenses(table) == [3, 2, 3, 2, 2]
    assert "counts once" in table.refused("specialize pip dodge")
    assert "dodge, parry or block" in table.refused("specialize pip mind")
    table.do("specialize pip dodge --remove")
    assert defenses(table) == [2, 2, 3, 2, 2]


def test_a_file_that_repeats_a_specialization_gains_nothing(table):
    table.write(
        "characters/pip.toml", 'name = "Pip"\nspecializations = ["Parry", "parry", "mind"]\n'
    )
    assert defenses(table) == [2, 3, 2, 2, 2]
    assert "Mind defense takes no specialization" in table.do("validate")


def test_one_weapon_adds_to_parry_and_one_shield_to_block(table):
    table.do(
        "create Pip", *(f"gear add pip {it}" for it in ("sword", "rapier", "shield", "buckler"))
    )
    assert defenses(table) == [2, 4, 4, 2, 2]
    table.do("gear wield pip sword", "gear stow pip shield")
    assert defenses(table) == [2, 3, 3, 2, 2]


def test_why_lists_every_modifier_of_a_defense(sample):
    parts = sample.json("why hedda block")["parts"]
    found = [(part["amount"], part["origin"]) for part in parts]
    assert found == [(4, "text"), (2, "text"), (1, "text"), (2, "default")]


def test_an_effect_on_a_primary_reaches_all_that_follows_from_it(table):
    table.do("create Pip", "effect add pip drunk --mod coordination=-2")
    assert (table.values("pip")["dodge"], table.values("pip")["initiative"]) == (0, 4)
    assert table.pool("pip", "body") == (4, 4)


def test_a_level_raises_only_what_the_gm_names(table):
    table.do("create Pip --mo Thief --mo-score 1 --defenses dodge", "level-up pip")
    assert defenses(table) == [3, 2, 2, 2, 2]
    table.do("level-up pip --mo thief --raise toughness")
    assert defenses(table) == [4, 2, 3, 2, 2]
    assert (table.values("pip")["level"], table.pool("pip", "body")) == (3, (7, 7))


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        ("--scores strength=-1", "under 0"),
        ("--caster bard", "no caster 'bard'"),
        ("--defenses dodge", "--mo"),
        ("--mo Thief --defenses duck", "no defense 'duck'"),
        ("--mo Thief --mo-score -1", "0 or more"),
    ],
)
def test_bad_choices_are_refused(table, options, cure):
    assert cure in table.refused(f"create Pip {options}")


def test_house_rules_add_a_caster_and_change_a_defense(table):
    table.write(
        "house-rules.toml",
        '[casters]\nbard = "presence"\n'
        '[defenses.mind_defense]\nattribute = "willpower"\nspecialization = 2\n',
    )
    table.do(f"create Pip --scores {SCORES} --caster bard --specialize mind")
    assert (table.values("pip")["casting"], table.values("pip")["mind_defense"]) == (64, 34)
    assert {part["origin"] for part in table.json("why pip mind_defense")["parts"]} == {"house"}


def test_a_house_rule_with_a_mistyped_attribute_is_named(table):
    table.write("house-rules.toml", '[defenses.dodge]\nattribute = "coordnation"\n')
    ran = table.run("validate")
    assert ran.status == 1
    assert "house-rules.toml:2" in ran.out
    assert "Did you mean coordination" in ran.out
