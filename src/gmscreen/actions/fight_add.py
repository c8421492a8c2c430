"""Adding monsters or people to a fight that is running."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions import bestiary, page_monsters
from gmscreen.actions.joining import begin, give_hit_points, muster, remind_if_first
from gmscreen.actions.monster_arguments import (
    Defence,
    Hidden,
    HitPoints,
    hit_points,
    identify,
    sum_warning,
)
from gmscreen.dice.rolling import as_amount
from gmscreen.errors import Refusal
from gmscreen.model.creatures import MAX_ATTACKS, Monster, MonsterAttack
from gmscreen.model.fights import Fight, Group
from gmscreen.model.pages import PageFoe
from gmscreen.play import status_words
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import (
    COMBAT,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Reply,
    Role,
)
from gmscreen.words import (
    matches,
    proper_name,
    slug,
    title,
)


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
        made = [f"{scene.name(who)}: {status_words.pools_line(scene, who)}" for who in ids[:1]]
        lines = [*made * unlisted, sum_warning(self.hp, self.damage)]
        return Reply(list(filter(None, lines)), {"ids": ids})

    def preview(self, scene: AnyScene) -> str:
        met = _number_appearing(scene, {"name": self.name}) if self.count == "1" else []
        offer = [f"Usually {each.value} appear: add x{each.value}." for each in met]
        return " ".join([*offer, sum_warning(self.hp, self.damage)]).strip()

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
