"""The usual things to offer in a prompt, best first."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from gmscreen.play import order
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Arg, Choice, Chooser, Draft, Role
from gmscreen.play.who import find, find_character, find_many


def as_choices(scene: AnyScene, ids: Iterable[str]) -> list[Choice]:
    return [Choice(who, _first_pool_left(scene, who)) for who in dict.fromkeys(ids)]


def anyone(scene: AnyScene, draft: Draft) -> list[Choice]:
    return as_choices(scene, scene.everyone())


def characters(scene: AnyScene, draft: Draft) -> list[Choice]:
    return as_choices(scene, scene.marching_order())


def companions(scene: AnyScene, draft: Draft) -> list[Choice]:
    """The party, but for the draft's WHO."""
    return [each for each in characters(scene, draft) if each.value != draft.get("who")]


def foes(scene: AnyScene, draft: Draft) -> list[Choice]:
    return as_choices(scene, scene.foes)


def targets(scene: AnyScene, draft: Draft) -> list[Choice]:
    """Enemies first, the worst hurt at their head, since a fight tends to stay on one."""
    who = subject(scene, draft)
    enemies = sorted(order.enemies(scene, who), key=scene.health)
    living = [other for other in scene.everyone() if other != who and not scene.is_dead(other)]
    others = as_choices(scene, (other for other in living if other not in enemies))
    return [*as_choices(scene, enemies), *(replace(each, usual=False) for each in others)]


def pools(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(pool) for pool in scene.sheet(subject(scene, draft)).pools]


def weapons(scene: AnyScene, draft: Draft) -> list[Choice]:
    attacks = scene.sheet(find(scene, draft.get("who", ""))).attacks.values()
    return [Choice(each.id, f"{each.to_hit.text} {each.damage}") for each in attacks]


def checks(scene: AnyScene, draft: Draft) -> list[Choice]:
    sheet = scene.sheet(subject(scene, draft))
    return [
        Choice(what, sheet.values[what].text if what in sheet.values else "")
        for what in sheet.checks
    ]


def saves(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(name, usual=False) for name in scene.system.save_names()]


def fixed(*values: str) -> Chooser:
    return lambda scene, draft: map(Choice, values)


def subject(scene: AnyScene, draft: Draft) -> str:
    """The first whom the draft's WHO names. Its refusal just means that there are no choices."""
    return find_many(scene, draft.get("who", ""))[0]


def member(scene: AnyScene, draft: Draft) -> str:
    """`subject`, for a verb that takes only one of the party."""
    return find_character(scene, subject(scene, draft))


def _first_pool_left(scene: AnyScene, who: str) -> str:
    """The pool that the next blow would drain."""
    sheet = scene.sheet(who)
    pool, behind = sheet.temp_pool, scene.system.hp_pool
    if scene.pool(who, pool) <= 0 and behind in sheet.pools:
        pool = behind
    return f"{scene.pool(who, pool)}/{sheet.pools[pool].total}"


Who = Annotated[
    str, Arg("An id, a name or a unique prefix.", "WHO", anyone, selected=True, role=Role.CREATURE)
]
WhoOfParty = Annotated[
    str, Arg("One of the party.", "WHO", characters, selected=True, role=Role.CREATURE)
]
Whom = Annotated[
    str,
    Arg(
        "A name, a glob, a comma list, party or foes.",
        "WHO",
        anyone,
        many=True,
        selected=True,
        role=Role.CREATURE,
    ),
]
