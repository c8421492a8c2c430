"""How a main screen asks for what a verb needs, in a prompt or a form, and carries it out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeVar

from gmscreen.commands.command import Request
from gmscreen.errors import NeedsAnswer, Refusal
from gmscreen.language.dispatch import Result
from gmscreen.play.verb import Draft, Role, Verb, parameters
from gmscreen.tui.screens.paned import PanedScreen
from gmscreen.tui.screens.pasting import offer_paste

if TYPE_CHECKING:
    from gmscreen.tui.widgets.input_bar import InputBar

Bar = TypeVar("Bar", bound="InputBar")


class AskingScreen(PanedScreen):
    selects: ClassVar[Role] = Role.CREATURE

    # What each screen supplies

    def selected_role(self) -> Role:
        return self.selects

    def favours(self, value: str) -> bool:
        """Whether a prompt should offer this first, because the cursor is on it."""
        return False

    def has_done(self, request: Request, result: Result) -> None:
        self.select(result.reply.subject)

    # Asking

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

        form = form_for(verb)(self.state, verb, selected, draft, self.carry_out)
        await self.app.push_screen(form)

    async def edit_notes(
        self, name: str, read: Callable[[], str], words_for: Callable[[str], Sequence[str]]
    ) -> None:
        from gmscreen.tui.screens.notes import NotesScreen

        await self.app.push_screen(
            NotesScreen(self.state, name, read, lambda text: self.carry_out(words_for(text)))
        )
