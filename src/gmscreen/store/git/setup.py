"""Readies a campaign for git: a repository, an identity and the merge drivers."""

import shlex
import sys
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.store import disk, layout
from gmscreen.store.document import read_text
from gmscreen.store.git.repository import ATTRIBUTES, Repository, complaint, run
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


def driver_settings() -> dict[str, str]:
    python = shlex.quote(sys.executable).replace("%", "%%")
    settings = {}
    for name, (kind, how) in _DRIVERS.items():
        settings[f"merge.{name}.name"] = f"gmscreen: merges {how}"
        # -P, or Python would import from the repository's folder, where git runs a driver. A
        # driver that has been uninstalled would leave our side alone in the file, with no markers.
        settings[f"merge.{name}.driver"] = (
            f"if test -x {python}; then {python} -P -m gmscreen.store.merge_driver {kind} "
            "%O %A %B %L; else git merge-file -L ours -L base -L theirs %A %O %B; fi"
        )
    return settings
