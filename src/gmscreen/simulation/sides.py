"""Who is still fighting on each side of a simulated fight, and who has lost heart."""

from collections.abc import Iterable

from gmscreen.actions.morale import FLEEING
from gmscreen.play import effects
from gmscreen.play.scene import AnyScene, without


class Sides:
    """A side checks morale when it first loses someone, and again when it has lost half.

    Where the rules prompt the checks, only the second falls within the fight.

    Each dict is keyed by whether the side is the party's.
    """

    def __init__(self, scene: AnyScene, everyone: Iterable[str], *, morale: bool) -> None:
        self.morale = morale
        self._at_first_loss = not scene.rules.morale.prompted
        # The health of each who is on their feet and has not fled.
        self.standing: dict[bool, dict[str, float]] = {True: {}, False: {}}
        self.fell: set[str] = set()
        # The side of each who has fled.
        self.fled: dict[str, bool] = {}
        self._size = {True: 0, False: 0}
        for who in everyone:
            side = scene.with_party(who)
            self._size[side] += 1
            if scene.is_down(who):
                self.fell.add(who)
            elif morale and FLEEING in scene.get(who).effects and _may_flee(scene, who):
                self.fled[who] = side
            else:
                self.standing[side][who] = scene.health(who)
        # The checks for losses before the forecast began were the GM's to make.
        self._checked = {side: self._checks_due(side) for side in (True, False)}

    def update(self, scene: AnyScene, changed: Iterable[str]) -> None:
        losses = False
        for who in changed:
            side = self.standing[scene.with_party(who)]
            if scene.is_down(who):
                losses = True
                side.pop(who, None)
                self.fell.add(who)
            elif who not in self.fled and (who in scene.foes or who in scene.running().initiative):
                side[who] = scene.health(who)
        if losses and self.morale and all(self.standing.values()):
            self._check_morale(scene, True)
            self._check_morale(scene, False)

    def _checks_due(self, side: bool) -> int:
        lost = self._size[side] - len(self.standing[side])
        return (lost > 0 and self._at_first_loss) + (2 * lost >= self._size[side])

    def _check_morale(self, scene: AnyScene, side: bool) -> None:
        """One roll for all, as `morale` makes it."""
        standing = self.standing[side]
        while self._checked[side] < (due := self._checks_due(side)):
            self._checked[side] = due
            shaken = [who for who in standing if _may_flee(scene, who) and not scene.why_out(who)]
            if not shaken:
                return
            roll = scene.roll(scene.rules.morale.dice).total
            for who in shaken:
                if roll > scene.system.morale(scene, who):
                    del standing[who]
                    self.fled[who] = side
                    _let_go(scene, who)


def _may_flee(scene: AnyScene, who: str) -> bool:
    return who in scene.foes or bool(scene.characters[who].serves)


def _let_go(scene: AnyScene, who: str) -> None:
    """One who runs leaves their spell unfinished, and drops whoever they hold."""
    if who in scene.running().casting:
        scene.edit_fight(casting=without(scene.running().casting, who))
    for held, effect_id, effect in scene.all_effects():
        if effect.held_by == who:
            effects.take_off(scene, held, effect_id)
