"""Makes a commit as the user would: with their hooks, signing and configuration."""

import os
import signal
import subprocess
import termios
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gmscreen.errors import Refusal
from gmscreen.store.git.repository import PATIENCE, Repository, complaint, environment, literal
from gmscreen.words import listing

NO_IDENTITY = 'git needs to know who commits: `git-setup --name "NAME" --email ADDRESS`.'

# A rebase comes before the merges and picks that it is made of.
_FILES_UNDER_WAY = {
    "rebase-apply/applying": "am",
    "rebase-apply": "rebase",
    "rebase-merge": "rebase",
    "MERGE_HEAD": "merge",
}
# These are refs, which are no files in a reftable repository.
_REFS_UNDER_WAY = {"CHERRY_PICK_HEAD": "cherry-pick", "REVERT_HEAD": "revert"}
_UNMERGED = ("DD", "AU", "UD", "UA", "DU", "AA", "UU")


def has_identity(repository: Repository) -> bool:
    roles = ("GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT")
    return not any(repository.attempt("var", role).returncode for role in roles)


def refuse_unless_ready(repository: Repository, status: dict[str, str]) -> None:
    if clashing := [path for path, state in status.items() if state in _UNMERGED]:
        cure = "Keep the side that you want, `git add` it, and see `git status`."
        raise Refusal(f"There is a conflict in {listing(clashing, most=3)}. {cure}")
    if what := _under_way(repository):
        cure = f"Finish it with `git {what} --continue`, or give it up with `git {what} --abort`."
        raise Refusal(f"A git {what} is under way. {cure}")


def _under_way(repository: Repository) -> str | None:
    for name, what in _FILES_UNDER_WAY.items():
        if repository.git_path(name).exists():
            return what
    for name, what in _REFS_UNDER_WAY.items():
        found = repository.attempt("rev-parse", "--verify", "-q", "--symbolic-full-name", name)
        # A branch or a tag may have the same name.
        if not found.returncode and not found.stdout.startswith(b"refs/"):
            return what
    # Between two commits of a series, only the list of those to come is left.
    if (to_do := repository.git_path("sequencer/todo")).is_file():
        with to_do.open("rb") as stream:
            return "revert" if stream.read(6) == b"revert" else "cherry-pick"
    return None


def refuse_off_branch(repository: Repository) -> None:
    if not repository.attempt("symbolic-ref", "--quiet", "HEAD").returncode:
        return
    cause, cure = "No branch is checked out", "git switch -c NAME"
    if repository.git_path("BISECT_LOG").exists():
        cause, cure = "A git bisect is under way", "git bisect reset"
    raise Refusal(
        f"{cause}, so this commit could be lost. Run `{cure}` first, or add --force.",
        overrulable=True,
    )


def restage(repository: Repository, paths: list[str]) -> None:
    """For files that were staged and then changed back, which git refuses to commit."""
    with TemporaryDirectory(prefix="gmscreen-") as scratch:
        _Writer(repository.root, Path(scratch)).run(["reset", "--quiet"], paths, lambda: None)


def commit(
    repository: Repository, files: dict[str, str], message: str, waiting: Callable[[], None]
) -> None:
    """`files` have their status. `waiting` is called now and then, and may raise to cancel."""
    new = [path for path, state in files.items() if state == "??"]
    with TemporaryDirectory(prefix="gmscreen-") as scratch:
        git_there = _Writer(repository.root, Path(scratch))
        (said := Path(scratch, "message")).write_bytes(message.encode())
        # `commit --only` leaves the rest of the index alone, but takes only files that git knows.
        git_there.run(["add", "--intent-to-add"], new, waiting)
        try:
            # git converts no message: it only labels it with this encoding.
            words = ["-c", "i18n.commitEncoding=UTF-8", "commit", "--quiet", "--only"]
            words += ["--cleanup=whitespace", f"--file={said}"]
            git_there.run(words, list(files), waiting)
        except BaseException:
            with suppress(Refusal):
                git_there.run(["reset", "--quiet"], new, lambda: None)
            raise


def _terminal_is_free() -> bool:
    """A shell hands over its terminal in line mode. The screens hold it raw."""
    try:
        return bool(termios.tcgetattr(0)[3] & termios.ICANON)
    except termios.error:
        return False


class _Writer:
    def __init__(self, root: Path, scratch: Path) -> None:
        self.root, self.scratch = root, scratch
        self.may_ask = _terminal_is_free()
        self.environment = environment()
        if not self.may_ask:
            # gpg's agent would open the terminal by this name, and ask over the screens.
            self.environment.pop("GPG_TTY", None)
            self.environment["GIT_TERMINAL_PROMPT"] = "0"

    def run(self, words: list[str], paths: list[str], waiting: Callable[[], None]) -> None:
        if not paths:
            return
        (listed := self.scratch / "paths").write_bytes(os.fsencode("\0".join(map(literal, paths))))
        words = [*words, f"--pathspec-from-file={listed}", "--pathspec-file-nul"]
        # A file and not a pipe, which whatever a hook leaves running would hold open.
        with (self.scratch / "output").open("w+b") as output:
            process = subprocess.Popen(
                ["git", "-C", self.root, *words],
                stdin=None if self.may_ask else subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=self.environment,
                start_new_session=not self.may_ask,
            )
            if self.wait(process, waiting):
                output.seek(0)
                cause = complaint(output.read()) or "a hook said no"
                cure = "" if self.may_ask else " If it needs to ask you, run `gmscreen commit`."
                raise Refusal(f"git made no commit: {cause.rstrip('.')}.{cure}")

    def wait(self, process: subprocess.Popen[bytes], waiting: Callable[[], None]) -> int:
        if self.may_ask:
            return process.wait()
        deadline = time.monotonic() + PATIENCE
        try:
            while time.monotonic() < deadline:
                with suppress(subprocess.TimeoutExpired):
                    return process.wait(0.1)
                waiting()
            cure = "If it needs to ask you, run `gmscreen commit` in a terminal."
            raise Refusal(f"git was stopped after {PATIENCE} seconds. {cure}")
        finally:
            if process.poll() is None:
                # With its hooks. On this signal git removes its locks.
                os.killpg(process.pid, signal.SIGTERM)
                process.wait()
