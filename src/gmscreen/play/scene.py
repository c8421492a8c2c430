"""The working copy of a campaign that one action changes. The campaign itself never changes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from gmscreen.dice.rolling import Roll
from gmscreen.errors import Refusal
from gmscreen.model.creatures import Character, Monster
from gmscreen.model.events import Event, Kind, Rolled
from gmscreen.model.record import Amount
from gmscreen.play import ability_reminders, defences
from gmscreen.play.hooks import C, GameHooks
from gmscreen.play.rulebook import R
from gmscreen.play.scene_state import NO_FIGHT as NO_FIGHT
from gmscreen.play.scene_state import SceneState
from gmscreen.play.sentences import Name, News, Piece, Sentence, gm, numbers_of
from gmscreen.play.sheet import DEAD, Status
from gmscreen.words import counted, listing

Entry = TypeVar("Entry")


# These can come between a roll and the event that it decides.
_INTERRUPTIONS = frozenset(
    {
        Kind.OVERRULE,
        Kind.DUNGEON_TURN,
        Kind.EFFECT_END,
        Kind.LIGHT,
        Kind.PROJECT,
        Kind.REMINDER,
        Kind.THREAT,
        Kind.THREAT_DUE,
        Kind.UPKEEP,
    }
)


class Scene(SceneState[C, R]):
    """Adds what happens to the state: rolls, events and wounds."""

    system: GameHooks[C, R, "Scene[C, R]"]

    @cached_property
    def _untold(self) -> list[Rolled]:
        """Not in __init__: a forecast makes a scene for each fight, and never needs it."""
        return []

    def roll(self, dice: Amount) -> Roll:
        roll = self.dice.roll(dice)
        if roll.faces:
            self._untold.append(Rolled(str(dice), roll.total, roll.faces))
        return roll

    def tell(
        self, kind: Kind, *pieces: Piece, about: Iterable[str] = (), secret: bool = False
    ) -> None:
        """Records an event, with the dice rolled since the last. sentences.py has the pieces.

        It concerns whoever is named, and also those in `about`.
        """
        sentence = Sentence(self.characters, self.foes, self.fight)
        sentence.secret = secret
        sentence.concern(about)
        sentence.add(pieces)
        rolls: tuple[Rolled, ...] = ()
        if kind not in _INTERRUPTIONS:
            rolls, self._untold = tuple(self._untold), []
        self.events.append(Event(kind, self.now, sentence.parts, sentence.ids, rolls))

    def say(self, text: str, *, secret: bool = False) -> None:
        """For games written before `tell`. With no ids, only its words can show whom it names."""
        secret = secret or any(foe.hidden and foe.name in text for foe in self.foes.values())
        self.tell(Kind.OTHER, text, secret=secret)

    @contextmanager
    def concerning(self, who: str) -> Iterator[None]:
        """For rules that work on a character who is not yet put in, and so has no id to name."""
        first = len(self.events)
        yield
        self.events[first:] = [
            replace(each, ids=each.ids or (who,)) for each in self.events[first:]
        ]

    def forbid(self, reason: str, cure: str = "", *, about: str = "") -> None:
        """A rule says no. The GM may overrule it, and then the journal says so."""
        if not self.force:
            raise Refusal(
                f"{reason} {cure + ', or add' if cure else 'Add'} --force to overrule.",
                overrulable=True,
                about=about,
            )
        # A reason may name anyone, and give any number.
        self.tell(Kind.OVERRULE, f"The GM overrules: {reason}", secret=True)

    def defender(self, who: str) -> Character | Monster:
        """The record that lists someone's immunities and the like."""
        if not (character := self.characters.get(who)):
            return self.monster(who)
        inborn = self.system.resistances(character)
        return replace(character, resists=[*character.resists, *inborn]) if inborn else character

    def immunity(self, who: str, *against: str) -> str:
        """Which of these types of damage, or names of effects, someone is immune to, in words."""
        own = (self.system.immunity(self.sheet(who), each) for each in against if each)
        return defences.among(against, self.defender(who).immune) or next(filter(None, own), "")

    def harm_to(
        self, who: str, amount: int, types: Sequence[str] = (), *, any_weapon: bool = False
    ) -> tuple[int, str]:
        """How much of a blow gets through, and why if that is not all of it."""
        defender = self.defender(who)
        if not any_weapon and (needed := defences.needs(defender, types)):
            return 0, f"is harmed only by {needed}"
        if not types:
            return amount, ""
        if immunity := self.immunity(who, *types):
            return 0, f"is immune to {immunity}"
        return defences.scaled(defender, amount, types)

    def hurt(
        self,
        who: str,
        amount: int,
        pool: str | None = None,
        *,
        types: Sequence[str] = (),
        any_weapon: bool = False,
    ) -> str:
        """Lands damage. Returns what came of it, as `News` to follow the caller's sentence.

        `types` are all that the blow is, such as fire and magic. With `any_weapon`, it needn't be
        one of those that alone harm a monster.
        """
        amount, why = self.harm_to(who, max(0, amount), types, any_weapon=any_weapon)
        if not why:
            return self.land(who, amount, pool, types)
        news = self.news(who, "", f"{why}, and takes {amount or 'nothing'}")
        return news + self.land(who, amount, pool, types) if amount else news

    def land(self, who: str, amount: int, pool: str | None, types: Sequence[str]) -> str:
        """The part of `hurt` that follows `harm_to`."""
        if types and amount and who in self.foes:
            stops = defences.among(types, self.monster(who).regeneration_stopped_by)
            if stops and self.monster(who).regenerates:
                self.edit(who, regeneration_stopped=True)
        soaked = min(temp := self.get(who).temp, amount)
        if not soaked or pool not in (None, self.sheet(who).first_pool, self.sheet(who).temp_pool):
            return self.lose(who, amount, pool, types)
        self.edit(who, temp=temp - soaked)
        news = self.news(who, "", f"loses {counted(soaked, 'temporary point')}")
        return news + self.lose(who, amount - soaked, pool, types)

    def lose(
        self, who: str, amount: int, pool: str | None = None, types: Sequence[str] = ()
    ) -> str:
        """As `hurt`, for a cost: no defence and no temporary points lessen it."""
        was, sheet, before = self.get(who), self.sheet(who), self.states(who)
        self.put(who, self.system.wound(was, sheet, max(0, amount), pool))
        sequel = self.system.wounded(self, who, was, amount, pool, types)
        news, aside = self.take_stock(who, before), self.system.aside(sheet, "damage")
        news = news + sequel if sequel else news
        if amount > 0 and self.defender(who).abilities and not self.is_down(who):
            news = ability_reminders.following(news, self.defender(who), "hurt")
        return news + News(f" {aside}", gm(f" {aside}")) if aside else news

    def heal(self, who: str, amount: int, pool: str | None = None) -> str:
        before = self.states(who)
        self.put(who, self.system.mend(self.get(who), self.sheet(who), max(0, amount), pool))
        return self.take_stock(who, before)

    def take_stock(self, who: str, before: tuple[Status, ...]) -> str:
        """Records a death, and tells how someone's states differ from `before`."""
        after = self.states(who)
        if DEAD in after and who in self.characters and not self.characters[who].dead:
            self.edit(who, dead=True)
        if after == before:
            return ""
        self.system.states_changed(self, who)
        known = {status.id for status in before}
        gained = [status for status in after if status.id not in known]
        if not gained:
            lost = [old.label for old in before if all(old.id != new.id for new in after)]
            return self.news(who, f"is no longer {listing(lost, 'or')}") if lost else ""
        news = f"is {listing(status.label for status in gained)}"
        self.marks += [(status.label, who) for status in gained]
        felled = any(status.out for status in gained) and not any(old.out for old in before)
        if felled and not any(each.helpless for each in self.get(who).effects.values()):
            self.note_felled(who)
        if felled and self.fight and who in self.fight.casting:
            self.edit_fight(casting=without(self.fight.casting, who))
            news += ". The spell is lost"
        # In some games a monster is only ever put out of the fight.
        if DEAD in gained or (felled and who in self.foes):
            return ability_reminders.following(self.news(who, news), self.defender(who), "death")
        return self.news(who, news)

    def note_felled(self, who: str) -> None:
        """A phase resolves all at once, so one who is put out in it still acts in it."""
        if self.fight and (phased := self.fight.phased) and who not in phased.felled:
            self.edit_fight(phased=replace(phased, felled=[*phased.felled, who]))

    def news(self, who: str, words: str, numbers: str = "") -> str:
        """A sentence about someone. Its `numbers`, or all if it has no `words`, are their sheet's.

        What befalls a hidden monster needn't make a secret of what befell the others.
        """
        piece: Piece = (" ", Name(who), f" {words}", numbers_of(who, numbers), ".")
        if not words:
            piece = numbers_of(who, piece)
        hidden = who in self.foes and self.foes[who].hidden
        return News(f" {self.name(who)} {words}{numbers}.", gm(piece) if hidden else piece)


AnyScene = Scene[Any, Any]


def without(entries: Mapping[str, Entry], *keys: str) -> dict[str, Entry]:
    return {key: entry for key, entry in entries.items() if key not in keys}
