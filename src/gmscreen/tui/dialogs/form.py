"""A form: a row for each of a verb's parameters, over the result as it would be.

The dice are seeded when the form opens, so the rolls that are shown are the rolls that are kept.
"""

from __future__ import annotations

from random import randrange
from typing import TYPE_CHECKING

from gmscreen.actions.perform import perform
from gmscreen.commands.command import Options
from gmscreen.errors import Refusal
from gmscreen.language.completion import choices_for, narrowed
from gmscreen.language.dispatch import understand
from gmscreen.play.scene import Scene
from gmscreen.play.verb import Action, Choice, Draft, Parameter, Verb, parameters
from gmscreen.reports.sheet import sections
from gmscreen.tui.dialogs import drafting
from gmscreen.tui.dialogs.dialog import Dialog
from gmscreen.tui.dialogs.field import CANCEL_KEYS, Field
from gmscreen.tui.dialogs.offers import offers
from gmscreen.tui.lines import Line, at_most, fit, folded, padded, rule, scrolled, wrap

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk

_DICE = next(each for each in parameters(Options) if each.name == "dice")
_ROWS = {"down": 1, "tab": 1, "enter": 1, "up": -1, "shift+tab": -1}
_HEADING = 14
_CHOICES = {"right": 1, "left": -1}


class Form(Dialog):
    covers = True

    def __init__(self, desk: Desk, verb: type[Verb], draft: Draft | None = None) -> None:
        super().__init__(desk)
        self.verb = verb
        self.selected = drafting.from_selection(desk, verb)
        self.fields = {
            each.name: Field((draft or {}).get(each.name, ""))
            for each in (*parameters(verb), _DICE)
            if each.name not in self.selected
        }
        self.seed, self.force = randrange(10**9), False
        self._go_to(self.rows()[0])

    def rows(self) -> list[Parameter]:
        draft = {name: field.text for name, field in self.fields.items()} | self.selected
        agreed = drafting.consents(self.desk, self.verb, draft)
        rows = [
            each
            for each in parameters(self.verb)
            if each.name in self.fields
            and each.name not in agreed
            and drafting.applies(self.desk, each, draft)
        ]
        rolls = self.verb.rolls or self.verb.risky or draft["dice"]
        return [*rows, _DICE] if rolls or not rows else rows

    def draft(self) -> dict[str, str]:
        return {each.name: self.fields[each.name].text for each in self.rows()} | self.selected

    def words(self, stand_ins: Draft) -> list[str]:
        options = [f"--seed={self.seed}", f"--dice={self.fields['dice'].text}"]
        options += ["--force"] * self.force
        return drafting.words_for(self.desk, self.verb, {**self.draft(), **stand_ins}, options)

    def _go_to(self, row: Parameter) -> None:
        self.row, self.field = row, self.fields[row.name]
        self.field.set(self.field.text)

    def press(self, key: str) -> bool:
        rows = self.rows()
        at = rows.index(self.row) if self.row in rows else 0
        if key in CANCEL_KEYS:
            self.desk.close()
        elif key == "ctrl+d" or (key == "enter" and at == len(rows) - 1):
            self._submit()
        elif key in _ROWS:
            self._go_to(rows[(at + _ROWS[key]) % len(rows)])
        elif key in _CHOICES and self._offered("")[1]:
            self.field.cycle(_CHOICES[key], self._completed)
        elif key == "ctrl+r":
            self.seed = randrange(10**9)
        elif key == "ctrl+o":
            self.force = not self.force
        else:
            self.field.press(key)
        return True

    def _missing(self) -> Parameter | None:
        blank = (each for each in self.rows() if not self.fields[each.name].text.strip())
        return next((each for each in blank if each.required), None)

    def _submit(self) -> None:
        if missing := self._missing():
            self._go_to(missing)
            raise Refusal(f"{_label(missing).capitalize()} is still blank. Fill it in.")
        self.desk.runner.run(self.words({}))
        if self.desk.dialog is self:
            self.desk.close()

    def _offered(self, text: str) -> tuple[str, list[Choice]]:
        if self.row.kind is bool:
            return "", [Choice("yes"), Choice("no")]
        last = text.rpartition(",")[2].lstrip() if self.row.about.many else text
        choices = choices_for(self.desk.scene, self.row, self.draft())
        whole = any(choice.value == last for choice in choices)
        return text.removesuffix(last), choices if whole else narrowed(choices, last)

    def _completed(self, text: str) -> list[str]:
        head, choices = self._offered(text)
        return [head + choice.value for choice in choices]

    def hints(self) -> list[tuple[str, str]]:
        last = self.row == self.rows()[-1]
        hints = [("enter", "done")] if last else [("enter", "next"), ("ctrl+d", "done")]
        hints += [("← →", "choose")] if self._offered("")[1] else []
        overrule = "obey rules" if self.force else "overrule"
        hints += [("ctrl+r", "reroll")] if self.verb.rolls else []
        return [*hints, ("esc", "cancel"), ("ctrl+o", overrule)]

    def draw(self, width: int, height: int) -> list[Line]:
        rows = self.rows()
        room = max(len(_label(each)) for each in rows)
        lines = [self._line(each, room, width) for each in rows]
        most = max(3, height - 9)
        top = scrolled(0, rows.index(self.row) if self.row in rows else 0, len(rows), most)
        title = [self.verb.verb.capitalize(), drafting.subject_of(self.desk, self.selected)]
        help_ = at_most(wrap(self.row.about.help, width, "quiet"), 1, width)
        choices = offers(self._offered(self.field.typed)[1], self.field.tried, width, 3)
        lines = [
            rule(" · ".join(filter(None, title)), width, "overruling" * self.force),
            *lines[top : top + most],
            *padded([*help_, *choices], 4),
            rule("As it would be", width),
        ]
        return [
            *lines,
            *at_most(self._result(width, height - len(lines)), height - len(lines), width),
        ]

    def _line(self, row: Parameter, room: int, width: int) -> Line:
        field, label = self.fields[row.name], f"  {_label(row).capitalize():<{room}}  "
        default = "no" if row.kind is bool else str(row.default or "")
        if row == self.row:
            return [(label, "key"), *field.spans(width - len(label), default)]
        return [(label, "plain"), (field.text, "strong") if field.text else (default, "quiet")]

    def _result(self, width: int, height: int) -> list[Line]:
        campaign = self.desk.campaign
        missing = self._missing()
        try:
            # The dice are worth seeing before there is a name.
            words = self.words({missing.name: "…"} if missing else {})
            request = understand(self.desk.session, words)
            action, dice = request.verb, request.options.new_dice
            # A blow is not rolled until it is struck.
            if not isinstance(action, Action) or action.risky:
                return drafting.foresee(self.desk, words, width)
            outcome = perform(campaign.state, campaign.system, action, dice(), self.force)
            own = action.preview(Scene(campaign.state, campaign.system, dice(), self.force))
        except Refusal as refusal:
            why = f"{_label(missing).capitalize()} is still blank." if missing else str(refusal)
            told = self.desk.notice  # Just now, by the attempt to finish.
            return (
                [] if told else wrap(self.desk.in_keys(why), width, "quiet" if missing else "warn")
            )
        said = [*own.splitlines(), *(event.text for event in outcome.events), *outcome.reply.lines]
        lines = [line for text in said[:height] for line in wrap(self.desk.in_keys(text), width)]
        after = Scene(outcome.campaign, campaign.system, dice())
        who = outcome.reply.data.get("id", self.selected.get("who"))
        for section in sections(after, who) if who in after.characters else ():
            rows = "  ".join(f"{row.label} {row.text}".strip() for row in section.rows)
            parts = folded(rows, width - _HEADING - 3)
            for number, part in enumerate([parts[0], f"{parts[1]} …"] if parts[2:] else parts):
                heading = fit([(f"  {section.title}" * (not number), "quiet")], _HEADING - 1)
                lines.append([*heading, (f" {part}", "plain")])
        return lines


def _label(row: Parameter) -> str:
    return row.flag[2:].replace("-", " ")
