"""Whether monsters stand, and how they take to the party."""

from typing import Annotated

from gmscreen.errors import Refusal
from gmscreen.model.creatures import Effect
from gmscreen.model.events import Kind
from gmscreen.model.spans import dice_for, row_for
from gmscreen.play import choices, effects
from gmscreen.play.choices import Whom
from gmscreen.play.game_verbs import Bonus
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Piece
from gmscreen.play.verb import COMBAT, DOWNTIME, Action, Arg, Key, Reply, Role
from gmscreen.play.who import find_character, find_many
from gmscreen.words import listing, signed

FLEEING = "fleeing"


def is_fearless(scene: AnyScene, who: str) -> bool:
    top = scene.rules.morale.never_breaks
    return top is not None and scene.system.morale(scene, who) >= top


class Morale(Action, frozen=True, kw_only=True):
    """Roll morale, once for all those named. Whoever breaks is marked as fleeing."""

    verb = "morale"
    key = Key("M", "morale", (COMBAT,))

    who: Whom = "foes"
    bonus: Bonus = 0

    def apply(self, scene: AnyScene) -> Reply:
        named = find_many(scene, self.who)
        nerve = {who: scene.system.morale(scene, who) + self.bonus for who in named}
        dice = scene.rules.morale.dice
        roll = scene.roll(dice).total
        broken = [who for who in named if roll > nerve[who] and not is_fearless(scene, who)]
        for who in broken:
            effects.put_on(scene, who, FLEEING, Effect())
        held = [who for who in named if who not in broken]
        for verdict, group in (("holds", held), ("breaks", broken)):
            if group:
                names = listing((f"{scene.name(who)} ({nerve[who]})" for who in group), most=6)
                told = f"Morale {verdict} on {dice} {roll}: {names}."
                scene.tell(Kind.MORALE, told, about=group, secret=True)
        return Reply(data={"total": roll, "broken": broken})


class Reaction(Action, frozen=True, kw_only=True):
    """Roll how strangers take to the party."""

    verb = "reaction"
    key = Key("Z", "reaction", (COMBAT, DOWNTIME))

    speaker: Annotated[
        str | None,
        Arg(
            "Who does the talking.",
            "WHO",
            choices.characters,
            ask=True,
            rest=True,
            role=Role.CREATURE,
        ),
    ] = None
    bonus: Bonus = 0

    def apply(self, scene: AnyScene) -> Reply:
        table, bonus = scene.rules.reaction, self.bonus
        to: Piece = ""
        if self.speaker:
            who = find_character(scene, self.speaker)
            if reason := scene.why_out(who):
                raise Refusal(f"{scene.name(who)} is {reason}. Name another speaker.")
            bonus += scene.system.reaction_bonus(scene.sheet(who))
            to = " to ", Name(who)
        roll = scene.roll(dice_for(table.rows, table.dice)).total
        result = row_for(table.rows, roll + bonus)
        words = f"{table.dice} {roll}{signed(bonus)}"
        scene.tell(Kind.REACTION, "Reaction", to, f" ({words}): {result}.", secret=True)
        return Reply(data={"total": roll + bonus, "result": result})
