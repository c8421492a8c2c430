"""Rolling loot, and putting treasure in the spoils."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions.table_rolls import MAX_DEPTH, MAX_ROLLS, roll_on
from gmscreen.errors import Refusal
from gmscreen.model.coins import Coins, exact, fraction, read
from gmscreen.model.downtime import Spoils
from gmscreen.model.events import Kind
from gmscreen.model.record import Coin, Issue, Loot
from gmscreen.play import coin, spoils
from gmscreen.play.items import true_name
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.treasure import Cash, Draws, Entry, Goods, entry_of, lines_of
from gmscreen.play.verb import DOWNTIME, PARTY, Action, Arg, Choice, Draft, Key, Reply, Role
from gmscreen.words import MAX_NUMBER, clip, id_named, listing, pick, suggest, with_count


def add_to_spoils(
    scene: AnyScene,
    loot: Loot,
    *,
    strict: bool = False,
    coins: Coins | None = None,
    about: Iterable[str] = (),
) -> Spoils:
    """Rolls treasure, adds it to the party's spoils, tells the GM, and returns what was found."""
    found = roll_loot(scene, loot, strict=strict, coins=coins)
    scene.party = replace(scene.party, spoils=spoils.joined(scene, scene.party.spoils, found))
    words = [coin.spell(scene, found.coin)] * bool(found.coin)
    words += spoils.item_words(scene, found.gear)
    told = f"To the spoils: {listing(words, most=20) or 'nothing'}."
    scene.tell(Kind.SPOILS, told, about=about, secret=True)
    return found


def roll_loot(
    scene: AnyScene, loot: Loot, *, strict: bool = False, coins: Coins | None = None
) -> Spoils:
    """An entry that can't be read is left to the GM, so that play goes on, unless `strict`.

    `coins` are those that it is written in, if not the campaign's.
    """
    if isinstance(loot, int | float):
        return Spoils(coin=max(0, loot))
    found, draws = Spoils(), 0

    def gather(written: Loot, depth: int) -> None:
        nonlocal found, draws
        for line in lines_of(written):
            try:
                entry = _checked(scene, line, coins)
            except Refusal as refusal:
                if strict and not depth:
                    raise
                told = f"Not in the spoils: {clip(line, 200)}. {refusal}"
                scene.tell(Kind.SPOILS, told, secret=True)
                continue
            if not isinstance(entry, Draws):
                found = spoils.joined(scene, found, _rolled(scene, entry, coins))
                continue
            count = max(0, scene.roll(entry.count).total)
            if (draws := draws + count) > MAX_ROLLS or depth >= MAX_DEPTH:
                raise Refusal(f"Loot can roll on tables {MAX_ROLLS} times. Give it fewer.")
            for _ in range(count):
                if scene.tables[entry.table].left:
                    gather(roll_on(scene, entry.table), depth + 1)

    gather(loot, 0)
    return found


def _checked(scene: AnyScene, line: str, coins: Coins | None = None) -> Entry:
    entry = entry_of(scene.rules, coins or scene.settings.coins, line)
    if not isinstance(entry, Draws):
        return entry
    if table := id_named(entry.table, scene.tables):
        return replace(entry, table=table)
    cure = suggest(entry.table, scene.tables) if scene.tables else "`table add` makes one."
    raise Refusal(f"There is no table '{clip(entry.table)}'. {cure}", about=line)


def _rolled(scene: AnyScene, entry: Cash | Goods, coins: Coins | None) -> Spoils:
    def worth(text: str) -> Coin:
        return max(0, read(coins or scene.settings.coins, text, lambda d: scene.roll(d).total))

    if isinstance(entry, Cash):
        return Spoils(coin=worth(entry.amount))
    if (count := min(scene.roll(entry.count).total, MAX_NUMBER)) < 1:
        return Spoils()
    item = replace(entry.item, count=count)
    if entry.value:
        value = fraction(worth(entry.value))
        item = replace(item, value=exact(value / count if entry.in_all else value))
    return Spoils(gear={entry.id: item})


def loot_issues(scene: AnyScene, loot: Loot) -> Iterator[Issue]:
    try:
        lines = lines_of(loot)
    except Refusal as refusal:
        yield Issue(("loot",), str(refusal))
        return
    for line in lines:
        try:
            _checked(scene, line)
        except Refusal as refusal:
            yield Issue(("loot",), str(refusal))


def as_loot(scene: AnyScene, lines: list[str]) -> Loot:
    """Checked, and in the form that is best stored."""
    for line in lines_of(lines):
        _checked(scene, line)
    if len(lines) > 1:
        return lines
    return 0 if not lines else int(lines[0]) if lines[0].isdecimal() else lines[0]


def loot_words(scene: AnyScene, loot: Loot) -> list[str]:
    """As it is written, with a unit for what has none."""
    if isinstance(loot, int | float):
        return [coin.spell(scene, loot)] * bool(loot)
    lines = loot if isinstance(loot, list) else [loot]
    return [line + " coin" * (not line.strip("0123456789dD%x×*+-/() ")) for line in lines]


def _sources(scene: AnyScene, draft: Draft) -> list[Choice]:
    tables = [f"{{{table}}}" for table in scene.tables]
    return [Choice(each, usual=False) for each in (*tables, *scene.rules.wares())]


TREASURE = Arg(
    "Such as 2d6x10 gp; a garnet worth 50 gp; 3 torches; {table}.",
    "TREASURE",
    _sources,
    rest=True,
    role=Role.PROSE,
)


class AddSpoils(Action, frozen=True, kw_only=True):
    """Add treasure that the party has found to the spoils, to wait for `award spoils`."""

    verb = "spoils add"
    key = Key("+", "treasure found", (PARTY, DOWNTIME))

    treasure: Annotated[str, TREASURE]

    def apply(self, scene: AnyScene) -> Reply:
        if not lines_of(self.treasure):
            raise Refusal("Name the treasure: a sum of coin, an item or a {table}.")
        return Reply(data=spoils.as_data(add_to_spoils(scene, self.treasure, strict=True)))


def _waiting(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(key) for key in scene.party.spoils.gear]


class ShowSpoils(Action, frozen=True, kw_only=True):
    """Show what waits to be shared."""

    verb = "spoils"
    heads_group = True

    def apply(self, scene: AnyScene) -> Reply:
        waiting = scene.party.spoils
        lines = [f"{waiting.xp:,} XP", coin.spell(scene, waiting.coin)]
        return Reply([*lines, *spoils.item_words(scene, waiting.gear)], spoils.as_data(waiting))


class DropSpoils(Action, frozen=True, kw_only=True):
    """Take an item out of the spoils, since the party leaves it behind."""

    verb = "spoils drop"

    item: Annotated[str, Arg("The item.", "ITEM", _waiting, rest=True)]

    def apply(self, scene: AnyScene) -> None:
        waiting = scene.party.spoils
        names = {key: true_name(scene.rules, key, item) for key, item in waiting.gear.items()}
        key = pick(self.item, names, "item in the spoils called")
        scene.party = replace(scene.party, spoils=replace(waiting, gear=without(waiting.gear, key)))
        left = with_count(names[key], waiting.gear[key].count)
        scene.tell(Kind.SPOILS, f"Left behind: {left}.", secret=True)
