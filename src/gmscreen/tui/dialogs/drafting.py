"""From what is selected and typed to a command's words, and what that command would do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gmscreen.commands.command import Command
from gmscreen.dice.rolling import read_faces
from gmscreen.errors import Misuse, Refusal
from gmscreen.language.completion import choices_for
from gmscreen.language.dispatch import understand
from gmscreen.language.parser import HelpWanted, split_line
from gmscreen.play.verb import Action, Arg, Draft, Parameter, Verb, parameters
from gmscreen.simulation.preview import preview
from gmscreen.tui.lines import Line, wrap

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk


def is_selected(parameter: Parameter) -> bool:
    return isinstance(parameter.about, Arg) and parameter.about.selected


def from_selection(desk: Desk, verb: type[Verb]) -> dict[str, str]:
    """The marks where several make sense, or else the cursor, if it is on one who will do."""
    draft, selection = {}, desk.screen.selection()
    for each in filter(is_selected, parameters(verb)):
        if each.meta != desk.screen.selects:
            continue
        if each.about.many and desk.marked:
            draft[each.name] = ",".join(desk.marked)
        elif not each.default and any(
            choice.value == selection for choice in choices_for(desk.scene, each, {})
        ):
            draft[each.name] = selection
    return draft


def subject_of(desk: Desk, draft: Draft) -> str:
    """Whom a draft is about, by name."""
    everyone = desk.scene.everyone()
    named = (draft.get("who") or "").split(",")
    return ", ".join(desk.scene.name(who) if who in everyone else who for who in named)


def consents(desk: Desk, verb: type[Verb], draft: Draft) -> tuple[str, ...]:
    try:
        return verb.consents(desk.scene, draft)
    except Refusal:
        return ()  # The draft names nothing yet.


def applies(desk: Desk, parameter: Parameter, draft: Draft) -> bool:
    """Whether a prompt or a form should ask for it."""
    try:
        return parameter.about.when is None or parameter.about.when(desk.scene, draft)
    except Refusal:
        return False  # It depends on something that names nothing yet.


def words_for(desk: Desk, verb: type[Verb], draft: Draft, options: Sequence[str] = ()) -> list[str]:
    """Arguments stand behind `--`, so that no name is ever taken for an option."""
    flags, places, agreed = [], [], consents(desk, verb, draft)
    for each in parameters(verb):
        text = draft.get(each.name, "").strip()
        pieces = split_line(text) if each.repeats and not each.about.many else [text]
        if each.name in agreed or (each.kind is bool and text.casefold().startswith("y")):
            flags.append(each.flag)
        elif each.positional:
            places += pieces
        elif text and each.kind is not bool:
            flags += [f"{each.flag}={piece}" for piece in pieces]
    while places and not places[-1]:
        places.pop()
    return [*verb.verb.split(), *flags, *options, "--", *places]


def rehearse(desk: Desk, words: Sequence[str]) -> list[str]:
    """The outcome if it is certain, and its chances if not. Raises what would refuse it."""
    request = understand(desk.session, words)
    verb, options = request.verb, request.options
    if isinstance(verb, Command):
        return verb.preview(desk.session)
    assert isinstance(verb, Action)
    campaign, faces = desk.campaign, read_faces(options.dice)
    return preview(campaign.state, campaign.system, verb, faces, options.force)


def foresee(desk: Desk, words: Sequence[str], width: int, unfinished: bool = False) -> list[Line]:
    try:
        said = rehearse(desk, words)
    except HelpWanted:
        return []
    except Refusal as refusal:
        # A command that is still being typed lacks arguments, and needn't be told so.
        expected = unfinished and isinstance(refusal, Misuse)
        return [] if expected else wrap(desk.in_keys(str(refusal)), width, "warn")
    return [line for text in said[:40] for line in wrap(desk.in_keys(text), width)]
