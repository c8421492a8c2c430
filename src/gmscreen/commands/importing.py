"""`import`: opens the files, has them read, and saves what they hold as one step."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from gmscreen.actions.perform import perform
from gmscreen.commands.command import Command, Options, Session
from gmscreen.dice.rolling import Dice
from gmscreen.errors import Misuse, Refusal
from gmscreen.play import choices
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import EVERYWHERE, Arg, Choice, Draft, Key, Opt, Reply, Role
from gmscreen.words import counted, listing, pick

if TYPE_CHECKING:
    from gmscreen.actions.importing import PutIn
    from gmscreen.store.sources import Named

KINDS = ("monsters", "tables", "characters", "calendar", "pages")
MAX_UNARMOURED = 30
# A preview is redone at each key, so it reads no more than this.
_PREVIEW_FILES, _PREVIEW_BYTES = 30, 40_000
_USUAL_SCALES = {
    "9": "B/X, descending",
    "10": "Shadowdark; AD&D, descending",
    "11": "Basic Fantasy",
    "12": "LotFP",
}


def _scales(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(number, note, usual=False) for number, note in _USUAL_SCALES.items()]


def _directions(scene: AnyScene, draft: Draft) -> list[Choice]:
    both = [Choice("no", "higher is better"), Choice("yes", "lower is better")]
    return both[::-1] if draft.get("unarmoured") == "9" else both


class Import(Command, frozen=True, kw_only=True):
    """Import stat blocks, tables, characters, a calendar or pages from files that you have.

    What each file holds is told from its content. One `undo` takes the whole import back.
    """

    verb = "import"
    key = Key("<", "import", EVERYWHERE, rank=90)
    slow = True
    changes_campaign = True

    files: Annotated[
        tuple[str, ...],
        Arg("Files or folders. In a shell, - is standard input.", "FILE", role=Role.PATH),
    ]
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
        int | None,
        Opt("The source's armour class for an unarmoured person, if it doesn't show.", "", _scales),
    ] = None
    descending: Annotated[
        bool, Opt("In the source, a lower armour class is better.", "", _directions)
    ] = False
    replace: Annotated[bool, Opt("Overwrite what the campaign has by the same name.")] = False

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.store.sources import named_by

        def stage(start: float, share: float) -> Callable[[float], None]:
            return lambda done: session.progress(round(start + share * done, 2))

        campaign = session.campaign
        try:
            named = named_by(self.files, session.folder)
            action = self._read(session, named, stage(0, 0.35), stage(0.35, 0.15))
            outcome = campaign.do(
                action,
                session.dice,
                force=options.force,
                dry_run=options.dry_run,
                progress=stage(0.5, 0.49),
            )
        finally:
            session.progress(1)
        reply, events = outcome.reply, tuple(outcome.events)
        lines = [*(event.text for event in events), *reply.lines]
        return Reply(lines, reply.data, recorded=events)

    def preview(self, session: Session) -> list[str]:
        from gmscreen.store.sources import TooMany, named_by

        try:
            named = named_by(self.files, session.folder, _PREVIEW_FILES)
        except TooMany:
            return [f"Over {_PREVIEW_FILES} files. --dry-run shows what they hold."]
        if (size := sum(each.size() for each in named)) > _PREVIEW_BYTES:
            much = f"{counted(len(named), 'file')}, {size // 1000:,} kB"
            return [f"{much}. --dry-run shows what would be made."]
        campaign, action = session.campaign, self._read(session, named)
        facts = perform(campaign.state, campaign.system, action, Dice(seed=0)).reply.data
        made: dict[str, list[str]] = {}
        for each in facts["imported"]:
            made.setdefault(each.kind, []).append(each.id)
        lines = [
            f"{counted(len(ids), kind)}: {listing(ids, most=6)}." for kind, ids in made.items()
        ]
        for label, notes in (("skipped", facts["skipped"]), ("to check", facts["remarks"])):
            lines += [f"{len(notes)} {label}. Line {n.line}: {n.why}" for n in notes[:1]]
        return lines

    def _read(
        self,
        session: Session,
        named: "list[Named]",
        reading: Callable[[float], None] = lambda done: None,
        putting: Callable[[float], None] = lambda done: None,
    ) -> "PutIn":
        from gmscreen.actions.import_batch import ImportOptions, Note, Source
        from gmscreen.actions.importing import PutIn, read_file
        from gmscreen.store.sources import NotText

        try:
            wanted = self.kind and pick(self.kind, KINDS, "kind")
        except Refusal as refusal:
            raise Misuse(str(refusal), about=refusal.about) from None
        if not 0 <= (self.unarmoured or 0) <= MAX_UNARMOURED:
            cure = f"Give a number from 0 to {MAX_UNARMOURED}."
            raise Misuse(f"Nobody is unarmoured at that. {cure}", about=str(self.unarmoured))
        files, unread = [], []
        for number, each in enumerate(named):
            reading(number / len(named))
            if session.on_screens and each.is_stream():
                raise Refusal("Only a shell can pipe text in. Name a file.", about=each.shown)
            try:
                files.append(read_file(Source(each.shown, each.within, each.text()), wanted))
            except NotText as refusal:
                unread.append(Note(each.shown, refusal.line, str(refusal)))
        options = ImportOptions(self.unarmoured, self.descending, self.replace)
        return PutIn(
            files=files, options=options, unread=unread, may_ask=session.may_ask, progress=putting
        )
