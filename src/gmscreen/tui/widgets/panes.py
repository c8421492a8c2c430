"""The panes that several screens have."""

from collections.abc import Callable

from gmscreen.model.events import Kind
from gmscreen.play.timekeeping import is_dark
from gmscreen.play.verb import SCREENS
from gmscreen.reports.styled.lines import (
    Line,
    Look,
    at_most,
    cells,
    rule,
    spread,
    width_of,
    wrap,
    wrap_hanging,
)
from gmscreen.store.journal import Entry
from gmscreen.tui.state import UIState
from gmscreen.tui.widgets.line_view import Drawing, LineView
from gmscreen.words import clip, counted


class Pane(LineView):
    def __init__(self, state: UIState, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.state = state


class TopBar(Pane):
    """The campaign, the tabs and the time, over the first of any problems in the files."""

    def draw(self, width: int) -> Drawing:
        state, tabs = self.state, {name: self._tab(name, width) for name in SCREENS}
        right: Line = [span for tab in tabs.values() for span in tab]
        right.append((f" {state.scene.now.label} ", "plain"))
        name = state.scene.settings.name or state.campaign.root.name
        # It takes its room from the name, so that the tabs stay where they are.
        dark: Line = [(" dark", "warn")] if is_dark(state.scene) else []
        if cells(name) >= width - width_of([*dark, *right]):
            name = name.removeprefix("The ")
        lines = [spread([(f" {name}", "strong")], [*dark, *right], width)]
        if state.problems:
            count = (
                f"{counted(len(state.problems), 'problem')} ({state.hint('validate')} lists all)"
            )
            lines += at_most(wrap(f"{count}: {state.problems[0]}", width, "warn", 1), 2, width)
        columns = [""] * (width - width_of(right))
        columns += [name for name, tab in tabs.items() for _ in range(width_of(tab))]
        return Drawing(lines, target=lambda x, y: "" if y else "".join(columns[x : x + 1]))

    def _tab(self, screen: str, width: int) -> Line:
        key = self.state.keymap[f"{screen} screen"].shown
        if screen == self.state.showing:
            return [(" " * (80 <= width < 100), "plain"), (f"[{key} {screen.title()}]", "strong")]
        name = f" {screen.title()}" if width >= 80 else ""
        return [(f" {key}", "key"), (name + " " * (not 80 <= width < 100), "plain")]


class NoticePane(Pane):
    """The latest answer or refusal, and how far any slow command has got."""

    def draw(self, width: int) -> Drawing:
        notice = self.state.notice
        lines = [line for text in notice.lines for line in wrap(text, width, notice.look)]
        for job in self.state.jobs:
            bar = ("█" * (job.percent // 5)).ljust(20, "░") + f" {job.percent}%"
            measured = job.beside_play or job.percent
            said = f"{job.name.capitalize()} {bar if measured else 'is running.'}"
            lines += wrap(f"So far: {job.estimate}", width) if job.estimate else []
            lines += wrap(f"{said}  ctrl+c stops it", width, "key")
        head = [rule("", width)] if lines[2:] else []
        return Drawing(lines, head, height=min(len(head + lines), self.app.size.height - 7))


class JournalPane(Pane):
    def __init__(self, state: UIState, first_step: Callable[[], str]) -> None:
        super().__init__(state)
        self.first_step = first_step
        self._wrapped: tuple[object, list[Line]] = None, []

    def news(self, width: int) -> int:
        """How many lines the latest action wrote."""
        state = self.state
        fresh = state.journal[-state.fresh :] if state.fresh else []
        return sum(len(self._entry(entry, "plain", width)) for entry in fresh)

    def draw(self, width: int) -> Drawing:
        state = self.state
        key = state.journal, state.fresh, state.scene.now.day, width
        if self._wrapped[0] != key:
            old = len(state.journal) - state.fresh if state.fresh else 0
            self._wrapped = (
                key,
                [
                    line
                    for number, entry in enumerate(state.journal)
                    for line in self._entry(entry, "quiet" if number < old else "plain", width)
                ],
            )
        lines = self._wrapped[1] or wrap(
            "" if state.first_frame else self.first_step(), width, "quiet"
        )
        notes = [clip(state.last_roll.partition("  ")[0], 24)] if state.last_roll else []
        if 0 < self._room < self.news(width):
            notes.insert(0, f"{state.hint('log')} has the rest")
        if state.uncommitted is not None:
            notes.append(
                f"uncommitted: {state.hint('commit')}" if state.uncommitted else "committed"
            )
        head = rule("Journal", width, " · ".join(notes))
        return Drawing(lines, [head], len(lines) - 1, height=0, glance=True)

    def on_resize(self) -> None:
        """Its rule tells whether all the news is in sight."""
        self.redraw()

    def _entry(self, entry: Entry, look: Look, width: int) -> list[Line]:
        """With its day if that is not today, and a mark on what mustn't be read aloud."""
        day = entry.at.partition(",")[0]
        dated = f"{day}: " if day and day != f"Day {self.state.scene.now.day}" else ""
        # A command that the rules have just named has its key beside it.
        news = self.state.fresh and look != "quiet" and entry.kind not in (Kind.NOTE, Kind.JOT)
        keyed = self.state.with_keys if news else str
        if entry.secret or look == "quiet":
            text = f"{dated}{'(GM) ' * entry.secret}{keyed(entry.text)}"
            return wrap_hanging([(text, look)], width)
        parts: Line = [(keyed(text), "secret" if secret else look) for text, secret in entry.parts]
        return wrap_hanging([(dated, look), *parts] if dated else parts, width)


class StoresPane(Pane):
    def draw(self, width: int) -> Drawing:
        held = self.state.campaign.state.faults.party or self.state.stores
        return Drawing(wrap(held, width), [rule("The party holds", width)])


class AgendaPane(Pane):
    def draw(self, width: int) -> Drawing:
        return Drawing(agenda_lines(self.state, width), [rule("Coming up", width)])


def agenda_lines(state: UIState, width: int) -> list[Line]:
    from gmscreen.reports.styled.calendar import coming_up

    hint = state.hint
    empty = (
        f"Nothing is on the clock. On Downtime, {hint('light')} lights a torch, "
        f"{hint('project')} starts a project, and {hint('remind')} sets a reminder."
    )
    return coming_up(state.scene, width) or wrap(empty, width, "quiet")
