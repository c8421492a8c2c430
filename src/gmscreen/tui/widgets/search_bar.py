"""The Ctrl+F line: it finds as the GM types, and Enter goes to the thing."""

from textual.binding import Binding

from gmscreen.actions import bestiary
from gmscreen.errors import Refusal
from gmscreen.play.verb import CHARACTER
from gmscreen.reports.search import Finder, Hit, Results
from gmscreen.reports.styled.lines import Line, Look, fit, rule, scrolled, wrap, wrap_spans
from gmscreen.reports.styled.page_list import THREAT
from gmscreen.store import journal
from gmscreen.store.journal_lines import read_line
from gmscreen.store.search_query import Query
from gmscreen.tui.keymap import Hint
from gmscreen.tui.state import Report, UIState
from gmscreen.tui.widgets.input_bar import InputBar
from gmscreen.tui.widgets.line_view import Drawing, LineView
from gmscreen.words import clip, counted

_MOST_HITS = 20
_TALLEST, _EXCERPT_LINES, _KIND_WIDTH = 14, 3, 10
_JOURNAL_AROUND = 200
_WHAT = "pages, rooms, threats, characters, monsters, tables, spells, gear and the journal"


class SearchBar(InputBar):
    """It searches only when it is drawn or acted on, so a burst of keys is one search."""

    BINDINGS = [
        Binding("down,tab,ctrl+n,ctrl+f", "move(1)", priority=True),
        Binding("up,shift+tab,ctrl+p", "move(-1)", priority=True),
        Binding("pagedown", "move(10)", priority=True),
        Binding("pageup", "move(-10)", priority=True),
    ]

    def ask(self) -> None:
        self._finder: Finder | None = None
        self._seen, self._typed, self._problem = self.state.scene, "", ""
        self._query, self._found = Query(""), Results()
        self._chosen = self._top = 0
        self.label(" find › ")
        self.open()
        # The files are read while the GM reaches for the first letter.
        self.call_after_refresh(self._ready)

    def _ready(self) -> Finder:
        self._finder = self._finder or Finder(self.state.campaign)
        return self._finder

    def hints(self) -> list[Hint]:
        return [("enter", "go to it"), ("↑ ↓", "choose"), ("esc", "cancel")]

    def _hits(self) -> list[Hit]:
        typed, chosen = self.field.value.strip(), self._found.hits[self._chosen :][:1]
        if self._seen is not self.state.scene:
            self._seen, self._finder = self.state.scene, None
        elif typed == self._typed:
            return self._found.hits
        self._found, self._problem = Results(), ""
        try:
            self._query = Query(typed)
            if self._query.words:
                self._found = self._ready().find(self._query, _MOST_HITS)
        except Refusal as refusal:
            self._problem = str(refusal)
        # A file that changes meanwhile doesn't move the cursor to another thing.
        same = [(hit.kind, hit.id) for hit in chosen if typed == self._typed]
        places = (n for n, hit in enumerate(self._found.hits) if (hit.kind, hit.id) in same)
        self._typed, self._chosen = typed, next(places, 0)
        return self._found.hits

    def action_move(self, by: int) -> None:
        last = len(self._hits()) - 1
        self._chosen = max(0, min(self._chosen + by, last))

    async def action_accept(self) -> None:
        """With nothing found the line stays, so that keys typed ahead don't fall on the game."""
        hits = self._hits()
        if hits or not self._typed:
            self.close()
        if hits:
            with self.state.telling_refusals():
                go_to(self.state, hits[self._chosen])

    def on_line_view_clicked(self, event: LineView.Clicked) -> None:
        event.stop()
        self._chosen = int(event.target)
        if event.double:
            self.call_next(self.action_accept)

    def _draw(self, width: int) -> Drawing:
        """Always as tall, so that the panes above keep still."""
        if not self.display:
            return Drawing()
        height, hits = min(_TALLEST, self.app.size.height - 6), self._hits()
        room = height - 1 - _EXCERPT_LINES
        self._top = top = scrolled(self._top, self._chosen, len(hits), room)
        shown = range(top, min(len(hits), top + room))
        rows = [self._row(hits[n], n == self._chosen, width) for n in shown] or self._none(width)
        below = []
        if hits:
            below = wrap_spans(self._marked(self._query.excerpt(hits[self._chosen].text)), width)
        lines = [rule("Find", width, self._tally()), *[*rows, *[[]] * room][:room], *below]
        return Drawing(
            [*lines, *[[]] * height][:height],
            target=lambda x, y: str(top + y - 1) if top + y - 1 in shown else "",
        )

    def _tally(self) -> str:
        count, unread = len(self._found.hits), self._finder.left_out if self._finder else []
        notes = [f"{self._chosen + 1} of {count}{'+' * self._found.more}"] * bool(count)
        notes += [f"{counted(len(unread), 'file')} unreadable: see :validate"] * bool(unread)
        return " · ".join(notes)

    def _none(self, width: int) -> list[Line]:
        if self._problem:
            return wrap(self._problem, width, "warn")
        if self._query.words:
            return wrap(f"Nothing has '{clip(self._typed)}'. Try fewer or shorter words.", width)
        return wrap(f"Type to search {_WHAT}.", width, "quiet")

    def _row(self, hit: Hit, chosen: bool, width: int) -> Line:
        name: Line = [(hit.name, "cursor")] if chosen else self._marked(hit.name)
        name += [(f" {hit.within}", "quiet")] * bool(hit.within)
        kind = f"  {'room' if hit.within else hit.kind:<{_KIND_WIDTH}}"
        named = fit(name, min(40, width * 2 // 5))
        excerpt = self._marked(self._query.excerpt(hit.text), "quiet")
        return fit([(kind, "quiet"), *named, (" ", "plain"), *excerpt], width - 1)

    def _marked(self, text: str, look: Look = "plain") -> Line:
        line: Line = []
        done = 0
        for start, stop in self._query.spans(text):
            line += [(text[done:start], look), (text[start:stop], "key")]
            done = stop
        return [*line, (text[done:], look)]


def go_to(state: UIState, hit: Hit) -> None:
    """Only looks: nothing in the campaign changes."""
    scene = state.scene
    if hit.kind == "page":
        state.look_at(hit.id)
    elif hit.kind == "threat":
        state.look_at(THREAT + hit.id)
    elif hit.kind == "character" and hit.id in scene.characters:
        state.who = hit.id
        state.show(CHARACTER)
    else:
        state.page = state.last_report = _report_on(state, hit)


def _report_on(state: UIState, hit: Hit) -> Report:
    scene = state.scene
    if hit.kind == "journal":
        return _journal_at(state, *hit.id.rsplit(":", 1))
    if hit.kind == "monster" and (monster := bestiary.entry(scene, hit.id)):
        return Report.of_text(hit.name, bestiary.entry_lines(scene, hit.id, monster))
    uses = {"table": f":table {hit.id} rolls it.", "encounter": f":fight start {hit.id} starts it."}
    use = ["", uses[hit.kind]] if hit.kind in uses else []
    return Report.of_text(hit.name, [*hit.text.splitlines(), *use])


def _journal_at(state: UIState, day: str, line: str) -> Report:
    written = list(enumerate(journal.text_of_day(state.campaign.root, day).split("\n"), 1))
    near = written[max(0, int(line) - _JOURNAL_AROUND) : int(line) + _JOURNAL_AROUND]
    entries = [(number, entry) for number, text in near if (entry := read_line(day, text))]

    def lines_at(width: int) -> list[Line]:
        return [
            wrapped
            for number, entry in entries
            for wrapped in wrap(entry.line, width, "cursor" if number == int(line) else "plain")
        ]

    return Report(f"Journal of {day}", lines_at)
