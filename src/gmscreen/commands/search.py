"""Finding anything in the campaign."""

from typing import Annotated

from gmscreen.commands.command import Command, Options, Session
from gmscreen.errors import Refusal
from gmscreen.play.verb import Arg, Opt, Reply, Role
from gmscreen.words import LINE_WIDTH, clip

_MOST_HITS = 1000


class Search(Command, frozen=True, kw_only=True):
    """Find pages, rooms, threats, characters, monsters, tables, spells, gear and journal lines.

    The best come first. A hit has every word, or a word that begins so, in any case and with or
    without accents.
    """

    verb = "search"

    words: Annotated[str, Arg("What to look for.", "WORDS", rest=True, role=Role.PROSE)]
    limit: Annotated[int, Opt("How many hits at most.")] = 20

    def run(self, session: Session, options: Options) -> Reply:
        from gmscreen.reports.search import Finder
        from gmscreen.store.search_query import Query

        if not 1 <= self.limit <= _MOST_HITS:
            raise Refusal(f"--limit must be from 1 to {_MOST_HITS:,}.")
        if not (query := Query(self.words)).words:
            raise Refusal("A search needs a letter or a digit. Type a word.", about=self.words)
        session.campaign.reload()
        finder = Finder(session.campaign)
        found = finder.find(query, self.limit)
        hits, lines = [], []
        for hit in found.hits:
            excerpt = query.excerpt(hit.text) or hit.name
            hits.append({"kind": hit.kind, "id": hit.id, "name": hit.name, "excerpt": excerpt})
            lines.append(f"{clip(hit.name, 60)} ({hit.kind} {hit.id})")
            lines += [f"  {clip(excerpt, LINE_WIDTH - 2)}"] * (excerpt != hit.name)
        lines = lines or [f"Nothing has '{clip(self.words)}'. Try fewer or shorter words."]
        lines += ["There are more. Add a word, or raise --limit."] * found.more
        lines += [f"Not searched: {problem}" for problem in finder.left_out[:10]]
        return Reply(lines, {"hits": hits, "more": found.more, "left_out": finder.left_out})
