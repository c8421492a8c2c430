"""The table's game sessions, and what the GM needs to hear as one begins."""

from datetime import date
from typing import Annotated

from gmscreen.actions.sessions import MarkSession
from gmscreen.commands.command import Command, Options, Session
from gmscreen.errors import Refusal
from gmscreen.model.events import Event
from gmscreen.play.verb import ADVENTURE, Arg, Key, Opt, Reply, Role
from gmscreen.store import journal
from gmscreen.store.journal_lines import Entry
from gmscreen.store.journal_sessions import MAX_SESSION, GameSession, entries_of, game_sessions
from gmscreen.words import proper_name

NO_SESSIONS = "No game session has been played. Begin one with `session start`."

# How far back to look for the last day on which anything was played, and not just prepared.
_DAYS_BACK = 10


class ListSessions(Command, frozen=True, kw_only=True):
    """List the game sessions that have been played."""

    verb = "session"
    heads_group = True

    def run(self, session: Session, options: Options) -> Reply:
        played = sorted(game_sessions(session.campaign.root), key=lambda each: each.number)
        lines = [f"{each.date}  {each.name}{' (running)' * each.running}" for each in played]
        data = {"sessions": [each.data for each in played]}
        return Reply(lines or [NO_SESSIONS], data, from_end=True)


class StartSession(Command, frozen=True, kw_only=True):
    """Begin a game session: where the party is, what happened last time, and what is due."""

    verb = "session start"
    changes_campaign = True
    key = Key("B", "begin session", (ADVENTURE,))

    title: Annotated[
        str, Arg("What to call it.", "TITLE", rest=True, ask=True, role=Role.PROSE)
    ] = ""
    number: Annotated[int | None, Opt("Its number, if the table has played without gmscreen.")] = (
        None
    )

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.reports.briefing import briefing

        played = game_sessions(session.campaign.root)
        last = played[-1] if played else None
        if last and last.running and last.date == str(date.today()) and not options.force:
            raise Refusal(
                f"{last.name} is running. Use `session end` first, or add --force.",
                overrulable=True,
            )
        number = least = _next_number(played)
        if self.number is not None and not least <= (number := self.number) <= MAX_SESSION:
            raise Refusal(f"--number must be from {least} to {MAX_SESSION:,}.")
        title = self.title.strip() and proper_name(self.title)
        session.campaign.reload()
        told = briefing(session.campaign.scene(), *_last_time(session, last))
        mark = _mark(session, options, MarkSession(number=number, title=title, begins=True))
        left_open = (
            [f"{last.name} was left running, and ends here."] if last and last.running else []
        )
        data = {"number": number, "title": title, **told.data}
        return Reply([mark.text, *left_open, *told.lines], data, recorded=(mark,))

    def preview(self, session: Session) -> list[str]:
        return [f"Session {self.number or _next_number(game_sessions(session.campaign.root))}"]


class EndSession(Command, frozen=True, kw_only=True):
    """End the game session, and show its story."""

    verb = "session end"
    changes_campaign = True
    key = Key("E", "end session", (ADVENTURE,))

    title: Annotated[
        str, Arg("A title, now that you know.", "TITLE", rest=True, ask=True, role=Role.PROSE)
    ] = ""

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.reports.briefing import loose_ends, story_lines

        played = game_sessions(session.campaign.root)
        if not played or not (last := played[-1]).running:
            raise Refusal("No game session is running. Begin one with `session start`.")
        title = self.title.strip() and proper_name(self.title)
        mark = _mark(session, options, MarkSession(number=last.number, title=title, begins=False))
        scene = session.campaign.scene()
        story = story_lines(scene, _readable(session, last))
        lines = [mark.text, *(f"  {line}" for line in story), *loose_ends(scene)]
        lines.append("`export recap --to handouts/` writes it for the players.")
        data = {"number": last.number, "title": title or last.title, "story": story}
        return Reply(lines, data, recorded=(mark,))


def _next_number(played: list[GameSession]) -> int:
    return max((each.number for each in played), default=0) + 1


def _mark(session: Session, options: Options, mark: MarkSession) -> Event:
    return session.campaign.do(mark, session.dice, dry_run=options.dry_run).events[0]


def _readable(session: Session, played: GameSession | str) -> list[Entry]:
    """Of a game session or a day. A journal that can't be read keeps nobody from playing."""
    root = session.campaign.root
    try:
        return journal.of_day(root, played) if isinstance(played, str) else entries_of(root, played)
    except Refusal as refusal:
        return [Entry("", "", str(refusal), False, ((str(refusal), False),))]


def _last_time(session: Session, last: GameSession | None) -> tuple[str, list[Entry]]:
    if last:
        return f"{last.name} ({last.date})", _readable(session, last)
    for day in journal.days_of_play(session.campaign.root)[: -_DAYS_BACK - 1 : -1]:
        entries = _readable(session, day)
        if not all(entry.secret for entry in entries):
            return day, entries
    return "", []
