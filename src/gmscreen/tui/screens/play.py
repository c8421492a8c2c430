"""What the five main screens share: their panes, a cursor, and the keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Vertical

from gmscreen.commands.command import Request
from gmscreen.errors import NeedsAnswer, Refusal
from gmscreen.language.dispatch import Result
from gmscreen.play.verb import COMBAT, Draft, Role, Verb, parameters
from gmscreen.reports.styled.lines import Line, spread
from gmscreen.store import layout
from gmscreen.tui.base_screen import BaseScreen, KeyFooter, key_of, room_for
from gmscreen.tui.keymap import Hint, Shortcut
from gmscreen.tui.row_cursor import RowCursor
from gmscreen.tui.runner import Runner
from gmscreen.tui.screens.pasting import offer_paste
from gmscreen.tui.widgets import panes
from gmscreen.tui.widgets.line_view import Drawing, LineView

if TYPE_CHECKING:
    from gmscreen.tui.widgets.input_bar import InputBar

Bar = TypeVar("Bar", bound="InputBar")

# From here, the journal and more get a column at the side.
WIDE = 130
_ALWAYS_OFFERED = ("undo", "command", "help")
_LAST_OFFERED_RANK = 60


class PlayScreen(BaseScreen):
    HORIZONTAL_BREAKPOINTS = [(WIDE, "-wide")]
    # The lines that these panes keep under their rules, however many rows there are.
    detail_height: ClassVar[int] = 2
    journal_height: ClassVar[int] = 3
    selects: ClassVar[Role] = Role.CREATURE
    enter_label: ClassVar[str] = "sheet"
    side_panes: ClassVar[tuple[type[panes.Pane], ...]] = panes.AgendaPane, panes.StoresPane

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.runner, self.state = runner, runner.state
        self.cursor = RowCursor(self.all_rows)
        self.bar: InputBar | None = None
        self.top_bar = panes.TopBar(self.state)
        self.rows_pane = LineView(self.draw_rows)
        self.journal_pane = panes.JournalPane(self.state, self.first_step)
        self.notice_pane = panes.NoticePane(self.state)
        self.bottom = Vertical(self.notice_pane, id="bottom")

    def compose(self) -> ComposeResult:
        self.settle()
        detail = LineView(self._draw_detail)
        self.rows_pane.floor = detail.floor = self.journal_pane.floor = self._floor
        # It comes first so that it is drawn first, and the panes can make way for it.
        yield self.bottom
        yield self.top_bar
        yield Vertical(self.rows_pane, detail, Vertical(self.journal_pane, id="side"), id="panes")
        yield KeyFooter()

    def _floor(self) -> int:
        width, height = self.app.size
        bar = self.bar.above.drawn(width).rows + 1 if self.bar else 0
        return height - 1 - bar - self.notice_pane.drawn(width).rows

    async def on_resize(self) -> None:
        if self.wide and not self.query(".extra"):
            extra = [pane(self.state, "extra") for pane in self.side_panes]
            await self.query_one("#side").mount_all(extra, before=self.journal_pane)

    # What each screen supplies

    def all_rows(self) -> dict[str, str]:
        raise NotImplementedError

    def draw_rows(self, width: int) -> Drawing:
        raise NotImplementedError

    def draw_detail(self, width: int, height: int) -> Drawing:
        """More about the selection, under a rule. `height` counts the rule."""
        raise NotImplementedError

    def least_detail(self) -> int:
        """The lines of the detail that even the journal's news may not take."""
        return 0

    def selected_role(self) -> Role:
        return self.selects

    def selection(self) -> str:
        """The id that fills a verb's selected argument."""
        return self.cursor.row

    def favours(self, value: str) -> bool:
        """Whether a prompt should offer this first, because the cursor is on it."""
        return False

    def offers(self, shortcuts: list[Shortcut]) -> list[Shortcut]:
        """The keys for the footer. Those that nearly every screen has go behind its own."""
        return sorted(shortcuts, key=lambda each: each.key.rank + 12 * (COMBAT in each.key.screens))

    def is_offered(self, shortcut: Shortcut) -> bool:
        return shortcut.key.rank <= _LAST_OFFERED_RANK

    def file(self) -> str:
        return layout.SETTINGS

    def first_step(self) -> str:
        """What stands in an empty journal."""
        hint = self.state.hint
        fight = f"{hint('combat screen')} and then {hint('fight start')} starts a fight"
        return f"Nothing has happened yet. {fight}, and {hint('help')} lists the keys."

    def arrive(self) -> None:
        return

    def settle(self) -> None:
        self.cursor.settle()

    def select(self, row: str) -> None:
        if row in self.cursor.rows():
            self.cursor.row = row

    def has_done(self, request: Request, result: Result) -> None:
        self.select(result.reply.subject)

    # Sharing the room

    @property
    def wide(self) -> bool:
        return self.app.size.width >= WIDE

    @property
    def room(self) -> int:
        """The lines for the rows and the detail, once the journal has its least."""
        journal = (self.journal_height + 1) * (not self.wide)
        return self.app.size.height - max(1, self.top_bar.drawing.rows) - 1 - journal

    def listed(self, head: list[Line], lines: list[Line], rows: Sequence[str]) -> Drawing:
        """A list with a line for each row, which scrolls if it would crowd out the panes."""
        height = min(len(head) + len(lines), self.room - self.detail_height - 1)
        return Drawing(
            lines, head, self.cursor.place, height, lambda x, y: "".join(rows[y : y + 1]) * (y >= 0)
        )

    def anywhere(self, x: int, y: int) -> str:
        """For a pane that is clicked as a whole."""
        return self.selection()

    def heading(self, left: Line, right: str, width: int, rows: int = 0) -> Line:
        """The line over the rows. It tells of whatever keeps some of them out of sight."""
        cursor, marked = self.cursor, self.state.marked
        notes = [f"/{cursor.filter}"] if cursor.filter else []
        notes += [f"{len(marked)} marked"] if marked else []
        notes += [f"row {cursor.place + 1} of {rows}"] * (rows > self.room - self.detail_height - 3)
        said: Line = [(f" {' · '.join(notes)} " if notes else "", "key")]
        return spread([(" ", "plain"), *left], [*said, (right and f" {right} ", "plain")], width)

    def _draw_detail(self, width: int) -> Drawing:
        """The journal takes the detail's room if it needs it for what has just happened."""
        height = self.room - self.rows_pane.drawing.rows
        if not self.wide:
            news = max(0, self.journal_pane.news(width) - self.journal_height)
            height = max(height - news, min(height, self.least_detail()))
        return self.draw_detail(width, height) if height > 1 else Drawing()

    def hints(self) -> list[Hint]:
        if self.bar:
            return self.bar.hints()
        state, keymap = self.state, self.state.keymap
        always = [(keymap[name].shown, name) for name in _ALWAYS_OFFERED if keymap[name].shown]
        hints: list[Hint] = []
        for each in self.offers(keymap.on(state.showing)):
            if not self.is_offered(each) or each.name in _ALWAYS_OFFERED:
                continue
            hint = each.shown, self.enter_label if each.name == "open" else each.key.label
            if room_for([*hints, hint, *always]) > self.app.size.width + 1:
                break
            hints += [] if state.unavailable(each) else [hint]
        return [*hints, *always]

    # Keys and clicks

    async def on_key(self, event: events.Key) -> None:
        if self.bar:
            return
        event.stop()
        if event.key == "ctrl+c":
            # Just after a refusal or an answer, it was meant for that.
            if not self.runner.cancel() and not self.state.dismissed.lines:
                self.app.exit()
        elif shortcut := self.state.keymap.pressed(self.state.showing, key_of(event)):
            await self.do(shortcut)

    async def do(self, shortcut: Shortcut) -> None:
        if reason := self.state.unavailable(shortcut):
            self.state.tell([reason], "bad")
        else:
            await self.run_action(shortcut.action)

    @on(LineView.Clicked)
    async def clicked(self, event: LineView.Clicked) -> None:
        if not self.bar:
            await self.click(event)

    async def click(self, event: LineView.Clicked) -> None:
        if event.view is self.top_bar:
            self.action_show(event.target)
        elif event.view is self.rows_pane:
            self.select(event.target)
        if event.double and event.view is not self.top_bar:
            await self.run_action("open" if event.view is self.rows_pane else "edit_notes")

    def carry_out(self, words: Sequence[str]) -> None:
        self.runner.run(words, self.has_done)

    async def open_bar(self, kind: type[Bar]) -> Bar:
        """Each kind of bar is mounted when it is first needed, and then kept."""
        bar = next(iter(self.bottom.query_children(kind)), None)
        if bar is None:
            await self.bottom.mount(bar := kind(self.state, self._bar_closed))
        self.bar = bar
        return bar

    def _bar_closed(self) -> None:
        self.bar = None

    async def action_begin(self, name: str, given: Draft | None = None) -> None:
        """Asks for whatever the selection and `given` leave open, and does it."""
        from gmscreen.language.drafting import from_selection
        from gmscreen.language.questions import Questions

        state, verb = self.state, self.state.verbs[name]
        personal = any(each.required and each.role is Role.CREATURE for each in parameters(verb))
        if personal and not state.scene.everyone():
            keys = f"{state.hint('party screen')} and then {state.hint('create')}"
            raise Refusal(f"Nobody is here yet. Press {keys} to create a character.")
        selected = from_selection(
            state.scene, verb, self.selected_role(), self.selection(), state.marked
        )
        selected |= given or {}
        questions = Questions(
            state.session, verb, selected, state.marked, self.favours, self._answered
        )
        if verb.key and verb.key.form:
            await self._open_form(verb, selected, {})
        elif questions.all:
            from gmscreen.tui.widgets.prompt import Prompt

            paste = partial(offer_paste, self, state, self.carry_out)
            (await self.open_bar(Prompt)).ask(questions, self._open_form, paste=paste)
        else:
            questions.finish()

    async def ask_more(self, request: Request, question: NeedsAnswer) -> None:
        """Asks what a command has found that it needs, and runs it again."""
        from gmscreen.language.drafting import draft_of
        from gmscreen.language.questions import Questions
        from gmscreen.tui.widgets.prompt import Prompt

        def again(verb: type[Verb], words: Sequence[str]) -> None:
            state.has_asked, cut = True, words.index("--")
            self.carry_out([*words[:cut], *["--dry-run"] * request.options.dry_run, *words[cut:]])

        state, verb, given = self.state, type(request.verb), draft_of(request.verb)
        asked = Questions(state.session, verb, given, [], self.favours, again, question.parameters)
        (await self.open_bar(Prompt)).ask(asked, self._open_form, str(question))

    def _answered(self, verb: type[Verb], words: Sequence[str]) -> None:
        self.carry_out(words)
        if any(each.about.many for each in parameters(verb)):
            self.state.marked = []
            self.cursor.filter = self.cursor.filter if self.cursor.rows() else ""

    async def _open_form(self, verb: type[Verb], selected: Draft, draft: Draft) -> None:
        from gmscreen.tui.screens.monster_form import form_for

        await self.app.push_screen(
            form_for(verb)(self.state, verb, selected, draft, self.carry_out)
        )

    async def edit_notes(
        self, name: str, read: Callable[[], str], words_for: Callable[[str], Sequence[str]]
    ) -> None:
        from gmscreen.tui.screens.notes import NotesScreen

        await self.app.push_screen(
            NotesScreen(self.state, name, read, lambda text: self.carry_out(words_for(text)))
        )

    async def action_command_line(self, text: str = "") -> None:
        from gmscreen.tui.widgets.command_line import CommandLine

        (await self.open_bar(CommandLine)).ask(text, self.carry_out)

    async def action_filter(self) -> None:
        from gmscreen.tui.widgets.filter_bar import FilterBar

        (await self.open_bar(FilterBar)).ask(self.cursor)

    async def action_find(self) -> None:
        from gmscreen.tui.widgets.search_bar import SearchBar

        (await self.open_bar(SearchBar)).ask()

    async def action_palette(self) -> None:
        from gmscreen.tui.screens.palette import Palette

        await self.app.push_screen(Palette(self.state, self.do))

    def action_show(self, screen: str) -> None:
        self.state.show(screen)
        self.arrive()

    def action_move(self, rows: int) -> None:
        self.select(self.cursor.after(rows))

    def action_clear(self) -> None:
        if not self.runner.cancel():
            self.state.marked, self.cursor.filter = [], ""

    def action_overrule(self) -> None:
        self.runner.overrule(self.has_done)

    def action_edit_file(self, path: str = "") -> None:
        self.runner.edit(path or self.file())

    def action_help(self) -> None:
        from gmscreen.tui.help import keys_report

        self.state.page = keys_report(self.state)

    def action_last_report(self) -> None:
        self.state.page = self.state.last_report

    def action_quit(self) -> None:
        if self.state.dismissed.answer:
            self.state.tell([f"{self.state.hint('quit')} again quits."], "quiet")
        else:
            self.app.exit()
