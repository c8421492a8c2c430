"""Abilities, potions, morale and flight in forecasts. Without luck, most answers are exact."""

import pytest

ASH = "create Ash --race human --track specialism --scores 10,10,10,10,10,10"
SURE = "attacks.hit = {{ bonus = 30, damage = {} }}\n"


@pytest.fixture
def ash(table):
    """He has 8 HP, and a sword that always hits AC 0."""
    table.write("house-rules.toml", "[criticals]\nmiss = 0\nhit = 21\n")
    table.do(ASH, "fight start")
    return table


def meet(table, entry, options="--init 99", kind="thing"):
    table.write(f"bestiary/{kind}.toml", f"ac = 0\n{entry}")
    table.do(f"fight add {kind} {options}")


def outcome(table, options=""):
    """The chance of a win, the rounds, and what it cost Ash."""
    told = table.json(f"forecast --runs 4 --seed 1 {options}")
    spent = told["characters"]["ash"]["spent"]["hp"]["mean"]
    return told["win"]["chance"], told["rounds"]["mean"], spent


def test_paralysing_ghouls_are_more_dangerous_than_the_same_ghouls_without_it(sample):
    sample.do("encounter add pack ghoul --count 6")
    paralysing = sample.json("forecast pack --runs 80 --seed 1")
    sample.write("house-rules.toml", "[monsters.ghoul.abilities.grave-chill]\nuses = 0\n")
    plain = sample.json("forecast pack --runs 80 --seed 1")
    gap = paralysing["wipe_out"]["chance"] - plain["wipe_out"]["chance"]
    assert gap > paralysing["wipe_out"]["margin"] + plain["wipe_out"]["margin"]


@pytest.mark.parametrize(("limit", "spent"), [("uses = 2", 3 + 3 + 1), ('recharge = "1-6"', 9)])
def test_a_breath_that_beats_the_bite_is_used_while_it_lasts(ash, limit, spent):
    ash.do(
        "effect add ash hardy --mod max_hp=10", "gear add ash Pin --damage 1", "gear wield ash pin"
    )
    meet(ash, f"hp = 3\n{SURE.format(1)}abilities.breath = {{ damage = 3, {limit} }}")
    assert outcome(ash) == (1, 3, spent)


def test_an_ability_that_is_worse_than_the_attack_is_not_used(ash):
    meet(ash, f"hp = 1\n{SURE.format(4)}abilities.spit = {{ damage = 1 }}")
    assert outcome(ash) == (1, 1, 4)


def test_an_enemy_caster_pays_and_never_overcasts(ash):
    ash.write("house-rules.toml", ash.read("house-rules.toml") + "[spells.ember-dart]\ndamage = 3")
    ash.do("gear add ash Pin --damage 1", "gear wield ash pin")
    meet(ash, f'hp = 4\nspells = ["ember-dart"]\npools.mp = 5\n{SURE.format(0)}')
    assert outcome(ash) == (1, 4, 6)


def test_a_potion_is_drunk_at_half_health_and_is_not_really_spent(ash):
    ash.do("gear add ash Pin --damage 1", "gear wield ash pin")
    meet(ash, f"hp = 4\n{SURE.format(2)}")
    assert outcome(ash) == (0, 4, 8)
    ash.do("gear add ash Tonic --heal 20")
    before = ash.files()
    # He drinks in round 2, at 4 HP, and is at 2 after three more blows.
    assert outcome(ash) == (1, 5, 6)
    assert ash.files() == before


def test_a_potion_raises_a_fallen_friend(ash):
    ash.do(ASH.replace("Ash", "Birch"), "set ash hp=0")
    ash.do("gear add birch Tonic --heal 5")
    meet(ash, f"hp = 1\n{SURE.format(0)}", "--init -9")
    assert outcome(ash)[2] == -5


def test_the_party_takes_up_a_weapon_that_can_do_harm(ash):
    meet(ash, f'hp = 1\nharmed_only_by = ["magic"]\n{SURE.format(1)}')
    assert outcome(ash) == (0, 8, 8)
    ash.do("gear add ash 'Dagger +1'", "gear wield ash short-sword")
    assert outcome(ash) == (1, 1, 1)


def test_a_wand_is_used_on_those_it_can_hurt(ash):
    ash.write("house-rules.toml", ash.read("house-rules.toml") + "[spells.ember-dart]\ndamage = 50")
    ash.do("gear add ash poker-wand", "gear add ash Pin --damage 25", "gear wield ash pin")
    meet(ash, f"hp = 50\n{SURE.format(0)}")
    assert outcome(ash)[1] == 1
    meet(ash, f'hp = 50\nimmune = ["fire"]\n{SURE.format(0)}', kind="salamander")
    assert outcome(ash, "--no-morale")[1] == 3


@pytest.mark.parametrize(
    ("morale", "options", "rounds"), [(1, "", 1), (12, "", 4), (1, "--no-morale", 4)]
)
def test_foes_who_break_at_the_first_loss_are_gone(ash, morale, options, rounds):
    meet(ash.as_edition_1(), f"hp = 1\nmorale = {morale}\n{SURE.format(0)}", "--count 4")
    told = ash.json(f"forecast --runs 4 {options}")
    assert (told["win"]["chance"], told["rounds"]["mean"]) == (1, rounds)
    assert told["foes_flee"]["chance"] == (rounds == 1)


def test_prompted_morale_is_checked_only_at_half_by_foes_who_outnumber(ash):
    meet(ash, f"hp = 1\nmorale = 7\n{SURE.format(0)}", "--count 5")
    assert set(ash.json("forecast --runs 200 --seed 1")["rounds"]["fights"]) == {"3", "5"}


def test_morale_is_checked_at_the_first_loss_and_at_half(ash):
    meet(ash.as_edition_1(), f"hp = 1\nmorale = 7\n{SURE.format(0)}", "--count 5")
    told = ash.json("forecast --runs 200 --seed 1")
    assert set(told["rounds"]["fights"]) == {"1", "3", "5"}
    # 2d6 is 7 or less 21 times in 36.
    assert (
        abs(told["foes_flee"]["chance"] - (1 - (21 / 36) ** 2)) < 1.5 * told["foes_flee"]["margin"]
    )


def test_one_already_fleeing_takes_no_part(ash):
    meet(ash, f"hp = 1\n{SURE.format(1)}")
    meet(ash, f"hp = 99\n{SURE.format(99)}", kind="coward")
    ash.do("effect add coward fleeing")
    assert outcome(ash) == (1, 1, 1)
