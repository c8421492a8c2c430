"""Readies a campaign for git: a repository, an identity and the merge drivers."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.store import disk, layout
from gmscreen.store.document import Problem, read_text
from gmscreen.store.git.repository import ATTRIBUTES, NoRepository, Repository, complaint, run
from gmscreen.store.layout import TOML_FILES, TOML_FOLDERS

_DRIVERS = {"gmscreen": ("toml", "by key"), "gmscreen-journal": ("journal", "by entry")}
_PATTERNS = (
    *(f"/{name} merge=gmscreen" for name in TOML_FILES),
    *(f"/{folder}/*.[tT][oO][mM][lL] merge=gmscreen" for folder in TOML_FOLDERS),
    f"/{layout.JOURNAL}/*.md merge=gmscreen-journal",
)
_HEADING = "# Run `gmscreen git-setup` once in each clone, and git merges these by key."


def attributes_wanted(root: Path) -> str | None:
    """.gitattributes with the lines that it lacks, or None if it lacks none."""
    disk.refuse_links(root, ATTRIBUTES)
    text = read_text(root, ATTRIBUTES) or ""
    present = [line.split() for line in text.splitlines()]
    if not (lacking := [line for line in _PATTERNS if line.split() not in present]):
        return None
    line_end = "\r\n" if "\r\n" in text else "\n"
    opening = [""] * (bool(text) and not text.endswith("\n")) + [_HEADING] * (_HEADING not in text)
    return text + line_end.join([*opening, *lacking, ""])


def cover_played(root: Path) -> None:
    """A campaign that was set up before there was a played/ gains its line when it needs it."""
    with suppress(Refusal):
        set_up = _PATTERNS[0] in (read_text(root, ATTRIBUTES) or "")
        if set_up and (root / layout.PLAYED).is_dir() and (text := attributes_wanted(root)):
            write_attributes(root, text)


def write_attributes(root: Path, text: str) -> None:
    try:
        disk.write(draft := root / f"{ATTRIBUTES}.new", text.encode(), like=root / ATTRIBUTES)
        draft.replace(root / ATTRIBUTES)
    except OSError as error:
        cure = "Check the folder's permissions."
        raise Refusal(f"Can't write {ATTRIBUTES}: {error.strerror}. {cure}") from None


def make_repository(root: Path) -> Repository:
    made = run(root, "init", "--quiet")
    if made.returncode:
        cure = "Check the folder's permissions."
        raise Refusal(f"git can't make a repository ({complaint(made.stderr)}). {cure}")
    return Repository(root)


def configure(repository: Repository, settings: dict[str, str]) -> None:
    for key, value in settings.items():
        repository.ask("config", "--local", "--replace-all", "--", key, value)


def keep_folders(root: Path, *, only_empty: bool = False) -> bool:
    """Adds the keep files that are lacking, and tells whether there were any."""
    added = False
    for path in layout.KEEP_FILES:
        file = root / path
        # A folder that is a link, or can't be written, is no reason to stop.
        with suppress(OSError, Refusal):
            disk.refuse_links(root, path)
            if not (file.exists() or (only_empty and any(file.parent.iterdir()))):
                file.parent.mkdir(exist_ok=True)
                disk.write(file, b"")
                added = True
    return added


def merge_settings(repository: Repository) -> dict[str, str]:
    python = shlex.quote(sys.executable).replace("%", "%%")
    # For branches made before the keep files. A larger repository's ways are not ours to change.
    settings = {} if repository.prefix else {"merge.directoryRenames": "false"}
    for name, (kind, how) in _DRIVERS.items():
        settings[f"merge.{name}.name"] = f"gmscreen: merges {how}"
        settings[f"merge.{name}.driver"] = python + _driver_arguments(kind)
    return settings


def _driver_arguments(kind: str) -> str:
    """-P, or Python would import from the repository's folder, where git runs a driver.

    A Python that has lost gmscreen exits with 1, and git would leave our side alone in the file
    with no markers. So a conflict has a status of its own, and on any other git merges by line.
    """
    return (
        f" -P -m gmscreen.store.merge_driver {kind} %O %A %B %L 3; case $? in 0) ;; 3) exit 1;; "
        "*) git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B;; esac"
    )


def problems(root: Path) -> Iterator[Problem]:
    """What is wrong with a clone that has been set up. One that has not is left in peace."""
    try:
        found = Repository(root).attempt("config", "--get", "merge.gmscreen.driver")
    except NoRepository:
        return
    driver = os.fsdecode(found.stdout).strip()
    python = driver.removesuffix(_driver_arguments("toml"))
    cause = ""
    if python == driver and "gmscreen.store.merge_driver" in driver:
        cause = "An earlier gmscreen set up this clone, and a merge could go wrong unseen."
    elif python != driver:
        with suppress(ValueError):
            if not shutil.which("".join(shlex.split(python)).replace("%%", "%")):
                cause = "The merge driver's program is gone, so git merges by line."
    if cause:
        yield Problem(".git/config", 1, f"{cause} Run `git-setup` again.", fatal=False)
