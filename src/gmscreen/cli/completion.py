"""Completion in the shell, with the answers that the `:` line gives.

The variables and the answers' form are click's, so a script that was saved from it still works.
The scripts in `shells/` are our own, since click's trip over `=`, commas and quotes.
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from click.shell_completion import split_arg_string
from msgspec import Struct

from gmscreen.cli import output
from gmscreen.cli.arguments import sorted_out
from gmscreen.cli.overview import campaign_at, topics
from gmscreen.errors import Refusal
from gmscreen.language.completion import completions
from gmscreen.systems import system_ids
from gmscreen.words import listing, plain

SHELLS = ("bash", "zsh", "fish")
_IMPORT_OPTIONS = ("--as", "--unarmoured")


class Answer(Struct, frozen=True):
    """For a `file` or a `dir`, the shell looks for itself."""

    kind: Literal["plain", "file", "dir"]
    value: str
    note: str = ""


def complete(instruction: str) -> int:
    shell, _, wanted = instruction.partition("_")
    if shell not in SHELLS or wanted not in ("source", "complete"):
        known = listing((f"{each}_source" for each in SHELLS), "or")
        output.warn(f"_GMSCREEN_COMPLETE can't be '{instruction}'. Give {known}, or unset it.")
        return 2
    if wanted == "source":
        print((Path(__file__).with_name("shells") / f"gmscreen.{shell}").read_text("utf-8"), end="")
        return 0
    line = os.environ.get("COMP_WORDS", "")
    words = _words(line)
    if shell != "fish" and (place := os.environ.get("COMP_CWORD", "")).isdecimal():
        words = [*split_arg_string(line), ""][: int(place) + 1]
    # A refusal would be printed in the middle of the line that is being typed.
    with suppress(Refusal):
        for answer in answers(words[1:-1], words[-1]):
            print(_spelled(answer, shell, line))
    return 0


def answers(before: list[str], typed: str) -> list[Answer]:
    if before[-1:] == ["-C"]:
        return [Answer("dir", typed)]
    expanded = [os.path.expandvars(os.path.expanduser(word)) for word in before]  # noqa: PTH111
    folder, early, words = sorted_out(expanded)
    if words[:1] == ["help"]:
        words = words[1:]
    if words[:1] in (["init"], ["demo"]) and words[-1] == "--system":
        return [Answer("plain", game) for game in system_ids() if game.startswith(typed)]
    if words[:1] in (["init"], ["run"]) and not typed.startswith("-"):
        return [Answer("file", typed)]
    if words[:1] == ["import"] and words[-1] not in _IMPORT_OPTIONS and not typed.startswith("-"):
        return [Answer("file", typed)]
    if not words and early[-1:] == [""]:
        return []  # It is an option's value that is being typed, and not yet the verb.
    campaign = campaign_at(folder)
    verbs = {verb.verb: verb for some in topics(campaign).values() for verb in some}
    found = completions(campaign.scene() if campaign else None, verbs, words, typed)
    return [Answer("plain", plain(each.value), plain(each.note)) for each in found if each.value]


def _words(line: str) -> list[str]:
    """The last is the one at the cursor, which may be empty or lack its closing quote."""
    *before, last = split_arg_string(line + "x")
    return [*before, last[:-1]]


def _spelled(answer: Answer, shell: str, line: str) -> str:
    kind, value, note = answer.kind, answer.value, answer.note
    if shell == "zsh":
        return "\n".join(
            [kind, re.sub(r"[\\:]", r"\\\g<0>", value) if note else value, note or "_"]
        )
    if shell == "fish":
        return f"{kind},{value}\t{note}".removesuffix("\t")
    return f"{kind},{_for_bash(value, line)}"


def _for_bash(value: str, line: str) -> str:
    """bash replaces only what follows an =, a : or an open quote, and quotes nothing itself."""
    if (replaced := os.environ.get("COMP_REPLACED")) is None:
        return value
    kept = line.removesuffix(replaced)
    value = value.removeprefix(_words(kept)[-1])
    if kept.endswith("'"):
        return value.replace("'", r"'\''")
    if kept.endswith('"'):
        return re.sub(r'["$`\\]', r"\\\g<0>", value).replace("!", r'"\!"')
    return re.sub(r"[^\w,=:./+%-]", r"\\\g<0>", value)
