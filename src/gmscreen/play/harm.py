"""Temporary points, regeneration, and the types of damage that a campaign knows."""

from collections.abc import Collection, Iterable

from gmscreen.model.events import Kind
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, numbers_of
from gmscreen.play.verb import Choice, Draft
from gmscreen.words import proper_name, slug, split_list

# Any word is a type. These are offered beside those that the creatures at hand care about.
USUAL_TYPES = ("fire", "cold", "lightning", "acid", "poison", "magic", "silver")


def types_known(scene: AnyScene) -> list[str]:
    """First those that matter to the monsters in the fight."""
    monsters = [scene.monster(who) for who in scene.foes]
    listed = [each for it in monsters for each in it.harmed_only_by + it.regeneration_stopped_by]
    for it in (*monsters, *scene.characters.values()):
        listed += it.vulnerable + it.resists + it.immune
    return list(dict.fromkeys([*listed, *USUAL_TYPES, *scene.system.damage_types]))


def type_choices(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(each, usual=False) for each in types_known(scene)]


def read_types(typed: Iterable[str]) -> list[str]:
    names = (proper_name(name) for text in typed for name in split_list(text))
    return list(dict.fromkeys(slug(name) or name for name in names))


def likely_typos(scene: AnyScene, types: Collection[str]) -> list[str]:
    """A mistyped type would pass in silence, and miss the weakness that it was meant for."""
    if not types:
        return []
    from difflib import get_close_matches

    return [
        f"The type '{each}' matters to nobody here. Did you mean {near[0]}?"
        for each in types
        if each.rstrip("0123456789-") not in (known := types_known(scene))
        and (near := get_close_matches(each, known, 1, 0.7))
    ]


def grant_temp(scene: AnyScene, who: str, amount: int) -> str:
    """The larger grant replaces the smaller. Returns what came of it, as `Scene.hurt` does."""
    label = scene.sheet(who).pools[scene.sheet(who).temp_pool].label
    if amount <= (had := scene.get(who).temp):
        kept = f" {had} temporary {label}" if had else ""
        return scene.news(who, "gains nothing", kept and f", and keeps{kept}")
    scene.edit(who, temp=amount)
    return scene.news(who, "", f"has {amount} temporary {label}")


def regeneration(scene: AnyScene, who: str) -> int:
    """What someone regenerates in a round, while they stand."""
    rate = scene.monster(who).regenerates if who in scene.foes else 0
    return rate if rate and not scene.is_down(who) else 0


def rounds_unstopped(scene: AnyScene, who: str, rounds: int) -> int:
    """A wound of a type that stops regeneration costs one of these rounds, and is then over."""
    if rounds and who in scene.foes and scene.foes[who].regeneration_stopped:
        scene.edit(who, regeneration_stopped=False)
        return rounds - 1
    return rounds


def regenerate(scene: AnyScene, who: str, rounds: int = 1) -> None:
    if not rounds or not (rate := regeneration(scene, who)):
        return
    if not (rounds := rounds_unstopped(scene, who, rounds)):
        scene.tell(Kind.HEAL, Name(who), " does not regenerate this turn.", secret=True)
        return
    before = scene.pools(who)
    news = scene.heal(who, rate * rounds)
    if gains := scene.gains(who, before):
        scene.tell(Kind.HEAL, Name(who), " regenerates", numbers_of(who, f" {gains}"), ".", news)
