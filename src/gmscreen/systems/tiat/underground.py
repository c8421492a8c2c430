"""The verb by which the GM says whether the party is in a dungeon."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.model.events import Kind
from gmscreen.play.underground import is_underground
from gmscreen.play.verb import DOWNTIME, Action, Arg, Choice, Draft, Key, Reply
from gmscreen.systems.tiat.rules import TiatScene
from gmscreen.words import yes_or_no


def _answers(scene: TiatScene, draft: Draft) -> list[Choice]:
    return [Choice(each) for each in (("no", "yes") if is_underground(scene) else ("yes", "no"))]


class Underground(Action, frozen=True, kw_only=True):
    """Say whether the party is in a dungeon, where nothing heals and no sun shines.

    It holds until the party goes to another page. Otherwise the page tells.
    """

    verb = "underground"
    key = Key("M", "underground", (DOWNTIME,))

    answer: Annotated[
        str, Arg("Whether it is; left out, this tells.", "yes|no", _answers, ask=True)
    ] = ""

    @classmethod
    def unavailable(cls, scene: TiatScene) -> str:
        races = scene.rules.races.values()
        if scene.rules.rest.heals_in_dungeon and not any(race.sunlight for race in races):
            return "In this campaign's rules, being underground changes nothing."
        return ""

    def apply(self, scene: TiatScene) -> Reply:
        below = yes_or_no(self.answer, "The answer") if self.answer else is_underground(scene)
        told = f"The party is {'underground' if below else 'under the open sky'}."
        if not self.answer or scene.clock.underground is below:
            return Reply([told], {"underground": below})
        scene.clock = replace(scene.clock, underground=below)
        scene.tell(Kind.LIGHT, told)
        return Reply(data={"underground": below})
