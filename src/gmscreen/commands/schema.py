"""Completion for editors."""

from gmscreen.commands.command import Command, Options, Session
from gmscreen.play.verb import Reply
from gmscreen.store import layout
from gmscreen.store.schemas import schemas, write_schemas


class Schema(Command, frozen=True, kw_only=True):
    """Write JSON Schemas into schemas/, for editors. With --json, print them too."""

    verb = "schema"

    def run(self, session: Session, options: Options) -> Reply:
        campaign = session.campaign
        found = schemas(type(campaign.system))
        if not options.dry_run:
            with campaign.up_to_date():
                write_schemas(campaign.root, type(campaign.system))
        lines = [f"{layout.SCHEMAS}/{name}.json" for name in found]
        hint = "A file's first line points an editor to one: #:schema ../schemas/character.json"
        return Reply([*lines, hint], {"schemas": found})
