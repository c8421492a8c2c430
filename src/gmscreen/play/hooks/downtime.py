"""What a game makes of time, food, travel, awards and hirelings."""

from msgspec import Struct

from gmscreen.model.downtime import Project
from gmscreen.model.time import Moment
from gmscreen.play.hooks.sheets import C, S, SheetHooks
from gmscreen.play.rulebook import R
from gmscreen.play.sheet import Sheet


class Portions(Struct, frozen=True):
    """Food and water: a day's needs, or the days that someone went without."""

    food: int = 0
    water: int = 0


class DowntimeHooks(SheetHooks[C, R, S]):
    def begin_project(self, scene: S, project: Project) -> None:
        """May forbid a project, or adjust the scene as it begins."""
        return

    def finish_project(self, scene: S, project: Project) -> None:
        return

    def time_passed(self, scene: S, since: Moment) -> None:
        """Called at least once for each day that ends in a wait, though not for each apart."""
        return

    def time_spent(self, scene: S, since: Moment, *, lodged: bool) -> None:
        """Called for each stretch of time, however short, but for the rounds of a fight."""
        return

    def daily_needs(self, character: C) -> Portions:
        return Portions(food=1, water=1)

    def after_meals(self, scene: S, who: str, days: int, lack: Portions) -> None:
        """`days` have ended, and for the last of them someone may have gone without."""
        return

    def miles_a_day(self, scene: S, who: str, usual: int) -> float:
        """How far a character travels, given the campaign's usual pace. The slowest decides."""
        return usual

    def reaction_bonus(self, sheet: Sheet) -> int:
        return 0

    def xp_bonus(self, sheet: Sheet, xp: int) -> int:
        """What someone gains beyond their share of an award, or if negative, loses of it."""
        return 0

    def belongings_changed(self, scene: S, who: str, before: C) -> None:
        """Called after an action that changed someone's gear or coin."""
        return

    def hire(self, scene: S, employer: str) -> None:
        """May forbid taking on one more henchman."""
        return
