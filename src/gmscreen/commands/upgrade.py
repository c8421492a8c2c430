"""Moving a campaign to the newest edition of its game's rules."""

from gmscreen.commands.command import Command, Options, Session
from gmscreen.model.settings import EDITION
from gmscreen.play.verb import Reply
from gmscreen.store import editions, layout
from gmscreen.store.rulebooks import load_system

_NEWEST = f"This campaign has edition {EDITION} already, which is the newest."


class Upgrade(Command, frozen=True, kw_only=True):
    """Move the campaign to the newest edition of its game's rules, and list what changes.

    With --dry-run it only lists. What you typed is kept, and one `undo` takes it all back.
    """

    verb = "upgrade"
    changes_campaign = True
    asks_first = True

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.commands.edition_move import MoveEdition

        campaign = session.campaign
        campaign.reload()
        kind, edition = type(campaign.system), campaign.state.settings.edition
        data = {"from": edition, "edition": EDITION, "upgraded": False}
        if edition == EDITION and not campaign.state.faults.settings:
            return Reply([_NEWEST], data | {"rules": [], "sheets": [], "warnings": []})
        folder = campaign.folder
        system, problems = load_system(kind, folder.documents[layout.HOUSE_RULES], EDITION)
        problems = tuple(each for each in problems if each not in folder.rule_problems)
        action = MoveEdition(
            system=system,
            rules=editions.changes_since(kind.rules_folder, edition),
            unfit=next((str(each) for each in problems if each.fatal), ""),
            warnings=[str(each) for each in problems],
        )
        outcome = campaign.do(action, session.dice, force=options.force, dry_run=options.dry_run)
        news = outcome.events[-1].text
        if options.dry_run:
            news = f"Edition {EDITION} would change this:"
        return Reply(
            [news, *outcome.reply.lines],
            data | outcome.reply.data | {"upgraded": not options.dry_run},
            recorded=tuple(outcome.events),
        )

    def preview(self, session: Session) -> list[str]:
        if session.campaign.state.settings.edition == EDITION:
            return [_NEWEST]
        return [f"Lists what edition {EDITION} changes, and then asks."]
