"""What could come next in a command, for the `:` line and for the shell."""

from collections.abc import Mapping, Sequence

from gmscreen.commands.command import Options
from gmscreen.errors import Refusal
from gmscreen.language.parser import named_verb, takes_rest
from gmscreen.language.paths import paths_from
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Choice, Draft, Parameter, Role, Verb, parameters, summary_of
from gmscreen.words import signed_slug


def choices_for(scene: AnyScene | None, parameter: Parameter, draft: Draft) -> list[Choice]:
    if scene is None or parameter.about.choices is None:
        return []
    try:
        return list(parameter.about.choices(scene, draft))
    except Refusal:
        return []  # What came before names nothing yet, so nothing follows from it.


def narrowed(choices: list[Choice], typed: str) -> list[Choice]:
    """Those that start with what is typed, or failing that, those that hold it."""
    wanted = signed_slug(typed)
    starts = [choice for choice in choices if signed_slug(choice.value).startswith(wanted)]
    return starts or [choice for choice in choices if wanted in signed_slug(choice.value)]


def completions(
    scene: AnyScene | None, verbs: Mapping[str, type[Verb]], words: Sequence[str], typed: str
) -> list[Choice]:
    """`words` are complete, and `typed` is the start of the next."""
    verb = named_verb(words, verbs.values())
    if verb is None:
        return _verb_words(verbs, words, typed)
    options = {
        each.flag: each for each in (*parameters(verb), *parameters(Options)) if not each.positional
    }
    flag, equals, value = typed.partition("=")
    if equals and flag in options and options[flag].kind is not bool:
        values = completions(scene, verbs, [*words, flag], value)
        return [Choice(f"{flag}={each.value}", each.note) for each in values]
    if typed.startswith("--"):
        return [
            Choice(flag, each.about.help)
            for flag, each in options.items()
            if flag.startswith(typed)
        ]
    places = [each for each in parameters(verb) if each.positional]
    draft: dict[str, str] = {}
    awaited: Parameter | None = None
    for word in words[len(verb.verb.split()) :]:
        if awaited:
            draft[awaited.name], awaited = word, None
        elif word in options:
            awaited = None if options[word].kind is bool else options[word]
        elif (joined := word.partition("="))[0] in options:
            draft[options[joined[0]].name] = joined[2]
        elif places:
            draft[places[0].name] = word
            places = places if takes_rest(places[0]) else places[1:]
    if (parameter := awaited or next(iter(places), None)) is None:
        return []
    if parameter.role is Role.PATH:
        return paths_from(typed)
    head, comma, last = typed.rpartition(",") if parameter.about.many else ("", "", typed)
    found = narrowed(choices_for(scene, parameter, draft), last)
    return [Choice(head + comma + choice.value, choice.note) for choice in found]


def _verb_words(verbs: Mapping[str, type[Verb]], words: Sequence[str], typed: str) -> list[Choice]:
    """The next word of a verb. One such as `fight`, which opens several, has no summary."""
    before = "".join(f"{word.casefold()} " for word in words)
    following = {}
    for name, verb in verbs.items():
        if name.startswith(before + typed.casefold()):
            word, _, more = name.removeprefix(before).partition(" ")
            following[word] = "" if more else summary_of(verb)
    return [Choice(word, note) for word, note in following.items()]
