"""Carries out commands for the screens, and shows what came of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.commands.command import Command, Request, Session
from gmscreen.errors import Refusal
from gmscreen.language.dispatch import Result, carry_out, understand
from gmscreen.language.parser import HelpWanted
from gmscreen.play.verb import COMBAT, parameters
from gmscreen.tui.dialogs.pager import Pager

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk

# A longer answer gets a page of its own.
_NOTICE_LINES = 8


class Job:
    """A slow command in its thread."""

    def __init__(self, command: Command, keys_pressed: int) -> None:
        self.name, self.beside_play = command.verb, command.beside_play
        self.keys_pressed, self.percent = keys_pressed, 0
        self.cancelled = False


class Runner:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.jobs: list[Job] = []
        # How many of the journal's last entries the latest action wrote.
        self.fresh = 0
        # The last command, if only a rule stood in its way.
        self.refused: Request | None = None
        self.last_roll = ""

    def run(self, words: Sequence[str]) -> None:
        try:
            request = understand(self.desk.session, words)
        except HelpWanted as wanted:
            self._answer(words[0], str(wanted).splitlines())
        else:
            self._carry_out(request)

    def overrule(self) -> None:
        if request := self.refused:
            self._carry_out(Request(request.verb, replace(request.options, force=True)))

    def _carry_out(self, request: Request) -> None:
        desk, self.refused = self.desk, None
        if isinstance(request.verb, Command) and request.verb.slow:
            self._start(request, Job(request.verb, desk.keys_pressed))
            return
        fighting = desk.scene.fight is not None
        try:
            result = carry_out(desk.session, request)
        except Refusal as refusal:
            self.refused = request if "--force" in str(refusal) else None
            raise
        finally:
            desk.look_again()
        if desk.scene.fight and not fighting:
            desk.show(COMBAT)
        self._show(request, result)

    @property
    def holding_keys(self) -> bool:
        return not all(job.beside_play for job in self.jobs)

    def cancel(self) -> bool:
        """Stops the latest job, if there is one."""
        if not self.jobs:
            return False
        job = self.jobs.pop()
        job.cancelled = True
        self.desk.tell([f"The {job.name} is stopped."])
        return True

    def _show(self, request: Request, result: Result) -> None:
        desk, lines, data = self.desk, result.reply.lines, result.reply.data
        if request.options.dry_run:
            told = [event.text for event in result.events]
            self._answer("A dry run", [*told, *lines, "(A dry run: nothing is saved.)"])
            return
        self.fresh = len(result.events)
        if result.events and isinstance(data.get("id"), str):
            desk.screen.select(data["id"])
        if "faces" in data:
            self.last_roll = lines[0]
        if any(each.name in ("target", "targets") for each in parameters(type(request.verb))):
            desk.screen.has_acted(getattr(request.verb, "who", ""))
        if "turn" not in data or desk.showing != COMBAT:  # There, the marker says whose it is.
            self._answer(
                request.verb.verb, lines, isinstance(request.verb, Command), "entries" in data
            )

    def _answer(
        self, name: str, lines: list[str], is_report: bool = False, from_end: bool = False
    ) -> None:
        """A report always gets a page, so that the `q` that closes one never quits instead."""
        desk, most = self.desk, 1 if is_report else _NOTICE_LINES
        if lines:
            desk.report = Pager.of_text(desk, name.capitalize(), lines, from_end)
        if len(lines) <= most and sum(map(len, lines)) <= _NOTICE_LINES * 60:
            desk.tell(lines, "plain" if lines[2:] else "strong")
        else:
            desk.open(desk.report)

    def _start(self, request: Request, job: Job) -> None:
        desk = self.desk
        if job.beside_play:
            self.cancel()
            desk.tell([])
        self.jobs.append(job)
        # A OpenCampaign of its own, since the screen's is read between keys.
        session = Session(desk.campaign.root)

        def progress(done: float) -> None:
            if job.cancelled:
                raise Refusal("Stopped.")
            if job.percent != (percent := int(done * 20) * 5):
                job.percent = percent
                desk.host.soon(lambda: None)

        def work() -> Callable[[], None]:
            session.progress = progress
            try:
                return partial(self._finish, job, carry_out(session, request))
            except Refusal as refusal:
                return partial(self._finish, job, refusal)

        desk.host.in_background(work)

    def _finish(self, job: Job, result: Result | Refusal) -> None:
        desk = self.desk
        if job.cancelled:
            return
        self.jobs.remove(job)
        desk.reload()
        if isinstance(result, Refusal):
            desk.refuse(result)
        elif desk.keys_pressed == job.keys_pressed:
            self._answer(job.name, result.reply.lines, is_report=True)
        else:
            # The GM has gone on to something else, which a page must not cover.
            desk.report = Pager.of_text(desk, job.name.capitalize(), result.reply.lines)
            desk.tell([f"The {job.name} is ready: {desk.keymap.hint('last report')} shows it."])
        desk.catch_up()
