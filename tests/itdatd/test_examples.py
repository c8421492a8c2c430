"""The page's worked examples, in its order. Three are stale, and there the tables win."""


def test_brawn_16_with_combat_bonus_2_attacks_at_2_and_damages_at_3(table):
    # The examples say +3 and +4.
    table.recruit(options="--combat-bonus 2", brawn=16)
    assert table.text("sword") == "+2 1d8+3"


def test_brawn_16_raises_each_breakpoint_by_2(table):
    table.recruit(brawn=16)
    values = table.values("pip")
    loads = ("light", "moderate", "heavy", "over", "limit")
    assert [values[f"{load}_at"] for load in loads] == [6, 10, 14, 18, 22]


def test_brawn_16_makes_1_in_6_into_2_in_6(table):
    table.recruit(brawn=16)
    assert table.passes("pip force 1-in-6 --dice 2")
    assert not table.passes("pip force 1-in-6 --dice 3")


def test_heartiness_13_gives_6_hp_and_4_grit(table):
    table.recruit(heartiness=13, presence=3)
    assert table.pool("pip") == (6, 6)
    assert table.values("pip")["grit_bonus"] == 4


def test_a_human_with_agility_5_moves_25_feet_and_loses_1_ac(table):
    table.recruit(agility=5)
    values = table.values("pip")
    assert values["speed"] == 25
    assert values["ac"] == 10 + 2 + 1 - 1


def test_precision_14_with_combat_bonus_2_attacks_and_damages_at_2(table):
    # The damage example says +3.
    table.recruit(options="--class thief --combat-bonus 2", precision=14)
    assert table.text("short-bow") == table.text("short-sword") == "+2 1d6+2"


def test_precision_14_leaves_1_in_8_as_it_is(table):
    table.recruit(precision=14)
    assert table.passes("pip manipulation 1-in-8 --dice 1")
    assert not table.passes("pip manipulation 1-in-8 --dice 2")


def test_logic_12_starts_with_one_unwritten_language_and_may_learn_6(table):
    table.recruit(logic=12)
    assert (table.text("speaks"), table.text("reads")) == ("Common", "nothing")
    values = table.values("pip")
    assert (values["language_cap"], values["illusion_immunity"]) == (6, 0)


def test_reason_17_has_no_immunity_and_makes_1_in_8_into_2_in_8(table):
    table.recruit(reason=17)
    assert not table.passes("pip mind 1 --dice 14")
    assert table.passes("pip acuity 1-in-8 --dice 2")
    assert not table.passes("pip acuity 1-in-8 --dice 3")


def test_savvy_17_gives_1_to_reactions_3_henchmen_and_loyalty_6(table):
    table.recruit(savvy=17, presence=3)
    assert table.json("reaction pip --dice 4,4")["total"] == 9
    values = table.values("pip")
    assert (values["max_henchmen"], values["loyalty"]) == (3, 6)


def test_presence_14_adds_4_grit_2_henchmen_and_1_loyalty(table):
    table.recruit(presence=14, savvy=17, heartiness=3)
    values = table.values("pip")
    assert (values["grit_bonus"], values["max_henchmen"], values["loyalty"]) == (4, 3 + 2, 6 + 1)


def test_a_young_elf_may_raise_logic_17_but_not_lower_heartiness_6(table):
    table.recruit(options="--race elf --age 40", heartiness=6, logic=17)
    assert "Heartiness 6 below 6" in table.refused("choose pip --young logic,heartiness")
    table.do("choose pip --young logic,brawn")
    assert table.scores() == [11, 6, 12, 12, 18, 12, 12, 12]
