"""A campaign's files as they stood in a commit, or as they stand now."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.downtime import Clock, Party
from gmscreen.model.settings import Settings
from gmscreen.store import journal, layout
from gmscreen.store.document import MAX_BYTES, Document, Problem, Unreadable, document_of, read_text
from gmscreen.store.folder import Folder
from gmscreen.store.git.repository import UNSHALLOW, Repository, is_own
from gmscreen.store.journal_lines import read_line
from gmscreen.store.layout import TOML_FILES, TOML_FOLDERS, folder_of, is_character
from gmscreen.store.rulebooks import System, load_system

# Besides commits' hashes, two more revisions: the files on disk, and the time before any commit.
NOW, NOTHING = "now", ""

_IN_EVERY_SNAPSHOT = (*TOML_FILES, layout.FIGHT)


class Snapshot(Struct, frozen=True):
    """Some of one revision's files. `campaign` has those characters that are among them."""

    documents: dict[str, Document]
    campaign: Campaign
    system: System


class Revisions:
    def __init__(self, folder: Folder) -> None:
        self.folder, self.repository = folder, Repository(folder.root)
        self._documents: dict[tuple[str, str], Document] = {}
        self._by_text: dict[tuple[str, str], Document] = {}
        self._systems: dict[tuple[str | None, int], System] = {}

    def head(self) -> str:
        return self.repository.commit_named("HEAD") or NOTHING

    def touched_since(self, revision: str) -> list[str]:
        """The files that may differ now. Only `git diff` would be sure, and it writes the index."""
        names = self.repository.names
        found = names("ls-files", "-z", "--others", "--exclude-standard")
        if revision == NOTHING:
            found += names("ls-files", "-z")
        else:
            options = ("-z", "--name-only", "--relative", "--ignore-submodules=all")
            found += names("diff-index", *options, revision, "--", ".")
        return sorted(set(filter(is_own, found)))

    def snapshots(self, wanted: Iterable[tuple[str, Iterable[str]]]) -> list[Snapshot]:
        """Takes many revisions, each with its paths, because git then starts only twice."""
        listed = [(revision, [*_IN_EVERY_SNAPSHOT, *paths]) for revision, paths in wanted]
        self._fetch({(revision, path) for revision, paths in listed for path in paths})
        return [
            self._snapshot({path: self._documents[revision, path] for path in paths})
            for revision, paths in listed
        ]

    def _snapshot(self, documents: dict[str, Document]) -> Snapshot:
        house = documents[layout.HOUSE_RULES]
        settings = documents[layout.SETTINGS].record or Settings(system="")
        rules = house.text, settings.edition
        if rules not in self._systems:
            self._systems[rules] = load_system(type(self.folder.system), house, settings.edition)[0]
        campaign = Campaign(
            settings,
            documents[layout.PARTY].record or Party(),
            documents[layout.CLOCK].record or Clock(),
            # By path, since one id may stand both in the party and in the archive.
            {path: d.record for path, d in documents.items() if is_character(path) and d.record},
            documents[layout.FIGHT].record,
        )
        return Snapshot(documents, campaign, self._systems[rules])

    def _fetch(self, wanted: set[tuple[str, str]]) -> None:
        committed = []
        for revision, path in wanted - self._documents.keys():
            self._documents[revision, path] = (
                self._on_disk(path) if revision == NOW else Document(path)
            )
            if revision not in (NOW, NOTHING):
                committed.append((revision, path))
        if not committed:
            return
        asked = os.fsencode("".join(f"{revision}:./{path}\n" for revision, path in committed))
        answers = self.repository.ask("cat-file", "--batch-check", given=asked).splitlines()
        blobs = {}
        for (revision, path), answer in zip(committed, answers, strict=True):
            if answer.endswith(b" missing") or answer.split()[1] != b"blob":
                continue
            if int(answer.split()[2]) > _limit(path):
                problem = Problem(path, 1, "It is past the size limit.")
                self._documents[revision, path] = Document(path, problems=(problem,))
            else:
                blobs[revision, path] = answer.split()[0]
        texts = dict(self._blobs(set(blobs.values())))
        for (revision, path), blob in blobs.items():
            self._documents[revision, path] = self._document(path, texts[blob])

    def _blobs(self, blobs: set[bytes]) -> Iterator[tuple[bytes, str]]:
        output = self.repository.ask("cat-file", "--batch", given=b"\n".join(blobs))
        at = 0
        while at < len(output):
            start = output.index(b"\n", at) + 1
            blob, _, size = output[at:start].split()
            yield blob, output[start : start + int(size)].decode(errors="replace")
            at = start + int(size) + 1

    def _on_disk(self, path: str) -> Document:
        root = self.folder.root
        if (root / path).is_symlink() or (root / path).parent.resolve() != (
            root.resolve() / folder_of(path)
        ):
            return Document(path, problems=(Problem(path, 1, "It is a symbolic link."),))
        try:
            text = read_text(root, path, _limit(path))
        except Unreadable as unreadable:
            return Document(path, problems=(unreadable.problem,))
        return Document(path) if text is None else self._document(path, text)

    def _document(self, path: str, text: str) -> Document:
        # git may be set to give the working files other line ends than the commits have.
        text = text.replace("\r\n", "\n")
        if (path, text) not in self._by_text:
            toml = path in TOML_FILES or folder_of(path) in TOML_FOLDERS
            self._by_text[path, text] = (
                document_of(path, text, self._kind(path)) if toml else Document(path, text)
            )
        return self._by_text[path, text]

    def _kind(self, path: str) -> type[Any]:
        return dict if path == layout.HOUSE_RULES else self.folder.kind_of(path)

    def named(self, revision: str) -> str:
        if found := self.repository.commit_named(revision):
            return found
        cure = "Name one as git does: HEAD~1, a branch, a tag or a hash from `git log`."
        if self.repository.is_shallow():
            cure = f"This clone is shallow. {UNSHALLOW}"
        raise Refusal(f"There is no commit '{revision[:60]}'. {cure}", about=revision)


def _limit(path: str) -> int:
    return journal.MAX_JOURNAL_BYTES if folder_of(path) == layout.JOURNAL else MAX_BYTES


def journal_lines(document: Document, lacking: Document) -> list[journal.Entry]:
    """The entries of one version of a day that another lacks. The same one may stand twice."""
    day = document.path.rpartition("/")[2].removesuffix(".md")
    known = Counter((lacking.text or "").split("\n"))
    found = []
    for line in (document.text or "").split("\n"):
        known[line] -= 1
        if known[line] < 0 and (entry := read_line(day, line)):
            found.append(entry)
    return found
