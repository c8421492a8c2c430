"""What one stage of life offers, and reading the player's choice from it."""

import re

from gmscreen.errors import Refusal
from gmscreen.systems.itdatd.rules import Stage
from gmscreen.systems.itdatd.scores import Scores
from gmscreen.systems.itdatd.tables import ATTRIBUTES, Attribute
from gmscreen.words import listing, pick, slug, title

DECLINE, ACCEPT = "none", "take"
_COUNTS = {1: "one", 2: "two", 3: "three"}

# One attribute to name: how far it moves, and those that it may be.
Slot = tuple[int, tuple[Attribute, ...]]


def slots(stage: Stage) -> list[Slot]:
    """The rises first, and then the falls."""
    return [
        (sign * choice.by, tuple(choice.among) or ATTRIBUTES)
        for sign, choice in ((1, stage.up), (-1, stage.down))
        if choice
        for _ in range(min(choice.count, len(ATTRIBUTES) + 1))
    ]


def repeats(stage: Stage, slot: Slot, attribute: str) -> bool:
    """Whether an attribute that has been named may fill this slot too."""
    choice = stage.up if slot[0] > 0 else stage.down
    return bool(choice and attribute in choice.twice)


def needs_choice(stage: Stage) -> bool:
    return stage.optional or bool(slots(stage))


def spell_changes(changes: Scores) -> str:
    return ", ".join(f"{title(attribute)} {step:+}" for attribute, step in changes.items())


def offer(stage: Stage) -> str:
    """`+1 to two of agility, logic or presence; Brawn -1`."""
    terms: list[str] = []
    for sign, choice in ((1, stage.up), (-1, stage.down)):
        if choice:
            count, among = _COUNTS.get(choice.count, choice.count), listing(choice.among, "or")
            if among:
                which = f"{count} of {among}"
            else:
                which = "another" if terms and choice.count == 1 else f"any {count}"
            terms.append(f"{sign * choice.by:+} to {which}")
            terms[-1] += "".join(f", or twice to {each}" for each in choice.twice)
    return "; ".join(filter(None, [*terms, spell_changes(stage.fixed)])) or "no change"


def read_choice(name: str, stage: Stage, typed: str) -> Scores:
    """`agility,brawn` fills the slots in order; `-brawn,+agility` says which way each goes."""
    if slug(typed) in (DECLINE, "no"):
        if not stage.optional:
            raise Refusal(f"The {name} stage can't be declined. It gives {offer(stage)}.")
        return {}
    left = slots(stage)
    words = [] if slug(typed) in (ACCEPT, "yes") else re.findall(r"[^,\s]+", typed)
    wrong = Refusal(f"The {name} stage gives {offer(stage)}. {_how_to_type(name, stage)}")
    if len(words) != len(left):
        raise wrong
    chosen: Scores = {}
    for word in sorted(words, key=lambda word: not _sign(word)):
        named = pick(word.strip("+-−0123456789"), ATTRIBUTES, "attribute", about=word)
        slot = next((slot for slot in left if slot[0] * _sign(word) >= 0), None)
        attribute = next((each for each in slot[1] if each == named), None) if slot else None
        if slot is None or attribute is None:
            raise wrong
        if attribute in chosen and not (
            chosen[attribute] == slot[0] and repeats(stage, slot, attribute)
        ):
            raise wrong
        left.remove(slot)
        chosen[attribute] = chosen.get(attribute, 0) + slot[0]
    return with_fixed(stage, chosen)


def with_fixed(stage: Stage, chosen: Scores) -> Scores:
    return {
        each: chosen.get(each, 0) + stage.fixed.get(each, 0) for each in {**chosen, **stage.fixed}
    }


def _sign(word: str) -> int:
    """1 for a rise, -1 for a fall, and 0 if the word doesn't say."""
    return ("+" in word) - ("-" in word or "−" in word)


def _how_to_type(name: str, stage: Stage) -> str:
    example: list[str] = []
    for _, among in slots(stage):
        example += [each for each in among if each not in example][:1]
    each_once = "Name each once, the rises first" if example else "There is nothing to name"
    return f"{each_once}: --{name} {','.join(example) or ACCEPT}."
