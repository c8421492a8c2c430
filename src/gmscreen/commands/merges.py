"""Settling or accepting what both sides of a git merge spent, and it counted once."""

from contextlib import suppress
from typing import Annotated

from gmscreen.campaign import OpenCampaign
from gmscreen.commands.command import Command, Options, Session
from gmscreen.errors import Refusal
from gmscreen.model.merges import Miscount
from gmscreen.play import choices
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import PARTY, Arg, Choice, Draft, Key, Opt, Reply, Role
from gmscreen.store.document import Problem
from gmscreen.store.git.merge_check import miscounts


def known_miscounts(campaign: OpenCampaign) -> list[Miscount]:
    """Play needs no git, so only `validate` tells of its failing."""
    with suppress(Refusal):
        return miscounts(campaign.folder)
    return []


def warnings_of(campaign: OpenCampaign, found: list[Miscount]) -> list[Problem]:
    if all(each.id in campaign.state.party.merges for each in found):
        return []
    from gmscreen.reports.merges import merge_problems

    return merge_problems(campaign, found)


def _countable(scene: AnyScene, draft: Draft) -> list[Choice]:
    from gmscreen.play.holdings import holdings, label

    names = {label(what) for what, _ in holdings(scene.rules, scene.party, scene.characters)}
    names |= {pool.upper() for who in scene.characters for pool in scene.sheet(who).pools}
    return [Choice("all"), *(Choice(name, usual=False) for name in sorted(names))]


What = Annotated[
    str,
    Arg("Coin, XP, a pool or an item; by default all.", "WHAT", _countable, ask=True, rest=True),
]


def _answer(session: Session, options: Options, what: str, keep: str | None = None) -> Reply:
    """With None for `keep`, it accepts."""
    from gmscreen.actions.merges import AnswerMerge

    campaign = session.campaign
    action = AnswerMerge(
        miscounts=miscounts(campaign.folder), settle=keep is not None, what=what, keep=keep or ""
    )
    outcome = campaign.do(action, session.dice, force=options.force, dry_run=options.dry_run)
    return Reply([event.text for event in outcome.events], outcome.reply.data)


class Settle(Command, frozen=True, kw_only=True):
    """Count both sides of what a merge counted once. `validate` lists what that is.

    Where there was not enough for both, the side that was merged in gives its share back.
    """

    verb = "merge settle"
    key = Key("&", "settle a merge", (PARTY,), rank=90)
    changes_campaign = True

    what: What = "all"
    keep: Annotated[
        str,
        Opt(
            "Whose side keeps what was given twice.", "WHO", choices.characters, role=Role.CREATURE
        ),
    ] = ""

    def run(self, session: Session, options: Options) -> Reply:
        return _answer(session, options, self.what, self.keep)

    def preview(self, session: Session) -> list[str]:
        return self.run(session, Options(dry_run=True)).lines


class Accept(Command, frozen=True, kw_only=True):
    """Leave what a merge counted once as it stands, and end the warning for every GM."""

    verb = "merge accept"
    key = Key("~", "accept a merge", (PARTY,), rank=90)
    changes_campaign = True

    what: What = "all"

    def run(self, session: Session, options: Options) -> Reply:
        return _answer(session, options, self.what)

    def preview(self, session: Session) -> list[str]:
        return self.run(session, Options(dry_run=True)).lines
