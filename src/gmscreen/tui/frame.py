"""Lays out what every screen has: the top bar, a detail pane, the journal and the keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmscreen.play.verb import EVERYWHERE
from gmscreen.store.journal import Entry
from gmscreen.tui.lines import (
    Line,
    Role,
    at_most,
    beside,
    key_hints,
    padded,
    rule,
    spread,
    width_of,
    wrap,
)
from gmscreen.words import clip, counted

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk

# From here, the journal gets a pane of its own at the side.
WIDE = 130
_ALWAYS_OFFERED = ("undo", "command", "help")
_LAST_OFFERED_RANK = 60


def draw(desk: Desk, width: int, height: int) -> list[Line]:
    top, dialog, screen = [_top_bar(desk, width), *_banner(desk, width)], desk.dialog, desk.screen
    room = height - len(top) - 1
    low = at_most(_notice(desk, width), room - 5, width)
    if dialog and dialog.covers:
        room -= len(low)
        return [*top, *padded(dialog.draw(width, room), room), *low, dialog.footer(width)]
    if dialog:
        low += dialog.draw(width, min(room - len(low) - 3, max(9, room // 3)))
    side = max(44, width // 3) if width >= WIDE else 0
    panes = screen.detail_height + 1 + (0 if side else screen.journal_height + 1)
    # The table keeps its place under a prompt or a notice: the panes give way first.
    body = screen.fitted(width - side, room - panes, room - len(low))
    roomy = room - len(body) >= max(panes, len(low)) + 2
    footer = [dialog.footer(width)] if dialog else _footer(desk, width, 1 + roomy)
    room -= len(low) + len(footer) - 1
    if side:
        main = padded([*body, *screen.detail(width - side, room - len(body))], room)
        middle = beside([(main, width - side), (_journal(desk, side, room), side)])
    else:
        middle = [*body, *_panes(desk, width, room - len(body))]
    return [*top, *middle, *low, *footer]


def _panes(desk: Desk, width: int, height: int) -> list[Line]:
    """The journal takes the detail pane's room if it needs it for what has just happened."""
    screen = desk.screen
    news = sum(len(wrap(_worded(desk, entry), width)) for entry in _fresh(desk))
    spare = height - max(screen.journal_height, news) - 1
    detail = screen.detail(width, min(spare, max(screen.detail_height + 1, height * 2 // 3)))
    return [*detail, *_journal(desk, width, height - len(detail))]


def _top_bar(desk: Desk, width: int) -> Line:
    tabs: Line = [(" ", "plain")]
    for screen in EVERYWHERE:
        key = desk.keymap[f"{screen} screen"].shown
        if screen == desk.showing:
            tabs.append((f"[{key} {screen.title()}]", "strong"))
        else:
            tabs += [(f" {key}", "key"), (f" {screen.title()} " if width >= 72 else " ", "plain")]
    tabs += [(f" {desk.scene.now.label} ", "plain")]
    name = desk.scene.settings.name or desk.campaign.root.name
    return spread([(f" {name}", "strong")], tabs, width)


def _banner(desk: Desk, width: int) -> list[Line]:
    if not desk.problems:
        return []
    count = f"{counted(len(desk.problems), 'problem')} ({desk.keymap.hint('validate')} lists all)"
    return at_most(wrap(f"{count}: {desk.problems[0]}", width, "warn", margin=1), 2, width)


def _notice(desk: Desk, width: int) -> list[Line]:
    lines = [line for text, role in desk.notice for line in wrap(text, width, role)]
    for job in desk.runner.jobs:
        bar = ("█" * (job.percent // 5)).ljust(20, "░") + f" {job.percent}%"
        said = f"{job.name.capitalize()} {bar if job.beside_play else 'is running.'}"
        lines += wrap(f"{said}  ctrl+c stops it", width, "key")
    return [rule("", width), *lines] if lines[2:] else lines


def _fresh(desk: Desk) -> list[Entry]:
    return desk.journal[-desk.runner.fresh :] if desk.runner.fresh else []


def _worded(desk: Desk, entry: Entry) -> str:
    """With its day if that is not today, and a mark on what mustn't be read aloud."""
    day = entry.at.partition(",")[0]
    dated = f"{day}: " if day and day != f"Day {desk.scene.now.day}" else ""
    return f"{dated}{'(GM) ' * entry.secret}{entry.text}"


def _journal(desk: Desk, width: int, height: int) -> list[Line]:
    if height < 2:
        return padded([], height)
    lines: list[Line] = []
    shown = 0
    for entry in reversed(desk.journal):
        if len(lines) >= height - 1:
            break
        role: Role = "plain" if shown < desk.runner.fresh or not desk.runner.fresh else "quiet"
        lines[:0] = wrap(_worded(desk, entry), width, role)
        shown += len(lines) <= height - 1
    notes = [clip(desk.runner.last_roll.partition("  ")[0], 24)] if desk.runner.last_roll else []
    if shown < desk.runner.fresh:
        notes.append(f"{desk.runner.fresh - shown} more: {desk.keymap.hint('log')}")
    if desk.git.uncommitted is not None:
        dirty = f"uncommitted: {desk.keymap.hint('commit')}"
        notes.append(dirty if desk.git.uncommitted else "committed")
    lines = lines[-(height - 1) :] or wrap(desk.screen.first_step(), width, "quiet")
    return padded([rule("Journal", width, " · ".join(notes)), *lines], height)


def _footer(desk: Desk, width: int, height: int) -> list[Line]:
    """The keys that work now, the most used first, as far as there is room."""
    keymap, screen = desk.keymap, desk.screen
    always = [(keymap[name].shown, name) for name in _ALWAYS_OFFERED if keymap[name].shown]
    waiting = [
        (binding.shown, screen.label(binding))
        for binding in screen.offers(keymap.on(desk.showing))
        if binding.key.rank <= _LAST_OFFERED_RANK
        and binding.name not in _ALWAYS_OFFERED
        and not binding.unavailable(desk)
    ]
    lines = []
    for ending in [*[[]] * (height - 1), always]:
        offered: list[tuple[str, str]] = []
        while waiting and width_of(key_hints([*offered, waiting[0], *ending])) < width + bool(
            ending
        ):
            offered.append(waiting.pop(0))
        lines.append(key_hints([*offered, *ending]))
    return lines
