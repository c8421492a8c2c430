"""Finds the verb that some words name, and carries it out."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from gmscreen.actions.perform import Outcome
from gmscreen.commands.command import Command, Request, Session
from gmscreen.dice.rolling import Dice
from gmscreen.errors import BrokenFile, Refusal
from gmscreen.language import catalog
from gmscreen.language.parser import named_verb, no_such_verb, parse
from gmscreen.model.events import Event
from gmscreen.play.verb import Action, Reply, Verb
from gmscreen.store.layout import find_campaign

# Every game has these, so that without a campaign the campaign is what is missing.
_EVERY_GAME = ("create", "level-up", "attack", "check")

# All that the players are told of a broken file.
SOMETHING_BROKEN = "A file of the campaign needs mending. `gmscreen validate` tells the GM which."


class Result(Struct, frozen=True):
    reply: Reply
    events: list[Event] = []
    facts: dict[str, object] = {}

    @classmethod
    def of(cls, outcome: Outcome) -> "Result":
        return cls(outcome.reply, outcome.events, outcome.facts)


def understand(session: Session, words: Sequence[str], extra: Iterable[type[Verb]] = ()) -> Request:
    at_hand = session.opened.root if session.opened else find_campaign(session.folder)
    verb = named_verb(words, extra) or named_verb(words, catalog.candidates(words, at_hand))
    if verb is None and session.on_screens and "".join(words[:1]) == "serve":
        raise Refusal("On the screens, `serve` is a key and not a command.")
    if verb is None:
        own = session.campaign.system.verbs if at_hand or "".join(words[:1]) in _EVERY_GAME else ()
        if (verb := named_verb(words, own)) is None:
            raise no_such_verb(
                words, (each.verb for each in (*extra, *catalog.shared_verbs(), *own))
            )
    return parse(verb, words[len(verb.verb.split()) :])


def carry_out(session: Session, request: Request, dice: Dice | None = None) -> Result:
    verb, options = request.verb, request.options
    session.dice = dice or options.new_dice()
    if isinstance(verb, Command):
        try:
            return Result(verb.run(session, options))
        except BrokenFile:
            if verb.for_players:
                raise BrokenFile(SOMETHING_BROKEN) from None
            raise
    assert isinstance(verb, Action)
    outcome = session.campaign.do(verb, session.dice, force=options.force, dry_run=options.dry_run)
    return Result.of(outcome)
