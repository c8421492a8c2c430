"""Reads the repository that a campaign is in, through the git program.

A campaign may come from a stranger, .git folder and all, so git is told to run nothing for a
reading: no file monitor, hook, filter or fetch. No reading takes the index's lock either.
"""

import os
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.store import layout
from gmscreen.store.layout import HANDOUTS, TOML_FILES, TOML_FOLDERS
from gmscreen.words import clip

ATTRIBUTES = ".gitattributes"
PATIENCE = 60
UNSHALLOW = "Run `git fetch --unshallow` to get the older commits."

_NAME = rf"(?!{layout.LITTER})[^/\r\n]+"
_OWN = re.compile(
    "|".join(map(re.escape, (*TOML_FILES, ATTRIBUTES, ".gitignore", *layout.KEEP_FILES)))
    + rf"|(?:{'|'.join(TOML_FOLDERS)})/{_NAME}\.(?i:toml)"
    + rf"|(?:{layout.JOURNAL}|{HANDOUTS})/{_NAME}\.md|{layout.SCHEMAS}/{_NAME}\.json"
)
_INERT = {
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "i18n.logOutputEncoding": "UTF-8",
    "log.showSignature": "false",
    "safe.bareRepository": "explicit",
}


class NoRepository(Refusal):
    """git works, but keeps no history of this campaign."""


class MissingHistory(Refusal):
    """A shallow or partial clone lacks what was asked for, and gmscreen never fetches."""


def is_own(path: str) -> bool:
    """Whether a path from the campaign's folder is one of the campaign's files."""
    return bool(_OWN.fullmatch(path)) or layout.in_world(path)


def literal(path: str) -> str:
    """A pathspec. `--literal-pathspecs` would be handed down to hooks, and break their globs."""
    return f":(literal){path}"


def environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.endswith("_PATHSPECS")}


def complaint(output: bytes) -> str:
    """What git, or a hook, said last, on one line."""
    lines = [line.strip() for line in output.decode(errors="replace").splitlines()]
    said = [re.sub("^(fatal|error): ", "", line) for line in lines if line]
    return clip(" ".join(said[-6:]), 600)


class Repository:
    """Paths, in and out, are from the campaign's folder, which may lie deep in the repository."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._settings = dict(_INERT)
        found = self.attempt("rev-parse", "--is-inside-work-tree", "--show-prefix")
        if found.returncode and not re.search(b"not a git repo|bare repository", found.stderr):
            raise Refusal(f"git can't open the repository: {complaint(found.stderr)}")
        inside, _, prefix = os.fsdecode(found.stdout).partition("\n")
        if inside != "true":
            raise NoRepository("This campaign is not in a git repository. `git-setup` makes one.")
        self.prefix = prefix.removesuffix("\n")
        filters = self.attempt("config", "-z", "--name-only", "--get-regexp", r"^filter\.").stdout
        self._settings |= dict.fromkeys(filter(None, os.fsdecode(filters).split("\0")), "")
        if self.names("ls-files", "-z", "-oi", "--exclude-standard", "--", layout.SETTINGS):
            raise NoRepository(
                "The git repository around this campaign ignores it. `git-setup` gives it its own."
            )

    def attempt(self, *words: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        return run(self.root, *words, given=given, settings=self._settings)

    def ask(self, *words: str, given: bytes = b"") -> bytes:
        done = self.attempt(*words, given=given)
        # Before 2.39, git goes on as if the file had never been there.
        if re.search(rb"from promisor remote|transport '.*' not allowed", done.stderr):
            cure = "Run `git fetch --refetch --no-filter` to get them."
            raise MissingHistory(f"This partial clone lacks the older versions of files. {cure}")
        if done.returncode:
            cure = "See what `git status` says there."
            raise Refusal(f"git failed in {self.root} ({complaint(done.stderr)}). {cure}")
        return done.stdout

    def names(self, *words: str) -> list[str]:
        """The answer to a question that was asked with -z."""
        return [name for name in os.fsdecode(self.ask(*words)).split("\0") if name]

    def commit_named(self, revision: str) -> str | None:
        found = self.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", revision)
        if found.returncode or not re.fullmatch(rb"[0-9a-f]+\n", found.stdout):
            return None
        # In a second step, since `:/words` would take the suffix for more of its words.
        peeled = f"{found.stdout.decode().strip()}^{{commit}}"
        return self.attempt("rev-parse", "--verify", "-q", peeled).stdout.decode().strip() or None

    def is_shallow(self) -> bool:
        return self.ask("rev-parse", "--is-shallow-repository").strip() == b"true"

    def git_path(self, name: str) -> Path:
        where = os.fsdecode(self.ask("rev-parse", "--git-path", name)).removesuffix("\n")
        return self.root / where

    def ignored(self) -> list[str]:
        """The files of play that git has been told to leave out."""
        places = (*TOML_FILES, *TOML_FOLDERS, layout.JOURNAL, layout.WORLD)
        found = self.names("ls-files", "-z", "-oi", "--exclude-standard", "--", *places)
        return list(filter(is_own, found))

    def status(self) -> dict[str, str]:
        """git's two letters for each uncommitted file in the campaign's folder."""
        options = ("--porcelain", "-z", "-uall", "--no-renames", "--ignore-submodules=all")
        found: dict[str, str] = {}
        for line in self.names("status", *options, "--", "."):
            # A file that is taken out of the index but kept comes twice, and `??` comes last.
            found[line[3:].removeprefix(self.prefix)] = line[:2]
        return found


def run(
    folder: Path, *words: str, given: bytes = b"", settings: Mapping[str, str] = _INERT
) -> subprocess.CompletedProcess[bytes]:
    quiet = {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_ALLOW_PROTOCOL": "none"}
    # With this on, git calls a file that a partial clone lacks "missing", like one never made.
    quiet["GIT_NO_LAZY_FETCH"] = "0"
    # Not with -c, which would misread a filter with = in its name. The user's own come first.
    first = int(count) if (count := os.environ.get("GIT_CONFIG_COUNT", "")).isdecimal() else 0
    quiet["GIT_CONFIG_COUNT"] = str(first + len(settings))
    for number, (key, value) in enumerate(settings.items(), first):
        quiet |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    try:
        return subprocess.run(
            ["git", "-C", folder, *words],
            input=given,
            capture_output=True,
            env=environment() | quiet,
            timeout=PATIENCE,
        )
    except FileNotFoundError:
        cure = "Install it to keep a history. Play is saved without it."
        raise Refusal(f"git is not installed. {cure}") from None
    except OSError as error:
        raise Refusal(f"Can't run git: {error.strerror}. Check its installation.") from None
    except subprocess.TimeoutExpired:
        raise Refusal(f"git gave no answer in {PATIENCE} seconds. Try `git status`.") from None


def outside_git_folder(root: Path) -> Path | None:
    """git's own folder, for a campaign that is in a subfolder or a linked worktree."""
    try:
        found = run(root, "rev-parse", "--absolute-git-dir")
    except Refusal:
        return None
    folder = Path(os.fsdecode(found.stdout).removesuffix("\n"))
    return None if found.returncode or folder.is_relative_to(root.resolve()) else folder


def uncommitted(root: Path) -> bool | None:
    """Whether `commit` has anything to do. None where there is no git or no repository."""
    try:
        return any(map(is_own, Repository(root).status()))
    except Refusal:
        return None
