"""What may stand around a verb in the shell."""

from pathlib import Path

from gmscreen.commands.command import Options
from gmscreen.errors import Misuse
from gmscreen.play.verb import parameters


def sorted_out(arguments: list[str]) -> tuple[Path, list[str], list[str]]:
    """The folder of -C, the common options that come before the verb, and the rest."""
    takes_value = {each.flag: each.kind is not bool for each in parameters(Options)}
    folder, early, words = Path(), [], []
    rest = iter(arguments)
    for word in rest:
        if word == "--":
            words += [word, *rest]
        elif word == "-C" or (word.startswith("-C") and not words):
            if not (given := word[2:] or next(rest, "")):
                raise Misuse("-C needs a folder after it.")
            folder = folder / given
        elif not words and word.partition("=")[0] in takes_value:
            early += [word, next(rest, "")] if takes_value.get(word) else [word]
        else:
            words.append(word)
    return folder, early, words


def folder_and_command(arguments: list[str]) -> tuple[Path, list[str]]:
    folder, early, words = sorted_out(arguments)
    if early and not words:
        raise Misuse(f"{early[0]} needs a verb to go with it. See `gmscreen --help`.")
    at = words.index("--") if "--" in words else len(words)
    return folder, [*words[:at], *early, *words[at:]]
