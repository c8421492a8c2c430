"""git in the words of the table: what changed, a commit, someone's history, and setting it up.

The machinery is imported late, because every command that lists the verbs loads this module.
"""

import shlex
from itertools import islice
from typing import Annotated

from gmscreen.campaign import OpenCampaign
from gmscreen.commands.command import Command, Options, Session
from gmscreen.errors import Refusal
from gmscreen.play import choices
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import (
    CHARACTER,
    EVERYWHERE,
    PARTY,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Reply,
    Role,
)
from gmscreen.store import layout
from gmscreen.words import counted, listing, matches, pick, proper_name, slug


class Diff(Command, frozen=True, kw_only=True):
    """Tell what has changed since the last commit, or since any other."""

    verb = "diff"
    key = Key("=", "changes", EVERYWHERE)
    slow = True

    revision: Annotated[str, Arg("A commit, such as HEAD~3 or a tag.", "REVISION", rest=True)] = ""

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.reports import changes
        from gmscreen.reports.git import diff_data, diff_lines
        from gmscreen.store.git.revisions import Revisions

        revisions = Revisions(session.campaign.folder)
        commit = revisions.named(self.revision) if self.revision else revisions.head()
        with session.campaign.up_to_date():
            report = changes.since(revisions, commit)
        lines = diff_lines(report)
        lines = lines or [f"Nothing has changed since {self.revision or 'the last commit'}."]
        opening = [] if commit else ["There is no commit yet, so all of this is new."]
        return Reply(opening + lines, {"against": commit or None} | diff_data(report))


class Commit(Command, frozen=True, kw_only=True):
    """Commit the campaign's files, with a message written from the journal.

    Whatever else is staged in the repository stays staged. Nothing is pushed.
    """

    verb = "commit"
    changes_campaign = True
    key = Key("Y", "commit", EVERYWHERE)
    slow = True

    message: Annotated[
        str, Opt("Your own message, if you have one.", "TEXT", ask=True, role=Role.PROSE)
    ] = ""
    all: Annotated[bool, Opt("Also the other files in the campaign's folder.")] = False

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.reports import changes
        from gmscreen.reports.git import commit_message
        from gmscreen.store.git import committing, setup
        from gmscreen.store.git.repository import is_own
        from gmscreen.store.git.revisions import Revisions

        campaign = session.campaign
        revisions = Revisions(campaign.folder)
        repository = revisions.repository
        # The lock is let go before the commit, so that play goes on and a hook may run gmscreen.
        with campaign.up_to_date():
            if not options.dry_run:
                setup.keep_folders(campaign.root, only_empty=True)
                setup.cover_played(campaign.root)
            status = repository.status()
            committing.refuse_unless_ready(repository, status)
            report = changes.since(revisions, revisions.head())
        if report == changes.Report([], [], []) and not options.dry_run:
            committing.restage(repository, list(filter(is_own, status)))
            status = repository.status()
        files = {path: state for path, state in status.items() if self.all or is_own(path)}
        left = [path for path in status if path not in files]
        aside = [f"Left out, without --all: {listing(left, most=3)}."] if left else []
        if ignored := repository.ignored():
            aside.append(f"Left out, because git is set to ignore: {listing(ignored, most=3)}.")
        omitted = {"left_out": left, "ignored": ignored}
        if not files:
            data = {"commit": None, "message": "", "files": [], **omitted}
            return Reply(["There is nothing to commit.", *aside], data)
        if not committing.has_identity(repository):
            raise Refusal(committing.NO_IDENTITY)
        if not options.force:
            committing.refuse_off_branch(repository)
            if lost := [each for each in report.changed if each.path in ignored]:
                raise Refusal(
                    f"git ignores {lost[0].path}, so this commit would drop {lost[0].subject} from "
                    f"the repository. Run `git add --force {shlex.quote(lost[0].path)}` first, "
                    "or add --force.",
                    overrulable=True,
                )
        name = campaign.state.settings.name or "the campaign"
        message = self.message.strip() or commit_message(report, name)
        if options.dry_run:
            made = None
            lines = [f"Would commit {listing(files)}, saying:", "", *message.split("\n")]
        else:
            committing.commit(repository, files, message, lambda: session.progress(0))
            session.progress(1)
            made, subject = revisions.head(), message.partition("\n")[0]
            lines = [f"Committed {counted(len(files), 'file')} as {made[:7]}: {subject}"]
        data = {"commit": made, "message": message, "files": list(files), **omitted}
        return Reply(lines + aside, data)

    def preview(self, session: Session) -> list[str]:
        from gmscreen.store.git.repository import Repository

        if self.message:
            return []
        # It refuses if there is none, before the GM has written a message for nothing.
        Repository(session.campaign.root)
        return ["Enter alone writes the message from the journal."]


def _past_and_present(scene: AnyScene, draft: Draft) -> list[Choice]:
    archived = (Choice(who, "archived") for who in scene.archive if who not in scene.characters)
    return [*choices.characters(scene, draft), *archived]


class History(Command, frozen=True, kw_only=True):
    """Read a character's history, commit by commit, the newest first."""

    verb = "history"
    key = Key("v", "history", (PARTY, CHARACTER))
    slow = True

    who: Annotated[
        str,
        Arg(
            "One of the party, or of the archive.",
            "WHO",
            _past_and_present,
            selected=True,
            role=Role.CREATURE,
        ),
    ]
    archived: Annotated[bool, Opt("Look only in the archive, for a namesake.")] = False
    last: Annotated[int, Opt("How many commits at most.")] = 200

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.reports.git import history
        from gmscreen.store.git.file_history import chapters
        from gmscreen.store.git.repository import MissingHistory
        from gmscreen.store.git.revisions import Revisions

        if self.last < 1:
            raise Refusal("--last must be 1 or more.")
        who, name, path = self.find(session.campaign)
        told = history(chapters(Revisions(session.campaign.folder), path))
        lines = [f"History of {name}"]
        commits: list[object] = []
        try:
            for some, data in islice(told, self.last):
                session.progress(len(commits) / self.last)
                lines += some
                commits.append(data)
            rest = ["There is more. Raise --last to see it."] if next(told, None) else []
        except MissingHistory as missing:
            rest = [str(missing)]
        session.progress(1)
        return Reply(
            lines + rest, {"id": who, "name": name, "history": commits, "complete": not rest}
        )

    def find(self, campaign: OpenCampaign) -> tuple[str, str, str]:
        """The id, name and file of whom the GM means, the party coming before the archive."""
        state = campaign.state
        party = {who: who for who in state.broken}
        party |= {who: character.name for who, character in state.characters.items()}
        party = {} if self.archived else party
        subfolder = campaign.folder.subfolders[layout.ARCHIVE]
        named = slug(self.who) in map(slug, (*party, *party.values()))
        if not named and (slug(self.who) in subfolder or not matches(self.who, party)):
            records = {who: subfolder.document(who).record for who in subfolder}
            names = {who: record.name if record else who for who, record in records.items()}
            who = pick(self.who, party | names, "character")
            return who, names[who], subfolder.document(who).path
        who = pick(self.who, party, "character")
        return who, party[who], campaign.folder.subfolders[layout.CHARACTERS].document(who).path


class GitSetup(Command, frozen=True, kw_only=True):
    """Have git merge the campaign's files by key. It makes a repository if there is none.

    Run it once in each clone, and again if you install gmscreen in another place.
    """

    verb = "git-setup"
    slow = True

    name: Annotated[str, Opt("Your name, for commits in this repository.", "NAME")] = ""
    email: Annotated[str, Opt("Your address, for commits in this repository.", "ADDRESS")] = ""

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.store.git import committing, setup
        from gmscreen.store.git.repository import ATTRIBUTES, NoRepository, Repository

        root = session.campaign.root
        given = {"user.name": self.name, "user.email": self.email}
        identity = {key: proper_name(text) for key, text in given.items() if text}
        attributes = setup.attributes_wanted(root)
        try:
            repository = Repository(root)
        except NoRepository:
            repository = None
        data = {"made_repository": not repository, "wrote_attributes": attributes is not None}
        lines = [f"Made a git repository in {root}."] * (not repository)
        lines.append("git now merges this campaign's files by key, and its journal by entry.")
        lines += [f"Set {listing(identity)} for this repository."] if identity else []
        if not options.dry_run:
            repository = repository or setup.make_repository(root)
            setup.configure(repository, setup.merge_settings(repository) | identity)
            if attributes is not None:
                setup.write_attributes(root, attributes)
            if setup.keep_folders(root) and attributes is None:
                lines.append("Next, `commit`, so that other clones get the .gitkeep files.")
        if attributes is not None:
            lines.append(f"Next, `commit`, so that other clones get {ATTRIBUTES}.")
        if repository and not options.dry_run and not committing.has_identity(repository):
            lines.append(committing.NO_IDENTITY)
        return Reply(lines, data)
