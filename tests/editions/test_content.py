"""Every monster and item that ships is played by the real verbs, on a copy of its game's sample."""

import pytest

from gmscreen.actions.perform import perform
from gmscreen.campaign import OpenCampaign
from gmscreen.dice.rolling import Dice
from gmscreen.language.catalog import all_verbs
from gmscreen.model.abilities import Ability, AbilityEffect
from gmscreen.model.creatures import Effect, Monster
from gmscreen.model.events import Kind
from gmscreen.model.items import Item
from gmscreen.play import abilities, items
from gmscreen.play.scene import Scene
from gmscreen.store.rulebooks import book_data
from gmscreen.systems.tiat import Tiat
from support.table import GAMES, ROLLABLE, Table


class Bout:
    """A fight in which one character, too tough to fall, meets whatever is tried."""

    def __init__(self, table):
        campaign = OpenCampaign(table.root)
        self.system, self.verbs = campaign.system, all_verbs(campaign.system)
        scene = campaign.scene()
        self.hero = scene.marching_order()[0]
        self.monsters = {**scene.rules.monsters, **scene.bestiary}
        mods = {most.id: 500 for most in scene.sheet(self.hero).pools.values()}
        scene.edit(self.hero, effects={"hardy": Effect(mods=mods)}, pools={})
        self.start = self.do(scene.campaign(), "fight start").campaign

    def do(self, state, verb, seed=1, **arguments):
        return perform(state, self.system, self.verbs[verb](**arguments), Dice(seed=seed))

    def scene(self, state):
        return Scene(state, self.system, Dice(seed=1))

    def facing(self, kind):
        state = self.do(self.start, "fight add", name=kind).campaign
        return state, next(iter(state.fight.foes))

    def lands(self, state, ability, target, verb, /, **arguments):
        """Whether, with some fall of the dice, everything that it promises comes about."""
        before = self.scene(state)
        for seed in range(200):
            outcome = self.do(state, verb, seed, **arguments)
            after = self.scene(outcome.campaign)
            if (verb != "attack" or ("hit", target) in outcome.marks) and all(
                promises(ability, before, after, target, outcome.events)
            ):
                return True
        return False

    def uses(self, state, who, usable, enemy):
        ability = usable.ability
        target = who if ability.is_helpful else enemy
        if ability.is_helpful:
            scene = self.scene(state)
            scene.lose(who, 1)
            ills = {name: Effect() for name in ability.cures}
            scene.edit(who, effects=scene.get(who).effects | ills)
            state = scene.campaign()
        return self.lands(state, ability, target, "use", who=who, what=usable.id, targets=(target,))


def promises(ability, before, after, who, events):
    gains = [left - before.pool(who, pool) for pool, left in after.pools(who).items()]
    creature = after.get(who)
    if ability.kills:
        yield after.is_dead(who)
    if ability.damage is not None or ability.damage_is_hp:
        yield min(gains) < 0
    if ability.healing is not None:
        yield max(gains) > 0
    if ability.temp is not None:
        yield creature.temp > 0
    if ability.effect:
        yield ability.effect.name in creature.effect_names().values()
        yield ability.effect.mods.keys() <= after.sheet(who).moddable
    if not ability.is_played:
        yield any(ability.text in event.text for event in events if event.kind is Kind.REMINDER)
    yield ability.drain.keys() <= creature.drained.keys()
    yield not creature.effects.keys() & set(ability.cures)


@pytest.fixture(params=GAMES)
def bout(request, tmp_path):
    table = Table.new(tmp_path / "sample", request.param, sample=True)
    table.write("house-rules.toml", ROLLABLE.get(request.param, ""))
    assert table.do("validate") == "No problems.\n"
    return Bout(table)


def test_every_monster_makes_each_attack_and_uses_each_ability(bout):
    for kind, monster in bout.monsters.items():
        state, foe = bout.facing(kind)
        for key, attack in monster.attacks.items():
            rider = monster.abilities[attack.on_hit] if attack.on_hit else Ability(damage=1)
            blow = {"who": foe, "target": bout.hero, "weapon": key, "total": 999}
            assert bout.lands(state, rider, bout.hero, "attack", **blow), (kind, key)
        usable = abilities.usable(bout.scene(state), foe, riders=True)
        assert [each.id for each in usable] == [*monster.abilities, *monster.spells]
        for each in usable:
            assert bout.uses(state, foe, each, bout.hero), (kind, each.id)


def test_every_magic_item_does_what_it_says(bout):
    rules, hero = bout.system.rules, bout.hero
    listed = {key: Item() for key, ware in rules.wares().items() if ware.value}
    stored = {key: item for key, item in bout.start.party.gear.items() if item.value}
    assert len(listed | stored) >= 3
    # The sample's own monster may be too frail to show what follows the damage.
    state = bout.do(bout.start, "fight add", name="Dummy", hp="99").campaign
    scene = bout.scene(state)
    scene.edit(
        "dummy",
        effects={"hardy": Effect(mods={f"max_{pool}": 99 for pool in scene.pools("dummy")})},
        pools={},
    )
    state = scene.campaign()
    for key, item in (listed | stored).items():
        scene = bout.scene(state)
        plain = scene.sheet(hero)
        scene.edit(hero, gear={**scene.characters[hero].gear, key: item})
        sheet, carrying, tried = scene.sheet(hero), scene.campaign(), []
        for value, amount in items.filled_in(rules, key, item).mods.items():
            tried.append(
                any(
                    part.amount == amount and part not in plain.values[value].parts
                    for part in sheet.values[value].parts
                )
            )
        if weapon := sheet.attacks.get(key):
            blow = {"who": hero, "target": "dummy", "weapon": key}
            tried.append(bout.lands(carrying, weapon.on_hit, "dummy", "attack", **blow))
        for each in abilities.usable(scene, hero):
            if each.id == key:
                tried.append(bout.uses(carrying, hero, each, "dummy"))
        assert tried and all(tried), key


def test_tiat_shows_every_kind_of_ability():
    def keys_in(data):
        if isinstance(data, dict):
            for key, value in data.items():
                yield key
                yield from keys_in(value)

    data = book_data(Tiat, 2)[0]
    wares = {
        key: ware for table in ("weapons", "armour", "gear") for key, ware in data[table].items()
    }
    magic = {key: ware for key, ware in wares.items() if "value" in ware}
    assert len(data["monsters"]) >= 50
    assert len(magic) >= 25
    assert all({"hd", "move"} <= monster.keys() for monster in data["monsters"].values())
    known = {
        *Ability.__struct_fields__,
        *AbilityEffect.__struct_fields__,
        *Monster.__struct_fields__,
    }
    # These are for spells, and for other games.
    assert known - {*keys_in(data["monsters"]), *keys_in(magic)} <= {
        "actions",
        "speed",
        "cost",
        "values",
        "nulls",
    }
