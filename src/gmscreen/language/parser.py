"""Reads a command: splits a line into words, and the words into a verb and its options."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from gmscreen.commands.command import Options, Request
from gmscreen.errors import Misuse, Refusal
from gmscreen.patterns import lazy_pattern
from gmscreen.play.verb import Arg, Parameter, Verb, help_of, parameters
from gmscreen.words import clip, decimal_number, listing, suggest, whole_number

# The screens start without it.
if TYPE_CHECKING:
    import click

MAX_LINE = 20_000

# An apostrophe opens a quotation only at the start of a word or after =. Elsewhere it is a letter.
_PIECE = lazy_pattern(
    r"""(?P<gap>\s+)
      | "(?P<double>(?:[^"\\]|\\.)*+)"
      | (?<![^\s=,"])'(?P<single>[^']*+)'
      | (?P<open>"|(?<![^\s=,"])')
      | \\(?P<escaped>.)
      | (?P<bare>[^\s"'\\]+|['\\])""",
    re.VERBOSE | re.S,
)
# Put before `-2` or `-1d4`, which click would take for options.
_SHIELD = "\0"


class HelpWanted(Exception):
    """Its text is the help."""


def check_length(line: str) -> None:
    if len(line) > MAX_LINE:
        raise Misuse(f"A line can have {MAX_LINE:,} characters at most. Shorten it.")


def split_line(line: str) -> list[str]:
    check_length(line)
    words: list[str] = []
    fresh = True
    for piece in _PIECE.finditer(line):
        if piece["open"]:
            raise Misuse(f"A quotation is not closed. Add the closing {piece['open']}.")
        if piece["gap"]:
            fresh = True
            continue
        if fresh and piece["bare"] == "#":
            break
        text = piece[piece.lastgroup or 0]
        text = re.sub(r'\\(["\\])', r"\1", text) if piece["double"] else text
        words.append(text if fresh else words.pop() + text)
        fresh = False
    return words


def quote(word: str) -> str:
    if re.fullmatch(r"""[^\s"'\\#]+""", word):
        return word
    return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'


def named_verb(words: Sequence[str], verbs: Iterable[type[Verb]]) -> type[Verb] | None:
    one, two = (" ".join(words[:count]).casefold() for count in (1, 2))
    found = None
    for verb in verbs:
        if verb.verb == two or (verb.verb == one and not verb.heads_group):
            return verb
        found = verb if verb.verb == one else found
    return found


def no_such_verb(words: Sequence[str], names: Iterable[str]) -> Misuse:
    first, known = "".join(words[:1]).casefold(), list(names)
    if group := [name.split()[1] for name in known if name.startswith(f"{first} ")]:
        return Misuse(f"`{first}` takes one of {listing(group, 'or', most=20)}.")
    cure = suggest(first, dict.fromkeys(name.split()[0] for name in known))
    return Misuse(f"There is no command '{clip(first)}'. {cure}", about="".join(words[:1]))


def parse(verb: type[Verb], arguments: Sequence[str]) -> Request:
    """`arguments` are the words after the verb's own."""
    if any("\0" in word or word.encode(errors="ignore").decode() != word for word in arguments):
        raise Misuse("That is not UTF-8 text. Check the terminal's encoding.")
    if (given := _by_place(verb, arguments)) is None:
        given = _by_click(verb, arguments)
    return Request(_filled(verb, given), _filled(Options, given))


def _by_place(verb: type[Verb], arguments: Sequence[str]) -> dict[str, Any] | None:
    """The usual command has no option and no mistake, and so needn't wait for click to load."""
    words = list(arguments)
    cut = words.index("--") if "--" in words else len(words)
    if any(word.startswith("-") for word in words[:cut]):
        return None
    del words[cut : cut + 1]
    given: dict[str, Any] = {}
    for each in parameters(verb):
        if each.positional and any(isinstance(value, tuple) for value in given.values()):
            return None
        if each.positional and takes_rest(each):
            given[each.name], words = tuple(words), []
        elif each.positional and words:
            given[each.name] = words.pop(0)
        if each.required and given.get(each.name, ()) == ():
            return None
    return None if words else given


def _by_click(verb: type[Verb], arguments: Sequence[str]) -> dict[str, Any]:
    import click

    shielded = [
        _SHIELD + word if re.match(r"-[^-]", word) and word != "-h" else word for word in arguments
    ]
    command = _command(verb)
    try:
        context = command.make_context(f"gmscreen {verb.verb}", shielded)
    except click.UsageError as error:
        message = error.format_message().replace(_SHIELD, "").rstrip(".")
        raise Misuse(
            f"{message}{'' if message[-1] in '?)' else '.'} Usage: {usage(verb)}"
        ) from None
    return context.params


def usage(verb: type[Verb]) -> str:
    words = [verb.verb]
    for each in parameters(verb):
        spelled = spelling(each) + ("..." if each.positional and each.repeats else "")
        words.append(spelled if each.required else f"[{spelled}]")
    return " ".join(words)


def help_text(verb: type[Verb]) -> str:
    width = max(len(spelling(each)) for each in (*parameters(verb), *parameters(Options)))

    def rows(listed: Iterable[Parameter]) -> list[str]:
        return [f"  {spelling(each):<{width}}  {each.about.help}" for each in listed]

    about = re.sub(r"\n +", "\n", help_of(verb).strip())
    own, common = rows(parameters(verb)), rows(parameters(Options))
    return "\n".join([f"Usage: {usage(verb)}", "", about, "", *own, *[""] * bool(own), *common])


def spelling(parameter: Parameter) -> str:
    if parameter.positional:
        return parameter.meta
    return parameter.flag + ("" if parameter.kind is bool else f" {parameter.meta}")


def takes_rest(parameter: Parameter) -> bool:
    return isinstance(parameter.about, Arg) and (parameter.repeats or parameter.about.rest)


@cache
def _command(verb: type[Verb]) -> "click.Command":
    import click

    def show_help(context: click.Context, option: click.Parameter, wanted: bool) -> None:
        if wanted:
            raise HelpWanted(help_text(verb))

    made: list[click.Parameter] = [
        click.Option(["-h", "--help"], is_flag=True, is_eager=True, callback=show_help)
    ]
    for each in (*parameters(verb), *parameters(Options)):
        if each.positional:
            count = -1 if takes_rest(each) else 1
            made.append(click.Argument([each.name], each.required, nargs=count, metavar=each.meta))
        else:
            flag = True if each.kind is bool else None
            names = [each.flag, each.name]
            made.append(
                click.Option(names, is_flag=flag, multiple=not flag, required=each.required)
            )
    settings = {"token_normalize_func": str.lower}
    return click.Command(verb.verb, settings, params=made, add_help_option=False)


def _filled(verb: type[Verb], given: dict[str, Any]) -> Any:
    fields: dict[str, Any] = {}
    for each in parameters(verb):
        value = given.get(each.name)
        if value is None or value == () or each.kind is bool:
            if value is True:
                fields[each.name] = True
            continue
        words = [
            word.removeprefix(_SHIELD) for word in (value if isinstance(value, tuple) else [value])
        ]
        if words[1:] and not (each.positional or each.repeats or each.about.many):
            raise Misuse(f"{each.flag} is given twice. Give it once.")
        joint = " " if each.positional else ","
        fields[each.name] = tuple(words) if each.repeats else joint.join(words)
        if each.kind in (int, float):
            number = whole_number if each.kind is int else decimal_number
            try:
                fields[each.name] = number(words[0], each.meta if each.positional else each.flag)
            except Refusal as refusal:
                raise Misuse(str(refusal), about=refusal.about) from None
    return verb(**fields)
