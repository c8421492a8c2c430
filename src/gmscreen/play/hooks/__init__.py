"""What a scene asks of the game being played. A game overrides these through RuleSystem.

The defaults suit a game with one pool of hit points and a d20.
"""

from gmscreen.play.hooks.downtime import DowntimeHooks, Portions
from gmscreen.play.hooks.fights import FightHooks
from gmscreen.play.hooks.sheets import Being, C, Column, S
from gmscreen.play.hooks.wounds import WoundHooks
from gmscreen.play.rulebook import R

__all__ = ["Being", "C", "Column", "GameHooks", "Portions"]


class GameHooks(WoundHooks[C, R, S], FightHooks[C, R, S], DowntimeHooks[C, R, S]):
    pass
