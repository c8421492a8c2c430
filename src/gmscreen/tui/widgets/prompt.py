"""A key's prompt: a line for each of its questions, with the outcome previewed."""

from collections.abc import Awaitable, Callable
from textwrap import shorten

from textual import events
from textual.binding import Binding

from gmscreen.actions.fight_add import AddMonster
from gmscreen.errors import Refusal
from gmscreen.language import drafting, quick_words, shorthand
from gmscreen.language.questions import Questions, default_of
from gmscreen.play.verb import Choice, Draft, Role, Verb, parameters
from gmscreen.reports.styled.lines import Line, at_most, cells, rule, wrap
from gmscreen.reports.styled.offers import offers
from gmscreen.tui.keymap import Hint
from gmscreen.tui.widgets.input_bar import InputBar

# Takes the verb, what the selection gave, and what was typed.
FormOpener = Callable[[type[Verb], Draft, Draft], Awaitable[None]]
# Takes the text, what was typed, and what to do first if it is a stat block.
PasteTaker = Callable[[str, Draft, Callable[[], None]], Awaitable[bool]]


class Prompt(InputBar):
    BINDINGS = [
        Binding("tab,down", "choose(1)"),
        Binding("shift+tab,up", "choose(-1)"),
        Binding("ctrl+f", "form", priority=True),
    ]

    def ask(
        self,
        questions: Questions,
        open_form: FormOpener,
        why: str = "",
        paste: PasteTaker | None = None,
    ) -> None:
        """`why` stands in place of the preview until something is typed."""
        self.questions, self._open_form, self._why, self._paste = questions, open_form, why, paste
        self.field.offer_paste = self._offer_paste if questions.verb is AddMonster else None
        self.open()

    async def _offer_paste(self, text: str) -> bool:
        """A name or a count that has been typed goes with it."""
        draft, options = self.questions.drafted(self.field.value)
        draft |= shorthand.as_draft(self.questions.verb, options)
        if draft["name"].isdecimal():
            draft = {"count": draft["name"]}
        return self._paste is not None and await self._paste(text, draft, self.close)

    async def on_key(self, event: events.Key) -> None:
        if event.key == self.state.keymap["overrule"].key.key:
            event.stop()
            await self.run_action("accept(True)")

    async def action_accept(self, force: bool = False) -> None:
        questions, typed = self.questions, self.field.value
        draft, options = questions.drafted(typed) if questions.asked.is_needed() else ({}, [])
        if questions.asked.is_needed(options) and not draft[questions.asked.name]:
            self.close()
        elif force or questions.is_last(typed):
            self.close()
            questions.finish(typed, ["--force"] * force)
        else:
            questions.check(typed)
            questions.answers.append(typed)
            self.field.fill("")

    def action_back(self) -> None:
        if self.questions.answers:
            self.field.fill(self.questions.answers.pop())
        else:
            self.close()

    def action_choose(self, step: int) -> None:
        def completed(text: str) -> list[str]:
            head, choices = self.questions.offered(text)
            return [head + choice.value for choice in choices]

        if self.questions.asked.role is Role.PATH:
            # As in a shell, the next tab goes on into the one folder that fits.
            if len(fitting := completed(self.field.typed)) == 1:
                self.field.fill(fitting[0])
            else:
                self.field.cycle(step, completed)
            return
        self.field.cycle(step, completed, start=-1 if self.field.value else 0)

    async def action_form(self) -> None:
        questions = self.questions
        draft, options = questions.drafted(self.field.value, len(questions.answers) + 1)
        self.close()
        selected = {name: draft[name] for name in questions.selected}
        draft |= shorthand.as_draft(questions.verb, options)
        await self._open_form(questions.verb, selected, draft)

    def hints(self) -> list[Hint]:
        questions, asked, verb = self.questions, self.questions.asked, self.questions.verb
        hints = [("enter", "do it" if asked is questions.all[-1] else "next")]
        # A name is free text, for which a game may or may not have some to offer.
        listed = questions.offered("")[1] if asked.role is Role.NAME else asked.about.choices
        hints += [("tab", "choose")] if listed or asked.role is Role.PATH else []
        hints += [("ctrl+f", "more")] * any(not each.positional for each in parameters(verb))
        hints += [("a,b", "several")] if asked.about.many else []
        hints += [("5 name", "another")] if questions.names_taken_by(asked) else []
        hints += [
            (example, flag[2:])
            for flag, _, example in shorthand.signs_of(verb, asked)
            if flag != "--dice" or verb.risky
        ]
        hints += [("paste", "a stat block")] * bool(self.field.offer_paste)
        return [*hints, ("esc", "cancel")]

    def _other_options(self, draft: Draft) -> str:
        """Those that the footer has no sign for."""
        questions, verb = self.questions, self.questions.verb
        signed = {flag for flag, _, _ in shorthand.signs_of(verb, questions.asked)}
        agreed = drafting.consents(self.state.scene, verb, draft)
        unasked = (
            each for each in parameters(verb) if each not in questions.all and not each.about.quick
        )
        flags = (each.flag for each in unasked if not each.positional and each.name not in agreed)
        quick = quick_words.offered(self.state.scene, verb, draft)
        words = [quick_words.MARK + each.value for each in quick]
        return " ".join([*words, *(flag for flag in flags if flag not in signed)])

    def lines(self, width: int, height: int) -> list[Line]:
        questions, state, typed = self.questions, self.state, self.field.value
        asked, draft = questions.asked, questions.selected
        foreseen = wrap(asked.about.help, width, "quiet")
        choices: list[Choice] = []
        try:
            choices = questions.offered(self.field.typed)[1]
            draft, options = questions.drafted(typed)
            if state.notice.lines:
                foreseen = []
            elif self._why and not (typed or questions.answers):
                foreseen = wrap(self._why, width, "warn")
            elif all(draft[each.name] for each in questions.all if each.is_needed(options)):
                words = drafting.words_for(state.scene, questions.verb, draft, options)
                foreseen = state.preview(words, width, not draft[asked.name]) or foreseen
        except Refusal as refusal:
            foreseen = wrap(str(refusal), width, "warn")
        default = "" if typed else default_of(choices)
        self.label(f" {asked.name.replace('_', ' ')} › ", default or str(asked.default or ""))
        up = 0 if default else self.field.tried
        listed = offers(choices, up, width, max(2, height - 1 - max(2, min(4, len(foreseen)))))
        needs_choice = asked.about.choices and asked.positional and asked.role is not Role.NAME
        if needs_choice and not (choices or typed):
            listed = wrap("None is listed yet.", width, "quiet")
        given = [draft.get(each.name, "") for each in questions.all[: len(questions.answers)]]
        picked = (each for each in parameters(questions.verb) if not drafting.is_selected(each))
        named = (each for each in picked if each.kind is str and each.role is not Role.PLACE)
        given[:0] = [questions.selected.get(each.name, "") for each in named]
        whom = drafting.subject_of(state.scene, {n: draft[n] for n in questions.selected})
        whom = whom or drafting.place_of(state.scene, questions.verb, questions.selected)
        title = " · ".join(filter(None, [questions.verb.verb.capitalize(), whom, *given]))
        room, others = width - cells(title) - 12, self._other_options(draft)
        note = shorten(others, max(room, 2), placeholder=" …", break_on_hyphens=False)
        return [
            rule(title, width, note * (room > 10)),
            *at_most(foreseen, max(1, height - 1 - len(listed)), width),
            *listed,
        ]
