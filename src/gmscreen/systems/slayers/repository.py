"""The repository: each level's dice go into its slots, and are spent from them."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.choices import WhoOfParty, member
from gmscreen.play.sentences import Name
from gmscreen.play.verb import CHARACTER, DOWNTIME, PARTY, Action, Arg, Choice, Draft, Key
from gmscreen.play.who import find_character
from gmscreen.systems.slayers.rules import SlayersCharacter, SlayersScene
from gmscreen.systems.slayers.sheet import slot_of
from gmscreen.words import counted, pick, split_list, title


def roll_level(scene: SlayersScene, character: SlayersCharacter) -> tuple[SlayersCharacter, str]:
    """Rolls the dice for the character's level and keeps the highest, as yet unassigned."""
    rule = scene.rules.development
    dice = sorted((max(0, scene.roll(rule.die).total) for _ in range(rule.roll)), reverse=True)
    kept, dropped = dice[: rule.keep], dice[rule.keep :]
    words = f"keeps {_spelled(kept)}" + (f", drops {_spelled(dropped)}" if dropped else "")
    return replace(character, unassigned={**character.unassigned, character.level: kept}), words


def read_slots(scene: SlayersScene, typed: str | None) -> list[str]:
    names = split_list((typed or "").replace(" ", ","))
    return [pick(name, scene.rules.attributes, "attribute") for name in names]


def assign(
    character: SlayersCharacter, level: int, slots: list[str]
) -> tuple[SlayersCharacter, str]:
    """The highest of a level's waiting dice goes to the first slot named, and so on down."""
    dice = sorted(character.unassigned[level], reverse=True)
    placed = dict(character.levels.get(level, {}))
    if len(slots) > len(dice):
        raise Refusal(f"Only {_spelled(dice)} to assign, for {len(slots)} slots. Name fewer.")
    for slot, die in zip(slots, dice, strict=False):
        if slot in placed:
            raise Refusal(f"{title(slot)} takes only one die a level. Name each attribute once.")
        placed[slot] = die
    unassigned = {n: each for n, each in character.unassigned.items() if n != level}
    if left := dice[len(slots) :]:
        unassigned[level] = left
    levels = {**character.levels, level: placed} if placed else character.levels
    words = ", ".join(f"{title(slot)} {placed[slot]}" for slot in slots)
    return replace(character, levels=levels, unassigned=unassigned), words


def _spelled(dice: list[int]) -> str:
    return " ".join(map(str, dice))


def _first_waiting(character: SlayersCharacter) -> int:
    if not (levels := [level for level, dice in character.unassigned.items() if dice]):
        raise Refusal(f"{character.name} has no dice to assign. `level-up` rolls more.")
    return min(levels)


def _open_slots(scene: SlayersScene, draft: Draft) -> list[Choice]:
    character = scene.characters[who := member(scene, draft)]
    placed, sheet = character.levels.get(_first_waiting(character), {}), scene.sheet(who)
    return [
        Choice(name, f"{sheet.total(name)}, with {sheet.total(slot_of(name))} in its slot")
        for name in scene.rules.attributes
        if name not in placed
    ]


class Assign(Action, frozen=True, kw_only=True):
    """Put a level's waiting dice into the repository."""

    verb = "assign"
    key = Key("A", "assign dice", (PARTY, CHARACTER), rank=15)

    who: WhoOfParty
    slots: Annotated[
        str,
        Arg("Attributes, for the highest die first.", "SLOTS", _open_slots, many=True, rest=True),
    ]

    def apply(self, scene: SlayersScene) -> None:
        who = find_character(scene, self.who)
        level = _first_waiting(character := scene.characters[who])
        if not (slots := read_slots(scene, self.slots)):
            raise Refusal("Name the attributes, for the highest die first: physique,artistry.")
        character, words = assign(character, level, slots)
        scene.put(who, character)
        left = character.unassigned.get(level)
        rest = f" Still to assign: {_spelled(left)}." if left else ""
        scene.tell(
            Kind.DEVELOPMENT,
            Name(who),
            f" puts level {level}'s dice in the repository: {words}.{rest}",
        )


def price(scene: SlayersScene, score: str) -> tuple[str, int]:
    """The attribute whose slot pays for a score, and the points for each step."""
    rule = scene.rules.development
    if secondary := scene.rules.secondaries.get(score):
        return secondary.tied, rule.secondary_cost
    return score, rule.attribute_cost


def _scores(scene: SlayersScene, draft: Draft) -> list[Choice]:
    """What can be raised now stands first."""
    sheet, rules = scene.sheet(member(scene, draft)), scene.rules
    late = sheet.total("level") >= rules.development.secondary_level
    offered = []
    for score in [*rules.attributes, *(rules.secondaries if late else ())]:
        payer, cost = price(scene, score)
        held = sheet.total(slot_of(payer))
        note = f"now {sheet.total(score)}; {held} in the slot, {cost} a step"
        offered.append((held < cost, Choice(score, note)))
    return [choice for _, choice in sorted(offered, key=lambda entry: entry[0])]


class Spend(Action, frozen=True, kw_only=True):
    """Spend repository points to raise an attribute or a secondary by N."""

    verb = "spend"
    key = Key("s", "spend", (PARTY, CHARACTER, DOWNTIME), rank=13)

    who: WhoOfParty
    score: Annotated[str, Arg("An attribute or a secondary.", "SCORE", _scores)]
    steps: Annotated[int, Arg("How far to raise it.", "N", ask=True)] = 1

    def apply(self, scene: SlayersScene) -> None:
        who, rules = find_character(scene, self.who), scene.rules
        score = pick(self.score, [*rules.attributes, *rules.secondaries], "score")
        if self.steps < 1:
            raise Refusal("Raise it by 1 or more. To take points back, use `undo` or `set`.")
        character, sheet = scene.characters[who], scene.sheet(who)
        payer, cost = price(scene, score)
        label, held = sheet.values[score].label, sheet.total(slot_of(payer))
        if score in rules.secondaries:
            self.within_limits(scene, who, score)
        if (paid := cost * self.steps) > held:
            has = f"{character.name}'s {title(payer)} slot has {held}"
            scene.forbid(f"{label} +{self.steps} costs {paid}, and {has}.", "Spend less")
        raised = {**character.raised, score: character.raised.get(score, 0) + self.steps}
        scene.edit(who, raised=raised)
        reached = f" raises {label} to {scene.sheet(who).total(score)}"
        scene.tell(
            Kind.DEVELOPMENT,
            Name(who),
            f"{reached} for {counted(paid, 'point')}, leaving {held - paid} in the slot.",
        )

    def within_limits(self, scene: SlayersScene, who: str, score: str) -> None:
        character, sheet = scene.characters[who], scene.sheet(who)
        if character.level < (first := scene.rules.development.secondary_level):
            level = f"{character.name} is level {character.level}"
            scene.forbid(f"Secondaries open at level {first}, and {level}.", "Raise an attribute")
        tied = sheet.values[scene.rules.secondaries[score].tied]
        # What was bought counts, though a fallen attribute may be hiding some of it.
        if own_secondary(character, score) + self.steps > tied.total:
            limit = f"{sheet.values[score].label} can't pass {tied.label}, which is {tied.total}."
            scene.forbid(limit, f"Raise {tied.label} first")


def own_secondary(character: SlayersCharacter, score: str) -> int:
    return character.raised.get(score, 0) + character.granted.get(score, 0)
