"""Rolling dice, and their odds. Neither needs a campaign."""

from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from gmscreen.commands.command import Command, Options, Session
from gmscreen.dice.odds import is_quick, ways_to_roll
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind, Rolled
from gmscreen.play.verb import EVERYWHERE, Arg, Key, Opt, Reply, Role
from gmscreen.reports.charts import WIDTH, bar_chart, fitted
from gmscreen.store.layout import find_campaign
from gmscreen.words import clip

_CHART_ROWS = 16

Expression = Annotated[
    str, Arg("Such as 2d6+1, 4d6kh3, d66 or 5d10>=7.", "DICE", rest=True, role=Role.DICE)
]


class RollDice(Command, frozen=True, kw_only=True):
    """Roll any dice.

    In a campaign the roll goes into the journal, where `undo` leaves it.
    """

    verb = "roll"
    key = Key("r", "roll", EVERYWHERE, rank=27)

    expression: Expression
    public: Annotated[bool, Opt("Let it into the players' recap.")] = False

    def run(self, session: Session, options: Options) -> Reply:
        roll = session.dice.roll(self.expression)
        faces = f"  ({clip(' '.join(map(str, roll.faces)), 200)})" if roll.faces else ""
        data = {"total": roll.total, "faces": list(roll.faces)}
        reply = Reply([f"{self.expression} = {roll.total}{faces}"], data, rolled=True)
        if options.dry_run or not (session.opened or find_campaign(session.folder)):
            return reply
        told = "Roll " + " ".join(reply.lines[0].split())
        rolls = (Rolled(self.expression, roll.total, roll.faces),)
        try:
            event = session.campaign.record(Kind.ROLL, told, rolls, secret=not self.public)
        except Refusal as refusal:
            # The table is waiting for the number, whatever is wrong with the files.
            return replace(reply, lines=[*reply.lines, f"It is not in the journal. {refusal}"])
        return replace(reply, recorded=(event,))

    def preview(self, session: Session) -> list[str]:
        return [_headline(self.expression)] if is_quick(self.expression) else []


class Odds(Command, frozen=True, kw_only=True):
    """The exact chance of each total, with a chart."""

    verb = "odds"
    key = Key("%", "odds", EVERYWHERE)

    expression: Expression

    def run(self, session: Session, options: Options) -> Reply:
        ways = ways_to_roll(self.expression)
        out_of = sum(ways.values())
        chances = {total: Fraction(count, out_of) for total, count in ways.items()}
        distribution = {
            str(total): f"{c.numerator}/{c.denominator}" for total, c in chances.items()
        }
        lines = [_headline(self.expression), *bar_chart(ways, "total", _CHART_ROWS)]
        return Reply(lines, {"mean": _mean(ways), "distribution": distribution})

    def preview(self, session: Session) -> list[str]:
        return [_headline(self.expression)] if is_quick(self.expression) else []


def _mean(ways: dict[int, int]) -> float:
    return sum(total * count for total, count in ways.items()) / sum(ways.values())


def _headline(expression: str) -> str:
    ways = ways_to_roll(expression)
    facts = f": {min(ways):,} to {max(ways):,}, mean {round(_mean(ways), 2):,}"
    return fitted(expression, max(8, WIDTH - len(facts))) + facts
