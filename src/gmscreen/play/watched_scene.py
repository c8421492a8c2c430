"""The scene for when a file is broken. It notes each such file that a verb really reads.

A broken file has a stand-in: what it last held, or nothing. Watching the scene's own attributes
for reads of those covers every verb, an outside game's too, and none has to declare its needs.
"""

from collections import UserDict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

from msgspec.structs import astuple, replace

from gmscreen.dice.rolling import Dice
from gmscreen.errors import BrokenFile, Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Kind
from gmscreen.model.time import Moment
from gmscreen.play.hooks import GameHooks
from gmscreen.play.scene import AnyScene, Scene
from gmscreen.play.sentences import Piece
from gmscreen.play.sheet import Sheet, Value
from gmscreen.words import matches

_CURE = "That can't be done until this is mended."


class _Watched:
    """An attribute of the scene that stands for one file, which is a field of `Faults`."""

    def __init__(self, fault: str) -> None:
        self.fault = fault

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, scene: "WatchedScene", owner: type) -> Any:
        scene.note(getattr(scene.faults, self.fault))
        return vars(scene)[self.name]

    def __set__(self, scene: "WatchedScene", value: object) -> None:
        scene.note(getattr(scene.faults, self.fault))
        vars(scene)[self.name] = value


class _Creatures(UserDict[str, Any]):
    """Tells `reading` whom it is asked about, or None if it is gone through."""

    def __init__(self, held: Mapping[str, Any], reading: Callable[[str | None], None]) -> None:
        self.data, self.reading = dict(held), reading

    def __contains__(self, who: object) -> bool:
        self.reading(str(who))
        return who in self.data

    def __getitem__(self, who: str) -> Any:
        self.reading(who)
        return self.data[who]

    def __setitem__(self, who: str, creature: Any) -> None:
        self.reading(who)
        self.data[who] = creature

    def __iter__(self) -> Iterator[str]:
        self.reading(None)
        return iter(self.data)

    def __len__(self) -> int:
        self.reading(None)
        return len(self.data)

    def __or__(self, other: Any) -> Any:
        return {**self, **other}

    def __ror__(self, other: Any) -> Any:
        return {**other, **self}


class _PartyValue(Value, frozen=True, kw_only=True):
    """A number that depends on the whole party."""

    reading: Callable[[None], None]

    @property
    def total(self) -> int:
        self.reading(None)
        return sum(part.amount for part in self.parts)


class WatchedScene(Scene[Any, Any]):
    settings: Any = _Watched("settings")
    party: Any = _Watched("party")
    clock: Any = _Watched("clock")
    fight: Any = _Watched("fight")
    rules: Any = _Watched("rules")
    system: Any = _Watched("rules")

    def __init__(
        self,
        campaign: Campaign,
        system: GameHooks[Any, Any, AnyScene],
        dice: Dice,
        force: bool = False,
    ) -> None:
        self.faults = campaign.faults
        self._noted: dict[str, None] = {}
        with self._unwatched():
            super().__init__(campaign, system, dice, force)
        self.characters = cast(dict[str, Any], _Creatures(self.characters, self._reading_party))
        self.foes = cast(dict[str, Any], _Creatures(self.foes, self._reading_foes))
        self._party_pools = system.party_pools

    def note(self, *problems: str) -> None:
        self._noted |= dict.fromkeys(filter(None, problems))

    def problems_met(self) -> list[str]:
        return list(self._noted)

    @contextmanager
    def _unwatched(self) -> Iterator[None]:
        """For reads on which no result depends."""
        noted, self._noted = self._noted, {}
        try:
            yield
        finally:
            self._noted = noted

    def _reading_party(self, who: str | None) -> None:
        if who is None:
            self.note(*self.broken.values(), *self.faults.roster)
        else:
            self.note(self.broken.get(who, ""))

    def _reading_foes(self, who: str | None) -> None:
        # No foe has a character's id, or one with a capital.
        if who is None or (who == who.lower() and who not in self.characters):
            self.note(self.faults.fight)

    def campaign(self) -> Campaign:
        with self._unwatched():
            return replace(super().campaign(), faults=self.faults)

    def names(self, sought: str = "") -> dict[str, str]:
        """A whole id or name needs no other file, but less could fit a name that can't be read."""
        with self._unwatched():
            names = {**super().names(), **self.faults.names}
        whole = any(sought.casefold() in (who, name.casefold()) for who, name in names.items())
        if sought and not whole:
            nameless = self.broken.keys() - self.faults.names.keys()
            self.note(self.faults.fight, *(self.broken[who] for who in sorted(nameless)))
            self.note(*(() if matches(sought, names) else self.faults.roster))
        return names

    @property
    def now(self) -> Moment:
        """The time can mostly be read even from a broken file, and nothing can stand in for it."""
        if self.faults.now:
            raise BrokenFile(self.faults.now, _CURE)
        with self._unwatched():
            return super().now

    def tell(
        self, kind: Kind, *pieces: Piece, about: Iterable[str] = (), secret: bool = False
    ) -> None:
        # Whoever is named has been read already.
        about = list(about)
        with self._unwatched():
            super().tell(kind, *pieces, about=about, secret=secret)

    def sheet(self, who: str) -> Sheet:
        if not self._party_pools or who not in self.characters:
            return super().sheet(who)
        self.note(self.faults.rules)
        with self._unwatched():
            sheet = super().sheet(who)
        pools = {
            pool: _PartyValue(*astuple(sheet.pools[pool]), reading=self._reading_party)
            for pool in self._party_pools
        }
        values = {maximum.id: maximum for maximum in pools.values()}
        return replace(sheet, pools={**sheet.pools, **pools}, values={**sheet.values, **values})

    def pools(self, who: str) -> dict[str, int]:
        """It serves only to tell what has moved, and for that the party's own pools don't count."""
        self.sheet(who)
        with self._unwatched():
            return super().pools(who)

    def set_pool(self, who: str, pool: str, amount: int) -> None:
        if pool in self._party_pools and who in self.characters:
            self._reading_party(None)
        super().set_pool(who, pool, amount)


def scene_for(
    campaign: Campaign, system: GameHooks[Any, Any, AnyScene], dice: Dice, force: bool = False
) -> AnyScene:
    """Watching costs time, so it is done only while a file is broken."""
    return (WatchedScene if campaign.has_broken_file else Scene)(campaign, system, dice, force)


def problems_met(scene: AnyScene) -> list[str]:
    """The errors of the broken files and folders that have been read so far."""
    folders = (overlay.problem_met for overlay in scene.overlays())
    return [
        *(scene.problems_met() if isinstance(scene, WatchedScene) else ()),
        *filter(None, folders),
    ]


def refuse_for(problems: Iterable[str]) -> None:
    for problem in problems:
        raise BrokenFile(problem, _CURE)


@contextmanager
def blaming_broken_files(scene: AnyScene) -> Iterator[None]:
    """A refusal that follows from a stand-in, such as "No fight is running", is not the cause."""
    try:
        yield
    except BrokenFile:
        raise
    except (Refusal, KeyError):
        refuse_for(problems_met(scene))
        raise
