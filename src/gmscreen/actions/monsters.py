"""Making and changing the campaign's own monsters."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions import bestiary, monster_arguments
from gmscreen.actions.edits import as_notes
from gmscreen.actions.loot import loot_issues
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Monster, MonsterAttack
from gmscreen.model.dotted_keys import text_at, with_changes
from gmscreen.model.events import Kind
from gmscreen.play.ability_issues import monster_issues
from gmscreen.play.ambiguous_dice import as_a_sum
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import COMBAT, Action, Arg, Choice, Draft, Key, Opt, Reply, Role
from gmscreen.words import (
    clip,
    file_and_name,
    fresh_id,
    id_named,
    listing,
    pick,
    proper_name,
    same_name,
    title,
)


def _keys(scene: AnyScene, draft: Draft) -> list[Choice]:
    """The entry's own keys, and then those of each attack and ability that it has."""
    try:
        monster = listed(scene, draft.get("monster") or draft.get("like", ""))[1]
    except Refusal:
        monster = Monster()
    tables = {"attacks": MonsterAttack, "abilities": Ability}
    paths: list[tuple[str, ...]] = [(key,) for key in Monster.__struct_fields__]
    paths += [
        (table, name, key)
        for table, kind in tables.items()
        for name in getattr(monster, table)
        for key in kind.__struct_fields__
    ]
    return [
        Choice(f"{'.'.join(at)}.")
        if at[-1] in (*tables, "effect")
        else Choice(f"{'.'.join(at)}=", clip(text_at(monster, at), 12))
        for at in paths
    ]


Changes = Annotated[
    tuple[str, ...],
    Arg("Such as ac=15 immune=fire,cold attacks.claw.damage=1d4.", "KEY=VALUE", _keys),
]


def listed(scene: AnyScene, typed: str) -> tuple[str, Monster]:
    """A kind and its entry. The bestiary's comes before the copy that a fight keeps."""
    if typed in scene.foes and typed not in bestiary.kinds(scene):
        typed = scene.foes[typed].kind
    kind = id_named(typed, scene.bestiary) or pick(typed, bestiary.kinds(scene), "monster")
    found = scene.bestiary.get(kind) or scene.rules.monsters.get(kind)
    return kind, found or scene.running().monsters[kind]


class AddEntry(Action, frozen=True, kw_only=True):
    """Make a monster for the campaign's bestiary.

    It takes any key of a monster's file. Whatever is left out is as for the game's usual monster.
    """

    verb = "monster add"
    key = Key("O", "new monster", (COMBAT,), rank=29, form=True)

    name: Annotated[str, Arg("What it is called.", "NAME", role=Role.NAME)]
    changes: Changes = ()
    like: Annotated[str, Opt("A monster to start from.", "MONSTER", bestiary.monsters)] = ""
    hp: monster_arguments.HitPoints = None
    ac: monster_arguments.Defence = None
    xp: Annotated[int | None, Opt("The XP for beating it.")] = None
    damage: Annotated[str | None, Opt("Its first attack's damage.", "DICE", role=Role.DICE)] = None
    to_hit: Annotated[int | None, Opt("Its first attack's bonus.")] = None
    attacks: Annotated[int | None, Opt("How often that attack comes in a turn.")] = None

    def apply(self, scene: AnyScene) -> Reply:
        typed, changes = _name_and_changes(self.name, self.changes)
        kind, name = file_and_name(typed, scene.bestiary)
        if kind in scene.bestiary:
            cure = "Change it with `monster set`"
            scene.forbid(f"The bestiary already has {name}.", cure, about=typed)
        elif (own := scene.rules.monsters.get(kind)) and same_name(name, own.name or kind):
            reason = f"The game already has {name}, and this one would take its place."
            scene.forbid(reason, "Change it with `monster set`", about=typed)
        elif own:
            kind = fresh_id(name, bestiary.kinds(scene))
        base = replace(listed(scene, self.like)[1] if self.like else Monster(), name=name)
        changes = _with_xp(scene, self._options(scene, base) | changes)
        monster = _changed(scene, base, changes)
        scene.bestiary.changes[kind] = monster
        scene.tell(Kind.PREPARATION, f"{monster.name or name} goes into the bestiary.", secret=True)
        return _reply(scene, kind, monster, changes)

    def _options(self, scene: AnyScene, base: Monster) -> dict[str, str]:
        """Those that `fight add` has too, as changes."""
        given: dict[str, object] = {"hp": self.hp, "ac": self.ac, "xp": self.xp}
        blow = {"damage": self.damage, "bonus": self.to_hit, "count": self.attacks}
        if any(each is not None for each in blow.values()):
            attacks = bestiary.filled_in(scene, base).attacks or {"strike": MonsterAttack(1)}
            name, usual = next(iter(attacks.items()))
            given |= {
                f"attacks.{name}.{key}": getattr(usual, key) if each is None else each
                for key, each in blow.items()
            }
        return {key: str(each) for key, each in given.items() if each is not None}


class SetEntry(Action, frozen=True, kw_only=True):
    """Change a monster in the bestiary. A blank value takes its key out.

    One of the game's own is first copied into the campaign's bestiary.
    """

    verb = "monster set"
    key = Key("C", "change monster", (COMBAT,), rank=30, form=True)

    monster: Annotated[str, Arg("From the bestiary.", "NAME", bestiary.monsters, role=Role.NAME)]
    changes: Changes
    in_fight: Annotated[bool, Opt("Change those in the running fight too.")] = False

    def apply(self, scene: AnyScene) -> Reply:
        typed, changes = _name_and_changes(self.monster, self.changes)
        if not changes:
            raise Misuse("Nothing is changed. Add a KEY=VALUE, such as ac=15.")
        kind, before = listed(scene, typed)
        monster = _changed(scene, before, changes)
        name, fighting = monster.name or title(kind), scene.fight and kind in scene.fight.monsters
        made_up = kind not in scene.rules.monsters and kind not in scene.bestiary
        if made_up:
            scene.tell(Kind.PREPARATION, f"{name} goes into the bestiary.", secret=True)
        if made_up or monster != before:
            scene.bestiary.changes[kind] = monster
        keys = [key for key in Monster.__struct_fields__ if _differs(before, monster, key)]
        if keys:
            told = f"The GM changes {name} in the bestiary: {listing(keys)}."
            scene.tell(Kind.PREPARATION, told, secret=True)
        if fighting and self.in_fight:
            renew_in_fight(scene, kind, monster)
        reply = _reply(scene, kind, monster, changes)
        if fighting and not self.in_fight:
            advice = "Those in the fight stay as they were. --in-fight changes them too."
            return replace(reply, lines=[*reply.lines, advice])
        return reply


def _own(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(kind, usual=False) for kind in scene.bestiary]


class RemoveEntry(Action, frozen=True, kw_only=True):
    """Delete a monster from the campaign's bestiary. If the game has its own, that comes back."""

    verb = "monster remove"

    monster: Annotated[str, Arg("One of the campaign's.", "NAME", _own, rest=True, role=Role.NAME)]

    def apply(self, scene: AnyScene) -> Reply:
        kind = pick(self.monster, scene.bestiary, "monster of the campaign's own called")
        name = scene.bestiary[kind].name or title(kind)
        if kind in scene.rules.monsters:
            told = f"{name} is again as the game has it."
        else:
            told = f"{name} leaves the bestiary."
            if needing := [key for key in scene.encounters if _needs(scene, key, kind)]:
                cure = "Take it out with `encounter remove`"
                scene.forbid(f"{name} is in {listing(needing, most=4)}.", cure)
        scene.bestiary.changes[kind] = None
        scene.tell(Kind.PREPARATION, told, secret=True)
        return Reply(data={"id": kind})


def _needs(scene: AnyScene, encounter: str, kind: str) -> bool:
    groups = scene.encounters[encounter].monsters
    return any((group.kind or key) == kind for key, group in groups.items())


def _with_xp(scene: AnyScene, changes: dict[str, str]) -> dict[str, str]:
    rule = scene.rules.from_stat_blocks
    if not (rule.xp_for_new_monsters and changes.get("hd")) or "xp" in changes:
        return changes
    from gmscreen.readers.statblocks.values import hit_dice

    dice = hit_dice(changes["hd"], lambda doubt: None)
    return changes | {"xp": str(rule.xp_at(dice.level, dice.stars))} if dice else changes


def _differs(one: Monster, other: Monster, key: str) -> bool:
    return bool(getattr(one, key) != getattr(other, key))


def _name_and_changes(first: str, words: Sequence[str]) -> tuple[str, dict[str, str]]:
    """The words before the first KEY=VALUE are the rest of the name."""
    name, changes = [first], dict[str, str]()
    for word in words:
        key, equals, text = word.partition("=")
        if equals:
            changes.pop(key, None)
            changes[key] = text
        elif changes:
            cure = "Write KEY=VALUE, in quotes if it has spaces."
            raise Refusal(f"'{clip(word)}' has no key. {cure}", about=word)
        else:
            name.append(word)
    return " ".join(name), changes


def _changed(scene: AnyScene, before: Monster, changes: Mapping[str, str]) -> Monster:
    """Only a fault that the changes bring in stands in their way."""
    monster = with_changes(before, changes)
    name = monster.name and proper_name(monster.name)
    monster = replace(monster, name=name, notes=as_notes(monster.notes))
    if monster.hp != before.hp and isinstance(monster.hp, int) and monster.hp < 1:
        raise Refusal("A monster needs at least 1 hit point. Give `hp` more, or leave it blank.")
    if monster.loot != before.loot and (fault := next(loot_issues(scene, monster.loot), None)):
        raise Refusal(f"`loot`: {fault.message}")
    old = set(monster_issues(scene, before))
    for issue in monster_issues(scene, monster):
        if issue not in old:
            scene.forbid(f"`{'.'.join(issue.at)}`: {issue.message}")
    return monster


def renew_in_fight(scene: AnyScene, kind: str, monster: Monster) -> None:
    """Each keeps its name, its wounds and the pools that were rolled for it."""
    whole, fight = bestiary.filled_in(scene, monster), scene.running()
    if whole == fight.monsters[kind]:
        return
    scene.edit_fight(monsters={**fight.monsters, kind: whole})
    pools = scene.system.monster_pools(whole)
    changed = [who for who, foe in scene.foes.items() if foe.kind == kind]
    for who in changed:
        foe = scene.foes[who]
        new = {p: max(1, scene.roll(dice).total) for p, dice in pools.items() if p not in foe.max}
        scene.edit(who, max=foe.max | new, pools=foe.pools | new)
    told = f"Each {monster.name or title(kind)} in the fight is changed too."
    scene.tell(Kind.PREPARATION, told, about=changed, secret=True)


def _reply(scene: AnyScene, kind: str, monster: Monster, changes: Mapping[str, str]) -> Reply:
    sums = [
        as_a_sum(key, text, hit_dice=key == "hp")
        for key, text in changes.items()
        if key.rpartition(".")[2] in ("hp", "damage", "healing")
    ]
    lines = [*bestiary.entry_lines(scene, kind, monster), *filter(None, sums)]
    return Reply(lines, {"id": kind, "path": f"bestiary/{kind}.toml"})
