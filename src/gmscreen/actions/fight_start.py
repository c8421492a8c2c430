"""Starting a fight."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions import joining
from gmscreen.actions.encounters import encounters, muster_encounter
from gmscreen.actions.fight_pause import Resume
from gmscreen.actions.fight_report import fight_data
from gmscreen.actions.page_monsters import Descending, Unarmoured, set_scale
from gmscreen.actions.surprise import Ambush, Surprise, Surprised
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.fights import Encounter, Fight
from gmscreen.play import order, uses
from gmscreen.play.order import whose_turn
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import (
    COMBAT,
    Arg,
    Key,
    Opt,
    PeaceAction,
    Reply,
    Role,
)
from gmscreen.play.who import find
from gmscreen.play.world import page_of
from gmscreen.words import (
    pick,
    split_pairs,
    title,
    whole_number,
)


class Start(PeaceAction, frozen=True, kw_only=True):
    """Start a fight: a prepared encounter, the room's foes, or an empty one. The party joins."""

    verb = "fight start"
    key = Key("s", "start a fight", (COMBAT,), rank=1)

    encounter: Annotated[
        str | None,
        Arg(
            "A prepared encounter.",
            "ENCOUNTER",
            encounters,
            ask=True,
            rest=True,
            role=Role.ENCOUNTER,
        ),
    ] = None
    init: Annotated[
        str, Opt("Initiative as rolled at the table: pip=5,brann=2.", "WHO=N", many=True)
    ] = ""
    here: Annotated[bool, Opt("With the room's foes, or the wanderers who have just come.")] = False
    surprised: Surprised = ""
    ambush: Ambush = ""
    unarmoured: Unarmoured = None
    descending: Descending = False

    def apply(self, scene: AnyScene) -> Reply:
        return with_surprise(scene, self._begin(scene), self.surprised, self.ambush)

    def _begin(self, scene: AnyScene) -> Reply:
        if self.here and self.encounter:
            raise Misuse("--here takes the place of an encounter. Give one of them.")
        if not self.here and (self.unarmoured is not None or self.descending):
            raise Misuse("--unarmoured and --descending are for a page's stat blocks. Add --here.")
        key = pick(self.encounter, scene.encounters, "encounter") if self.encounter else ""
        encounter = scene.encounters[key] if key else Encounter()
        name = encounter.name or title(key)
        typed = {
            find(scene, who): whole_number(number, "Initiative")
            for who, number in split_pairs([self.init]).items()
        }
        if self.here:
            from gmscreen.actions import room_fights

            place = room_fights.place_meant(scene, "")
            return fight_here(scene, place, "", typed, self.unarmoured, self.descending)
        fight = Fight(
            name=name, notes=encounter.notes, round=1, xp=encounter.xp, loot=encounter.loot
        )
        hidden = any(group.hidden for group in encounter.monsters.values())
        joining.begin(scene, fight, typed, ambush=hidden)
        if key:
            muster_encounter(scene, key)
        for who in order.acting(scene):
            uses.remind(scene, who, "turn")
        return Reply([whose_turn(scene)], fight_data(scene), turn=True)

    def preview(self, scene: AnyScene) -> str:
        if self.here:
            from gmscreen.actions import room_fights

            return room_fights.preview(
                scene, room_fights.place_meant(scene, ""), "", self.unarmoured
            )
        if not self.encounter:
            return "An empty fight: add monsters once it has begun."
        return scene.encounters[pick(self.encounter, scene.encounters, "encounter")].roster()


def with_surprise(scene: AnyScene, begun: Reply, surprised: str, ambush: str) -> Reply:
    """The reply to the start of a fight, once any surprise has had its effect."""
    if not (surprised or ambush):
        return begun
    if all(map(scene.with_party, scene.foes)):
        raise Refusal("The fight has no foes yet. Start it, add them, and use `fight surprise`.")
    reply = Surprise(surprised=surprised, ambush=ambush).apply(scene)
    return replace(reply, data=begun.data | reply.data)


def fight_here(
    scene: AnyScene,
    place: str,
    foes: str,
    initiatives: dict[str, int],
    unarmoured: int | None,
    descending: bool,
) -> Reply:
    from gmscreen.actions import room_fights

    if paused := room_fights.paused_at(scene, place, foes):
        if scene.fight:
            raise Refusal(f"Those foes are in the paused fight {paused}. End this one first.")
        return Resume(fight=paused).apply(scene)
    if place:
        set_scale(scene, page_of(place), unarmoured, descending)
    ids = room_fights.bring_in(scene, place, foes, initiatives)
    return Reply([whose_turn(scene)], {**fight_data(scene), "ids": ids}, turn=True)
