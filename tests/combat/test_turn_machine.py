"""Whatever joins, leaves, dies, moves or delays: nobody skipped, nobody twice, no timer twice.

The referee keeps its own books, from what `fight show` and the journal tell a GM.
"""

from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from gmscreen.actions.fight_report import fight_data
from gmscreen.actions.perform import perform
from gmscreen.commands.command import Session
from gmscreen.errors import Refusal
from gmscreen.language.dispatch import understand
from gmscreen.language.parser import split_line
from gmscreen.play.scene import Scene

FIGHTS, STEPS = 12, 60
PARTY = ("ann", "bo", "cy")


@dataclass
class Timer:
    """It ends at one `edge` of `who`'s turn, in a round from `earliest` to `latest`."""

    who: str | None
    edge: str
    earliest: int
    latest: int
    # Its turn began, and was then put off.
    begun: bool = False


class Referee:
    def __init__(self, session, seed):
        self.random, self.played = Random(seed), []
        self.session, self.campaign = session, session.campaign.state
        self.by_side = self.campaign.settings.initiative.by == "side"
        self.look()
        self.started = False
        self.had = set()
        # Those who have been able to act all round, and have a turn to come in it.
        self.owed = set(self.fight["order"])
        self.sits_out = {}
        self.timers = {}
        self.endings = Counter()

    def look(self):
        self.scene = Scene(self.campaign, self.session.campaign.system, None)
        self.fight = fight_data(self.scene)
        self.round, self.acting = self.fight["round"], set(self.fight["acting"])

    def able(self):
        return {who for who in self.fight["order"] if not self.scene.why_out(who)}

    def anyone(self):
        return self.random.choice(self.fight["order"] or PARTY)

    def number(self):
        """Few enough that ties are common."""
        return self.random.randint(1, 4)

    def step(self):
        moves = [self.next] * 5 + [self.monster_joins, self.character_joins, self.leaves]
        moves += [self.falls_or_rises, self.takes_a_new_initiative, self.moves, self.delays]
        moves += [self.everyone_rolls_again, self.fumbles, self.a_side_falls]
        self.random.choice([*moves, self.effect_for_rounds, *[self.effect_until_a_turn] * 2])()

    def do(self, line, ends=frozenset(), leaves=None):
        """`ends` are those whose turn the command ends."""
        self.played.append(f"{line} --seed {len(self.played)}")
        request = understand(self.session, split_line(self.played[-1]))
        system, dice = self.session.campaign.system, request.options.new_dice()
        try:
            outcome = perform(self.campaign, system, request.verb, dice)
        except Refusal:
            return False
        assert not ends & self.had, "a second turn"
        self.had |= ends
        self.owed -= {*ends, leaves}
        for timer in self.timers.values():
            if timer.who == leaves:
                timer.who = None
        self.campaign, last_round = outcome.campaign, self.round
        self.endings.update(event.text for event in outcome.events if event.text.endswith("ends."))
        self.look()
        if self.round != last_round:
            assert not self.owed, "a turn was skipped"
            if self.round > last_round + 1:
                assert all(self.sits_out.get(who) == last_round + 1 for who in self.able())
            self.had = set()
            self.owed = {who for who in self.able() if self.sits_out.get(who) != self.round}
        self.owed &= self.able()
        self.judge()
        return True

    def judge(self):
        assert not self.acting & self.had, "a second turn"
        if self.started:
            assert all(self.sits_out.get(who) != self.round for who in self.acting)
        assert self.scene.now - self.scene.settings.began == 6 * (self.round - 1)
        numbers = list(self.fight["initiative"].values())
        assert numbers == sorted(numbers, reverse=True)
        for name, timer in self.timers.items():
            lasts = name in self.scene.characters["witness"].effects
            assert self.endings[f"Witness: {name} ends."] == (not lasts), "a timer ran twice"
            if self.round < timer.earliest:
                assert lasts
            elif self.round > timer.latest:
                assert not lasts
            elif timer.earliest == timer.latest and self.started:
                self.judge_in_its_round(timer, lasts)

    def judge_in_its_round(self, timer, lasts):
        if timer.who in self.had or (timer.who in self.acting and timer.edge == "start"):
            assert not lasts
        elif (timer.who in self.owed and timer.edge == "end") or (
            timer.who in self.owed and not timer.begun
        ):
            assert lasts

    def next(self):
        could = self.able()
        self.started |= bool(could)
        assert self.do("next", ends=frozenset(self.acting)) or not could
        numbers = self.fight["initiative"]
        if could and self.acting and not self.by_side:
            assert all(numbers[who] <= numbers[self.fight["turn"]] for who in self.owed)

    def monster_joins(self):
        before, number = set(self.fight["order"]), self.number()
        self.do(f"fight add orc --hp 5 --init {number} {self.random.choice(['', '', '--ally'])}")
        self.welcome(set(self.fight["order"]) - before, number)

    def character_joins(self):
        who, number = self.random.choice(PARTY), self.number()
        if who not in self.fight["order"]:
            self.do(f"fight init {who} {number}")
            self.welcome({who} - self.had, number)

    def welcome(self, newcomers, number):
        turn = self.fight["turn"]
        for who in newcomers & self.able():
            if not self.started or who in self.acting:
                self.owed.add(who)
            elif turn and not self.by_side and who not in PARTY:
                place = self.fight["initiative"][turn]
                if number < place:
                    self.owed.add(who)
                elif number > place:
                    self.had.add(who)

    def leaves(self):
        who = self.anyone()
        ends = {who} & self.acting if self.started else set()
        self.sits_out.pop(who, None)
        self.do(f"fight remove {who}", ends=frozenset(ends), leaves=who)

    def falls_or_rises(self):
        self.do(f"set {self.anyone()} hp={self.random.choice([-99, 0, 5, 5])}")

    def a_side_falls(self):
        self.do(f"damage {self.random.choice(['foes', 'foes', ','.join(PARTY)])} 8")

    def takes_a_new_initiative(self):
        if self.fight["order"]:
            self.do(f"fight init {self.anyone()} {self.number()}")

    def moves(self):
        self.do(f"fight move {self.anyone()} {self.random.choice(['up', 'down'])}")

    def everyone_rolls_again(self):
        self.do("fight reroll")

    def delays(self):
        for timer in self.timers.values():
            timer.begun |= timer.who in self.acting and self.round == timer.earliest
        self.started |= self.do(self.random.choice(["delay", f"delay {self.anyone()}"]))

    def fumbles(self):
        who = self.fight["turn"]
        if self.started and who and self.do(f"attack {who} witness --dice 1,1,1"):
            self.sits_out[who] = self.round + 1

    def effect_for_rounds(self):
        rounds = self.random.randint(1, 2)
        due = self.round + rounds
        self.time(f"--for {rounds}r", Timer(self.fight["turn"], "start", due, due))

    def effect_until_a_turn(self):
        who, edge = self.anyone(), self.random.choice(["start", "end"])
        earliest = self.round + (who in self.had | self.acting)
        latest = self.round + (who not in self.owed - self.acting)
        flag = "--until-turn-of" if edge == "start" else "--until-end-of"
        self.time(f"{flag} {who}", Timer(who, edge, earliest, latest))

    def time(self, options, timer):
        name = f"timer{len(self.played)}"
        if self.do(f"effect add witness {name} {options}"):
            self.timers[name] = timer


@pytest.mark.parametrize("reroll", ["no", "yes"])
@pytest.mark.parametrize("by", ["combatant", "side"])
def test_nobody_is_skipped_nobody_acts_twice_and_no_timer_runs_twice(table, by, reroll):
    table.do(*(f"create {name} --scores 10,10,10,10,10,10" for name in (*PARTY, "Witness")))
    table.do(f"setting initiative.by {by}", f"setting initiative.reroll {reroll}")
    table.do("fight start --seed 1", "fight remove witness", "fight add orc --count 2 --seed 1")
    session = Session(table.root)
    for seed in range(FIGHTS):
        referee = Referee(session, seed)
        try:
            for _ in range(STEPS):
                referee.step()
        except AssertionError as error:
            error.add_note("\n".join([f"Seed {seed}:", *referee.played, str(referee.fight)]))
            raise
