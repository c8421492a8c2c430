"""The four verbs that every game has and each fills in its own way."""

from collections import Counter
from typing import Annotated, Self

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.abilities import LEVEL
from gmscreen.model.creatures import MAX_ATTACKS, Character
from gmscreen.model.events import Kind, Rolled
from gmscreen.play import abilities, aiming, ammunition, choices, initiative, phases, turns
from gmscreen.play.choices import Who, Whom, WhoOfParty
from gmscreen.play.rolls import RollWords
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, rolled
from gmscreen.play.sheet import Weaponry
from gmscreen.play.verb import (
    CHARACTER,
    COMBAT,
    DOWNTIME,
    PARTY,
    Action,
    Arg,
    Key,
    Opt,
    Reply,
    Role,
)
from gmscreen.play.who import find, find_character, find_many, find_weapon
from gmscreen.words import fresh_id, pick, proper_name, with_count

Total = Annotated[int | None, Opt("The total that the player called out.")]
RaceInName = Annotated[str, Opt("Shown on the sheet. The rules make nothing of it.", "R")]
Bonus = Annotated[int, Opt("A bonus or penalty for the situation.")]


class Create(Action, frozen=True, kw_only=True):
    """Create a character. Whatever is not given is rolled or defaulted."""

    verb = "create"
    key = Key("n", "new", (PARTY,), rank=1, form=True)
    rolls = True

    name: Annotated[str, Arg("The character's name.", rest=True)]

    def roll_up(self, scene: AnyScene, name: str) -> Character:
        """The new character, whose pools are filled afterwards."""
        raise NotImplementedError

    def adjust(self, scene: AnyScene, who: str) -> None:
        """Changes that need the new character's sheet, made before the pools are filled."""

    def welcome(self, scene: AnyScene, who: str) -> None:
        """Anything more to do or say once the character is in the party."""

    def apply(self, scene: AnyScene) -> Reply:
        name = proper_name(self.name)
        namesake = [
            who for who in scene.characters if scene.name(who).casefold() == name.casefold()
        ]
        if namesake:
            scene.forbid(f"The party already has someone called {name}.", "Choose another name")
        who = fresh_id(name, {*scene.everyone(), *scene.archive})
        order = [*scene.marching_order(), who]
        told = len(scene.events)
        with scene.concerning(who):
            scene.put(who, self.roll_up(scene, name))
        scene.party = replace(scene.party, marching_order=order)
        self.adjust(scene, who)
        sheet = scene.sheet(who)
        apart = (*scene.system.rising_pools, *scene.system.turn_pools)
        full = {pool: maximum for pool, maximum in sheet.pools.items() if pool not in apart}
        scene.edit(who, pools={pool: maximum.total for pool, maximum in full.items()})
        pools = ", ".join(f"{maximum.label} {maximum.total}" for maximum in full.values())
        scene.tell(Kind.CREATE, Name(who), f" joins the party: {sheet.summary}; {pools}.")
        _put_first(scene, told)
        self.welcome(scene, who)
        tell_pending(scene, who)
        if scene.fight:
            initiative.join(scene, who)
        return Reply(data={"id": who}, subject=who)


class LevelUp(Action, frozen=True, kw_only=True):
    """Gain a level, whatever the XP. Choices not made stay pending on the sheet."""

    verb = "level-up"
    key = Key("l", "level up", (PARTY, CHARACTER, DOWNTIME), rank=14, form=True)
    rolls = True

    who: WhoOfParty

    def advance(self, scene: AnyScene, who: str) -> str:
        """Adds the level, and returns its rolls and choices in words."""
        raise NotImplementedError

    def apply(self, scene: AnyScene) -> None:
        who = find_character(scene, self.who)
        if scene.is_dead(who):
            scene.forbid(f"{scene.name(who)} is dead.")
        if scene.characters[who].drained.get(LEVEL):
            scene.forbid(f"{scene.name(who)} has drained levels.", "Use `restore` first")
        before, states = scene.sheet(who), scene.states(who)
        current = scene.pools(who)
        told = len(scene.events)
        with scene.concerning(who):
            news = self.advance(scene, who)
        after = scene.sheet(who)
        for pool, now in current.items():
            if pool in (*scene.system.rising_pools, *scene.system.turn_pools):
                continue
            scene.set_pool(who, pool, now + after.pools[pool].total - before.pools[pool].total)
        reached = f"reaches level {after.total('level')}: {news}." if news else "gains a level."
        scene.tell(Kind.LEVEL, Name(who), f" {reached}", scene.take_stock(who, states))
        _put_first(scene, told)
        tell_pending(scene, who)

    def preview(self, scene: AnyScene) -> str:
        who = find_character(scene, self.who)
        needed, xp = scene.sheet(who).values.get("next_level_xp"), scene.characters[who].xp
        if needed and xp < needed.total:
            return f"{scene.name(who)} has only {xp:,} of {needed.total:,} XP."
        return ""


class Attack(Action, frozen=True, kw_only=True):
    """Attack someone. A monster makes all its usual attacks, until the target falls."""

    verb = "attack"
    risky = True
    key = Key("a", "attack", (COMBAT,), rank=2)

    who: Who
    target: Annotated[str, Arg("Whom to attack.", "TARGET", choices.targets, role=Role.TARGET)]
    weapon: Annotated[str | None, Opt("Instead of the usual one.", "W", choices.weapons)] = None
    total: Total = None
    damage: Annotated[int | None, Opt("The damage that the player called out.")] = None
    bonus: Bonus = 0
    times: Annotated[int | None, Opt("How many attacks to make with the weapon.")] = None

    @classmethod
    def in_forecast(cls, scene: AnyScene, who: str, target: str, weapon: str | None) -> Self:
        """With whichever of the game's own options a sensible table would take."""
        return cls(who=who, target=target, weapon=weapon)

    def strike(self, scene: AnyScene, who: str, target: str, weapon: Weaponry) -> bool:
        """One attack. Marks ("hit", target) if it hits. Returns False to cut the rest short."""
        raise NotImplementedError

    def paid_for(self, scene: AnyScene, who: str) -> bool:
        """Pays what the whole routine costs. Returns False if the deed is lost."""
        return True

    def roll_damage(self, scene: AnyScene, weapon: Weaponry) -> int:
        if self.damage is not None:
            return self.damage
        return scene.roll(weapon.dice).total + weapon.extra.total

    def routine(self, scene: AnyScene, who: str) -> list[Weaponry]:
        attacks = scene.sheet(who).attacks
        if not attacks:
            raise Refusal(f"{scene.name(who)} has no attack. Use `damage` instead.")
        if self.times is not None and not 1 <= self.times <= MAX_ATTACKS:
            raise Refusal(f"--times must be from 1 to {MAX_ATTACKS}.")
        usual = next(iter(attacks.values()))
        if self.weapon:
            usual = attacks[find_weapon(scene, who, self.weapon)]
        elif who in scene.foes and (self.times, self.total, self.damage) == (None, None, None):
            return [each for each in attacks.values() for _ in range(each.count)] or [usual]
        return [usual] * (self.times or 1)

    def apply(self, scene: AnyScene) -> None:
        who, target = find(scene, self.who), find(scene, self.target)
        turns.ready_to_act(scene, who)
        if scene.is_dead(target):
            scene.forbid(f"{scene.name(target)} is already dead.", "Choose another target")
        aiming.break_cover(scene, who)
        with turns.deed_of(scene, who):
            if not self.paid_for(scene, who):
                return
            routine = self.routine(scene, who)
            phases.note_strike(scene, who, *_first_blow(scene, routine))
            for weapon in routine:
                weapon = ammunition.loaded(scene, who, weapon) if weapon.ammo else weapon
                marked = len(scene.marks)
                goes_on = self.strike(scene, who, target, weapon)
                if ("hit", target) in scene.marks[marked:]:
                    abilities.after_hit(scene, who, target, weapon)
                if weapon.ammo and not ammunition.spend(scene, who, weapon):
                    break
                if not goes_on or scene.is_down(target):
                    break

    def preview(self, scene: AnyScene) -> str:
        who, target = find(scene, self.who), find(scene, self.target)
        routine = self.routine(scene, who)
        blows = Counter(f"{each.name} {each.to_hit.text} {each.damage}" for each in routine)
        told = (with_count(blow, times) for blow, times in blows.items())
        said = f"{', '.join(told)} at {scene.name(target)}.{riders_of(routine)}"
        return " ".join([said, *phases.cautions(scene, who, *_first_blow(scene, routine))])


def _first_blow(scene: AnyScene, routine: list[Weaponry]) -> tuple[str, int | None]:
    """Its name and speed."""
    usual = scene.rules.phases.usual if scene.rules.has_phases() else None
    return routine[0].name, routine[0].speed or usual


class Check(Action, frozen=True, kw_only=True):
    """Roll an attribute, skill or save, in the game's own way."""

    verb = "check"
    risky = True
    key = Key("x", "check", (PARTY, CHARACTER, COMBAT), rank=24)

    who: Whom
    what: Annotated[str, Arg("An attribute, skill or save.", "WHAT", choices.checks, rest=True)]
    total: Total = None
    bonus: Bonus = 0

    def attempt(self, scene: AnyScene, who: str, what: str) -> tuple[bool | None, str]:
        """Rolls one of the sheet's checks: success (None with no target), and the roll in words."""
        raise NotImplementedError

    def apply(self, scene: AnyScene) -> Reply:
        results: dict[str, bool | None] = {}
        totals: dict[str, int | None] = dict.fromkeys(named := find_many(scene, self.who))
        for who in named:
            checks = scene.sheet(who).checks
            what = self.identify(scene, who)
            if reason := self.why_barred(scene, who, what):
                unable = f" is {reason} and can't act."
                if len(named) > 1:
                    results[who] = False
                    scene.tell(Kind.CHECK, Name(who), unable)
                    continue
                scene.forbid(scene.name(who) + unable)
            results[who], words = self.attempt(scene, who, what)
            verdict = {True: "succeeds at", False: "fails", None: "rolls"}[results[who]]
            scene.tell(Kind.CHECK, Name(who), f" {verdict} {checks[what]}", rolled(words), ".")
            totals[who] = self._total(words, scene.events[-1].rolls if scene.events else ())
            if results[who]:
                scene.marks.append(("success", who))
        success = None if None in results.values() else all(results.values())
        total = None if named[1:] else totals[named[0]]
        data = {"success": success, "results": results, "total": total, "totals": totals}
        return Reply(data=data, success=success)

    def _total(self, words: str, rolls: tuple[Rolled, ...]) -> int | None:
        """Of a game that gives only plain words, all that is known is what its one roll showed."""
        if isinstance(words, RollWords):
            return words.total
        return rolls[0].total if len(rolls) == 1 and self.total is None else self.total

    def why_barred(self, scene: AnyScene, who: str, what: str) -> str:
        """What keeps someone from this check, such as `knocked out`."""
        return scene.why_out(who) if self.is_a_deed(what) else ""

    def is_a_deed(self, what: str) -> bool:
        """Whether only one who can act may try this check."""
        return False

    def identify(self, scene: AnyScene, who: str) -> str:
        return pick(self.what, scene.sheet(who).checks, f"check for {scene.name(who)} called")


def riders_of(routine: list[Weaponry]) -> str:
    """For a preview, to follow its sentence."""
    gists = dict.fromkeys(abilities.gist(each.on_hit) for each in routine if each.on_hit)
    return "".join(f" On a hit: {gist.rstrip('.')}." for gist in gists if gist)


def tell_pending(scene: AnyScene, who: str) -> None:
    if pending := scene.sheet(who).pending:
        scene.tell(Kind.PENDING, Name(who), f" has yet to choose: {'; '.join(pending)}.")


def _put_first(scene: AnyScene, told: int) -> None:
    """Moves the last event up to place `told`, since the game's own remarks follow from it."""
    scene.events.insert(told, scene.events.pop())
