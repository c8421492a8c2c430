"""The verbs that start a fight from a page: with a room's foes, or with a person."""

from typing import Annotated

from gmscreen.actions import joining, page_monsters, room_fights
from gmscreen.actions.exploring import SelectedPlace
from gmscreen.actions.fight_report import fight_data
from gmscreen.actions.fight_start import fight_here, with_surprise
from gmscreen.actions.page_monsters import Descending, Unarmoured
from gmscreen.actions.room_fights import ALL, WANDERERS
from gmscreen.actions.surprise import Ambush, Surprised
from gmscreen.errors import Refusal
from gmscreen.model.fights import Fight
from gmscreen.model.pages import PageFoe
from gmscreen.play import choices, room_contents
from gmscreen.play.places import find_place
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import ADVENTURE, Action, Arg, Choice, Draft, Key, Opt, Reply, Role
from gmscreen.words import clip, pick

# The wanderers if there are any, and otherwise all.
_AUTO = "auto"


def _groups(scene: AnyScene, draft: Draft) -> list[Choice]:
    groups = room_fights.groups_at(scene, room_fights.place_meant(scene, draft.get("place")))
    met = [Choice(WANDERERS, clip(groups.pop(WANDERERS)))] if WANDERERS in groups else []
    each = [Choice(str(n), clip(words)) for n, words in enumerate(groups.values(), 1)]
    return [*met, *[Choice(ALL)] * bool(groups), *(each if each[1:] else [])]


class FightHere(Action, frozen=True, kw_only=True):
    """Fight a room's foes, or the wanderers who have just come. It is `fight start --here`.

    In a running fight they join it, as when the next room hears the noise.
    """

    verb = "fight here"
    key = Key("s", "fight", (ADVENTURE,), rank=2)

    place: SelectedPlace = ""
    foes: Annotated[
        str,
        Opt(
            "Which: all, wanderers, or groups by number or name.",
            "WHICH",
            _groups,
            many=True,
            ask=True,
        ),
    ] = _AUTO
    surprised: Surprised = ""
    ambush: Ambush = ""
    unarmoured: Unarmoured = None
    descending: Descending = False

    @property
    def _which(self) -> str:
        return "" if self.foes == _AUTO else self.foes

    def apply(self, scene: AnyScene) -> Reply:
        place = room_fights.place_meant(scene, self.place)
        begun = fight_here(scene, place, self._which, {}, self.unarmoured, self.descending)
        return with_surprise(scene, begun, self.surprised, self.ambush)

    def preview(self, scene: AnyScene) -> str:
        place = room_fights.place_meant(scene, self.place)
        return room_fights.preview(scene, place, self._which, self.unarmoured)


class JoinFight(Action, frozen=True, kw_only=True):
    """Bring in a person whose page has a stat line. A fight starts, if none is running."""

    verb = "fight join"
    key = Key("a", "person joins", (ADVENTURE,))

    person: Annotated[
        str,
        Arg("Their page.", "PAGE", page_monsters.people, rest=True, role=Role.PLACE),
    ]
    side: Annotated[
        str, Opt("Whose side: party or foes.", "SIDE", choices.fixed("foes", "party"), ask=True)
    ] = "foes"
    unarmoured: Unarmoured = None
    descending: Descending = False

    def them(self, scene: AnyScene) -> PageFoe:
        page = find_place(scene, self.person)
        if them := room_contents.person(scene, page):
            return them
        cure = "Write one in it, such as `AC 12, HD 2, Att 1 sword (1d8), ML 8`."
        raise Refusal(f"{scene.world.name(page)} has no stat line. {cure}", about=self.person)

    def apply(self, scene: AnyScene) -> Reply:
        them, ally = self.them(scene), pick(self.side, ("foes", "party"), "side") == "party"
        page_monsters.set_scale(scene, them.person, self.unarmoured, self.descending)
        if not scene.fight:
            joining.begin(scene, Fight(round=1), {})
        fight = scene.running()
        page_monsters.check_free(scene, them)
        ids = room_fights.muster_foe(scene, them.person, them, ally=ally)
        joining.remind_if_first(scene, fight, ids)
        return Reply(data={**fight_data(scene), "ids": ids})

    def preview(self, scene: AnyScene) -> str:
        them = self.them(scene)
        scale = self.unarmoured is None and page_monsters.likely_scale(scene, them.person, them)
        side = "beside" if pick(self.side, ("foes", "party"), "side") == "party" else "against"
        said = f"{them.name} fights {side} the party."
        if not scale:
            return said
        words = page_monsters.scale_words(scene, them.person, scale)
        return f"{said} {words} If not, add --unarmoured N."
