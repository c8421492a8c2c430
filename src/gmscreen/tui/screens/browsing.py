"""The part of Adventure that only looks: a page or room, beside the list of them all."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gmscreen.commands.command import Request
from gmscreen.errors import Refusal
from gmscreen.language.dispatch import Result
from gmscreen.play.places import here
from gmscreen.play.verb import Role
from gmscreen.play.world import key_of, page_of
from gmscreen.reports.styled.lines import Line
from gmscreen.reports.styled.page_list import PEOPLE_AND_FACTIONS, THREAT, Row, heading_for, rows_of
from gmscreen.store import layout
from gmscreen.tui.base_screen import KeyFooter
from gmscreen.tui.runner import Runner
from gmscreen.tui.screens.play import PlayScreen
from gmscreen.tui.widgets.line_view import Drawing
from gmscreen.tui.widgets.map_pane import MapPane
from gmscreen.tui.widgets.page_view import PageView, Shown, shown_for, shown_for_threat
from gmscreen.tui.widgets.panes import AgendaPane
from gmscreen.tui.world_index import WorldIndex

# The most lines that the journal may take from the room for its news.
_NEWS = 3
_TRAIL = 100


class BrowsingScreen(PlayScreen):
    """A row's id is a place's, or THREAT and a threat's."""

    journal_height = 2
    side_panes = MapPane, AgendaPane

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.index = WorldIndex(runner)
        self.view = PageView(self.state, self.shown, self._height)
        # The pages whose rooms are listed, and the rows that links were followed from.
        self.opened: frozenset[str] = frozenset()
        self.trail: list[str] = []
        self._party_at = self._lost = ""
        self._listed_for: tuple[object, ...] = ()
        self._rows: list[Row] = []
        self._names: dict[str, str] = {}
        self._lines: dict[int, list[Line]] = {}
        self._shown: tuple[object, Shown] = None, Shown("")

    def compose(self) -> ComposeResult:
        self.settle()
        view, self.rows_pane.id = self.view, "pages"
        for pane in (self.rows_pane, view.text, view.facts, self.journal_pane):
            pane.floor = self._floor
        yield self.bottom
        yield self.top_bar
        reading = Horizontal(self.rows_pane, Vertical(view.text, view.facts), id="reading")
        yield Vertical(reading, Vertical(self.journal_pane, id="side"), id="panes")
        yield KeyFooter()

    def _height(self) -> int:
        news = 0 if self.wide else self.journal_pane.news(self.app.size.width)
        spare = min(_NEWS, self.room - 12)
        return self.room - max(0, min(spare, news - self.journal_height))

    # The list

    def all_rows(self) -> dict[str, str]:
        wanted = self.state.scene, self.index.reading, self.opened
        if [*map(id, wanted)] != [*map(id, self._listed_for)]:
            self._listed_for, self._lines = wanted, {}
            self._rows = rows_of(
                self.state.scene,
                self.index.reading.outlines,
                self.opened,
                not self.state.first_frame,
            )
            self._names = {row.id: row.name for row in self._rows if row.id}
        return self._names

    def draw_rows(self, width: int) -> Drawing:
        self.all_rows()
        rows = self._rows
        if not (lines := self._lines.get(width, [])):
            lines = self._lines[width] = [row.line(width - 1) for row in rows]
        at = next((n for n, row in enumerate(rows) if row.id == self.cursor.row), 0)
        if self.cursor.row:
            lines = [*lines[:at], rows[at].line(width - 1, selected=True), *lines[at + 1 :]]
        return Drawing(
            lines, [], at, self._height(), lambda x, y: rows[y].id, glance=True, context=2
        )

    def settle(self) -> None:
        """The cursor goes with the party, however it has moved, and to what a search has found."""
        state = self.state
        self.index.keep_up()
        if (at := here(state.scene)) != self._party_at:
            self.opened -= {page_of(self._party_at)}
            self._party_at, self.trail = at, []
            self.select(at)
        if state.sought:
            self.look_at(state.sought)
            state.sought = ""
        self._outlast_a_lost_room()
        super().settle()

    def _outlast_a_lost_room(self) -> None:
        """Its page stands in for it, and says what is wrong, until the file is mended."""
        rows, row = self.all_rows(), self.cursor.row
        if row not in rows and page_of(row) in rows:
            self._lost, self.cursor.row = row, page_of(row)
        elif self._lost in rows:
            self.cursor.row, self._lost = self._lost if row == page_of(self._lost) else row, ""

    def select(self, row: str) -> None:
        """A room, or the party's own page, is unfolded for it."""
        if (key_of(row) or row == self._party_at) and page_of(row) not in self.opened:
            self.opened |= {page_of(row)}
        super().select(row)

    def look_at(self, row: str) -> None:
        """As along a link, so that there is a way back."""
        before = self.cursor.row
        self.select(row)
        if before and before != self.cursor.row:
            self.trail = [*self.trail[-_TRAIL:], before]

    def has_done(self, request: Request, result: Result) -> None:
        from gmscreen.actions.threats import AddThreat, ThreatAction

        subject = result.reply.subject
        if here(self.state.scene) == self._party_at and subject:
            threat = isinstance(request.verb, AddThreat | ThreatAction)
            self.look_at(THREAT * threat + subject)

    # The selection

    @property
    def place(self) -> str:
        """The page or room that is looked at, if it is not a threat."""
        return "" if self.cursor.row.startswith(THREAT) else self.cursor.row

    def is_a_place(self) -> bool:
        """Whether Enter may take the party there."""
        path = self.state.scene.world.paths.get(self.place, "")
        heading = heading_for(path, self.index.reading.outlines.get(self.place))
        return heading not in PEOPLE_AND_FACTIONS

    def selected_role(self) -> Role:
        return Role.PLACE if self.place else Role.THREAT

    def selection(self) -> str:
        return self.cursor.row.removeprefix(THREAT)

    def favours(self, value: str) -> bool:
        return value == self.selection()

    def file(self) -> str:
        path = self.state.scene.world.paths.get(page_of(self.place))
        return f"{layout.WORLD}/{path}" if path else layout.CLOCK

    def mentions(self) -> Sequence[str]:
        return self.index.reading.mentions.get(self.place, ())

    def shown(self) -> Shown:
        state = self.state
        if self._shown[0] != (key := (state.scene, self.cursor.row, self.mentions())):
            self._shown = key, self._to_show()
        return self._shown[1]

    def _to_show(self) -> Shown:
        state, hint = self.state, self.state.hint
        if self.place:
            return shown_for(state, self.place, self.mentions())
        if self.cursor.row:
            return shown_for_threat(state, self.selection())
        return Shown(
            "No adventure yet",
            notice=f"{hint('import')} imports a module, and {hint('page add')} makes a page for a "
            "person or a place. Any Markdown file that you put in world/ shows here at once.",
        )

    def first_step(self) -> str:
        start = f" {self.state.hint('open')} takes the party to the selected place."
        return f"Nothing has happened yet.{start * (not here(self.state.scene))}"

    # Keys that only look

    def action_read_on(self) -> None:
        self.view.turn(1, round_again=True)

    def action_turn_page(self, pages: int) -> None:
        self.view.turn(pages)

    def action_unfold(self) -> None:
        self.opened |= {page_of(self.place)}

    def action_fold(self) -> None:
        if page := page_of(self.place):
            self.opened -= {page}
            self.cursor.row = page

    def action_leaf(self, step: int) -> None:
        """To the first row under the next heading, or the one before."""
        rows = self._rows
        firsts = [n + 1 for n, row in enumerate(rows[:-1]) if row.look == "strong"]
        if firsts := [n for n in firsts if rows[n].id]:
            at = next(n for n, row in enumerate(rows) if row.id == self.cursor.row)
            section = sum(first <= at for first in firsts) - 1
            self.cursor.row = rows[firsts[(section + step) % len(firsts)]].id

    def action_back(self) -> None:
        if not self.trail:
            self.action_clear()
        while self.trail:
            self.select(row := self.trail.pop())
            if self.cursor.row == row:
                break

    def action_to_the_party(self) -> None:
        if not (at := here(self.state.scene)):
            raise Refusal(f"The party is nowhere yet. {self.state.hint('open')} takes it here.")
        self.look_at(at)
