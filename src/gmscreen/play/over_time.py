"""Effects that hurt or heal each round, or that end on a save: at turns, and as the clock runs."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gmscreen.dice.odds import is_quick, ways_to_roll
from gmscreen.errors import Refusal
from gmscreen.model.creatures import Effect
from gmscreen.model.events import Kind
from gmscreen.model.record import Amount
from gmscreen.model.time import Moment
from gmscreen.play import defences, effects, harm, order, saving
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Piece, gm, rolled
from gmscreen.words import counted

# A wait is rolled round by round for this long. The rest goes at the average, in growing strides.
ROUNDS_ROLLED = 100


def at_turn_start(scene: AnyScene, who: str) -> None:
    if not scene.get(who).effects:
        return
    if any(effect.held_by for effect in scene.get(who).effects.values()):
        effects.release_holds(scene)
    for effect_id, effect in scene.get(who).effects.items():
        name = effect.name or effect_id
        if effect.damage is not None and not scene.is_dead(who):
            amount, dice = _roll(scene, effect.damage)
            news = scene.hurt(who, amount, types=_types(effect), any_weapon=True)
            scene.tell(Kind.DAMAGE, Name(who), f" takes {amount} from {name}", dice, ".", news)
        if effect.healing is not None and not scene.is_dead(who):
            (amount, dice), before = _roll(scene, effect.healing), scene.pools(who)
            news = scene.heal(who, amount)
            if gains := scene.gains(who, before):
                scene.tell(Kind.HEAL, Name(who), f" regains {gains} from {name}", dice, ".", news)


def at_turn_end(scene: AnyScene, who: str) -> None:
    for effect_id, effect in scene.get(who).effects.items():
        if effect.ends_on_save and not scene.is_dead(who):
            saved, words = _saves(scene, who, effect)
            verdict = " saves against " if saved else " fails to shake off "
            scene.tell(Kind.SAVE, Name(who), verdict, effect.name or effect_id, rolled(words), ".")
            if saved:
                effects.take_off(scene, who, effect_id)


def as_time_passes(scene: AnyScene, since: int, *, by_turns: bool) -> None:
    """The rounds between `since` and now. Counting the clock's own rounds, short waits add up."""
    if not (rounds := _rounds(scene, since, scene.now)):
        return
    owed: dict[str, dict[str, int]] = {}
    for who in dict.fromkeys(who for who, _, _ in scene.all_effects()):
        if not (by_turns and order.takes_turns(scene, who)):
            scene.system.rounds_pass(scene, who, rounds)
    for who, effect_id, effect in scene.all_effects():
        if (effect.recurs or effect.ends_on_save) and not (
            by_turns and order.takes_turns(scene, who)
        ):
            left = (
                rounds
                if effect.until is None
                else _rounds(scene, since, _paid_until(scene, effect))
            )
            owed.setdefault(who, {})[effect_id] = min(rounds, left)
    done = {who: _Wait(scene, who).run(rounds_of) for who, rounds_of in owed.items()}
    for who in () if by_turns else list(scene.foes):
        harm.regenerate(scene, who, rounds - done.get(who, 0))


def leave_turns(scene: AnyScene, who: str) -> None:
    """For one who stops taking turns: the clock takes over, with every round that is still owed."""
    for effect_id, effect in scene.get(who).effects.items():
        if effect.recurs and effect.turn_of == who and effect.until is not None:
            until = Moment(_paid_until(scene, effect))
            effects.amend(
                scene, who, effect_id, replace(effect, until=until, turn_of="", edge="start")
            )
            if until <= scene.now:
                effects.take_off(scene, who, effect_id)


def rejoin_turns(scene: AnyScene, who: str) -> None:
    """The reverse of `leave_turns`: each round that is still owed comes at one of their turns."""
    for effect_id, effect in (
        scene.get(who).effects.items() if order.takes_turns(scene, who) else ()
    ):
        if effect.recurs and not effect.turn_of and effect.until is not None:
            seconds = _rounds(scene, scene.now, effect.until) * scene.rules.time.round_seconds
            if seconds:
                effects.amend(
                    scene, who, effect_id, effects.lasting_on(scene, who, effect, seconds)
                )


def _paid_until(scene: AnyScene, effect: Effect) -> int:
    """A turn that is still to come in this round is one more round's worth."""
    timer = effect.turn_of
    to_come = timer and order.takes_turns(scene, timer) and not order.has_begun(scene, timer)
    return int((effect.until or 0) + scene.rules.time.round_seconds * bool(to_come))


def _rounds(scene: AnyScene, start: int, end: int) -> int:
    seconds: int = scene.rules.time.round_seconds
    return max(0, end // seconds - start // seconds)


class _Wait:
    """One creature's rounds off the turn order, told as one sum for each effect."""

    def __init__(self, scene: AnyScene, who: str) -> None:
        self.scene, self.who = scene, who
        self.effects = scene.get(who).effects
        self.taken: Counter[str] = Counter()
        self.regained: Counter[str] = Counter()
        self.rounds: Counter[str] = Counter()
        self.regenerated = 0
        self.shaken_off: list[str] = []

    def run(self, owed: dict[str, int]) -> int:
        """Plays each effect for the rounds that it is owed, and returns how many that took."""
        scene, who = self.scene, self.who
        states, done = scene.states(who), 0
        while not scene.is_dead(who) and (live := self.live(owed, done)):
            stride = (
                1 if done < ROUNDS_ROLLED else min(done // 10, *(owed[key] - done for key in live))
            )
            before = scene.get(who)
            if done < ROUNDS_ROLLED:
                self.roll_round(live)
            else:
                self.average(live, stride)
            self.rounds.update(dict.fromkeys(live, stride))
            done += stride
            self.shaken_off += [key for key in live if self.saves(key)]
            if scene.get(who) == before and self.settled(live):
                break
        self.tell(scene.take_stock(who, states))
        return done

    def live(self, owed: dict[str, int], done: int) -> list[str]:
        return [key for key, rounds in owed.items() if done < rounds and key not in self.shaken_off]

    def settled(self, live: list[str]) -> bool:
        """Nothing hurts, no save is pending, and there is nothing left to heal."""
        lasting = (self.effects[key] for key in live)
        calm = all(each.damage is None and not each.ends_on_save for each in lasting)
        return calm and self.scene.health(self.who) >= 1

    def saves(self, key: str) -> bool:
        effect = self.effects[key]
        if not effect.ends_on_save or self.scene.is_dead(self.who):
            return False
        return _saves(self.scene, self.who, effect)[0]

    def roll_round(self, live: list[str]) -> None:
        scene, who = self.scene, self.who
        if (rate := harm.regeneration(scene, who)) and harm.rounds_unstopped(scene, who, 1):
            self.regenerated += self.heal(rate)
        for key in live:
            effect = self.effects[key]
            if effect.damage is not None and not scene.is_dead(who):
                amount = _roll(scene, effect.damage)[0]
                self.taken[key] += self.felt(effect, amount)
                scene.hurt(who, amount, types=_types(effect), any_weapon=True)
            if effect.healing is not None and not scene.is_dead(who):
                self.regained[key] += self.heal(_roll(scene, effect.healing)[0])

    def average(self, live: list[str], rounds: int) -> None:
        """Harm and healing are set against each other first, or a long stride alone would kill."""
        scene, who = self.scene, self.who
        taken = 0
        for key in live:
            effect = self.effects[key]
            if effect.damage is not None:
                # Resistance rounds down in each round, so it is applied to each result.
                each = _mean(scene, effect.damage, partial(self.felt, effect))
                self.taken[key] += round(each * rounds)
                taken += round(each * rounds)
        for key in live:
            if (healing := self.effects[key].healing) is not None:
                amount = round(_mean(scene, healing, int) * rounds)
                offset = min(taken, amount)
                taken -= offset
                self.regained[key] += offset + self.heal(amount - offset)
        if rate := harm.regeneration(scene, who):
            types = [self.effects[key].type for key in live if self.taken[key]]
            if not defences.among(types, scene.monster(who).regeneration_stopped_by):
                offset = min(taken, rate * rounds)
                taken -= offset
                self.regenerated += offset + self.heal(rate * rounds - offset)
        scene.hurt(who, taken, any_weapon=True)

    def felt(self, effect: Effect, amount: int) -> int:
        return self.scene.harm_to(self.who, amount, _types(effect), any_weapon=True)[0]

    def heal(self, amount: int) -> int:
        before = sum(self.scene.pools(self.who).values())
        self.scene.heal(self.who, amount)
        return sum(self.scene.pools(self.who).values()) - before

    def tell(self, news: str) -> None:
        scene, who = self.scene, self.who
        if self.regenerated:
            scene.tell(Kind.HEAL, Name(who), " regenerates", gm(f" {self.regenerated:,}"), ".")
        sums = [(Kind.DAMAGE, "takes", key, total) for key, total in self.taken.items() if total]
        sums += [
            (Kind.HEAL, "regains", key, total) for key, total in self.regained.items() if total
        ]
        for number, (kind, verb, key, total) in enumerate(sums, 1):
            name = self.effects[key].name or key
            span = gm(f" in {counted(self.rounds[key], 'round')}") if kind is Kind.DAMAGE else ""
            last = news if number == len(sums) else ""
            scene.tell(kind, Name(who), f" {verb} {total:,} from {name}", span, ".", last)
        for key in self.shaken_off:
            after = gm(f" after {counted(self.rounds[key], 'round')}")
            scene.tell(
                Kind.SAVE, Name(who), f" saves against {self.effects[key].name or key}", after, "."
            )
            effects.take_off(scene, who, key)


def _types(effect: Effect) -> tuple[str, ...]:
    return (effect.type,) if effect.type else ()


def _roll(scene: AnyScene, dice: Amount) -> tuple[int, Piece]:
    roll = scene.roll(dice)
    return max(0, roll.total), rolled(str(dice) if roll.faces else "")


def _mean(scene: AnyScene, dice: Amount, worth: Callable[[int], int]) -> float:
    """For dice too many to work out, one roll stands for all."""
    ways = ways_to_roll(dice) if is_quick(str(dice)) else {scene.roll(dice).total: 1}
    return sum(worth(max(0, total)) * n for total, n in ways.items()) / sum(ways.values())


def _saves(scene: AnyScene, who: str, effect: Effect) -> tuple[bool, str]:
    """A save that the game lacks, as from a hand edit, must not stop the turn or the clock."""
    try:
        return saving.roll(scene, who, effect.ends_on_save)
    except Refusal:
        return scene.system.saves(scene, who, "")
