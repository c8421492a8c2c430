"""A draft of a verb as a command's words, and what that command would do."""

from collections.abc import Sequence

from gmscreen.commands.command import Command, Session
from gmscreen.dice.rolling import read_faces
from gmscreen.errors import Refusal
from gmscreen.language.completion import choices_for
from gmscreen.language.dispatch import understand
from gmscreen.language.parser import quote, split_line
from gmscreen.language.paths import is_one_path
from gmscreen.play import order
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Action, Arg, Draft, Parameter, Role, Verb, parameters


def is_selected(parameter: Parameter) -> bool:
    return isinstance(parameter.about, Arg) and parameter.about.selected


def from_selection(
    scene: AnyScene, verb: type[Verb], role: Role, selection: str, marked: Sequence[str]
) -> dict[str, str]:
    """The marks where several make sense, or else the cursor, if it is on one who will do."""
    draft = {}
    for each in filter(is_selected, parameters(verb)):
        aimed = each.role is Role.TARGET
        if (Role.CREATURE if aimed else each.role) is not role or role is Role.NONE:
            continue
        if each.about.many and marked:
            draft[each.name] = ",".join(marked)
        elif aimed and scene.fight and selection in order.acting(scene):
            continue  # The cursor goes with the turn, and nobody aims at themselves.
        elif role is Role.PLACE:
            draft[each.name] = selection  # Its choices are only the near rooms.
        elif not each.default and any(c.value == selection for c in choices_for(scene, each, {})):
            draft[each.name] = selection
    return draft


def subject_of(scene: AnyScene, draft: Draft) -> str:
    """Whom a draft is about, by name."""
    everyone, named = scene.everyone(), (draft.get("who") or "").split(",")
    return ", ".join(scene.name(who) if who in everyone else who for who in named)


def place_of(scene: AnyScene, verb: type[Verb], selected: Draft) -> str:
    """The page or room that the cursor has given, by name."""
    given = (selected.get(each.name) for each in parameters(verb) if each.role is Role.PLACE)
    return ", ".join(scene.world.label(place) for place in given if place)


def consents(scene: AnyScene, verb: type[Verb], draft: Draft) -> tuple[str, ...]:
    try:
        return verb.consents(scene, draft)
    except Refusal:
        return ()  # The draft names nothing yet.


def applies(scene: AnyScene, parameter: Parameter, draft: Draft) -> bool:
    """Whether a prompt or a form should ask for it."""
    try:
        return parameter.about.when is None or parameter.about.when(scene, draft)
    except Refusal:
        return False  # It depends on something that names nothing yet.


def words_for(
    scene: AnyScene, verb: type[Verb], draft: Draft, options: Sequence[str] = ()
) -> list[str]:
    """Arguments stand behind `--`, so that no name is ever taken for an option."""
    flags, places, agreed = [], [], consents(scene, verb, draft)
    for each in parameters(verb):
        text = draft.get(each.name, "").strip()
        whole = each.about.many or (each.role is Role.PATH and is_one_path(text))
        pieces = split_line(text) if each.repeats and not whole else [text]
        if each.name in agreed or (each.kind is bool and text.casefold().startswith("y")):
            flags.append(each.flag)
        elif each.positional:
            places += pieces
        elif text and each.kind is not bool:
            flags += [f"{each.flag}={piece}" for piece in pieces]
    while places and not places[-1]:
        places.pop()
    return [*verb.verb.split(), *flags, *options, "--", *places]


def draft_of(verb: Verb) -> dict[str, str]:
    """What was given for a verb, as it could be typed again."""
    draft = {}
    for each in parameters(type(verb)):
        if (value := getattr(verb, each.name)) != each.default:
            words = " ".join(map(quote, value)) if each.repeats else str(value)
            draft[each.name] = "yes" if value is True else words
    return draft


def preview_of(session: Session, words: Sequence[str]) -> list[str]:
    """The outcome if it is certain, and its chances if not. Raises what would refuse it."""
    from gmscreen.simulation.preview import preview

    request = understand(session, words)
    verb, options = request.verb, request.options
    if isinstance(verb, Command):
        return verb.preview(session)
    assert isinstance(verb, Action)
    campaign, faces = session.campaign, read_faces(options.dice)
    return preview(campaign.state, campaign.system, verb, faces, options.force)
