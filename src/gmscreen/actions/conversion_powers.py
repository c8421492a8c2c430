"""A stat block's riders and traits, as abilities, defences and reminders."""

import re
from typing import Literal

from msgspec.structs import replace

from gmscreen.actions import conversion_wording as wording
from gmscreen.actions.conversion_wording import BREATH, DRAIN, POWERS, has
from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Monster, MonsterAttack
from gmscreen.readers.statblocks.record import Attack, StatBlock, Trait
from gmscreen.words import clip, key_for, numbered, plain, slug

_MOST_TRAITS = 40
_MOST_READ = 4000
_LONGEST_REMINDER = 400
_NEEDS_NO_HIT = r"\b(?:gaze|stare|spells?|magic|song|wail|shriek|howl|roar|ray|spray|cloud)\b"
_BEARS_ON_A_FIGHT = r"\b(?:sav(?:e|ing)|damage|attack rolls?|to hit|per round|each round)\b"
_DEFENCE = r"immun|resist|regenerat|undead|vulnerab"


class Powers:
    """Gathers them as the attacks are converted, and then gives them to the monster."""

    def __init__(self, block: StatBlock, area_targets: int, scale: wording.Scaler) -> None:
        self.block, self._area_targets, self._scale = block, area_targets, scale
        self.traits = [
            Trait(_tidy(each.name), _tidy(each.text)) for each in block.traits[:_MOST_TRAITS]
        ]
        self.abilities: dict[str, Ability] = {}
        self.remarks: list[str] = []
        self._used: set[Trait] = set()
        told = " ".join(f"{each.name}: {each.text.rstrip('.')}." for each in self.traits)
        self._description = told[:_MOST_READ] or _prose(block.text)

    def describes(self, name: str) -> Trait | None:
        """The trait of that name, or else one that is about the same power."""
        power, key = wording.power_in(name), slug(name)
        offensive = [each for each in self.traits if not has(_DEFENCE, each.name)]
        named = (each for each in offensive if key and f"-{key}-" in f"-{slug(each.name)}-")
        alike = (each for each in offensive if power and wording.power_in(each.name) == power)
        return next(named, None) or next(alike, None)

    def takes_as_ability(self, attack: Attack) -> bool:
        """A breath or a gaze needs no roll to hit."""
        breathes = wording.power_in(attack.name) == BREATH
        if not breathes and (
            attack.damage or attack.by_weapon or not has(_NEEDS_NO_HIT, attack.name)
        ):
            return False
        self._add(attack.name, attack.rider, "turn", attack.damage)
        return True

    def with_riders(self, converted: MonsterAttack, attack: Attack) -> MonsterAttack:
        """An attack has room for one that the rules play. The rest are shown at each hit."""
        riders = [each.strip(" ,;()") for each in re.split(r"\+(?! ?\d+\b)|\bplus\b", attack.rider)]
        riders = [each for each in riders[:4] if each]
        if not (riders or attack.damage or attack.by_weapon) and self.describes(attack.name):
            riders = [attack.name]
        keys = []
        for rider in riders:
            if kind := wording.type_named(rider):
                converted = replace(converted, type=kind)
            else:
                keys.append(self._add(rider, "", "hit"))
        keys = [key for key in dict.fromkeys(keys) if self.abilities[key].is_played] or keys[:1]
        for key in keys[1:]:
            also = f"Its {clip(attack.name)} also carries {key}: play that with `use`."
            self._remind(f"{key} too", also, "hit")
            self.remarks.append(also)
        return replace(converted, on_hit=keys[0]) if keys else converted

    def _add(self, name: str, rider: str, when: Literal["turn", "hit"], dice: str = "") -> str:
        name, rider = _tidy(name), _tidy(rider)
        trait = self.describes(name) or (self.describes(rider) if rider else None)
        power = wording.power_in(f"{name} {rider}") or wording.power_in(trait.name if trait else "")
        if not power and slug(name) == DRAIN and has(POWERS[DRAIN], self._description):
            power = DRAIN
        self._used |= {trait} if trait else set()
        text = trait.text if trait else self._sentences_on(POWERS[power]) if power else ""
        said = ". ".join(filter(None, [name, rider, trait.name if trait else "", text]))
        if power == BREATH and trait and not has(r"\bsave|damage", text):
            # What all of a family's breaths share is told once, above the kinds.
            said += " " + self._sentences_on(rf"{wording.OWN_HIT_POINTS}|\btimes per day")
        ability = wording.ability_for(power, said, self._scale, dice)
        extra = re.fullmatch(r"(\d{1,2}d\d{1,3}) (.+)", name)
        if extra and (kind := wording.type_named(extra[2])):
            name, ability = kind, Ability(damage=self._scale(extra[1]), type=kind)
        elif re.fullmatch(r"\d*d\d+", name):
            # Books add it, keep the higher, or use it in place of the first.
            name, text = f"second roll {name}", f"Its damage has a second roll, {name}."
        if not ability.changes_targets:
            text = text or ("The stat block doesn't say what it does." if power else rider or name)
            text = f"{dice} damage. {text}" if dice else text
        ability = replace(
            ability,
            text=clip(text, _LONGEST_REMINDER),
            when="turn" if ability.is_played else when,
            targets=self._area_targets if power == BREATH else 1,
        )
        key = key_for(clip(name, 30) or "special")
        if key not in self.abilities or replace(self.abilities[key], then="") != ability:
            self.abilities[key := numbered(key, self.abilities)] = ability
            if not ability.changes_targets:
                left = (
                    "rolls the save and leaves the rest to you" if ability.save else "is a reminder"
                )
                self.remarks.append(f"'{clip(name)}' {left}.")
        return key

    def _sentences_on(self, pattern: str) -> str:
        """One that runs on and on is a table."""
        found = (each for each in wording.sentences(_prose(self.block.text)) if has(pattern, each))
        told = (each for each in found if len(each) <= _LONGEST_REMINDER and not has("immun", each))
        return " ".join(told)

    def given_to(self, monster: Monster) -> Monster:
        for trait in self.traits:
            if trait not in self._used:
                self._take_in(trait)
        regenerates, stopped_by = wording.regeneration(self._description)
        if not regenerates and has(r"\bregenerat", self._description):
            said = [each for each in wording.sentences(self._description) if has("regenerat", each)]
            self._remind("regeneration", " ".join(said), "turn")
            self.remarks.append("'regeneration' is a reminder.")
        if reduction := self.block.damage_reduction:
            self._remind("armour", f"Its armour takes {reduction} from each blow.", "hurt")
        only = wording.harmed_only_by(self._description) or ["magic"] * self.block.needs_magic
        return replace(
            monster,
            abilities=self.abilities,
            regenerates=regenerates,
            regeneration_stopped_by=stopped_by,
            harmed_only_by=only,
            immune=wording.immunities(self._description, monster.name),
        )

    def _take_in(self, trait: Trait) -> None:
        """A trait that no attack names. One that has no bearing on a fight stays in the notes."""
        if has(_DEFENCE, trait.name):
            played = wording.immunities(trait.text, self.block.name) or wording.harmed_only_by(
                trait.text
            )
            if not (played or has("regenerat", trait.name)) or has(r"\bhalf\b", trait.text):
                self._remind(trait.name, trait.text, "hurt")
        elif wording.power_in(trait.name):
            self._add(trait.name, "", "turn")
        elif has(_BEARS_ON_A_FIGHT, trait.text) and not has("regenerat", trait.text):
            self._remind(trait.name, trait.text, "turn")

    def _remind(self, name: str, text: str, when: Literal["turn", "hit", "hurt"]) -> None:
        key = numbered(key_for(clip(name, 30) or "special"), self.abilities)
        self.abilities[key] = Ability(text=clip(text, _LONGEST_REMINDER), when=when)


def _tidy(text: str) -> str:
    return plain(wording.without_markup(text[:_MOST_READ]))


def _prose(text: str) -> str:
    """An entry's text without its rows of statistics."""
    lines = text[:_MOST_READ].splitlines()
    # Without this, the name above the rows would begin the first sentence below them.
    if len(lines) > 1 and len(lines[0].split()) <= 5 and not lines[0].rstrip().endswith("."):
        lines = lines[1:]
    rows = r"^\W{0,4}(?:\||[\w. #]{1,20}:)|\b(?:AC|HD|ML|THAC0) \d"
    kept = (line for line in lines if not re.search(rows, line) or line.rstrip().endswith("."))
    return _tidy(" ".join(kept))
