"""What a prompt takes besides its answer: `--options`, and signs for the common ones."""

import re
from collections.abc import Iterator

from gmscreen.commands.command import Options
from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.language.parser import split_line
from gmscreen.play.verb import Parameter, Role, Verb, parameters

_COUNT = r"\d+(?:d\d+(?:[-+]\d+)?)?"
# The option, a word that stands for it, and an example. A second `=6` is the damage.
SIGNS = (
    ("--weapon", r"/([a-z]\S*)", "/bow"),
    ("--dice", r"@([-+\d][-+\d,]*)", "@17,4"),
    ("--total", r"=(-?\d+)", "=19"),
    ("--damage", r"=(\d+)", "=6"),
    ("--bonus", r"([-+]\d+)", "+2"),
    ("--against", r">(-?\d+)", ">9"),
    ("--count", rf"x({_COUNT})", "x3"),
    ("--for", r"((?:\d+[rtmhdw])+)", "3r"),
    ("--mod", r"(\w+=[-+]?\d+)", "str=-2"),
    ("--pool", r"/([a-z]\S*)", "/name"),
    ("--type", r":([^\W\d]\S*)", ":fire"),
)


def flags_of(verb: type[Verb]) -> list[str]:
    return [each.flag for each in (*parameters(verb), *parameters(Options)) if not each.positional]


def signs_of(verb: type[Verb], asked: Parameter) -> Iterator[tuple[str, str, str]]:
    flags = flags_of(verb)
    for sign in SIGNS if asked.role is not Role.PROSE else ():
        if sign[0] == "--bonus" and asked.role is Role.NAME:
            continue
        if sign[0] == "--for" and not any(each.role is Role.DURATION for each in parameters(verb)):
            continue
        if sign[0] in flags and (sign[0] != "--damage" or "--total" in flags):
            yield sign


def options_start(verb: type[Verb], asked: Parameter, text: str) -> int:
    """Where the options begin. Only in prose is a `--word` that the verb lacks just text."""
    if asked.role is not Role.PROSE and (first := re.search(r"(?<!\S)--(?:[a-zA-Z]|$)", text)):
        return first.start()
    flags = flags_of(verb)
    for found in re.finditer(r"(?<!\S)--(?:[a-z][-a-z]*|$)", text):
        unfinished = found.end() == len(text)
        if any(flag.startswith(found[0]) if unfinished else flag == found[0] for flag in flags):
            return found.start()
    return len(text)


def read(verb: type[Verb], asked: Parameter, text: str) -> tuple[str, list[str]]:
    """The answer, and the options that came with it."""
    cut = options_start(verb, asked, text)
    signs, options, kept = list(signs_of(verb, asked)), [], []
    words = text[:cut].strip().split(" ")
    # `3 orcs` is how a GM says it.
    if words[1:] and re.fullmatch(_COUNT, words[0]) and any(s[0] == "--count" for s in signs):
        words[0] = f"x{words[0]}"
    lasting: list[str] = []
    for word in words:
        for sign in signs:
            if found := re.fullmatch(sign[1], word, re.I):
                if sign[0] == "--for":
                    lasting.append(found[1])
                    break
                options.append(f"{sign[0]}={found[1]}")
                signs = [each for each in signs if each != sign or each[0] == "--mod"]
                break
        else:
            kept.append(word)
    if lasting:
        options.append(f"--for={' '.join(lasting)}")
        kept = kept[:-1] if kept[1:] and kept[-1] == "for" else kept
    return " ".join(kept).strip(), [*options, *split_line(text[cut:])]


def amount_and_names(answer: str) -> tuple[str, str]:
    """`5 g2` or `ghoul 2 1d6`, taken apart. What can be read as dice is never a name."""
    words = [] if _is_dice(answer) else answer.split()[:12]
    for cut in range(1, len(words)):
        head, tail = " ".join(words[:cut]), " ".join(answer.split()[cut:])
        for amount, names in ((head, tail), (tail, head)):
            if _is_dice(amount) and (names[0].isalpha() or names[0] == "*"):
                return amount, names
    return answer, ""


def _is_dice(text: str) -> bool:
    # Standing apart, `r1` is Rat 1 and no reroll.
    if re.search(r"\s(?:r[or]?|f)\s*\d", text, re.I):
        return False
    try:
        parse(text)
    except Refusal:
        return False
    return True


def as_draft(verb: type[Verb], options: list[str]) -> dict[str, str]:
    """Options that were typed in a prompt, as the rows of a form."""
    known = {each.flag: each for each in (*parameters(verb), *parameters(Options))}
    draft: dict[str, str] = {}
    words = iter(options)
    for word in words:
        flag, equals, text = word.partition("=")
        if each := known.get(flag):
            text = "yes" if each.kind is bool else text if equals else next(words, "")
            draft[each.name] = f"{draft.get(each.name, '')} {text}".strip()
    return draft
