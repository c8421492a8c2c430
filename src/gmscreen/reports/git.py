"""The words of `diff`, `history` and a commit's message."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec import to_builtins

from gmscreen.model.events import public
from gmscreen.reports.changes import Comparison, Report
from gmscreen.reports.sheet_changes import Difference
from gmscreen.store import layout
from gmscreen.store.git.file_history import Chapter
from gmscreen.store.git.revisions import NOW
from gmscreen.words import clip, counted, listing, plain

SUBJECT_WIDTH = 72
MOST_LINES = 300


def diff_lines(report: Report) -> list[str]:
    lines = [each.line for each in report.changed]
    if report.others:
        lines.append(f"Also changed: {listing(report.others, most=3)}")
    for day, entries in groupby(report.entries, key=lambda entry: entry.date):
        if lines:
            lines.append("")
        lines.append(f"Journal of {day}")
        lines += [f"  {plain(entry.line)}" for entry in entries]
    return lines


def diff_data(report: Report) -> dict[str, Any]:
    return {
        "changes": [to_builtins(each) | {"text": each.line} for each in report.changed],
        "journal": [entry.data for entry in report.entries],
        "other_files": report.others,
    }


def commit_message(report: Report, campaign: str) -> str:
    """A subject, then what changed, then what happened."""
    changed = [each.line for each in report.changed]
    happened = [plain(entry.line) for entry in report.entries]
    parts = [clip(plain(_subject(report, campaign)), SUBJECT_WIDTH)]
    for lines in (changed, happened):
        rest = [f"and {len(lines) - MOST_LINES:,} more"] * (len(lines) > MOST_LINES)
        parts.append("\n".join(f"- {line}" for line in [*lines[:MOST_LINES], *rest]))
    return "\n\n".join(filter(None, parts))


def _subject(report: Report, campaign: str) -> str:
    entries = report.entries
    if len(entries) == 1 and not entries[0].secret:
        return public(entries[0].parts).removesuffix(".")
    if entries:
        dates = " to ".join(dict.fromkeys([entries[0].date, entries[-1].date]))
        days = [entry.at.partition(",")[0].lower() for entry in entries if entry.at]
        span = " to ".join(dict.fromkeys(days[:1] + days[-1:]))
        events = counted(len(entries), "event")
        return f"Play of {dates}: {span}, {events}" if span else f"Play of {dates}: {events}"
    if any(each.path == layout.SETTINGS and each.told == "new" for each in report.changed):
        return f"Begin {campaign}"
    edited = [each.subject for each in report.changed] or report.others
    return f"Edit {listing(edited, most=3) or campaign}"


def history(chapters: Iterator[Chapter]) -> Iterator[tuple[list[str], dict[str, Any]]]:
    """Lines and data for each commit that changed someone."""
    for chapter in chapters:
        if not (differences := _differences(chapter)):
            continue
        commit, pending = chapter.commit, chapter.commit.id == NOW
        heading = f"{commit.date} {commit.id[:7]} {clip(commit.author, 20)}: {commit.subject}"
        told = ", ".join(each.text for each in differences)
        data = {
            "commit": None if pending else commit.id,
            "date": commit.date,
            "author": commit.author,
            "subject": commit.subject,
            "path": chapter.path,
            "text": told,
            "differences": to_builtins(differences),
        }
        yield ["Not yet committed" if pending else clip(heading, 76), f"  {told}"], data


def _differences(chapter: Chapter) -> list[Difference]:
    """Of a merge, only what came from neither side: each side's commits tell their own."""
    path, after = chapter.path, chapter.after
    if chapter.was == path and any(
        b.documents[path] == after.documents[path] for b in chapter.before
    ):
        return []
    first, *others = (
        Comparison(before, after).character(chapter.was, path).differences
        for before in chapter.before
    )
    keys = [{each.key for each in other} - {"file"} for other in others]
    return [each for each in first if all(each.key in some for some in keys)]
