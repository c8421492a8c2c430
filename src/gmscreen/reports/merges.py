"""Words what a merge miscounted, as warnings with their cure."""

from collections.abc import Iterable

from gmscreen.actions.merges import called, some_of, unanswered
from gmscreen.campaign import OpenCampaign
from gmscreen.model.merges import COIN, FIGHT, GEAR, POOL, SPOILS, Amounts, Miscount
from gmscreen.model.record import Coin
from gmscreen.play.holdings import label
from gmscreen.play.scene import AnyScene
from gmscreen.store import layout
from gmscreen.store.document import Document, Problem
from gmscreen.store.toml.outline import line_of
from gmscreen.words import listing, with_count


def merge_problems(campaign: OpenCampaign, miscounts: Iterable[Miscount]) -> list[Problem]:
    scene, found = campaign.scene(), []
    for each in unanswered(scene, miscounts):
        document, line = _place(campaign, each)
        found.append(Problem(document.path, line, _message(scene, each), fatal=False))
    return found


def _place(campaign: OpenCampaign, miscount: Miscount) -> tuple[Document, int]:
    who, what = min(miscount.missed, key=miscount.missed.__getitem__), miscount.what
    key = "gear" if what.startswith(GEAR) else "pools" if what.startswith(POOL) else what
    for name in (layout.CHARACTERS, layout.ARCHIVE):
        if who in (subfolder := campaign.folder.subfolders[name]):
            document = subfolder.document(who)
            break
    else:
        document = campaign.folder.documents[layout.PARTY]
        key = "spoils" if who in (SPOILS, FIGHT) else "purse" if what == COIN else key
    return document, line_of(document.text or "", (key,))


def _message(scene: AnyScene, miscount: Miscount) -> str:
    def some(amount: Coin) -> str:
        if miscount.what.startswith(GEAR):
            return with_count(label(miscount.what), int(amount))
        return some_of(scene, miscount.what, amount)

    def names(amounts: Amounts) -> str:
        return listing((called(scene, who) for who in amounts), most=5)

    missed = miscount.missed.items()
    spent = [f"{some(-n)} from {called(scene, who)}" for who, n in missed if n < 0]
    given = [f"{some(n)} to {called(scene, who)}" for who, n in missed if n > 0]
    deed = f"took {listing(spent, most=3)}" if spent else f"gave {listing(given, most=3)}"
    outcome, cure = "it counted once", "counts it twice"
    if miscount.overdrawn:
        outcome, cure = "there was not enough for both", "takes back what it can"
        if all(miscount.gains):
            ours, theirs = map(names, miscount.gains)
            outcome = f"it went to {ours} and also to {theirs}"
            cure = f"takes it back from {theirs} (or see --keep)"
    return (
        f"Both sides of {miscount.merge} {deed}, and {outcome}. "
        f"`merge settle` {cure}; `merge accept` leaves it."
    )
