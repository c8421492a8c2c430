"""The part of a scene that holds the campaign's records: who is here, and how they stand."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, cast

from msgspec.structs import replace

from gmscreen.dice.rolling import Dice
from gmscreen.errors import NoFight
from gmscreen.model.adventure import PageState
from gmscreen.model.campaign import Campaign, Subfolders
from gmscreen.model.creatures import Character, Creature, Effect, Foe, Monster
from gmscreen.model.events import Event
from gmscreen.model.fights import Fight
from gmscreen.model.time import Moment
from gmscreen.play.hooks import C, GameHooks
from gmscreen.play.overlay import Overlay
from gmscreen.play.page_files import Vocabulary
from gmscreen.play.rulebook import R
from gmscreen.play.sheet import DEAD, Sheet, Status
from gmscreen.words import listing

if TYPE_CHECKING:
    from gmscreen.play.world import World

NO_FIGHT = "No fight is running. Start one with `fight start`."


class SceneState(Generic[C, R]):
    def __init__(
        self,
        campaign: Campaign,
        system: GameHooks[C, R, Any],
        dice: Dice,
        force: bool = False,
    ) -> None:
        self.system, self.rules, self.dice, self.force = system, system.rules, dice, force
        self.settings, self.party, self.clock = campaign.settings, campaign.party, campaign.clock
        self.broken = campaign.broken
        self.characters = cast(dict[str, C], dict(campaign.characters))
        self.fight = campaign.fight
        self.foes = dict(self.fight.foes) if self.fight else {}
        self._subfolders = subfolders = campaign.subfolders
        self.bestiary = Overlay(subfolders.bestiary)
        self.encounters = Overlay(subfolders.encounters)
        self.paused = Overlay(subfolders.fights)
        self.tables = Overlay(subfolders.tables)
        self.events: list[Event] = []
        # What came of the dice, as (outcome, who), for working out chances.
        self.marks: list[tuple[str, str]] = []
        # Files that change place, new to old, so that their comments go with them.
        self.moves: dict[str, str] = {}
        # The running order, with what it was worked out from.
        self.last_order: tuple[object, list[str]] = None, []

    # These are not in __init__, for the reason that `_untold` gives.

    @cached_property
    def archive(self) -> Overlay[Character]:
        return Overlay(self._subfolders.archive)

    @cached_property
    def page_files(self) -> Overlay[str]:
        return Overlay(self._subfolders.world)

    @cached_property
    def played(self) -> Overlay[PageState]:
        """places.py reads and changes it."""
        return Overlay(self._subfolders.played)

    @cached_property
    def world(self) -> "World":
        from gmscreen.play.world import World

        return World(self.page_files, self._vocabulary)

    def _vocabulary(self, text: str) -> Vocabulary:
        from gmscreen.play.vocabulary import names_in

        monsters = names_in(self.rules.monsters, text) | names_in(self.bestiary, text)
        items = tuple(ware.name or key for key, ware in self.rules.wares().items())
        encounters = names_in(self.encounters, text)
        return Vocabulary(monsters, encounters, tuple(self.settings.coins), items)

    def campaign(self) -> Campaign:
        fight = self.fight and replace(self.fight, foes=dict(self.foes))
        subfolders = Subfolders(*self.overlays())
        characters = dict(self.characters)
        return Campaign(
            self.settings, self.party, self.clock, characters, fight, subfolders, self.broken
        )

    def overlays(self) -> tuple[Overlay[Any], ...]:
        records = self.archive, self.bestiary, self.encounters, self.paused, self.tables
        return *records, self.page_files, self.played

    # Who is here

    def get(self, who: str) -> Creature:
        return self.characters.get(who) or self.foes[who]

    def put(self, who: str, creature: Creature) -> None:
        if isinstance(creature, Foe):
            self.foes[who] = creature
        else:
            self.characters[who] = cast(C, creature)

    def edit(self, who: str, **changes: Any) -> None:
        self.put(who, replace(self.get(who), **changes))

    def name(self, who: str) -> str:
        return self.get(who).name

    def names(self, sought: str = "") -> dict[str, str]:
        """All who can be named, by id, to look among for `sought`. A broken file has its place."""
        return {who: self.name(who) for who in self.everyone()} | {
            who: who for who in self.broken if who not in self.characters
        }

    def marching_order(self) -> list[str]:
        listed = [who for who in self.party.marching_order if who in self.characters]
        return list(dict.fromkeys([*listed, *self.characters]))

    def everyone(self) -> list[str]:
        return [*self.marching_order(), *self.foes]

    def with_party(self, who: str) -> bool:
        return who in self.characters or self.foes[who].ally

    def monster(self, who: str) -> Monster:
        return self.running().monsters.get(self.foes[who].kind) or self.rules.usual_monster

    def running(self) -> Fight:
        if self.fight is None:
            raise NoFight(NO_FIGHT)
        return self.fight

    def edit_fight(self, **changes: Any) -> None:
        self.fight = replace(self.running(), **changes)

    @property
    def now(self) -> Moment:
        return self.settings.began if self.clock.now is None else self.clock.now

    # How they stand

    def sheet(self, who: str) -> Sheet:
        if who in self.characters:
            return self.system.among(self.characters[who], self.characters)
        return self.system.sheet(self.foes[who], self.monster(who))

    def pool(self, who: str, pool: str) -> int:
        return self.system.current(self.get(who), self.sheet(who), pool)

    def pools(self, who: str) -> dict[str, int]:
        return {pool: self.pool(who, pool) for pool in self.sheet(who).pools}

    def gains(self, who: str, before: Mapping[str, int]) -> str:
        """What someone's pools have gained, such as `1 HP and 4 MP`; empty if nothing."""
        labels, now = self.sheet(who).pools, self.pools(who)
        return listing(
            f"{now[pool] - had} {labels[pool].label}"
            for pool, had in before.items()
            if now[pool] > had and pool not in self.system.rising_pools
        )

    def set_pool(self, who: str, pool: str, amount: int) -> None:
        self.edit(who, pools={**self.get(who).pools, pool: amount})

    def refit_pools(self, who: str, before: Sheet) -> None:
        """No pool stands over a maximum that has fallen, and a full one stays full."""
        for pool, maximum in self.sheet(who).pools.items():
            now, old = self.get(who).pools.get(pool), before.pools.get(pool, maximum).total
            if now is None or old == maximum.total or pool in self.system.rising_pools:
                continue
            if maximum.total < min(now, old) or old <= now < maximum.total:
                self.set_pool(who, pool, maximum.total)

    def states(self, who: str) -> tuple[Status, ...]:
        creature = self.get(who)
        return (DEAD,) if creature.dead else self.system.states(creature, self.sheet(who))

    def health(self, who: str) -> float:
        return self.system.health(self.get(who), self.sheet(who))

    def is_dead(self, who: str) -> bool:
        return DEAD in self.states(who)

    def why_out(self, who: str) -> str:
        """What keeps someone from acting, such as `knocked out`; empty if nothing does."""
        for status in self.states(who):
            if status.out:
                return status.label
        for effect_id, effect in self.get(who).effects.items():
            if effect.helpless:
                return effect.name or effect_id
        return ""

    def is_down(self, who: str) -> bool:
        states = self.states(who)
        return any(status.out for status in states) if states else False

    def all_effects(self) -> list[tuple[str, str, Effect]]:
        return [
            (who, effect_id, effect)
            for creatures in (self.characters, self.foes)
            for who, creature in creatures.items()
            if creature.effects
            for effect_id, effect in creature.effects.items()
        ]

    def living(self) -> list[str]:
        return [who for who in self.marching_order() if not self.is_dead(who)]
