"""What an action would do, and its chances, found by running the real rules on a copy."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from gmscreen.actions.perform import perform
from gmscreen.dice.rolling import Dice
from gmscreen.errors import BrokenFile
from gmscreen.model.campaign import Campaign
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.scene import AnyScene, Scene
from gmscreen.play.sheet import DEAD
from gmscreen.play.verb import Action, Role, parameters
from gmscreen.play.who import find_many
from gmscreen.simulation.chances import Mark, Play, Steered, count, sample
from gmscreen.simulation.scene import SimulatedScene
from gmscreen.words import listing

# A preview is redone at each key, so it can afford only so many plays.
_PLAYS = 450
_SAMPLES = 200
# A long action gets fewer samples, so as to stay within this many rolls, and a huge one none.
_SAMPLED_ROLLS = 1200
_FEWEST_SAMPLES = 40
_MOST_GROUPS = 8


def preview(
    campaign: Campaign,
    system: RuleSystem[Any, Any],
    action: Action,
    faces: tuple[int, ...] = (),
    force: bool = False,
) -> list[str]:
    """The outcome if it is certain, and otherwise the chances. No roll is ever given away."""
    dice = Steered(faces)
    outcome = perform(campaign, system, action.abridged(), dice, force)
    own = action.preview(Scene(campaign, system, Dice(faces, 0), force))
    lines = [own] if own else []
    if not dice.rolls:
        said = [line for line in outcome.reply.lines if line not in lines]
        return [*lines, *(event.text for event in outcome.events), *said]
    if not action.risky:
        return lines
    prospect = _Prospect(campaign, system, dice, force)
    try:
        if (told := prospect.each_alone(action)) is None:
            told = prospect.all_at_once(action)
    except BrokenFile as broken:
        return [*lines, f"Some rolls would be refused: {broken.problem}"]
    if told == [] and outcome.reply.success is False:
        told = ["No chance of success."]
    return [*lines, *(told or [])]


class _Prospect:
    """Each way to find the chances gives lines to show, or None if it can't tell."""

    def __init__(
        self, campaign: Campaign, system: RuleSystem[Any, Any], dice: Steered, force: bool
    ) -> None:
        self.campaign, self.system, self.dice = campaign, system, dice
        self.scene: AnyScene = Scene(campaign, system, dice, force)
        # One die is far less work than a roll and all that follows from it.
        self.rolls = dice.rolls + dice.thrown // 20
        self.plays = _PLAYS

    def play(self, action: Action) -> Play:
        def marks(dice: Dice) -> list[Mark]:
            if self.campaign.has_broken_file:
                return perform(self.campaign, self.system, action, dice, self.scene.force).marks
            scene = SimulatedScene(self.campaign, self.system, dice, self.scene.force)
            action.apply(scene)
            return scene.marks

        return marks

    def all_at_once(self, action: Action) -> list[str] | None:
        play = self.play(action)
        counted = count(play, self.dice, self.plays)
        if counted.exact:
            return _told(self.scene, counted.of)
        # In twenties, so that each face of a d20 has its fair share.
        samples = min(_SAMPLES, _SAMPLED_ROLLS // self.rolls) // 20 * 20
        if samples < _FEWEST_SAMPLES:
            return None
        return _told(self.scene, sample(play, self.dice, samples).of, "about ") or None

    def each_alone(self, action: Action) -> list[str] | None:
        """Those caught by one action each roll for themselves, so each can be worked out apart."""
        caught = _caught(self.scene, action)
        if not caught or (len(caught) > 1 and self.dice.faces):
            return None
        chances: dict[Mark, Fraction] = {}
        for number, (who, alone) in enumerate(caught.items()):
            twin = next((other for other in [*caught][:number] if self.alike(who, other)), None)
            if twin:
                chances |= {(what, who): p for (what, it), p in chances.items() if it == twin}
                continue
            counted = count(self.play(alone), self.dice, self.plays, in_bands=True)
            self.plays -= counted.plays
            if counted.exact:
                chances |= counted.of
            elif number:
                return [
                    *_told(self.scene, chances),
                    f"Not worked out: {len(caught) - number} more.",
                ]
            else:
                return None
        return _told(self.scene, chances)

    def alike(self, one: str, other: str) -> bool:
        foes = self.scene.foes
        return one in foes and replace(foes[one], name=self.scene.name(other)) == foes.get(other)


def _caught(scene: AnyScene, action: Action) -> dict[str, Action]:
    """The living whom an action names as a list, each with the action aimed at them alone."""
    for each in parameters(type(action)):
        if each.about.many and each.role in (Role.CREATURE, Role.TARGET):
            typed = getattr(action, each.name)
            return {
                who: replace(action, **{each.name: (who,) if each.repeats else who})
                for text in (typed if each.repeats else [typed])
                for who in find_many(scene, text)
                if not scene.is_dead(who)
            }
    return {}


def _told(scene: AnyScene, chances: dict[Mark, Fraction], hedge: str = "") -> list[str]:
    """One line, on which those with the same chances stand together."""
    # The roll comes first and death last; whoever is struck, before a bystander of a fumble.
    place = {who: (("hit", who) not in chances, n) for n, who in enumerate(scene.everyone())}
    fates: dict[str, list[str]] = defaultdict(list)
    for what, who in sorted(chances, key=lambda mark: (place[mark[1]], _rank(mark[0]))):
        fates[who].append(f"{what} {hedge}{percent(chances[what, who])}")
    groups: dict[str, list[str]] = defaultdict(list)
    for who, odds in fates.items():
        groups[", ".join(odds)].append(scene.name(who))
    told = [f"{listing(names, most=3)}: {odds}" for odds, names in groups.items()]
    if rest := sum(map(len, [*groups.values()][_MOST_GROUPS:])):
        told[_MOST_GROUPS:] = [f"and {rest} more"]
    return ["; ".join(told)] if told else []


def _rank(what: str) -> tuple[bool, bool, str]:
    return what not in ("hit", "save"), what == DEAD.label, what


def percent(chance: Fraction | float) -> str:
    """Never rounds a small risk down to 0%, or a large one up to 100%."""
    if 0 < 100 * chance < 1:
        return "<1%"
    return ">99%" if 99 < 100 * chance < 100 else f"{int(200 * chance + 1) // 2}%"
