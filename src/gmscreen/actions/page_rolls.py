"""Rolling the dice and tables in a room's or a page's text."""

from typing import Annotated

from gmscreen.actions import wandering
from gmscreen.actions.exploring import SelectedPlace
from gmscreen.actions.page_tables import PlacedTable, rollable
from gmscreen.actions.table_rolls import roll_on_page
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.game_verbs import Bonus
from gmscreen.play.places import find_place, here
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import ADVENTURE, Action, Arg, Choice, Draft, Key, Reply
from gmscreen.words import clip, listing, pick


def _rollable(scene: AnyScene, draft: Draft) -> list[Choice]:
    offered = rollable(scene, find_place(scene, draft.get("place")))
    return [Choice(str(number), clip(words)) for number, (words, _) in enumerate(offered, 1)]


class RollInPage(Action, frozen=True, kw_only=True):
    """Roll one of the dice or tables that a room or page has in its text."""

    verb = "page roll"
    key = Key("x", "roll its dice", (ADVENTURE,), rank=6)

    which: Annotated[
        str, Arg("Its number in the list, its dice or its heading.", "WHICH", _rollable, ask=True)
    ] = ""
    place: SelectedPlace = ""
    bonus: Bonus = 0

    rolls = True

    def meant(self, scene: AnyScene, place: str) -> tuple[str, str | PlacedTable]:
        offered, label = rollable(scene, place), scene.world.label(place)
        if not offered:
            raise Refusal(f"{label} has no dice or tables. `roll` takes any dice.")
        numbers = {str(number): words for number, (words, _) in enumerate(offered, 1)}
        typed = self.which.strip() or ("" if offered[1:] else "1")
        if not typed or (typed.isdecimal() and typed not in numbers):
            listed = listing((f"{n} ({words})" for n, words in numbers.items()), "or")
            raise Refusal(f"Say which to roll: {listed}.", about=self.which)
        exact = [each for each in offered if each[1] == typed.casefold()]
        return exact[0] if exact else offered[int(pick(typed, numbers, "roll here called")) - 1]

    def apply(self, scene: AnyScene) -> Reply:
        place = find_place(scene, self.place)
        words, what = self.meant(scene, place)
        if isinstance(what, str):
            total = scene.roll(what).total + self.bonus
            scene.tell(Kind.ROLL, f"Roll {words}: {total}", about=[place], secret=True)
            return Reply(data={"total": total})
        result = roll_on_page(scene, what, self.bonus)
        if what.table.wandering and here(scene):
            result = wandering.keep_waiting(scene, place, result)
        scene.tell(Kind.TABLE, f"{words}: {result}", about=[place], secret=True)
        return Reply(data={"result": result})

    def preview(self, scene: AnyScene) -> str:
        words, what = self.meant(scene, find_place(scene, self.place))
        return f"Rolls {words}." if isinstance(what, str) else f"Rolls on {words}."
