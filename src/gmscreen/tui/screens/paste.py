"""A pasted stat block: its text, beside what was understood of it."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace
from textual.binding import Binding

from gmscreen.actions import bestiary
from gmscreen.actions.conversion import needs_scale, to_monster
from gmscreen.actions.pasted_text import is_nameless, read_pasted
from gmscreen.actions.pasting import PasteMonster
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Choice, Draft, Opt, Parameter
from gmscreen.readers.statblocks.record import ArmourClass
from gmscreen.reports.styled.lines import Line, beside, rule, wrap
from gmscreen.tui.keymap import Hint
from gmscreen.tui.screens.form import FormScreen
from gmscreen.tui.state import UIState
from gmscreen.tui.widgets.line_view import Drawing, LineView
from gmscreen.words import clip, file_and_name, plain

# An unarmoured person's armour class, and whether lower is better.
_SCALES = ((10, False), (11, False), (12, False), (9, True), (10, True))
_MOST_LINES = 400


class PasteScreen(FormScreen):
    BINDINGS = [
        Binding("enter", "submit", priority=True),
        Binding("pagedown", "scroll(1)", priority=True),
        Binding("pageup", "scroll(-1)", priority=True),
    ]

    def __init__(
        self,
        state: UIState,
        text: str,
        draft: Draft,
        carry_out: Callable[[Sequence[str]], None],
    ) -> None:
        """Raises the refusal, if the text has no stat block."""
        self.text = "\n".join(map(plain, text.splitlines())).strip("\n")
        self.found = read_pasted(self.text)[0]
        first = self.found[0]
        self.named = bool(self.found[1:]) or not is_nameless(first)
        self.unscaled: list[ArmourClass] = [
            each.block.armour_class
            for each in self.found
            if each.block.armour_class and needs_scale(state.scene, each.block)
        ]
        number = self.unscaled[0].number if self.unscaled else 0
        asking = f"What is an unarmoured person's AC in this book? The text has just {number}."
        self.scale = _row("scale", Opt(asking, "", self._scales, flag="unarmoured"), required=True)
        self.called = _row("name", Opt("What it is called."), required=not self.named)
        counting = "How many join the fight. With 0 it only goes into the bestiary."
        self.count = _row("count", Opt(counting, "", self._counts), default=first.count or "1")
        replacing = Opt("The bestiary has one of this name. Overwrite it, or keep both?")
        self.replacing = Parameter("replace", replacing, bool, False, False, False)
        if self.named and not self.found[1:]:
            self.called = replace(self.called, default=first.block.name)
        if self.found[1:]:
            self.count = replace(self.count, default="as the text says")
        super().__init__(state, PasteMonster, {}, draft, carry_out)

    def first_rows(self) -> list[Parameter]:
        return [self.scale, self.count, self.called, self.replacing]

    def _scales(self, scene: AnyScene, draft: Draft) -> list[Choice]:
        """The likeliest comes first."""
        given, ours = self.unscaled[0], scene.system.unarmoured()
        scales = dict.fromkeys(filter(None, [given.likely_scale, *_SCALES]))
        return [
            Choice(
                f"{unarmoured}{' descending' * descending}",
                f"(gives {ours + (given.distance(unarmoured, descending) or 0)})",
            )
            for unarmoured, descending in scales
        ]

    def _counts(self, scene: AnyScene, draft: Draft) -> list[Choice]:
        block = self.found[0].block
        met = {block.appearing_in_lair: "in its lair", block.appearing: "appearing"}
        usual = [Choice(dice, note) for dice, note in met.items() if dice not in ("", "0")]
        return [*usual[::-1], Choice("0", "bestiary only")]

    def rows(self) -> list[Parameter]:
        names = [self._typed("name")] if self._typed("name") else [e.block.name for e in self.found]
        entries = self.state.scene.bestiary
        taken = any(file_and_name(clip(name), entries)[0] in entries for name in names)
        rows = [self.scale] * bool(self.unscaled) + [self.count]
        rows += [self.called] * (not self.found[1:]) + [self.replacing] * taken
        return sorted(rows, key=lambda row: not row.required)

    def _typed(self, name: str) -> str:
        return self.fields[name].value.strip()

    def _scale(self) -> tuple[int | None, bool]:
        if not (typed := self._typed("scale")):
            return None, False
        if not (found := re.fullmatch(r"(-?\d{1,3}) *(?:(d)\w*|a\w*)?", typed, re.I)):
            raise Refusal("Unarmoured takes a number, such as 10, or 9 descending.")
        return int(found[1]), bool(found[2])

    def words(self, stand_ins: Draft) -> list[str]:
        (unarmoured, descending), count = self._scale(), self._typed("count")
        options = [f"--seed={self.seed}", f"--name={self._typed('name')}"]
        options += [f"--unarmoured={unarmoured}"] * (unarmoured is not None)
        options += ["--descending"] * descending
        options += ["--fight", f"--count={count}"] * (count != "0")
        options += ["--replace"] * self._typed("replace").casefold().startswith("y")
        return [*self.verb.verb.split(), *options, "--", self.text]

    def action_scroll(self, pages: int) -> None:
        view = self.query_one("#rest", LineView)
        view.scroll_by(pages * max(1, view.size.height - 2))

    def hints(self) -> list[Hint]:
        goes = "to the bestiary" if self._typed("count") == "0" else "to the fight"
        hints = [("enter", goes), *[("← →", "choose")] * bool(self._offered("")[1])]
        return [*hints, ("↑ ↓", "row"), ("pgdn", "scroll"), ("esc", "cancel")]

    def _draw_result(self, width: int) -> Drawing:
        left, right = width // 2, width - width // 2
        source = [" ".join(each.split()) for each in self.text.split("\n") if each.strip(" -|:")]
        text = [line for each in source[:_MOST_LINES] for line in wrap(each, left, "quiet")]
        head = beside([([rule("Pasted", left)], left), ([rule("Understood", right)], right)])
        return Drawing(beside([(text, left), (self._result(right), right)]), head, height=0)

    def _result(self, width: int) -> list[Line]:
        state, scene = self.state, self.state.scene
        entries: list[str] = []
        outcome: list[str] = []
        try:
            scale = self._scale()
            found, doubts = read_pasted(self.text, self._typed("name"))
            for each in found:
                unknown = needs_scale(scene, each.block) and scale[0] is None
                monster, remarks = to_monster(scene, each.block, *_SCALES[0] if unknown else scale)
                # Until the scale is given, it is shown with none.
                monster = replace(monster, ac=0) if unknown else monster
                entries += bestiary.entry_lines(scene, "", replace(monster, notes=""))
                doubts += ["Its AC waits for the scale."] * unknown + remarks
            if not self._missing():
                done = self.rehearse(self.words({}))
                outcome = [event.text for event in done.events if event.kind is Kind.JOIN]
                doubts += [line for line in done.reply.lines if line not in entries]
        except Refusal as refusal:
            doubts = [state.worded(refusal)]
        return [
            *(line for text in outcome for line in wrap(text, width, "strong")),
            *(line for text in dict.fromkeys(doubts) for line in wrap(text, width, "warn")),
            *(line for text in entries for line in wrap(text, width)),
        ]


def _row(name: str, about: Opt, default: str = "", *, required: bool = False) -> Parameter:
    return Parameter(name, about, str, False, required, default)
