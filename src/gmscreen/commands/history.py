"""Undo, redo and the journal."""

from typing import Annotated

from gmscreen.commands.command import Command, Options, Session
from gmscreen.errors import Refusal
from gmscreen.play.verb import EVERYWHERE, Arg, Key, Opt, Reply, Role
from gmscreen.store import journal


class Undo(Command, frozen=True, kw_only=True):
    """Take back the last action, journal and all."""

    verb = "undo"
    changes_campaign = True
    key = Key("u", "undo", EVERYWHERE, rank=0)

    def run(self, session: Session, options: Options) -> Reply:
        return _replay(session, options, undo=True)


class Redo(Command, frozen=True, kw_only=True):
    """Do again what was undone, with the same rolls."""

    verb = "redo"
    changes_campaign = True
    key = Key("ctrl+r", "redo", EVERYWHERE)

    def run(self, session: Session, options: Options) -> Reply:
        return _replay(session, options, undo=False)


def _replay(session: Session, options: Options, *, undo: bool) -> Reply:
    step = session.campaign.replay(undo=undo, force=options.force, dry_run=options.dry_run)
    done = "undone" if undo else "redone"
    if step.passed_over:
        line = f"Passed over, with no file changed: {step.summary}"
        return Reply([line], {done: None, "passed_over": step.summary})
    return Reply([f"{done.capitalize()}: {step.summary}"], {done: step.summary})


class Log(Command, frozen=True, kw_only=True):
    """Read the journal, or search all of it."""

    verb = "log"
    key = Key("V", "journal", EVERYWHERE)

    words: Annotated[
        str, Arg("Words to search for.", "WORDS", rest=True, ask=True, role=Role.PROSE)
    ] = ""
    last: Annotated[int, Opt("How many entries at most.")] = 100

    def run(self, session: Session, options: Options) -> Reply:
        if self.last < 1:
            raise Refusal("--last must be 1 or more.")
        entries = journal.latest(session.campaign.root, self.last, self.words)
        lines, day = [], ""
        for entry in entries:
            if entry.date != day:
                lines.append(day := entry.date)
            lines.append(f"  {entry.line}")
        found = [entry.data for entry in entries]
        nothing = "The journal has nothing like that." if self.words else "The journal is empty."
        return Reply(lines or [nothing], {"entries": found}, from_end=True)
