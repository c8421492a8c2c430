"""What a key asks before it acts: one question for each thing that the verb still needs."""

import re
from collections.abc import Callable, Sequence

from gmscreen.commands.command import Session
from gmscreen.errors import Refusal
from gmscreen.language import drafting, quick_words, shorthand
from gmscreen.language.catalog import all_verbs
from gmscreen.language.completion import choices_for, completions, narrowed
from gmscreen.language.parser import HelpWanted, quote
from gmscreen.language.paths import paths_from
from gmscreen.model.time import name_and_duration
from gmscreen.play.harm import type_choices
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Choice, Draft, Parameter, Role, Verb, parameters
from gmscreen.store import home
from gmscreen.words import signed_slug, split_list

HISTORY = "history"
_NONE = "(none)"


class Questions:
    """Wherever a method takes `typed`, that is the answer so far to the question now asked."""

    def __init__(
        self,
        session: Session,
        verb: type[Verb],
        selected: Draft,
        marked: Sequence[str],
        favours: Callable[[str], bool],
        carry_out: Callable[[type[Verb], Sequence[str]], None],
        also: Sequence[str] = (),
    ) -> None:
        """`also` names options that are to be asked for, this once."""
        self.session, self.verb, self.selected, self.marked = session, verb, selected, marked
        self._favours, self._carry_out = favours, carry_out
        wanted = (
            each
            for each in parameters(verb)
            if each.name not in selected
            and (
                each.required
                or each.name in also
                or (each.about.ask and drafting.applies(self.scene, each, selected))
            )
        )
        # Targets that the selection usually gives come last, so the keys begin as they always do.
        self.all = sorted(
            wanted, key=lambda each: each.role is Role.TARGET and drafting.is_selected(each)
        )
        self.answers: list[str] = []

    @property
    def scene(self) -> AnyScene:
        return self.session.campaign.scene()

    @property
    def asked(self) -> Parameter:
        return self.all[len(self.answers)]

    def names_taken_by(self, question: Parameter) -> Parameter | None:
        """An amount may be followed by others than the selected ones: `5 g2`."""
        people = (each for each in parameters(self.verb) if each.about.many)
        amount = question.role is Role.DICE and question.required
        return next(filter(drafting.is_selected, people), None) if amount else None

    def drafted(self, typed: str, count: int | None = None) -> tuple[dict[str, str], list[str]]:
        """The answers to the first questions, and options. A blank answer takes its default."""
        draft, options = dict(self.selected), []
        texts = [*self.answers, typed, *[""] * len(self.all)]
        for question, text in zip(self.all[:count], texts, strict=False):
            text, quick = quick_words.read(self.scene, self.verb, draft, text)
            answer, more = shorthand.read(self.verb, question, text)
            if people := self.names_taken_by(question):
                answer, names = shorthand.amount_and_names(answer)
                draft |= {people.name: self._as_list(people, draft, names)} if names else {}
            if not answer:
                answer = draft.get(question.name) or default_of(self._choices(question, draft))
            elif question.about.many:
                answer = self._as_list(question, draft, answer)
            elif question.about.completed:
                answer = _completed(answer, self._choices(question, draft))
            draft[question.name] = "" if answer == _NONE else answer
            options += [*quick, *more]
        return draft, options

    def _as_list(self, question: Parameter, draft: Draft, answer: str) -> str:
        """`g1 g2` is two names, though `ghoul 1` is one."""
        whole = "," in answer or narrowed(self._choices(question, draft), answer)
        return answer if whole else ",".join(answer.split())

    def is_last(self, typed: str) -> bool:
        """Nothing is asked that is given or no longer applies, nor the roll after a total."""
        draft, options = self.drafted(typed, len(self.answers) + 1)
        given = draft | shorthand.as_draft(self.verb, options)
        return all(
            each.name in given
            or ("total" in given and not each.positional)
            or (each.about.ask and not drafting.applies(self.scene, each, given))
            for each in self.all[len(self.answers) + 1 :]
        )

    def check(self, typed: str) -> None:
        """Raises the refusal that is to come, if this answer is its cause."""
        draft, options = self.drafted(typed)
        answer = draft[self.asked.name]
        draft |= {each.name: "…" for each in self.all if each.required and not draft[each.name]}
        try:
            words = drafting.words_for(self.scene, self.verb, draft, options)
            drafting.preview_of(self.session, words)
        except HelpWanted:
            return
        except Refusal as refusal:
            if answer and refusal.about in (answer, *split_list(answer)):
                raise

    def finish(self, typed: str = "", more: Sequence[str] = ()) -> None:
        draft, options = self.drafted(typed)
        words = drafting.words_for(self.scene, self.verb, draft, [*options, *more])
        try:
            self._carry_out(self.verb, words)
        except Refusal:
            # So that what was typed is not lost, and can be mended or forced on the `:` line.
            cut, verb = words.index("--"), self.verb.verb.split()
            plainly = not any(word.startswith("--") for word in words[cut + 1 :])
            ordered = [*verb, *words[cut + 1 :], *words[len(verb) : cut]]
            home.remember(HISTORY, " ".join(map(quote, ordered if plainly else words)))
            raise

    def _choices(self, question: Parameter, draft: Draft) -> list[Choice]:
        choices, marks = choices_for(self.scene, question, draft), self.marked
        marked = [Choice(each.value, each.note) for each in choices if each.value in marks]
        if question.about.many and marked[1:]:
            choices.insert(0, Choice(",".join(choice.value for choice in marked), "marked"))
        else:
            rest = [each for each in choices if each.value not in marks]
            choices = [*marked, *sorted(rest, key=lambda each: not self._favours(each.value))]
        optional = choices and not question.is_needed() and not question.default
        return [*choices, Choice(_NONE)] if optional else choices

    def offered(self, typed: str) -> tuple[str, list[Choice]]:
        """What could finish the text, and the part of it that stays."""
        draft = self.drafted("", len(self.answers))[0]
        if (cut := shorthand.options_start(self.verb, self.asked, typed)) < len(typed):
            *before, last = typed[cut:].split(" ")
            words = [*self.verb.verb.split(), *map(str, draft.values()), *before]
            return typed.removesuffix(last), completions(
                self.scene, all_verbs(self.session.campaign.system), words, last
            )
        word = quick_words.unfinished(typed)
        if word is not None and (quick := quick_words.offered(self.scene, self.verb, draft)):
            return typed.removesuffix(word), narrowed(list(quick), word)
        signed = (flag for flag, _, _ in shorthand.signs_of(self.verb, self.asked))
        if (sign := re.search(r"(?<!\S):(?:\S*,)?(\S*)$", typed)) and "--type" in signed:
            return typed[: sign.start(1)], narrowed(type_choices(self.scene, draft), sign[1])
        plain = quick_words.read(self.scene, self.verb, draft, typed)[0]
        asked, answer = self.asked, shorthand.read(self.verb, self.asked, plain)[0]
        if people := self.names_taken_by(asked):
            names = shorthand.amount_and_names(answer)[1]
            if names or (answer and typed.endswith(" ")):
                asked, answer = people, names
        last = answer.rpartition(",")[2].strip() if asked.about.many else answer
        if not typed.endswith(last):
            return typed, []
        if asked.role is Role.PATH:
            return typed.removesuffix(last), paths_from(last)
        head = typed.removesuffix(last) if last or not typed or typed[-1] in ", " else f"{typed} "
        return head, narrowed(self._choices(asked, draft), last)


def _completed(answer: str, choices: list[Choice]) -> str:
    """A duration after the name stays as it is."""
    name = name_and_duration(answer)[0]
    start = signed_slug(name)
    fitting = [each.value for each in choices if start and each.value.startswith(start)]
    if len(fitting) != 1 or fitting == [start]:
        return answer
    return fitting[0] + answer.removeprefix(name)


def default_of(choices: list[Choice]) -> str:
    return choices[0].value if choices and choices[0].usual else ""
