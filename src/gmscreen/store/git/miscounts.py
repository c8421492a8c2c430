"""Compares a merge with its two sides and their base, for what both did and it counted once.

git takes two equal changes for one, and calls no driver for a file that both changed alike.
"""

from hashlib import sha256

from msgspec.structs import replace

from gmscreen.model.coins import exact
from gmscreen.model.merges import COIN, COMMON, FIGHT, GEAR, POOL, SPOILS, XP, Amounts, Miscount
from gmscreen.model.record import Coin
from gmscreen.play.holdings import Holdings, holdings
from gmscreen.store import layout
from gmscreen.store.git import merges
from gmscreen.store.git.merges import Merge
from gmscreen.store.git.revisions import Revisions, Snapshot


def miscounts_in(revisions: Revisions, merge: Merge, bases: list[str]) -> list[Miscount]:
    """Co-GMs who have merged each other leave several bases. What one of them has is not new."""
    if merge.ours in bases or merge.theirs in bases:
        return []
    found, *others = (_since(revisions, merge, base) for base in bases)
    for other in others:
        also = {each.id: each.missed for each in other}
        narrowed = (
            replace(each, missed=_in_both(each.missed, also.get(each.id, {}))) for each in found
        )
        found = [each for each in narrowed if each.missed]
    return found


def _in_both(one: Amounts, other: Amounts) -> Amounts:
    return {who: min(n, other[who], key=abs) for who, n in one.items() if who in other}


def _since(revisions: Revisions, merge: Merge, base: str) -> list[Miscount]:
    repository = revisions.repository
    sides = [merges.changed(repository, base, side) for side in (merge.ours, merge.theirs)]
    if not all(sides):
        return []
    touched = {*sides[0], *sides[1]}
    # Under both folders, since either side may have retired or recalled them.
    paths = {
        f"{folder}/{path.partition('/')[2]}"
        for path in touched
        if layout.is_character(path) and path.lower().endswith(".toml") and path.isprintable()
        for folder in (layout.CHARACTERS, layout.ARCHIVE)
    }
    commits = [base, merge.ours, merge.theirs, merge.result, *merges.replayed(repository, merge)]
    snapshots = revisions.snapshots((commit, paths) for commit in commits)
    paused = any(layout.folder_of(path) == layout.FIGHTS for path in touched - {layout.FIGHT})
    return _Comparison(merge, snapshots, paused).miscounts()


class _Comparison:
    def __init__(self, merge: Merge, snapshots: list[Snapshot], paused: bool) -> None:
        self.merge = merge
        self.base, self.ours, self.theirs, self.result, *self.steps = map(_held, snapshots)
        base, ours, theirs = (each.campaign for each in snapshots[:3])
        self.both_ended_fight = bool(base.fight) and not (ours.fight or theirs.fight or paused)
        # A file that is broken on either side tells nothing, and nor does one that is new.
        present = [{who for _, who in each} for each in (self.base, self.ours, self.theirs)]
        self.known = set.intersection(*present)
        self.newcomers = (present[1] | present[2]) - present[0]
        # A correction that both GMs made is rightly counted once.
        for key, answer in ours.party.merges.items():
            if key not in base.party.merges and theirs.party.merges.get(key) == answer:
                for who, amount in answer.changes.items():
                    self.base[answer.what, who] = exact(self.base[answer.what, who] + amount)

    def miscounts(self) -> list[Miscount]:
        if self._discarded(self.ours, self.theirs) or self._discarded(self.theirs, self.ours):
            return []
        things = sorted({what for what, _ in (*self.base, *self.ours, *self.theirs)})
        return [found for what in things if (found := self._miscount(what))]

    def _discarded(self, side: Holdings, other: Holdings) -> bool:
        """Whether the merge threw a whole side away, as `-s ours` does."""
        own = [key for key in (*side, *self.base) if side[key] != self.base[key] == other[key]]
        kept = any(self.result[key] != self.base[key] for key in own)
        return bool(self.merge.result and own) and not kept

    def _miscount(self, what: str) -> Miscount | None:
        missed = {who: n for who in sorted(self.known) if (n := self._missed((what, who)))}
        ours, theirs = self._changes(what, self.ours), self._changes(what, self.theirs)
        overdrawn = not what.startswith(POOL) and any(
            exact(self.base[what, who] + ours.get(who, 0) + theirs.get(who, 0)) < 0 and amount < 0
            for who, amount in missed.items()
        )
        won = exact(min(sum(ours.values()), sum(theirs.values())))
        # Loot goes to the spoils and then the stores. What only characters gained was bought.
        looted = any(side.get(who, 0) > 0 for side in (ours, theirs) for who in (SPOILS, COMMON))
        if self.both_ended_fight and (what in (COIN, XP) or looted) and won > 0:
            missed[FIGHT], overdrawn = -won, True
        # What could be handed over only once, and went to the same hands, is where it belongs.
        if not missed or (overdrawn and exact(sum(missed.values())) >= 0):
            return None
        gains = [{who: n for who, n in side.items() if n > 0} for side in (ours, theirs)]
        sides = sorted((self.merge.ours, self.merge.theirs))
        return Miscount(
            sha256(" ".join([*sides, what]).encode()).hexdigest()[:10],
            self.merge.name,
            what,
            missed,
            (gains[0], gains[1]),
            overdrawn,
            self._rightful(what, ours, theirs) if overdrawn and all(gains) else None,
        )

    def _rightful(self, what: str, ours: Amounts, theirs: Amounts) -> Coin | None:
        """How many of an item there should be, among those who had it or got it."""
        if not what.startswith(GEAR):
            return None
        before = sum(self.base[what, who] for who in {*ours, *theirs})
        return before + sum(ours.values()) + sum(theirs.values())

    def _changes(self, what: str, side: Holdings) -> Amounts:
        holders = sorted(self.known | self.newcomers)
        changes = {who: exact(side[what, who] - self.base[what, who]) for who in holders}
        return {who: amount for who, amount in changes.items() if amount}

    def _missed(self, key: tuple[str, str]) -> Coin:
        """Nothing where git raised a conflict, since the GM has had the last word there."""
        was, ours, theirs = self.base[key], self.ours[key], self.theirs[key]
        if theirs == was or (self.merge.result and self.result[key] == exact(ours + theirs - was)):
            return 0
        if key[0].startswith(POOL) and (theirs > was or key not in self.base):
            # Two rests fill a pool no higher than one.
            return 0
        if ours == theirs or any(step[key] == theirs for step in self.steps):
            return exact(theirs - was)
        # `rope = {}` and `rope = { count = 3 }` have no key in common, and so merge as 3.
        return int(key[0].startswith(GEAR) and not was and min(ours, theirs) == 1)


def _held(snapshot: Snapshot) -> Holdings:
    system, campaign = snapshot.system, snapshot.campaign
    # By path, so one of the party comes after a namesake in the archive.
    characters = {layout.id_of(path): each for path, each in sorted(campaign.characters.items())}
    held = holdings(system.rules, campaign.party, characters)
    if snapshot.documents[layout.PARTY].fault:
        held = Holdings({key: n for key, n in held.items() if key[1] in characters})
    for who, character in characters.items():
        sheet = system.sheet(character)
        for pool in sheet.pools:
            held[POOL + pool, who] = system.current(character, sheet, pool)
    return held
