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

_UNDER_WAY = {
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "rebase-merge": "rebase",
}
_UNMERGED = ("DD", "AU", "UD", "UA", "DU", "AA", "UU")


def has_identity(repository: Repository) -> bool:
    roles = ("GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT")
    return not any(repository.attempt("var", role).returncode for role in roles)


def refuse_unless_ready(repository: Repository, status: dict[str, str]) -> None:
    if clashing := [path for path, state in status.items() if state in _UNMERGED]:
        cure = "Keep the side that you want, `git add` it, and see `git status`."
        raise Refusal(f"There is a conflict in {listing(clashing, most=3)}. {cure}")
    for mark, what in _UNDER_WAY.items():
        where = os.fsdecode(repository.ask("rev-parse", "--git-path", mark)).removesuffix("\n")
        if (repository.root / where).exists():
            raise Refusal(f"A git {what} is under way. Finish it with `git {what} --continue`.")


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
            words = ["commit", "--quiet", "--only", "--cleanup=whitespace", f"--file={said}"]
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
