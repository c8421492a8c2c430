"""Completion for editors."""

from gmscreen.commands.errand import Errand, Options, Session
from gmscreen.play.verb import Reply
from gmscreen.store import layout
from gmscreen.store.schemas import schemas, write_schemas


class Schema(Errand, frozen=True, kw_only=True):
    """Write JSON Schemas into schemas/, for editors. With --json, print them too."""

    verb = "schema"

    def run(self, session: Session, options: Options) -> Reply:
        game = session.game
        found = schemas(type(game.system))
        if not options.dry_run:
            with game.up_to_date():
                write_schemas(game.root, type(game.system))
        lines = [f"{layout.SCHEMAS}/{name}.json" for name in found]
        hint = "A file's first line points an editor to one: #:schema ../schemas/character.json"
        return Reply([*lines, hint], {"schemas": found})
