"""Saying who lay in wait, and who is caught unawares, as a fight begins."""

from typing import Annotated

from gmscreen.actions.fight_report import fight_data
from gmscreen.actions.roster import in_fight
from gmscreen.model.events import Kind
from gmscreen.play import choices, effects, order, uses
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Names
from gmscreen.play.surprise import SURPRISED, is_surprised
from gmscreen.play.verb import COMBAT, Arg, Choice, Draft, FightAction, Key, Opt, Reply, Role
from gmscreen.play.who import find_many

ROLL = "roll"
_SIDES = ("party", "foes")


def _sides_and_people(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [*map(Choice, _SIDES), *choices.anyone(scene, draft)]


def _roll_or_people(scene: AnyScene, draft: Draft) -> list[Choice]:
    roll = [Choice(ROLL, "for each side")] * scene.system.rolls_for_surprise()
    return [*roll, *_sides_and_people(scene, draft)]


_WHO = "Who is caught unawares: party, foes, names, or roll."
Surprised = Annotated[str, Opt(_WHO, "WHO", _roll_or_people, many=True, role=Role.CREATURE)]
Ambush = Annotated[
    str,
    Opt(
        "Who lies in wait, or strikes first: party, foes or names.",
        "WHO",
        _sides_and_people,
        many=True,
        role=Role.CREATURE,
    ),
]


def _named(scene: AnyScene, typed: str) -> list[str]:
    """The party's side includes its allies, and leaves out whoever is not in the fight."""
    if typed.casefold() == "party":
        line = order.running_order(scene)
        return [who for who in line if scene.with_party(who) and not scene.is_dead(who)]
    named = find_many(scene, typed) if typed else []
    return [in_fight(scene, who)[0] for who in named]


def _is_rolled(scene: AnyScene) -> bool:
    """A second roll could leave both sides surprised."""
    fighting = map(scene.get, order.running_order(scene))
    return scene.system.rolls_for_surprise() and any(map(is_surprised, fighting))


def _strike_first(scene: AnyScene, ambushers: list[str]) -> None:
    strike = " strike first." if ambushers[1:] else " strikes first."
    scene.tell(Kind.SURPRISE, Names(ambushers, most=6), strike)
    scene.system.strike_first(scene, ambushers)
    mates = (mate for who in ambushers for mate in order.side_of(scene, who))
    scene.edit_fight(struck_first=[*dict.fromkeys([*scene.running().struck_first, *mates])])


def spring(scene: AnyScene, surprised: str, ambush: str) -> None:
    """With nobody named as `surprised`, the game says who is."""
    acting, ambushers = order.acting(scene), _named(scene, ambush)
    named = None if surprised.casefold() in ("", ROLL) else _named(scene, surprised)
    fresh = [who for who in ambushers if who not in scene.running().struck_first]
    if named is None and ((ambushers and not fresh) or _is_rolled(scene)):
        scene.forbid("Surprise is settled already.", "Name who else is surprised, or `undo` it")
    if fresh:
        _strike_first(scene, fresh)
    caught = scene.system.caught_unawares(scene, ambushers) if named is None else named
    caught = [who for who in caught if not scene.is_down(who) and not is_surprised(scene.get(who))]
    for who in [who for who in caught if scene.immunity(who, SURPRISED)]:
        caught.remove(who)
        scene.tell(Kind.SURPRISE, Name(who), " can't be surprised.", secret=who in scene.foes)
    for who in caught:
        effects.put_on(scene, who, SURPRISED, scene.system.surprise(scene, who))
    if caught:
        are = " are" if caught[1:] else " is"
        scene.tell(Kind.SURPRISE, Names(caught, most=6), f"{are} surprised.")
    for who in order.acting(scene):
        if who not in acting:
            uses.remind(scene, who, "turn")


class Surprise(FightAction, frozen=True, kw_only=True):
    """Say who is surprised as the fight begins, or roll for it if the game does.

    With `--ambush` alone, the game's rules say what comes of striking first.
    """

    verb = "fight surprise"
    key = Key("Q", "surprise", (COMBAT,))

    surprised: Annotated[
        str, Arg(_WHO, "WHO", _roll_or_people, many=True, ask=True, role=Role.CREATURE)
    ] = ""
    ambush: Ambush = ""

    def apply(self, scene: AnyScene) -> Reply:
        if scene.running().round > 1:
            scene.forbid("Surprise is for a fight's first round.")
        spring(scene, self.surprised, self.ambush)
        caught = [who for who in order.running_order(scene) if is_surprised(scene.get(who))]
        data = {**fight_data(scene), "surprised": caught}
        return Reply([order.whose_turn(scene)], data, turn=True)
