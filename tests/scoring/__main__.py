"""`make score FOLDER=...`. It fails under the mark, or if a wrong number is not reported."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from gmscreen.actions.import_batch import Source
from gmscreen.actions.importing import read_file
from scoring.keys import answers_in
from scoring.monsters import score
from scoring.tables import score_tables

KEY = ".key.json"


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def score_bestiaries(files: list[Path], mark: float) -> bool:
    right = monsters = unreported = 0
    for path in files:
        key = path.with_suffix(KEY)
        if key.exists():
            result = score(_text(path), answers_in(key))
            print(f"{path}: {result.right} of {result.monsters} right")
            for what in ("missing", "extra", "reported", "unreported"):
                for line in getattr(result, what):
                    print(f"  {what}: {line}")
            right, monsters = right + result.right, monsters + result.monsters
            unreported += len(result.unreported)
    if monsters:
        print(f"Monsters: {right} of {monsters} right, {right / monsters:.1%}.")
        print(f"Wrong numbers not reported: {unreported}.\n")
    return right >= mark / 100 * monsters and not unreported


def list_readings(folder: Path, files: list[Path]) -> dict[Path, str]:
    """What `import` finds in each file, of every kind that it knows, and the gaps that it names."""
    kinds = {}
    for path in files:
        name = str(path.relative_to(folder))
        read = read_file(Source(file=name, within=name, text=_text(path)))
        found = f"{len(read.reading.found)} of kind {read.kind}" if read.kind else "NOT READ"
        print(f"{name}: {found}")
        for remark in read.reading.remarks:
            print(f"  line {remark.line}{', skipped' * remark.skipped}: {remark.why}")
        kinds[path] = read.kind
    return kinds


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="python -m scoring", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--mark", type=float, default=97, help="the least percentage right")
    options = parser.parse_args(arguments)
    paths = sorted(options.folder.rglob("*"))
    files = [path for path in paths if path.is_file() and ".key." not in path.name]
    if not files:
        parser.error(f"{options.folder} is not a folder with files in it")
    kinds = list_readings(options.folder, files)
    print()
    rolling = score_tables([path for path in files if kinds[path] == "tables"])
    return 0 if score_bestiaries(files, options.mark) and rolling else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
