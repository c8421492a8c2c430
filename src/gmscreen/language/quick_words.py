"""A game's own options in a prompt, as words that may be cut short: `!sneak`, or `!s`."""

import re

from gmscreen.language.completion import choices_for
from gmscreen.language.drafting import applies
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Choice, Draft, Verb, parameters
from gmscreen.words import pick

MARK = "!"
_WORD = re.compile(rf"(?<!\S){MARK}(\S*)")


def offered(scene: AnyScene, verb: type[Verb], draft: Draft) -> dict[Choice, str]:
    """Each word, with the option that it stands for."""
    words = {}
    for each in parameters(verb):
        if not (each.about.quick and applies(scene, each, draft)):
            continue
        if each.kind is bool:
            words[Choice(each.flag.removeprefix("--"), usual=False)] = each.flag
        for choice in () if each.kind is bool else choices_for(scene, each, draft):
            words[Choice(choice.value, choice.note, usual=False)] = f"{each.flag}={choice.value}"
    return words


def read(scene: AnyScene, verb: type[Verb], draft: Draft, text: str) -> tuple[str, list[str]]:
    """The text without them, and their options."""
    if MARK not in text or not (words := offered(scene, verb, draft)):
        return text, []
    options = {choice.value: option for choice, option in words.items()}
    meant = [pick(word, options, "option") for word in _WORD.findall(text) if word]
    return _WORD.sub("", text), [options[word] for word in meant]


def unfinished(text: str) -> str | None:
    """The word that is being typed, less its mark."""
    found = re.search(_WORD.pattern + "$", text)
    return found[1] if found else None
