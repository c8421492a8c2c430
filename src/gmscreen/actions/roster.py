"""Monsters joining a fight, and anyone leaving it."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions import bestiary, page_monsters
from gmscreen.actions.loot import roll_loot
from gmscreen.dice.rolling import as_amount
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.creatures import MAX_ATTACKS, Foe, Monster, MonsterAttack
from gmscreen.model.events import Kind
from gmscreen.model.fights import MAX_COMBATANTS, Fight, Group, Phased
from gmscreen.model.pages import PageFoe
from gmscreen.model.record import Amount
from gmscreen.play import condition, initiative, order, spoils, turns, uses
from gmscreen.play.choices import Whom
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name, Names, gm
from gmscreen.play.two_readings import as_a_sum
from gmscreen.play.verb import (
    COMBAT,
    Action,
    Arg,
    Choice,
    Draft,
    FightAction,
    Key,
    Opt,
    Reply,
    Role,
)
from gmscreen.play.who import find_many
from gmscreen.words import (
    fresh_id,
    id_named,
    listing,
    matches,
    pick,
    proper_name,
    same_name,
    slug,
    title,
)

MonsterName = Annotated[
    str, Arg("From the bestiary, or made up.", "NAME", bestiary.monsters, rest=True)
]
HowMany = Annotated[str, Opt("How many: a number, or dice such as 2d4.", "N", role=Role.DICE)]
HitPoints = Annotated[
    str | None, Opt("Hit points: a number, or dice rolled for each.", "H", role=Role.DICE)
]
Defence = Annotated[int | None, Opt("Armour class, or the game's like of it.", "A")]
Hidden = Annotated[bool, Opt("Keep it from the players' view.")]


def identify(
    scene: AnyScene, typed: str, *, made_up: bool, groups: Mapping[str, Group] | None = None
) -> str:
    """A monster's kind, old or new. `groups` are those of the encounter that it is for."""
    here = scene.fight.monsters if scene.fight else {}
    own = {kind: group.name or kind for kind, group in (groups or {}).items()}
    own |= {kind: monster.name or kind for kind, monster in here.items()}
    own = {kind: name for kind, name in own.items() if kind in here or made_up}
    # A table says "7 giant rats".
    for name in (typed,) if made_up else (typed, typed.casefold().removesuffix("s")):
        namesakes = [kind for kind in own if same_name(name, own[kind])]
        listed = [kind for kind in (*scene.rules.monsters, *own) if kind == name]
        listed += [kind for kind in scene.rules.monsters if same_name(name, kind)]
        if kind := "".join(namesakes[:1]) or id_named(name, scene.bestiary) or "".join(listed[:1]):
            return kind
    known = {kind: own.get(kind, kind) for kind in (*bestiary.kinds(scene), *own)}
    if not made_up:
        try:
            return pick(typed, known, "monster")
        except Refusal as refusal:
            if not scene.force:
                raise Refusal(
                    f"{refusal} To make one up, add --hp.", overrulable=True, about=typed
                ) from None
    return fresh_id(proper_name(typed), known)


def hit_points(typed: str | None) -> Amount | None:
    hp = None if typed is None else as_amount(typed)
    if isinstance(hp, int) and hp < 1:
        cure = misread(typed) or "Give --hp 1 or more."
        raise Refusal(f"A monster needs at least 1 hit point. {cure}", about=typed or "")
    return hp


def misread(hp: str | None, damage: str | None = None) -> str:
    """A word on whatever was taken for a sum and may have been meant as dice."""
    return " ".join(
        filter(None, [as_a_sum("--hp", hp, hit_dice=True), as_a_sum("--damage", damage)])
    )


def begin(scene: AnyScene, fight: Fight, typed: dict[str, int], *, ambush: bool = False) -> None:
    """The party joins, with the initiative that was typed for each, or else rolled.

    The name of an `ambush` is the GM's, as it may tell who lies in wait.
    """
    scene.fight = replace(fight, phased=Phased()) if scene.rules.has_phases() else fight
    # Where a side goes as one, a number given for anyone stands for all.
    if typed and order.by_side(scene):
        typed = dict.fromkeys(scene.living(), max(typed.values()))
    for who in scene.living():
        initiative.join(scene, who, typed.get(who))
    name = fight.name and f": {fight.name}"
    about = [slug(fight.name)] if slug(fight.name) and not ambush else [*fight.rooms]
    scene.tell(Kind.FIGHT_START, "A fight begins", gm(name) if ambush else name, ".", about=about)


def muster(scene: AnyScene, kind: str, monster: Monster, group: Group) -> list[str]:
    """Rolls a group's count, and then each one's pools and initiative."""
    count = scene.roll(group.count).total
    if count < 0 or (count == 0 and isinstance(group.count, int)):
        raise Refusal(f"The count came to {count}. Give 1 or more.")
    if len(scene.running().initiative) + count > MAX_COMBATANTS:
        raise Refusal(f"A fight holds {MAX_COMBATANTS:,} combatants at most. Add fewer.")
    monster, name = bestiary.filled_in(scene, monster), monster.name or title(kind)
    pools = scene.system.monster_pools(
        monster if group.hp is None else replace(monster, hp=group.hp)
    )
    number, arrivals = scene.running().joined.get(kind, 0), []
    taken = {*scene.everyone(), *scene.broken, *scene.running().initiative}
    scene.edit_fight(monsters={**scene.running().monsters, kind: monster})
    for _ in range(count):
        number += 1
        alone = count == number == 1 and kind not in taken
        while not alone and f"{kind}-{number}" in taken:
            number += 1
        who = kind if alone else f"{kind}-{number}"
        rolled = {pool: max(1, scene.roll(dice).total) for pool, dice in pools.items()}
        scene.foes[who] = Foe(
            name=name if alone else f"{name} {number}",
            kind=kind,
            max=rolled,
            pools=rolled,
            ac=None if group.ac == monster.ac else group.ac,
            hidden=group.hidden,
            ally=group.ally,
        )
        initiative.join(scene, who, group.init)
        arrivals.append(who)
    scene.edit_fight(joined={**scene.running().joined, kind: number})
    if arrivals:
        joins = "joins" if count == 1 else "join"
        scene.tell(Kind.JOIN, Names(arrivals, most=6), f" {joins} the fight.")
    return arrivals


def give_hit_points(scene: AnyScene, ids: list[str], each: tuple[int, ...]) -> None:
    """Where a source lists each one's own, in place of those that were rolled."""
    if len(ids) == len(each) and "hp" not in scene.rules.from_stat_blocks.lacks:
        for who, hp in zip(ids, each, strict=True):
            pools = scene.foes[who].max | {scene.sheet(who).first_pool: max(1, hp)}
            scene.edit(who, max=pools, pools=pools)


def remind_if_first(scene: AnyScene, before: Fight, arrivals: list[str]) -> None:
    """Until a turn has been passed, a newcomer may find that it is theirs."""
    for who in () if before.turn else order.acting(scene):
        if who in arrivals:
            uses.remind(scene, who, "turn")


def _person(scene: AnyScene, typed: str, *, made_up: bool) -> PageFoe | None:
    """A whole name comes before the start of one, and then the bestiary before the pages."""
    if not scene.world:
        return None
    kinds = bestiary.kinds(scene)
    here = scene.running().people.values()
    if slug(typed) in kinds and slug(typed) not in here:
        return None
    if them := page_monsters.person_named(scene, typed, whole=True):
        return them
    if made_up or any(kind not in here for kind in matches(typed.removesuffix("s"), kinds)):
        return None
    return page_monsters.person_named(scene, typed, whole=False)


def _monsters_and_people(scene: AnyScene, draft: Draft) -> list[Choice]:
    people = page_monsters.people(scene, draft)
    return [*bestiary.monsters(scene, draft), *(replace(each, usual=False) for each in people)]


def _number_appearing(scene: AnyScene, draft: Draft) -> list[Choice]:
    try:
        monster = bestiary.entry(scene, identify(scene, draft.get("name", ""), made_up=False))
    except Refusal:
        return []
    met = monster.appearing if monster else None
    return [Choice(str(met), "appearing", usual=False)] if met else []


class AddMonster(Action, frozen=True, kw_only=True):
    """Add monsters from the bestiary or made up on the spot, or a person who has a page.

    One whose place has passed first acts next round.
    """

    verb = "fight add"
    key = Key("m", "monster", (COMBAT,), rank=7)

    name: Annotated[
        str, Arg("From the bestiary, a page, or made up.", "NAME", _monsters_and_people, rest=True)
    ]
    count: Annotated[
        str, Opt("How many: a number, or dice such as 2d4.", "N", _number_appearing, role=Role.DICE)
    ] = "1"
    hp: HitPoints = None
    ac: Defence = None
    init: Annotated[int | None, Opt("Initiative, if not rolled.", "I")] = None
    damage: Annotated[str | None, Opt("A made-up monster's damage.", "DICE", role=Role.DICE)] = None
    to_hit: Annotated[int | None, Opt("A made-up monster's attack bonus.")] = None
    attacks: Annotated[int | None, Opt("A made-up monster's attacks a turn.")] = None
    xp: Annotated[int | None, Opt("A made-up monster's XP.")] = None
    hidden: Hidden = False
    ally: Annotated[bool, Opt("It fights on the party's side.")] = False
    start: Annotated[bool, Opt("Start a fight, if none is running.")] = False

    rolls = True

    @classmethod
    def consents(cls, scene: AnyScene, draft: Draft) -> tuple[str, ...]:
        return ("start",)

    def apply(self, scene: AnyScene) -> Reply:
        if self.start and not scene.fight:
            begin(scene, Fight(round=1), {})
        fight = scene.running()
        hp = hit_points(self.hp)
        own = (self.damage, self.to_hit, self.attacks, self.xp)
        made_up = any(given is not None for given in (self.hp, self.ac, self.init, *own))
        monster: Monster | None
        if them := _person(scene, self.name, made_up=made_up and self.init is None):
            page_monsters.check_free(scene, them)
            kind, monster = page_monsters.monster_of(scene, them.person, them)
        else:
            kind = identify(scene, self.name, made_up=made_up)
            monster = bestiary.entry(scene, kind)
        unlisted = monster is None
        if monster is None:
            name = proper_name(self.name)
            monster = Monster(name=title(kind) if name == kind else name, hp=hp, ac=self.ac)
        if any(given is not None for given in own):
            if kind in fight.monsters:
                raise Refusal(f"This fight already has a {kind}. Give the new one another name.")
            monster = self.armed(bestiary.filled_in(scene, monster))
        group = Group(as_amount(self.count), kind, hp, self.ac, self.init, self.hidden, self.ally)
        ids = muster(scene, kind, monster, group)
        if them:
            give_hit_points(scene, ids, them.hp_each if hp is None else ())
            page_monsters.note_people(scene, them.person, ids)
        remind_if_first(scene, fight, ids)
        # What --hp and --ac come to differs from game to game.
        made = [f"{scene.name(who)}: {condition.pools_line(scene, who)}" for who in ids[:1]]
        lines = [*made * unlisted, misread(self.hp, self.damage)]
        return Reply(list(filter(None, lines)), {"ids": ids})

    def preview(self, scene: AnyScene) -> str:
        met = _number_appearing(scene, {"name": self.name}) if self.count == "1" else []
        offer = [f"Usually {each.value} appear: add x{each.value}." for each in met]
        return " ".join([*offer, misread(self.hp, self.damage)]).strip()

    def armed(self, monster: Monster) -> Monster:
        if (self.xp or 0) < 0 or not 0 <= (self.attacks or 0) <= MAX_ATTACKS:
            raise Refusal(f"--xp must be 0 or more, and --attacks from 0 to {MAX_ATTACKS}.")
        name, usual = next(iter(monster.attacks.items()), ("strike", MonsterAttack(0)))
        attack = replace(
            usual,
            damage=usual.damage if self.damage is None else as_amount(self.damage),
            bonus=usual.bonus if self.to_hit is None else self.to_hit,
            count=usual.count if self.attacks is None else self.attacks,
        )
        xp = monster.xp if self.xp is None else self.xp
        return replace(monster, attacks={**monster.attacks, name: attack}, xp=xp)


def in_fight(scene: AnyScene, typed: str) -> list[str]:
    named, line = find_many(scene, typed), set(order.running_order(scene))
    if not (here := [who for who in named if who in line]):
        raise Refusal(f"{scene.name(named[0])} is not in the fight. Join it with `fight init`.")
    return here


class Remove(FightAction, frozen=True, kw_only=True):
    """Take someone out of the fight. A monster that has fallen still counts for XP and loot."""

    verb = "fight remove"
    key = Key("X", "remove", (COMBAT,))

    who: Whom

    def apply(self, scene: AnyScene) -> Reply:
        turn, fallen = order.holder(scene), set(beaten(scene))
        # The turn's holder goes last, so that the turn never lands on another who is leaving.
        for who in sorted(in_fight(scene, self.who), key=lambda who: who == turn):
            scene.tell(Kind.LEAVE, Name(who), " leaves the fight.")
            if who in fallen:
                claim(scene, who)
            if page := scene.running().people.get(who):
                page_monsters.remember_person(scene, who, page)
                scene.edit_fight(people=without(scene.running().people, who))
            turns.leave(scene, who)
        return Reply([order.whose_turn(scene)] * (order.holder(scene) != turn), turn=True)


def beaten(scene: AnyScene) -> list[str]:
    return [who for who, foe in scene.foes.items() if not foe.ally and scene.is_down(who)]


def claim(scene: AnyScene, who: str) -> None:
    """Adds a beaten monster's XP and loot to what the fight has earned."""
    earned, monster = scene.running().earned, scene.monster(who)
    carried = replace(roll_loot(scene, monster.loot), xp=monster.xp)
    scene.edit_fight(earned=spoils.joined(scene, earned, carried))


class Hide(FightAction, frozen=True, kw_only=True):
    """Hide monsters from the players' view, or reveal those that are hidden."""

    verb = "fight hide"
    key = Key("H", "hide or reveal", (COMBAT,))

    who: Whom
    on: Annotated[bool, Opt("Only hide: the hidden stay so.")] = False
    off: Annotated[bool, Opt("Only reveal: those in sight stay so.")] = False

    def apply(self, scene: AnyScene) -> Reply:
        if self.on and self.off:
            raise Misuse("--on and --off are opposites. Give one of them.")
        named, unchanged = find_many(scene, self.who), []
        for who in named:
            if who not in scene.foes:
                raise Refusal(f"{scene.name(who)} is one of the party. Only monsters can hide.")
            if self.on if scene.foes[who].hidden else self.off:
                unchanged.append(scene.name(who))
                continue
            scene.edit(who, hidden=not scene.foes[who].hidden)
            if scene.foes[who].hidden:
                scene.tell(Kind.HIDE, Name(who), " hides.")
            else:
                scene.tell(Kind.REVEAL, Name(who), " appears.")
        already = f"Already {'hidden' if self.on else 'in sight'}: {listing(unchanged, most=6)}."
        hidden = {who: scene.foes[who].hidden for who in named}
        return Reply([already] if unchanged else [], {"hidden": hidden})
