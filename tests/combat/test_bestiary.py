"""Making, changing, sorting and checking monsters."""

import tomllib

import pytest
from msgspec.structs import fields

from gmscreen.model.abilities import Ability, AbilityEffect
from gmscreen.model.creatures import Monster, MonsterAttack
from gmscreen.tui.screens import monster_rows
from support.table import GAMES, Table

LURKER = (
    "monster add Reed Lurker hp=18 immune=Poison,asleep move=swim attacks.lash.damage=1d4"
    " attacks.lash.on-hit=sting abilities.sting.save=poison abilities.sting.effect.name=numb"
    " abilities.spit.damage=2 abilities.spit.uses=2"
)


def entry(table, kind="reed-lurker"):
    return tomllib.loads(table.read(f"bestiary/{kind}.toml"))


def problems(table):
    found = table.json("validate")["problems"]
    return {(each["path"], each["line"]): each["message"] for each in found}


@pytest.mark.parametrize("game", GAMES)
def test_a_monster_is_made_in_one_line_and_fights_in_every_game(tmp_path, game):
    table = Table.new(tmp_path / "c", game, sample=True)
    table.do(LURKER, "fight add reed lurker --start", "use reed-lurker spit reed-lurker")
    assert entry(table)["attacks"] == {"lash": {"damage": "1d4", "on_hit": "sting"}}
    shown = table.json("show reed-lurker")
    assert shown["defences"] == {"immune": ["poison", "asleep"]}
    assert shown["abilities"]["spit"] == {"name": "Spit", "ready": True, "uses_left": 1}
    assert table.json("bestiary 1+")["strengths"]["reed-lurker"] > 0
    assert problems(table) == {}


def test_a_change_keeps_comments_and_a_blank_takes_a_key_out(table):
    before = "hp = 4  # frail\nac = 9\n[abilities]\nhum = { uses = 1 }\n"
    table.write("bestiary/imp.toml", before)
    table.do("""monster set imp ac= abilities.hum= 'abilities.zap={ damage = "1d6" }' pools=mp=2""")
    zap = {"zap": {"damage": "1d6"}}
    assert entry(table, "imp") == {"hp": 4, "abilities": zap, "pools": {"mp": 2}}
    assert "# frail" in table.read("bestiary/imp.toml")
    table.do("undo")
    assert table.read("bestiary/imp.toml") == before


def test_a_bad_change_is_refused_with_its_cure(table):
    table.do(LURKER)
    cures = {
        "imune=fire": "immune",
        "ac=high": "whole number",
        "hp=0": "at least 1",
        "attacks.bite.bonus=2": "`damage`",
        "attacks.lash=2d6": "attacks.lash.damage=2d6",
        "attacks.lash.on_hit=stnig": "Did you mean sting",
        "abilities.sting.then=sting": "sting → sting",
        "abilities.spit={": "not TOML",
        "attacks.lash.damage=2d": "`attacks.lash.damage`",
        "loot={gemms}": "gemms",
        "ac.x=1": "`ac`",
    }
    for change, cure in cures.items():
        assert cure in table.refused(f"monster set reed-lurker {change}")
    assert "monster set" in table.refused("monster add reed lurker")


def test_the_games_monster_is_copied_and_a_fight_changes_only_when_asked(table):
    table.do("fight add orc --start --hp 7")
    usual = table.values("orc")["ac"]
    table.do("monster set orc ac=29")
    assert table.values("orc")["ac"] == usual
    table.do("monster set orc pools.mp=3 --in-fight")
    assert table.values("orc")["ac"] == 29
    assert (table.pool("orc"), table.pool("orc", "mp")) == ((7, 7), (3, 3))
    table.do("monster add Orc Chief --like orc --damage 2d6", "monster remove orc")
    assert entry(table, "orc-chief")["ac"] == 29
    assert "bestiary/orc.toml" not in table.files()


def test_the_bestiary_is_sorted_and_filtered_by_strength(table):
    bite = "--hp 18 --damage 1d8"
    table.do(
        f"monster add zed-a {bite} attacks.strike.on_hit=doom abilities.doom.kills=yes",
        f"monster add zed-b {bite}",
        f"monster add zed-c {bite} regenerates=2 harmed_only_by=silver",
    )
    found = table.json("bestiary zed --sort strength")
    # √(18 × 4.5), √((18 + 6) × 2 × 4.5) and √(18 × 14.5).
    assert list(found["strengths"].items()) == [("zed-b", 9), ("zed-c", 15), ("zed-a", 16)]
    assert table.json("bestiary zed 10+")["monsters"] == ["zed-c", "zed-a"]
    assert table.json("bestiary zed --strength 9-15")["monsters"] == ["zed-b", "zed-c"]
    assert table.json("bestiary zed silver")["monsters"] == ["zed-c"]
    table.write("bestiary/zed-d.toml", 'hp = "1d6/0"')
    found = table.json("bestiary zed")
    assert (len(found["monsters"]), len(found["left_out"])) == (3, 1)


def test_validate_places_each_name_that_leads_nowhere(table):
    table.do("create Ann", LURKER, "fight add reed lurker --start")
    table.edit("fights/current.toml", 'on_hit = "sting"', 'on_hit = "stinq"')
    ann = table.read("characters/ann.toml")
    table.write("characters/ann.toml", ann + '\n[abilities.shout]\nsave = "breth"\n')
    table.write("house-rules.toml", '[gear.odd-wand]\nname = "Odd wand"\nability = "embr-dart"\n')
    table.write(
        "bestiary/imp.toml",
        'spells = ["ember-drat"]\n[abilities]\na = { then = "b" }\nb = { then = "a" }\n'
        'c = { effect = { name = "slow", mods = { atack = -1 } } }\n',
    )
    found = problems(table)
    assert "ember-dart" in found.pop(("bestiary/imp.toml", 1))
    assert "a → b → a" in found.pop(("bestiary/imp.toml", 4))
    assert "mean attack" in found.pop(("bestiary/imp.toml", 5))
    assert "ember-dart" in found.pop(("house-rules.toml", 3))
    assert "mean breath" in found.pop(("characters/ann.toml", ann.count("\n") + 3))
    [((path, _), message)] = found.items()
    assert path == "fights/current.toml" and "mean sting" in message


def test_validate_checks_what_a_monster_in_a_fight_has_spent_and_suffers(table):
    table.do("create Ann", LURKER, "fight add reed lurker --start", "use reed-lurker spit")
    table.do("effect add reed-lurker slow --mod ac=-1")
    assert problems(table) == {}
    table.edit("fights/current.toml", "spit = 1", "spitt = 1")
    table.edit("fights/current.toml", "ac = -1", "acc = -1")
    told = " ".join(each["message"] for each in table.json("validate")["problems"])
    assert "mean spit" in told and "mean ac" in told


def test_the_form_has_a_row_for_every_key():
    draft = {"attacks": "a", "abilities": "b", "regenerates": "1"}
    draft |= {
        f"abilities.b.{key}": "1" for key in ("damage", "text", "effect.name", "effect.damage")
    }
    tables = {"": Monster, "attacks.a.": MonsterAttack, "abilities.b.": Ability}
    tables["abilities.b.effect."] = AbilityEffect
    keys = {prefix + each.name for prefix, kind in tables.items() for each in fields(kind)}
    rows = {row.name for row in monster_rows.rows_for(draft)}
    assert keys - rows == {"abilities.b.effect"}
