"""Answers what a merge miscounted. commands/merges.py finds it, and declares the verbs."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.coins import exact, fraction, rounded_down, spelt
from gmscreen.model.creatures import Character, Item
from gmscreen.model.events import Kind
from gmscreen.model.merges import (
    COIN,
    COMMON,
    FIGHT,
    GEAR,
    POOL,
    SPOILS,
    Amounts,
    Answer,
    Miscount,
)
from gmscreen.model.record import Coin
from gmscreen.play import coin
from gmscreen.play.gear import item_name, named_item, with_more
from gmscreen.play.holdings import holdings, label
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Action, Reply
from gmscreen.words import listing, matches, pick


def unanswered(scene: AnyScene, miscounts: Iterable[Miscount]) -> list[Miscount]:
    """A copied item that the GM has since dropped needs no answer."""
    return [
        each
        for each in miscounts
        if each.id not in scene.party.merges and not _copies_gone(scene, each)
    ]


def _copies_gone(scene: AnyScene, miscount: Miscount) -> bool:
    if miscount.surplus_over is None:
        return False
    holders = {*miscount.missed, *miscount.gains[0], *miscount.gains[1]}
    if any(" " not in who and who not in scene.characters for who in holders):
        return False
    # All hands count, since a copy that is passed on is still a copy.
    held = holdings(scene.rules, scene.party, scene.characters)
    return sum(n for (what, _), n in held.items() if what == miscount.what) <= miscount.surplus_over


def called(scene: AnyScene, holder: str) -> str:
    return scene.name(holder) if holder in scene.characters else holder


def some_of(scene: AnyScene, what: str, amount: Coin) -> str:
    return coin.spell(scene, amount) if what == COIN else f"{amount:,} {label(what)}"


class AnswerMerge(Action, frozen=True, kw_only=True):
    """Settles or accepts, and records that in party.toml, where the co-GM will find it."""

    verb = "merge"

    miscounts: list[Miscount]
    settle: bool
    what: str = ""
    keep: str = ""

    def apply(self, scene: AnyScene) -> Reply:
        answered = []
        chosen = self.chosen(scene)
        keeper = self.keeper(scene, chosen)
        for each in chosen:
            answer, told = Answer("accepted"), "is accepted as it stands"
            if self.settle:
                answer = _settle(scene, each, keeper)
                coins = scene.settings.coins if each.what == COIN else {}
                moved = (
                    f"{called(scene, who)} {'+' * (n > 0)}{spelt(coins, n)}"
                    for who, n in answer.changes.items()
                )
                told = f"is settled: {listing(moved) or 'none is left to take back'}"
            subject = f"The count of {label(each.what)} after {each.merge}"
            scene.tell(Kind.EDIT, f"{subject} {told}.", secret=True)
            for who, amount in answer.changes.items():
                _add(scene, each.what, who, amount)
            scene.party = replace(scene.party, merges=scene.party.merges | {each.id: answer})
            answered.append({"id": each.id, "what": each.what, "changes": answer.changes})
        return Reply(data={"answered": answered})

    def chosen(self, scene: AnyScene) -> list[Miscount]:
        if not (waiting := unanswered(scene, self.miscounts)):
            raise Refusal("No merge has left anything to settle or accept.")
        if self.what.casefold() in ("", "all"):
            return waiting
        if by_id := [each for each in waiting if each.id == self.what]:
            return by_id
        name = pick(self.what, {label(each.what) for each in waiting}, "miscounted thing")
        return [each for each in waiting if label(each.what) == name]

    def keeper(self, scene: AnyScene, chosen: list[Miscount]) -> str:
        if not self.keep:
            return ""
        got = {who: called(scene, who) for each in chosen for side in each.gains for who in side}
        if not matches(self.keep, got):
            cure = f"Name {listing(got.values(), 'or')}." if got else "Leave out --keep."
            raise Refusal(f"Neither side gave '{self.keep[:60]}' any. {cure}", about=self.keep)
        return pick(self.keep, got, "receiver")


def _settle(scene: AnyScene, miscount: Miscount, keeper: str) -> Answer:
    """Both sides count. What the giver can't cover comes back from one side's receivers."""
    what, (ours, theirs) = miscount.what, miscount.gains
    if what.startswith(POOL):
        here = {who: n for who, n in miscount.missed.items() if _character(scene, who)}
        return Answer("settled", what, here)
    changes: Amounts = defaultdict(int)
    holders = {*miscount.missed, *ours, *theirs}
    found = {who: each for who in holders if (each := _character(scene, who))}
    held = holdings(scene.rules, scene.party, found)

    def take(who: str, amount: Coin) -> Coin:
        taken = max(0, min(amount, exact(held[what, who] + changes[who])))
        changes[who] = exact(changes[who] - taken)
        return taken

    short: Coin = 0
    for who, amount in miscount.missed.items():
        if amount > 0 and (who in found or who in (COMMON, SPOILS)):
            changes[who] += amount
        elif amount < 0:
            # The spoils that wait now are another fight's.
            short = exact(short - amount - (0 if who in (SPOILS, FIGHT) else take(who, -amount)))
    losers = ours if theirs.get(keeper, 0) > ours.get(keeper, 0) else theirs
    answer = "settled"
    if short and miscount.overdrawn and losers:
        answer = f"taken back from {', '.join(losers)}"
        total = sum(map(fraction, losers.values()))
        due, coins = min(fraction(short), total), scene.settings.coins if what == COIN else {}
        for who, gain in losers.items():
            share = min(exact(due), -rounded_down(coins, -due * fraction(gain) / total))
            due, total = due - fraction(share), total - fraction(gain)
            short = exact(short - take(who, share))
    if short and what == COIN:
        short = exact(short - take(COMMON, short))
    if short and (what == COIN or losers or not miscount.overdrawn):
        scene.forbid(
            f"Those who had it are now {some_of(scene, what, short)} short.",
            "Take it from whoever has it, and `merge accept`",
        )
    return Answer(answer, what, {who: n for who, n in changes.items() if n})


def _character(scene: AnyScene, who: str) -> Character | None:
    if who in scene.broken:
        raise Refusal(f"{scene.broken[who]} Mend that first.")
    character: Character | None = scene.characters.get(who) or scene.archive.get(who)
    return character


def _add(scene: AnyScene, what: str, who: str, amount: Coin) -> None:
    party = scene.party
    if who == SPOILS and what.startswith(GEAR):
        gear = _restocked(scene, party.spoils.gear, what, amount)
        scene.party = replace(party, spoils=replace(party.spoils, gear=gear))
    elif who == SPOILS:
        spoils = replace(party.spoils, **{what: exact(getattr(party.spoils, what) + amount)})
        scene.party = replace(party, spoils=spoils)
    elif who == COMMON and what == COIN:
        scene.party = replace(party, purse=exact(party.purse + amount))
    elif who == COMMON:
        scene.party = replace(party, gear=_restocked(scene, party.gear, what, amount))
    elif what.startswith(POOL) and who in scene.characters:
        if (pool := what.removeprefix(POOL)) in scene.sheet(who).pools and (
            news := scene.lose(who, -int(amount), pool)
        ):
            scene.tell(Kind.EDIT, news.strip(), about=[who], secret=True)
    elif character := _character(scene, who):
        if what.startswith(POOL):
            character = scene.system.wound(
                character, scene.system.sheet(character), -int(amount), what.removeprefix(POOL)
            )
        elif what.startswith(GEAR):
            character = replace(character, gear=_restocked(scene, character.gear, what, amount))
        else:
            character = replace(character, **{what: exact(getattr(character, what) + amount)})
        (scene.characters if who in scene.characters else scene.archive.changes)[who] = character


def _restocked(scene: AnyScene, gear: dict[str, Item], what: str, change: Coin) -> dict[str, Item]:
    name, amount = label(what), int(change)
    for key, item in reversed(gear.items()):
        if amount and item_name(scene.rules, key, item) == name:
            step = max(amount, -item.count)
            gear, amount = with_more(gear, key, item, step), amount - step
    return with_more(gear, *_entry_for(scene, name), amount) if amount > 0 else gear


def _entry_for(scene: AnyScene, name: str) -> tuple[str, Item]:
    """A gem that has been moved on since keeps its value."""
    held = [scene.party.spoils.gear, scene.party.gear, *(c.gear for c in scene.characters.values())]
    for key, item in (entry for gear in held for entry in gear.items()):
        if item_name(scene.rules, key, item) == name:
            return key, item
    return named_item(scene.rules, name)
