"""Someone's ancestry and class.

One that the rules don't list plays as the usual one, so a removed house rule destroys nothing.
"""

from msgspec.structs import replace

from gmscreen.systems.itdatd.rules import Adventurer, Ancestry, Calling, ItdatdRules
from gmscreen.words import title


def ancestry_of(rules: ItdatdRules, character: Adventurer) -> tuple[str, Ancestry]:
    named = character.ancestry or rules.creation.ancestry
    key = named if named in rules.ancestries else rules.creation.ancestry
    ancestry = rules.ancestries[key]
    return key, replace(ancestry, name=(key == named and ancestry.name) or title(named))


def calling_of(rules: ItdatdRules, character: Adventurer) -> tuple[str, Calling]:
    named = character.calling or rules.creation.calling
    key = named if named in rules.classes else rules.creation.calling
    calling = rules.classes[key]
    return key, replace(calling, name=(key == named and calling.name) or named)
