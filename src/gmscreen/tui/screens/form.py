"""A form: a row for each of a verb's parameters, over the result as it would be.

The dice are seeded when the form opens, so the rolls that are shown are the rolls that are kept.
"""

import re
from collections.abc import Callable, Sequence
from itertools import dropwhile, takewhile
from random import randrange

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Label

from gmscreen.actions.perform import Outcome, perform
from gmscreen.commands.command import Options
from gmscreen.dice.rolling import Dice
from gmscreen.errors import Refusal
from gmscreen.language import drafting
from gmscreen.language.completion import choices_for, narrowed
from gmscreen.language.dispatch import understand
from gmscreen.play.scene import Scene
from gmscreen.play.verb import Action, Choice, Draft, Parameter, Verb, parameters
from gmscreen.reports.sheet import condensed, sections
from gmscreen.reports.styled.lines import Line, at_most, rule, wrap
from gmscreen.reports.styled.offers import offers
from gmscreen.reports.styled.sheet_lines import sheet_lines
from gmscreen.tui.base_screen import BaseScreen, KeyFooter
from gmscreen.tui.keymap import CANCEL_KEYS, Hint
from gmscreen.tui.state import UIState
from gmscreen.tui.widgets.field import Field
from gmscreen.tui.widgets.line_view import Drawing, LineView
from gmscreen.tui.widgets.panes import NoticePane, TopBar

_DICE = next(each for each in parameters(Options) if each.name == "dice")


class FormScreen(BaseScreen):
    CSS_PATH = "dialogs.tcss"
    BINDINGS = [
        Binding(",".join(CANCEL_KEYS), "dismiss", priority=True),
        Binding("enter", "next_or_submit", priority=True),
        Binding("ctrl+d", "submit", priority=True),
        Binding("down,tab", "row(1)", priority=True),
        Binding("up,shift+tab", "row(-1)", priority=True),
        Binding("right", "choose(1)", priority=True),
        Binding("left", "choose(-1)", priority=True),
        Binding("ctrl+r", "reroll"),
        Binding("ctrl+o", "overrule"),
    ]

    def __init__(
        self,
        state: UIState,
        verb: type[Verb],
        selected: Draft,
        draft: Draft,
        carry_out: Callable[[Sequence[str]], None],
    ) -> None:
        super().__init__()
        self.state, self.verb, self.selected, self._carry_out = state, verb, selected, carry_out
        self._draft, self.seed, self.force = draft, randrange(10**9), False
        self.parameters: list[Parameter] = []
        self.fields: dict[str, Field] = {}
        self._labels: dict[str, Label] = {}
        for row in self.first_rows():
            self.add_row(row)

    def first_rows(self) -> list[Parameter]:
        """Those that get a field as the form opens, whether or not they apply yet."""
        return [each for each in (*parameters(self.verb), _DICE) if each.name not in self.selected]

    def add_row(self, row: Parameter) -> None:
        self.parameters.append(row)
        self.fields[row.name] = Field(placeholder=self.usual(row))
        self._labels[row.name] = Label(self.label(row), markup=False)

    def widgets_of(self, rows: list[Parameter]) -> list[Widget]:
        return [each for row in rows for each in (self._labels[row.name], self.fields[row.name])]

    def compose(self) -> ComposeResult:
        yield TopBar(self.state)
        yield LineView(self._draw_title)
        with VerticalScroll(id="fields", can_focus=False):
            yield from self.widgets_of(self.parameters)
        yield LineView(self._draw_help, id="about")
        yield LineView(self._draw_result, id="rest")
        yield NoticePane(self.state)
        yield KeyFooter()

    async def on_mount(self) -> None:
        for name, field in self.fields.items():
            field.fill(self._draft.get(name, ""))
        await self.settle()
        self._go_to(self.rows()[0])

    async def settle(self) -> None:
        """Called as a row is left, for a form whose rows follow from what is typed."""

    def label(self, row: Parameter) -> str:
        words = row.flag[2:].replace("-", " ").capitalize()
        return re.sub(r"(?i)\b([hmx]p|mo)\b", lambda found: found[0].upper(), words)

    def usual(self, row: Parameter) -> str:
        """What a blank row stands for."""
        return "no" if row.kind is bool else str(row.default or "")

    def redraw(self) -> None:
        shown = {each.name for each in self.rows()}
        for name, field in self.fields.items():
            field.display = self._labels[name].display = name in shown
            self._labels[name].set_class(field is self.focused, "label")
        super().redraw()

    def rows(self) -> list[Parameter]:
        scene = self.state.scene
        draft = self.typed() | dict(self.selected)
        agreed = drafting.consents(scene, self.verb, draft)
        rows = [
            each
            for each in self.parameters[:-1]
            if each.name not in agreed and drafting.applies(scene, each, draft)
        ]
        rolls = self.verb.rolls or self.verb.risky or draft["dice"]
        return [*rows, _DICE] if rolls or not rows else rows

    @property
    def row(self) -> Parameter:
        focused = (each for each in self.parameters if self.fields[each.name] is self.focused)
        return next(focused, self.parameters[0])

    @property
    def field(self) -> Field:
        return self.fields[self.row.name]

    def typed(self) -> dict[str, str]:
        """Every field, shown or not."""
        return {name: field.value for name, field in self.fields.items()}

    def draft(self) -> dict[str, str]:
        return {each.name: self.fields[each.name].value for each in self.rows()} | {**self.selected}

    def words(self, stand_ins: Draft) -> list[str]:
        options = [f"--seed={self.seed}", f"--dice={self.fields['dice'].value}"]
        options += ["--force"] * self.force
        draft = {**self.draft(), **stand_ins}
        return drafting.words_for(self.state.scene, self.verb, draft, options)

    def rehearse(self, words: Sequence[str], *, force: bool = False) -> Outcome:
        """What an action would do. Nothing is saved."""
        action, campaign = understand(self.state.session, words).verb, self.state.campaign
        assert isinstance(action, Action)
        return perform(campaign.state, campaign.system, action, Dice(seed=self.seed), force)

    def _go_to(self, row: Parameter) -> None:
        field = self.fields[row.name]
        field.display = self._labels[row.name].display = True
        field.fill(field.value)
        self.set_focus(field)

    def _missing(self) -> Parameter | None:
        blank = (each for each in self.rows() if not self.fields[each.name].value.strip())
        return next((each for each in blank if each.required), None)

    def _offered(self, text: str) -> tuple[str, list[Choice]]:
        if self.row.kind is bool:
            return "", [Choice("yes"), Choice("no")]
        last = text.rpartition(",")[2].lstrip() if self.row.about.many else text
        choices = choices_for(self.state.scene, self.row, self.draft())
        whole = any(choice.value == last for choice in choices)
        return text.removesuffix(last), choices if whole else narrowed(choices, last)

    # Keys

    async def action_row(self, step: int) -> None:
        await self.settle()
        rows = self.rows()
        at = rows.index(self.row) if self.row in rows else 0
        self._go_to(rows[(at + step) % len(rows)])

    async def action_next_or_submit(self) -> None:
        await self.settle()
        if self.row == self.rows()[-1]:
            await self.action_submit()
        else:
            await self.action_row(1 + len(self._passed_over()))

    def _passed_over(self) -> list[Parameter]:
        """The blank rows, seldom needed, that lie between this one and the next usual one."""
        ahead = list(dropwhile(lambda each: each != self.row, self.rows()))[1:]
        blank = takewhile(lambda row: row.about.seldom and not self.fields[row.name].value, ahead)
        return [] if self.row.about.seldom else list(blank)

    async def action_submit(self) -> None:
        await self.settle()
        if missing := self._missing():
            self._go_to(missing)
            raise Refusal(f"{self.label(missing)} is still blank. Fill it in.")
        self._carry_out(self.words({}))
        self.dismiss()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """In text that was typed, Left moves the cursor, and so does Right until the end."""
        if action != "choose":
            return True
        field = self.field
        free = field.cursor_at_end if parameters == (1,) else not field.value
        return (free or field.tried is not None) and bool(self._offered("")[1])

    def action_choose(self, step: int) -> None:
        def completed(text: str) -> list[str]:
            head, choices = self._offered(text)
            return [head + choice.value for choice in choices]

        self.field.cycle(step, completed)

    def action_reroll(self) -> None:
        self.seed = randrange(10**9)

    def action_overrule(self) -> None:
        self.force = not self.force

    def hints(self) -> list[Hint]:
        last = self.row == self.rows()[-1]
        hints = [("enter", "done")] if last else [("enter", "next"), ("ctrl+d", "done")]
        hints += [("tab", self.label(row).lower()) for row in self._passed_over()[:1]]
        hints += [("← →", "choose")] if self._offered("")[1] else []
        hints += [("ctrl+r", "reroll")] if self.verb.rolls else []
        return [*hints, ("esc", "cancel"), ("ctrl+o", "obey rules" if self.force else "overrule")]

    # Panes

    def _draw_title(self, width: int) -> Drawing:
        title = [self.verb.verb.capitalize(), drafting.subject_of(self.state.scene, self.selected)]
        return Drawing([rule(" · ".join(filter(None, title)), width, "overruling" * self.force)])

    def _draw_help(self, width: int) -> Drawing:
        help_ = at_most(wrap(self.row.about.help, width, "quiet"), 1, width)
        choices = offers(self._offered(self.field.typed)[1], self.field.tried, width, 3)
        return Drawing([*help_, *choices])

    def _draw_result(self, width: int) -> Drawing:
        return Drawing(self._result(width), [rule("As it would be", width)], height=0)

    def _result(self, width: int) -> list[Line]:
        state, campaign, missing = self.state, self.state.campaign, self._missing()
        try:
            # The dice are worth seeing before there is a name.
            words = self.words({missing.name: "…"} if missing else {})
            request = understand(state.session, words)
            action, dice = request.verb, request.options.new_dice
            # A blow is not rolled until it is struck.
            if not isinstance(action, Action) or action.risky:
                return state.preview(words, width)
            outcome = perform(campaign.state, campaign.system, action, dice(), self.force)
            own = action.preview(Scene(campaign.state, campaign.system, dice(), self.force))
        except Refusal as refusal:
            why = f"{self.label(missing)} is still blank." if missing else state.worded(refusal)
            told = wrap(state.with_keys(why), width, "quiet" if missing else "warn")
            # A notice has just said the same, at the attempt to finish.
            return [] if state.notice.lines else told
        said = [*own.splitlines(), *(event.text for event in outcome.events), *outcome.reply.lines]
        lines = [line for text in said[:100] for line in wrap(state.with_keys(text), width)]
        after = Scene(outcome.campaign, campaign.system, dice())
        if (who := outcome.reply.subject or self.selected.get("who", "")) in after.characters:
            lines += sheet_lines(map(condensed, sections(after, who)), width)
        return lines
