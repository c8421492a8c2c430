"""Combat: the order, the round and the turn."""

from collections.abc import Mapping

from gmscreen.actions.bestiary import powers_line
from gmscreen.commands.command import Request
from gmscreen.language.dispatch import Result
from gmscreen.play import order, phases, status_words
from gmscreen.play.sheet import Fact, Section
from gmscreen.play.verb import Role, parameters
from gmscreen.reports.options import Option, options
from gmscreen.reports.powers import ABILITIES, DEFENCES, REMINDERS, RIDERS, SPELLS
from gmscreen.reports.styled.lines import Line, rule, wrap, wrap_spans
from gmscreen.reports.styled.options import option_lines
from gmscreen.reports.styled.sheet_lines import sheet_lines
from gmscreen.reports.styled.table import Table, table
from gmscreen.tui.screens.roster import RosterScreen
from gmscreen.tui.widgets.line_view import Drawing

_AMONG_OPTIONS = ("Attacks", ABILITIES, SPELLS)
_PRESSING = (DEFENCES, REMINDERS, RIDERS, "Effects", "Moves")


class CombatScreen(RosterScreen):
    """It stays up without a fight for as long as a prompt is open on it."""

    _followed: tuple[int, str | None] | None = None
    # On a side's turn, those who have attacked or cast. It is only an aid to memory.
    _done: frozenset[str] = frozenset()

    def members(self) -> list[str]:
        scene = self.state.scene
        return order.running_order(scene) if scene.fight else scene.marching_order()

    def settle(self) -> None:
        """The cursor goes with the turn, and is otherwise the GM's."""
        scene = self.state.scene
        turn = (scene.fight.round, order.holder(scene)) if scene.fight else (0, None)
        if turn != self._followed or self.state.who not in scene.everyone():
            self._followed, self.cursor.filter, self._done = turn, "", frozenset()
            self.select(turn[1] or "")
        super().settle()

    def arrive(self) -> None:
        scene = self.state.scene
        acting = order.acting(scene) if scene.fight else []
        ready = [who for who in acting if self._is_due(who) and order.can_act(scene, who)]
        self.select(next(iter(ready or acting), ""))

    def _is_due(self, who: str) -> bool:
        """A round of phases keeps count for itself, and so follows an undo."""
        scene = self.state.scene
        if order.by_phase(scene):
            return order.can_act(scene, who) and not phases.has_struck(scene, who)
        return who not in self._done

    def has_done(self, request: Request, result: Result) -> None:
        super().has_done(request, result)
        roles = {each.role: each.name for each in reversed(parameters(type(request.verb)))}
        if self.state.scene.fight and Role.TARGET in roles and Role.CREATURE in roles:
            who, acting = (
                getattr(request.verb, roles[Role.CREATURE]),
                order.acting(self.state.scene),
            )
            if who in acting and acting[1:]:
                self._done |= {who}
                self.arrive()

    async def action_pick(self) -> None:
        """Marking targets takes the cursor away, so then it is for whoever has the turn."""
        from gmscreen.tui.widgets.option_bar import OptionBar

        if self.state.marked and self.state.who not in order.acting(self.state.scene):
            self.cursor.filter = ""
            self.arrive()
        if who := self.cursor.row:
            (await self.open_bar(OptionBar)).ask(who, self._play)

    async def _play(self, who: str, option: Option) -> None:
        verb, given = option.verb, option.given
        if verb not in self.state.verbs:
            # An outside game may have spells and no `cast`.
            verb, given = "use", {"what": given["spell"]}
        await self.action_begin(verb, {"who": who, **given})

    def action_shift(self, direction: str) -> None:
        if who := self.cursor.row:
            self.carry_out(["fight", "move", "--", who, direction])
            self.select(who)

    def wanted(self) -> Mapping[str, object]:
        """The keys stay the same from turn to turn, since a new footer costs more than a turn."""
        scene = self.state.scene
        contested = any(not scene.with_party(who) and not scene.is_down(who) for who in scene.foes)
        between_fights = ("award spoils", "encounter add", "encounter remove", "encounter loot")
        unwanted = dict.fromkeys(between_fights, False)
        if not contested:
            return {"fight end": scene.foes, "fight add": True, "pick": False, **unwanted}
        usual = ("next", "attack", "pick", "cast", "act", "damage", "fight end")
        return dict.fromkeys(usual, True) | unwanted

    def first_step(self) -> str:
        return ""

    def least_detail(self) -> int:
        """A monster's options stay in view, if there is a choice."""
        scene, who = self.state.scene, self.cursor.row
        return self.detail_height + 1 if who in scene.foes and options(scene, who)[1:] else 0

    def foremost(self, who: str, width: int, height: int) -> list[Line]:
        """A monster's options. They leave two lines for its defences if they can."""
        scene = self.state.scene
        if who not in scene.foes:
            return []
        return option_lines(options(scene, who), width, height, spare=2)

    def sheet_of(self, who: str) -> list[Section]:
        """Of a monster, what its options and its row don't say, the most pressing first."""
        sheet = super().sheet_of(who)
        if who not in self.state.scene.foes:
            return sheet
        now, *rest = sheet
        moves = (Fact(row.id, row.text, "") for row in now.rows if isinstance(row, Fact))
        rest.append(Section("Moves", tuple(moves)))
        kept = [each for each in rest if each.rows and each.title not in _AMONG_OPTIONS]
        return sorted(kept, key=lambda each: (*_PRESSING, each.title).index(each.title))

    def in_brief(self, who: str, sheet: list[Section], width: int) -> list[Line]:
        """A character's attacks and spells on a line, and then what can be rolled against."""
        scene, whole = self.state.scene, self.state.scene.sheet(who)
        if who in scene.foes:
            return sheet_lines(sheet, width)
        ready = " · ".join(filter(None, [status_words.attacks_line(scene, who), whole.brief]))
        attacks = {each.to_hit.id for each in whole.attacks.values()}
        rest = [each for each in sheet[1:] if each.rows[0].id not in attacks]
        rest.sort(key=lambda each: not all(row.id in whole.checks for row in each.rows))
        return [*wrap(ready, width), *sheet_lines(rest, width)]

    def more_detail(self, who: str, width: int, height: int) -> list[Line]:
        """One of each other kind of monster that is still standing."""
        scene = self.state.scene
        if height < 2:
            return []
        kinds = {
            foe.kind: foe_id for foe_id, foe in scene.foes.items() if not scene.is_down(foe_id)
        }
        lines: list[Line] = []
        for kind, foe_id in kinds.items():
            if len(lines) < height and (who not in scene.foes or kind != scene.foes[who].kind):
                sheet = scene.sheet(foe_id)
                numbers = [f"{r.label} {r.text}" for each in sheet.sections for r in each.rows]
                powers = powers_line(scene.monster(foe_id))
                attacks = status_words.attacks_line(scene, foe_id)
                said = " · ".join(filter(None, [attacks, powers, *numbers]))
                lines += wrap_spans([(sheet.summary, "strong"), (f"  {said}", "plain")], width)
        return [rule("Also in the fight", width), *lines[: height - 1]] if lines else []

    def draw_rows(self, width: int) -> Drawing:
        scene, rows = self.state.scene, self.cursor.rows()
        if not (fight := scene.fight):
            return Drawing([self.heading([("No fight is running", "strong")], "", width)])
        title: Line = [
            (status_words.round_words(scene), "strong"),
            (fight.name and f" · {fight.name}", "plain"),
        ]
        columns, *lines = self.table_lines(rows, width)
        if not scene.foes:
            lines += wrap(f"No foes yet. {self.state.hint('fight add')} adds some.", width)
        heading = self.heading(title, status_words.light_left(scene), width, len(rows))
        return self.listed([heading, columns], lines, rows)

    def make_table(self, rows: list[str], width: int) -> Table:
        scene = self.state.scene
        fight, acting = scene.running(), order.acting(scene)
        places: list[Line] = [
            [
                ("  " if who not in acting else " ▶" if self._is_due(who) else " ·", "key"),
                (f"{fight.initiative.get(who, 0):>3}", "plain"),
            ]
            for who in rows
        ]
        return table(
            scene,
            rows,
            width,
            states=status_words.state_words,
            columns=scene.system.combat_columns,
            lead=("Phase" if fight.phased else " Init", places),
            marked=self.state.marked,
        )
