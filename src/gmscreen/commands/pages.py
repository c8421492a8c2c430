"""Showing a page, with what the journal has of it."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions.pages import ReadPage
from gmscreen.commands.command import Command, Options, Session
from gmscreen.play.places import place_choices
from gmscreen.play.verb import Arg, Reply, Role
from gmscreen.reports.page_history import history_of


class ShowPage(Command, frozen=True, kw_only=True):
    """List the pages in world/, or show one page or room and what has happened with it."""

    verb = "page"
    heads_group = True

    page: Annotated[
        str, Arg("A page or a room.", "PAGE", place_choices, rest=True, role=Role.PLACE)
    ] = ""

    def run(self, session: Session, options: Options) -> Reply:
        campaign = session.campaign
        reply = campaign.do(ReadPage(page=self.page), session.dice).reply
        if not reply.subject:
            return reply
        entries = history_of(campaign.root, campaign.scene(), reply.subject)
        told = [f"  {entry.at or entry.date}: {entry.text}" for entry in entries]
        lines = [*reply.lines, *(["", "What has happened:", *told] if told else [])]
        data = {**reply.data, "history": [entry.data for entry in entries]}
        return replace(reply, lines=lines, data=data)
