"""Carries out commands for the screens, and leaves what came of them in the state."""

import os
import shlex
import subprocess
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.commands.command import Command, Request, Session
from gmscreen.commands.merges import known_miscounts
from gmscreen.errors import NeedsAnswer, Refusal
from gmscreen.language.dispatch import Result, carry_out, understand
from gmscreen.language.parser import HelpWanted
from gmscreen.model.merges import Miscount
from gmscreen.play.verb import ADVENTURE, COMBAT
from gmscreen.tui.base_app import BaseApp
from gmscreen.tui.state import Job, Report, UIState

if TYPE_CHECKING:
    from gmscreen.tui.serving import PlayersServer

# A longer answer gets a page of its own.
_NOTICE_LINES = 8
# The editors that are known to open a file at `+LINE`.
_TAKE_A_LINE = ("vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak", "joe", "mg")
_ESTIMATE_SECONDS = 0.25
_DRY_RUN = "(A dry run: nothing is saved.)"

# Told of each command that has changed the campaign, so that a screen can move its cursor.
Listener = Callable[[Request, Result], None]


class Runner:
    def __init__(self, app: BaseApp, state: UIState) -> None:
        self.app, self.state = app, state
        self._asking_git = self._ask_git_again = self._found_git = False
        self.server: PlayersServer | None = None

    def run(self, words: Sequence[str], listener: Listener) -> None:
        try:
            request = understand(self.state.session, words)
        except HelpWanted as wanted:
            self._answer(words[0], str(wanted).splitlines())
        else:
            self._carry_out(request, listener)

    def overrule(self, listener: Listener) -> None:
        if request := self.state.refused:
            self._carry_out(Request(request.verb, replace(request.options, force=True)), listener)

    def _carry_out(self, request: Request, listener: Listener, agreed: bool = False) -> None:
        state, verb = self.state, request.verb
        asking = isinstance(verb, Command) and verb.asks_first and not agreed
        state.refused, before = None, state.campaign.state
        if isinstance(verb, Command) and verb.slow:
            self._start(request, Job(verb.verb, verb.beside_play, state.keys_pressed))
            return
        try:
            dry = Request(verb, replace(request.options, dry_run=True)) if asking else request
            result = carry_out(state.session, dry)
        except Refusal as refusal:
            state.refused = request if refusal.overrulable else None
            raise
        finally:
            state.look_again()
        state.follow_the_fight(bool(before.fight))
        reply = result.reply
        if request.options.dry_run:
            told = [event.text for event in result.events]
            self._answer("A dry run", [*told, *reply.lines, _DRY_RUN])
            return
        if asking and reply.recorded:
            offer = verb.verb, partial(self._carry_out, request, listener, agreed=True)
            state.page = replace(Report.of_text(verb.verb.capitalize(), reply.lines), offer=offer)
            return
        if agreed:
            keys = state.hint("undo"), state.hint("last report")
            state.tell(["Done. {} takes it back, and {} shows the list again.".format(*keys)])
            state.last_report = Report.of_text(verb.verb.capitalize(), reply.lines)
            return
        if isinstance(verb, Command) and (styled := verb.styled(state.session)):
            state.page = state.last_report = Report(*styled)
            return
        state.fresh = len(result.events) + len(reply.recorded)
        state.last_roll = reply.lines[0] if reply.rolled else state.last_roll
        if result.events:
            listener(request, result)
        if not (reply.turn and state.showing == COMBAT):  # There, the marker says whose it is.
            played = verb.changes_campaign if isinstance(verb, Command) else bool(result.events)
            most = 1 if isinstance(verb, Command) else _NOTICE_LINES
            news = len(reply.lines) - reply.described * (state.showing == ADVENTURE)
            self._answer(verb.verb, reply.lines[:news], most, reply.from_end, played)

    def _answer(
        self,
        name: str,
        lines: list[str],
        most: int = _NOTICE_LINES,
        from_end: bool = False,
        played: bool = False,
    ) -> None:
        state = self.state
        if lines:
            state.last_report = Report.of_text(name.capitalize(), lines, from_end)
        if len(lines) <= most and sum(map(len, lines)) <= _NOTICE_LINES * 60:
            state.tell(lines, "plain" if lines[2:] else "strong", answer=bool(lines) and not played)
        else:
            state.page = state.last_report

    # Slow commands

    def _start(self, request: Request, job: Job) -> None:
        if job.beside_play:
            self.cancel()
            self.state.tell([])
        self.state.jobs.append(job)
        self._hold_keys()
        # An open campaign of its own, since the screens' is read between keys.
        session = Session(self.state.campaign.root)
        session.on_screens, session.may_ask = True, not self.state.has_asked
        self.state.has_asked = False

        next_frame = 0.0

        def progress(done: float) -> None:
            nonlocal next_frame
            if job.cancelled:
                raise Refusal("Stopped.")
            # A frame for each report would take the time that the job needs.
            percent = int(done * 20) * 5
            if percent != job.percent or (session.estimate and time.monotonic() > next_frame):
                job.percent, job.estimate = percent, session.estimate
                next_frame = time.monotonic() + _ESTIMATE_SECONDS * bool(job.estimate)
                self.app.soon(lambda: None)

        def work() -> Callable[[], None]:
            session.progress = progress
            try:
                return partial(self._finish, request, job, carry_out(session, request))
            except Refusal as refusal:
                return partial(self._finish, request, job, refusal)

        self.app.in_background(work)

    def _finish(self, request: Request, job: Job, result: Result | Refusal) -> None:
        state = self.state
        if job.cancelled:
            self.reload()
            return
        state.jobs.remove(job)
        self._hold_keys()
        self.reload()
        if isinstance(result, NeedsAnswer):
            state.asking = request, result
        elif isinstance(result, Refusal):
            state.refused = request if result.overrulable else None
            state.tell([state.worded(result)], "bad")
        elif state.keys_pressed == job.keys_pressed:
            assert isinstance(request.verb, Command)
            lines = [*result.reply.lines, *[_DRY_RUN] * request.options.dry_run]
            self._answer(job.name, lines, 1, played=request.verb.changes_campaign)
        else:
            # The GM has gone on to something else, which a page must not cover.
            state.last_report = Report.of_text(job.name.capitalize(), result.reply.lines)
            state.tell([f"The {job.name} is ready: {state.hint('last report')} shows it."])

    def cancel(self) -> bool:
        """Stops the latest job, if there is one."""
        if not self.state.jobs:
            return False
        job = self.state.jobs.pop()
        job.cancelled = True
        self._hold_keys()
        self.state.tell([f"The {job.name} is stopped."])
        return True

    def _hold_keys(self) -> None:
        self.app.input.held = not all(job.beside_play for job in self.state.jobs)

    def serve(self) -> "PlayersServer":
        from gmscreen.tui.serving import PlayersServer

        self.server = self.server or PlayersServer(self.app, self.state.campaign.root)
        self.server.start()
        return self.server

    # Keeping up with the files

    def edit(self, path: str, line: int = 0) -> None:
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
        at_line = (
            f" +{line}" if line and Path(editor.partition(" ")[0]).name in _TAKE_A_LINE else ""
        )
        file = shlex.quote(str(self.state.campaign.root / path))
        with self.app.suspend():
            status = subprocess.call(f"{editor}{at_line} {file}", shell=True)
        self.reload()
        if status:
            raise Refusal(f"The editor `{editor}` failed. Set $EDITOR to one that you have.")

    def reload(self) -> None:
        if not all(job.beside_play for job in self.state.jobs):
            return  # The job may hold the lock for seconds, and reloads when it ends.
        try:
            self.state.campaign.reload()
            self.state.look_again()
        except Refusal as refusal:
            self.state.problems = [str(refusal)]
        self.ask_git()

    def ask_git(self) -> None:
        """About uncommitted play and recent merges. In a thread, so that no key waits for it."""

        def ask() -> Callable[[], None]:
            from gmscreen.store.git.repository import outside_git_folder, uncommitted

            found = uncommitted(root := self.state.campaign.root)
            first = found is not None and not self._found_git
            git_folder = outside_git_folder(root) if first else None
            return partial(hear, found, git_folder, known_miscounts(self.state.campaign))

        def hear(
            uncommitted: bool | None, git_folder: Path | None, miscounts: list[Miscount]
        ) -> None:
            self._found_git |= uncommitted is not None
            if git_folder:
                # A commit made from a shell changes nothing in the campaign's own folder.
                self.app.follow(git_folder, self.ask_git)
            self.state.uncommitted, self._asking_git = uncommitted, False
            if miscounts != self.state.miscounts:
                self.state.miscounts = miscounts
                self.state.look_again()
            if self._ask_git_again:
                self.ask_git()

        self._ask_git_again = self._asking_git
        if not self._asking_git:
            self._asking_git = True
            self.app.in_background(ask)
