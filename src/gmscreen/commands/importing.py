"""`import`: opens the files, has them read, and saves what they hold as one step."""

import os
import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from gmscreen.commands.command import Command, Options, Session
from gmscreen.errors import Misuse, Refusal
from gmscreen.play import choices
from gmscreen.play.verb import Arg, Opt, Reply
from gmscreen.words import clip, pick

if TYPE_CHECKING:
    from gmscreen.actions.importing import PutIn

KINDS = ("monsters", "tables", "characters", "calendar", "pages")
STDIN = "-"


class Import(Command, frozen=True, kw_only=True):
    """Import stat blocks, tables, characters, a calendar or pages from files that you have.

    What each file holds is told from its content. One `undo` takes the whole import back.
    """

    verb = "import"
    slow = True
    changes_campaign = True

    files: Annotated[tuple[str, ...], Arg("Files or folders, or - for standard input.", "FILE")]
    kind: Annotated[
        str,
        Opt(
            "Read them as monsters, tables, characters, calendar or pages.",
            "KIND",
            choices.fixed(*KINDS),
            flag="as",
        ),
    ] = ""
    unarmoured: Annotated[
        int | None, Opt("The source's armour class for an unarmoured person, if it doesn't show.")
    ] = None
    descending: Annotated[bool, Opt("In the source, a lower armour class is better.")] = False
    replace: Annotated[bool, Opt("Overwrite what the campaign has by the same name.")] = False

    def run(self, session: Session, options: Options) -> Reply:
        campaign = session.campaign
        try:
            action = self._read(session, self._listed(session))
            outcome = campaign.do(
                action, session.dice, force=options.force, dry_run=options.dry_run
            )
        finally:
            session.progress(1)
        reply, events = outcome.reply, tuple(outcome.events)
        return Reply([*(event.text for event in events), *reply.lines], reply.data, recorded=events)

    def _listed(self, session: Session) -> list[tuple[str, Path | None, Path | None]]:
        """Each file as it is shown, its place, and the folder in which it was met."""
        from gmscreen.store import sources

        found: dict[str, tuple[str, Path | None, Path | None]] = {}
        for typed in self.files:
            # Not Path.expanduser, which fails on a name that only begins with ~.
            path = Path(os.path.expanduser(typed))  # noqa: PTH111
            if typed == STDIN:
                found[STDIN] = STDIN, None, None
            elif not typed or not os.path.exists(path):  # noqa: PTH110 (it never raises)
                raise Refusal(f"There is no file {clip(typed, 200)}. Check the path.", about=typed)
            elif not path.is_dir():
                found.setdefault(os.path.realpath(path), (typed, path, None))
            else:
                for file in islice(sources.files_in(path), sources.MAX_FILES + 1):
                    found.setdefault(os.path.abspath(file), (str(file), file, path))  # noqa: PTH100
            if len(found) > sources.MAX_FILES:
                raise Refusal(f"The limit is {sources.MAX_FILES:,} files. Name a smaller folder.")
        if not found:
            raise Refusal("There are no files in that folder. Check the path.")
        return list(found.values())

    def _read(
        self, session: Session, listed: list[tuple[str, Path | None, Path | None]]
    ) -> "PutIn":
        from gmscreen.actions.import_batch import ImportOptions, Note, Source
        from gmscreen.actions.importing import PutIn, read_file
        from gmscreen.store import sources

        try:
            wanted = self.kind and pick(self.kind, KINDS, "kind")
        except Refusal as refusal:
            raise Misuse(str(refusal), about=refusal.about) from None
        files, unread = [], []
        for number, (shown, file, folder) in enumerate(listed):
            session.progress(number / len(listed))
            try:
                if file is None:
                    text, within = sources.text_from(sys.stdin.buffer), "imported"
                else:
                    text = sources.text_of(file, named=folder is None)
                    within = file.relative_to(folder or file.parent).as_posix()
            except sources.NotText as refusal:
                unread.append(Note(shown, refusal.line, str(refusal)))
            else:
                files.append(read_file(Source(shown, within, text), wanted))
        options = ImportOptions(self.unarmoured, self.descending, self.replace)
        return PutIn(files=files, options=options, unread=unread)
