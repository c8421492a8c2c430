"""Combat: the order, the round and the turn."""

from gmscreen.play import condition, order
from gmscreen.tui.bindings import Binding
from gmscreen.tui.lines import Line, wrap
from gmscreen.tui.screens.roster import Roster
from gmscreen.tui.screens.table import table


class Combat(Roster):
    _followed: tuple[int, str | None] | None = None
    # On a side's turn, those who have attacked or cast. It is only an aid to memory.
    _done: frozenset[str] = frozenset()

    def members(self) -> list[str]:
        return order.running_order(self.scene)

    def settle(self) -> None:
        """The cursor goes with the turn, and is otherwise the GM's."""
        turn = self.scene.running().round, order.holder(self.scene)
        if turn != self._followed or self.desk.who not in self.scene.everyone():
            self._followed, self.filter, self._done = turn, "", frozenset()
            self.select(turn[1] or "")
        super().settle()

    def arrive(self) -> None:
        self._go_to_the_next_to_act()

    def has_acted(self, who: str) -> None:
        if who in (acting := order.acting(self.scene)) and acting[1:]:
            self._done |= {who}
            self._go_to_the_next_to_act()

    def _go_to_the_next_to_act(self) -> None:
        acting = order.acting(self.scene)
        ready = [who for who in acting if who not in self._done and not self.scene.why_out(who)]
        self.select(next(iter(ready or acting), ""))

    def shift(self, direction: str) -> None:
        if who := self.row:
            self.desk.runner.run(["fight", "move", "--", who, direction])
            self.select(who)

    def offers(self, bindings: list[Binding]) -> list[Binding]:
        """With no foe standing, what is wanted is another, or the end."""
        scene = self.scene
        contested = any(not scene.with_party(who) and not scene.is_down(who) for who in scene.foes)
        wanted = () if contested else ("fight add", "fight end")
        between_fights = ("award spoils", "encounter add", "encounter remove")
        offered = [each for each in bindings if each.name not in between_fights]
        return sorted(offered, key=lambda each: each.name not in wanted)

    def first_step(self) -> str:
        return ""

    def body(self, width: int, height: int) -> list[Line]:
        scene, fight, rows = self.scene, self.scene.running(), self.rows()
        lonely = not scene.foes
        shown = self.in_sight(rows, height - 2 - lonely)
        title: Line = [
            (f"Round {fight.round}", "strong"),
            (fight.name and f" · {fight.name}", "plain"),
        ]
        acting = order.acting(scene)
        places: list[Line] = [
            [
                (" ·" if who in self._done else " ▶" if who in acting else "  ", "key"),
                (f"{fight.initiative.get(who, 0):>3}", "plain"),
            ]
            for who in shown
        ]
        lines = table(
            scene,
            shown,
            width,
            states=condition.state_words,
            columns=scene.system.combat_columns,
            lead=(" Init", places),
            cursor=self.row,
            marked=self.desk.marked,
        )
        if lonely:
            lines += wrap(f"No foes yet. {self.desk.keymap.hint('fight add')} adds some.", width)
        return [
            self.heading(title, condition.light_left(scene), width, len(rows) - len(shown)),
            *lines,
        ]
