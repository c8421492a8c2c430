"""A key's prompt: one line for each thing that the verb still needs, with the outcome previewed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmscreen.errors import Refusal
from gmscreen.language.completion import choices_for, completions, narrowed
from gmscreen.language.parser import HelpWanted, quote
from gmscreen.play.verb import Choice, Draft, Parameter, Verb, parameters
from gmscreen.store import home
from gmscreen.tui.dialogs import drafting, shorthand
from gmscreen.tui.dialogs.command_line import HISTORY
from gmscreen.tui.dialogs.dialog import Dialog
from gmscreen.tui.dialogs.field import CANCEL_KEYS, Field
from gmscreen.tui.dialogs.form import Form
from gmscreen.tui.dialogs.offers import offers
from gmscreen.tui.lines import Line, at_most, cells, rule, wrap
from gmscreen.words import clip

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk

_STEPS = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
_NONE = "(none)"


class Prompt(Dialog):
    def __init__(self, desk: Desk, verb: type[Verb]) -> None:
        super().__init__(desk)
        self.verb = verb
        self.selected = drafting.from_selection(desk, verb)
        self.questions = [
            each
            for each in parameters(verb)
            if each.name not in self.selected
            and (each.required or (each.about.ask and drafting.applies(desk, each, self.selected)))
        ]
        self.answers: list[str] = []

    def start(self) -> None:
        if self.questions:
            self.desk.open(self)
        else:
            self._do(drafting.words_for(self.desk, self.verb, self.selected))

    @property
    def asked(self) -> Parameter:
        return self.questions[len(self.answers)]

    def press(self, key: str) -> bool:
        if key == "enter":
            self._accept([])
        elif key == self.desk.keymap["overrule"].key.key and len(key) > 1:
            self._accept(["--force"])
        elif key in _STEPS:
            self.field.cycle(_STEPS[key], self._completed, start=-1 if self.field.text else 0)
        elif key == "ctrl+f":
            draft, options = self._drafted(len(self.answers) + 1)
            draft |= shorthand.as_draft(self.verb, options)
            self.desk.open(Form(self.desk, self.verb, draft))
        elif not self.field.is_cancelled_by(key):
            self.field.press(key)
        elif self.answers and key not in CANCEL_KEYS:
            self.field = Field(self.answers.pop())
        else:
            self.desk.close()
        return True

    def _accept(self, forced: list[str]) -> None:
        draft, options = self._drafted(len(self.answers) + 1)
        if self.asked.required and not draft[self.asked.name]:
            self.desk.close()
        elif self._is_last(options) or forced:
            draft, options = self._drafted(len(self.questions))
            self.desk.close()
            self._do(drafting.words_for(self.desk, self.verb, draft, options + forced))
        elif fault := self._fault_in(draft[self.asked.name]):
            raise Refusal(fault)
        else:
            self.answers.append(self.field.text)
            self.field = Field()

    def _is_last(self, options: list[str]) -> bool:
        """Nothing is asked that a sign has given, nor the roll once a total is called out."""
        given = shorthand.as_draft(self.verb, options)
        return all(
            each.name in given or ("total" in given and not each.positional)
            for each in self.questions[len(self.answers) + 1 :]
        )

    def _fault_in(self, answer: str) -> str:
        """The refusal that is to come, if this answer is its cause."""
        try:
            draft, options = self._drafted(len(self.questions))
            draft |= {
                each.name: "…" for each in self.questions if each.required and not draft[each.name]
            }
            drafting.rehearse(self.desk, drafting.words_for(self.desk, self.verb, draft, options))
        except (Refusal, HelpWanted) as refusal:
            return str(refusal) if answer and f"'{answer}'" in str(refusal) else ""
        return ""

    def _do(self, words: list[str]) -> None:
        try:
            self.desk.runner.run(words)
        except Refusal:
            # So that what was typed is not lost, and can be mended or forced on the `:` line.
            cut = words.index("--")
            plainly = not any(word.startswith("--") for word in words[cut + 1 :])
            ordered = [*self.verb.verb.split(), *words[cut + 1 :]]
            ordered += words[len(self.verb.verb.split()) : cut]
            home.remember(HISTORY, " ".join(map(quote, ordered if plainly else words)))
            raise
        if any(each.about.many for each in parameters(self.verb)):
            self.desk.marked = []
            if not self.desk.screen.rows():
                self.desk.screen.filter = ""

    def _drafted(self, count: int) -> tuple[dict[str, str], list[str]]:
        """The answers to the first questions. One that is left blank takes its default."""
        draft, options = dict(self.selected), []
        typed = [*self.answers, self.field.text, *[""] * count]
        for question, text in zip(self.questions[:count], typed, strict=False):
            answer, more = shorthand.read(self.verb, question, text)
            if not answer:
                answer = _default(self._choices(question, draft))
            elif question.about.many and not narrowed(self._choices(question, draft), answer):
                # `g1 g2` is two names, though `ghoul 1` is one.
                answer = answer if "," in answer else ",".join(answer.split())
            draft[question.name] = "" if answer == _NONE else answer
            options += more
        return draft, options

    def _choices(self, question: Parameter, draft: Draft) -> list[Choice]:
        desk = self.desk
        choices = choices_for(desk.scene, question, draft)
        marked = [Choice(each.value, each.note) for each in choices if each.value in desk.marked]
        if question.about.many and marked[1:]:
            choices.insert(0, Choice(",".join(choice.value for choice in marked), "marked"))
        else:
            rest = [each for each in choices if each.value not in desk.marked]
            choices = [*marked, *sorted(rest, key=lambda each: not desk.screen.favours(each.value))]
        optional = choices and not question.required and not question.default
        return [*choices, Choice(_NONE)] if optional else choices

    def _offered(self, text: str) -> tuple[str, list[Choice]]:
        """What could finish the text, and the part of it that stays."""
        draft = self._drafted(len(self.answers))[0]
        if (cut := shorthand.options_start(self.verb, text)) < len(text):
            *before, last = text[cut:].split(" ")
            words = [*self.verb.verb.split(), *map(str, draft.values()), *before]
            found = completions(self.desk.scene, self.desk.verbs, words, last)
            return text.removesuffix(last), found
        answer = shorthand.read(self.verb, self.asked, text)[0]
        last = answer.rpartition(",")[2].strip() if self.asked.about.many else answer
        if not text.endswith(last):
            return text, []
        head = text.removesuffix(last) if last or not text or text[-1] in ", " else f"{text} "
        return head, narrowed(self._choices(self.asked, draft), last)

    def _completed(self, text: str) -> list[str]:
        head, choices = self._offered(text)
        return [head + choice.value for choice in choices]

    def hints(self) -> list[tuple[str, str]]:
        last = self.asked is self.questions[-1]
        hints = [("enter", "do it" if last else "next")]
        hints += [("tab", "choose")] if self.asked.about.choices else []
        if any(not each.positional for each in parameters(self.verb)):
            hints.append(("ctrl+f", "more"))
        hints += [("a,b", "several")] if self.asked.about.many else []
        hints += [
            (example, flag[2:])
            for flag, _, example in shorthand.signs_of(self.verb, self.asked)
            if flag != "--dice" or self.verb.risky
        ]
        return [*hints, ("esc", "cancel")]

    def _other_options(self, draft: Draft) -> str:
        """Those that the footer has no sign for."""
        signed = {flag for flag, _, _ in shorthand.signs_of(self.verb, self.asked)}
        agreed = drafting.consents(self.desk, self.verb, draft)
        unasked = (each for each in parameters(self.verb) if each not in self.questions)
        flags = (each.flag for each in unasked if not each.positional and each.name not in agreed)
        return " ".join(flag for flag in flags if flag not in signed)

    def draw(self, width: int, height: int) -> list[Line]:
        foreseen, choices, draft = wrap(self.asked.about.help, width, "quiet"), [], self.selected
        try:
            choices = self._offered(self.field.typed)[1]
            draft, options = self._drafted(len(self.questions))
            if self.desk.notice:
                foreseen = []
            elif all(draft[each.name] for each in self.questions if each.required):
                words = drafting.words_for(self.desk, self.verb, draft, options)
                foreseen = drafting.foresee(self.desk, words, width) or foreseen
        except Refusal as refusal:
            foreseen = wrap(str(refusal), width, "warn")
        default = "" if self.field.text else _default(choices)
        up = 0 if default else self.field.tried
        listed = offers(choices, up, width, max(2, height - 2 - max(2, min(4, len(foreseen)))))
        if self.asked.about.choices and not (choices or self.field.text):
            listed = wrap("There is nothing to choose from.", width, "quiet")
        told = at_most(foreseen, max(1, height - 2 - len(listed)), width)
        given = [draft.get(each.name, "") for each in self.questions[: len(self.answers)]]
        about = [drafting.subject_of(self.desk, self.selected), *given]
        title = " · ".join(filter(None, [self.verb.verb.capitalize(), *about]))
        label, room = self.asked.name.replace("_", " "), width - cells(title) - 12
        return [
            rule(title, width, clip(self._other_options(draft), room) if room > 10 else ""),
            *told,
            *listed,
            self.field.line(label, width, default or str(self.asked.default or "")),
        ]


def _default(choices: list[Choice]) -> str:
    return choices[0].value if choices and choices[0].usual else ""
