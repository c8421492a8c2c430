"""Exports: the players' handouts, with nothing of the GM's in them, and the GM's spreadsheet."""

import os
from codecs import BOM_UTF8
from itertools import takewhile
from pathlib import Path
from typing import Annotated

from gmscreen.commands.command import Command, Options, Session
from gmscreen.errors import Misuse, Refusal
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import (
    ADVENTURE,
    CHARACTER,
    DOWNTIME,
    PARTY,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Reply,
)
from gmscreen.play.who import find_character
from gmscreen.store import disk, journal
from gmscreen.store.journal_sessions import GameSession, entries_of, game_sessions
from gmscreen.store.layout import HANDOUTS
from gmscreen.words import clip, listing


def _folder(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice("handouts/", "in the campaign")]


To = Annotated[str, Opt("A file to write, or a folder to write in.", "FILE", _folder, ask=True)]
Html = Annotated[bool, Opt("Write one HTML file to print, as a FILE that ends in .html does.")]


def _form(html: bool, to: str) -> str:
    return "html" if html or to.casefold().endswith((".html", ".htm")) else "markdown"


class ExportSheet(Command, frozen=True, kw_only=True):
    """Write a character's sheet for the players, as Markdown or as a page to print."""

    verb = "export sheet"
    for_players = True
    key = Key(">", "handout", (CHARACTER,))

    who: WhoOfParty
    to: To = ""
    html: Html = False

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.reports import markdown
        from gmscreen.reports.players_sheet import players_sheet

        with session.campaign.reading() as scene:
            who = find_character(scene, self.who)
            if (form := _form(self.html, self.to)) == "html":
                from gmscreen.web import printing

                lines = printing.sheet(players_sheet(scene, who), scene.settings.name)
            else:
                lines = markdown.sheet(scene, who)
        return _hand_out(session, options, lines, self.to, who, form)


class ExportParty(Command, frozen=True, kw_only=True):
    """Write the party at a glance for the players, as Markdown or as a page to print."""

    verb = "export party"
    for_players = True
    key = Key(">", "handout", (PARTY,))

    to: To = ""
    html: Html = False

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.reports import markdown
        from gmscreen.reports.players_sheet import party_roll

        with session.campaign.reading() as scene:
            roll = party_roll(scene)
        if (form := _form(self.html, self.to)) == "html":
            from gmscreen.web import printing

            lines = printing.party(roll)
        else:
            lines = markdown.party(roll)
        return _hand_out(session, options, lines, self.to, "party", form)


class ExportRecap(Command, frozen=True, kw_only=True):
    """Write the story of a game session for the players, without its secrets.

    By default it is of the last game session, or of the last day of play if that came later.
    """

    verb = "export recap"
    for_players = True
    key = Key(">", "recap", (DOWNTIME, ADVENTURE))

    date: Annotated[str, Arg("A day of play, as YYYY-MM-DD.", "DATE")] = ""
    to: To = ""
    session: Annotated[int | None, Opt("A game session, by its number.")] = None
    full: Annotated[bool, Opt("Tell it blow by blow.")] = False
    html: Html = False

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.reports import markdown
        from gmscreen.reports.players import players_view

        root = session.campaign.root
        if self.date and self.session is not None:
            raise Misuse("Give a date or --session, not both.")
        if played := None if self.date else self._game_session(root):
            name, heading = f"session-{played.number}", played.name
            entries = entries_of(root, played)
        else:
            name = self._day(root)
            heading, entries = f"Recap of {name}", journal.of_day(root, name)
        # A recap is the journal's, so no broken file holds it up.
        session.campaign.reload()
        view = players_view(session.campaign.scene(), entries)
        if (form := _form(self.html, self.to)) == "html":
            from gmscreen.web import printing

            lines = printing.recap(view, heading, full=self.full)
        else:
            lines = markdown.recap(view, heading, full=self.full)
        reply = _hand_out(session, options, lines, self.to, f"recap-{name}", form)
        return Reply(reply.lines, {**reply.data, "session": played.number if played else None})

    def _game_session(self, root: Path) -> GameSession | None:
        played = game_sessions(root)
        if self.session is None:
            if not played:
                return None
            later = takewhile(lambda e: not played[-1].reaches(e.date), journal.newest_first(root))
            # Preparing the next one is not play.
            return played[-1] if all(entry.secret for entry in later) else None
        if found := next((each for each in played if each.number == self.session), None):
            return found
        known = listing(map(str, sorted((each.number for each in played), reverse=True)), "or", 5)
        cure = f"Choose from {known}." if played else "Begin one with `session start`."
        raise Refusal(f"There is no session {self.session}. {cure}", about=str(self.session))

    def _day(self, root: Path) -> str:
        if not (days := journal.days_of_play(root)):
            raise Refusal("The journal is empty. Play something first.")
        if (day := self.date or days[-1]) not in days:
            known = listing(days[::-1], "or", most=5)
            raise Refusal(f"The journal has no day '{clip(day)}'. Choose from {known}.", about=day)
        return day


def _spreadsheet(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice("party.csv")]


class ExportCsv(Command, frozen=True, kw_only=True):
    """Write the party as a spreadsheet that `import` reads back. It has the GM's notes in it."""

    verb = "export csv"
    key = Key("}", "spreadsheet", (PARTY,))

    to: Annotated[
        str, Opt("A file to write, or a folder to write in.", "FILE", _spreadsheet, ask=True)
    ] = ""

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.actions.party_columns import party_rows
        from gmscreen.readers.spreadsheet import written

        with session.campaign.reading() as scene:
            lines = written(party_rows(scene)).split("\n")[:-1]
        return _hand_out(session, options, lines, self.to, "party", "csv")


def _hand_out(
    session: Session, options: Options, lines: list[str], to: str, name: str, form: str
) -> Reply:
    text = "".join(f"{line}\n" for line in lines)
    spreadsheet, name = form == "csv", f"{name}.{'md' if form == 'markdown' else form}"
    # Without a byte-order mark, Excel takes UTF-8 for the computer's old code page.
    encoding = "utf-8-sig" if spreadsheet and not text.isascii() else "utf-8"
    if to in ("", "-"):
        return Reply(lines, {form: text, "path": None})
    try:
        # Not Path.expanduser, which fails on a name that only begins with ~.
        typed = Path(os.path.expanduser(to))  # noqa: PTH111
        typed = typed / name if to.endswith("/") or (session.folder / typed).is_dir() else typed
        file = _target(session, typed, lines[0], options.force, secret=spreadsheet)
        if not options.dry_run:
            file.parent.mkdir(parents=True, exist_ok=True)
            draft = file.with_name(f".gmscreen-{os.getpid()}")
            try:
                disk.write(draft, text.encode(encoding), like=file)
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(
            f"Can't write {clip(to, 60)}: {error.strerror}. Choose another file."
        ) from None
    return Reply(
        [f"{'Would write' if options.dry_run else 'Wrote'} {typed}."],
        {form: text, "path": str(file)},
    )


def _target(session: Session, typed: Path, heading: str, force: bool, *, secret: bool) -> Path:
    """No undo brings back what a handout is written over, so it replaces only another."""
    from gmscreen.store.git.repository import is_own

    root = session.campaign.root.resolve()
    given = session.folder.resolve() / typed
    if given.is_relative_to(root):
        disk.refuse_links(root, str(given.relative_to(root)))
    file = Path(os.path.realpath(given))
    inside = file.relative_to(root).as_posix() if file.is_relative_to(root) else ""
    handout = inside.startswith(f"{HANDOUTS}/")
    if not handout and (is_own(inside) or inside.startswith((".git/", ".gmscreen/"))):
        instead = "party.csv" if secret else f"{HANDOUTS}/"
        raise Refusal(f"{typed} is one of the campaign's own files. Try --to {instead}.")
    if handout and secret and not force:
        raise Refusal(
            f"{HANDOUTS}/ is for the players, and this has the GM's notes in it. "
            "Choose another folder, or add --force.",
            overrulable=True,
            about=str(typed),
        )
    if file.exists() and not file.is_file():
        raise Refusal(f"{typed} is not an ordinary file. Leave out --to, and redirect the output.")
    if file.exists() and not (handout or force):
        with file.open("rb") as stream:
            if stream.readline(4096).removeprefix(BOM_UTF8).rstrip() != heading.encode():
                raise Refusal(
                    f"{typed} holds something else. Choose another file, or add --force.",
                    overrulable=True,
                    about=str(typed),
                )
    return file
