"""What keeps a shell command quick, held without a clock."""

import subprocess
import sys
from itertools import product

from gmscreen.errors import Misuse
from gmscreen.language import catalog, parser
from gmscreen.systems import system_ids, system_named

LISTING = (
    "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
    "from gmscreen.__main__ import main; main()"
)


def test_a_wound_loads_no_parser_reader_screen_or_verb_of_the_game(sample):
    command = [sys.executable, "-c", LISTING, "-C", sample.root, "damage", "pip", "1"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert "gmscreen.actions.wounds" in loaded
    libraries = {"click", "importlib.metadata", "tomlkit", "rich", "yaml", "platformdirs"}
    libraries |= {"jinja2", "starlette", "uvicorn", "segno"}
    ours = {"gmscreen.readers", "gmscreen.simulation", "gmscreen.systems.itdatd"}
    ours |= {f"gmscreen.systems.tiat.{name}" for name in ("verbs", "creation", "attacks")}
    assert not loaded & (libraries | ours)


def test_words_without_options_are_read_as_click_reads_them():
    own = [verb for game in system_ids() for verb in system_named(game).verbs]
    lines = [["a", "", "c d", "e"][:count] for count in range(5)]
    lines += [["--"], ["--", "-2"], ["a", "--", "--json", "--"]]
    read = 0
    for verb, words in product([*catalog.shared_verbs(), *own], lines):
        if (given := parser._by_place(verb, words)) is not None:
            read += 1
            assert filled(verb, given) == filled(verb, parser._by_click(verb, words)), (verb, words)
    assert read > 100


def filled(verb, given):
    try:
        return parser._filled(verb, given)
    except Misuse as misuse:
        return str(misuse)
