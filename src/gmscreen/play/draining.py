"""Levels and scores that are drained. What was rolled stays in the file, but stops counting."""

from gmscreen.errors import Refusal
from gmscreen.model.abilities import LEVEL
from gmscreen.play import effects
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Piece, numbers_of
from gmscreen.words import counted

# What an ability's `cures` names, to give back all that was drained.
DRAINED = "drained"

# So that a monster written for one game drains the like score in another.
_ALIKE = (
    ("str", "strength", "brawn", "physique"),
    ("dex", "dexterity", "coordination", "precision", "agi", "agility", "artistry"),
    ("con", "constitution", "fort", "fortitude", "toughness", "heartiness"),
    ("int", "intelligence", "intellect", "kno", "logic"),
    ("wis", "wisdom", "will", "willpower", "reason"),
    ("cha", "charisma", "presence"),
)
SCORE_NAMES = frozenset(name for names in _ALIKE for name in names)


def why_no_levels(scene: AnyScene, who: str) -> str:
    """Empty if someone has levels that can be drained."""
    if who in scene.foes:
        return f"{scene.name(who)} is a monster, and has no levels."
    if scene.system.without_levels(scene.characters[who], 1) is None:
        return f"In {scene.system.name}, a level gives nothing that could be drained."
    return ""


def own_score(scene: AnyScene, who: str, score: str) -> str:
    """What someone's sheet calls a score; empty if it has no such thing."""
    alike = next((names for names in _ALIKE if score in names), ())
    return next((each for each in (score, *alike) if each in scene.sheet(who).moddable), "")


def in_words(scene: AnyScene, who: str, key: str, amount: int) -> str:
    if key == LEVEL:
        return counted(amount, LEVEL)
    value = scene.sheet(who).values.get(key)
    return f"{amount} {value.label if value else key}"


def drain(scene: AnyScene, who: str, key: str, amount: int) -> tuple[Piece, str]:
    """What is lost, and what came of it. One who loses their last level dies."""
    if key == LEVEL and (reason := why_no_levels(scene, who)):
        raise Refusal(f"{reason} Drain a score with --score, or use `effect add`.")
    sheet, states, had = scene.sheet(who), scene.states(who), scene.get(who).drained.get(key, 0)
    spare = sheet.total(LEVEL) - 1 if key == LEVEL else amount
    _set(scene, who, key, had + min(amount, spare))
    if amount > spare:
        scene.edit(who, dead=True)
    lost = in_words(scene, who, key, min(amount, spare + 1))
    return ("is drained", numbers_of(who, f" of {lost}")), scene.take_stock(who, states)


def restore(scene: AnyScene, who: str, key: str, amount: int) -> tuple[str, str]:
    """What comes back, which is never more than was drained, and what came of it."""
    states, had = scene.states(who), scene.get(who).drained[key]
    _set(scene, who, key, max(0, had - amount))
    return in_words(scene, who, key, min(amount, had)), scene.take_stock(who, states)


def _set(scene: AnyScene, who: str, key: str, amount: int) -> None:
    before, drained = scene.sheet(who), {**scene.get(who).drained, key: amount}
    scene.edit(who, drained={each: lost for each, lost in drained.items() if lost})
    effects.shift_pools(scene, who, before)
