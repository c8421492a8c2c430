"""The attribute pool: everyone's rolls go into one heap, which the party shares out."""

from collections import Counter
from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.game_verbs import Create
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.verb import PARTY, Action, Arg, Choice, Draft, Key, Opt, Reply
from gmscreen.systems.lucky_stars import luck
from gmscreen.systems.lucky_stars.creation import newcomer, rescore
from gmscreen.systems.lucky_stars.rules import LuckyCharacter, LuckyScene
from gmscreen.words import clip, counted, listing, pick, split_list, split_pairs, whole_number

MAX_POOLED = 20

# A roll for each (character, attribute).
Grid = dict[tuple[str, str], int]


def waiting(scene: LuckyScene) -> list[str]:
    return [who for who in scene.marching_order() if scene.characters[who].pooled]


def tally(rolls: Counter[int]) -> str:
    """`3 (x2), 1 (x5)`, highest first."""
    held = sorted((+rolls).items(), reverse=True)
    return ", ".join(f"{roll} (x{count})" for roll, count in held) or "none"


class _Enrol(Create, frozen=True, kw_only=True):
    def roll_up(self, scene: LuckyScene, name: str) -> LuckyCharacter:
        return newcomer(scene, name)

    def welcome(self, scene: LuckyScene, who: str) -> None:
        # Pools mean nothing before the share, so the line that gives them goes.
        scene.events.pop()
        luck.refill(scene, who)
        rule = scene.rules.attributes
        rolls = [min(rule.cap, scene.roll(rule.dice).total) for _ in rule.names]
        scene.party = replace(scene.party, rolls=sorted(scene.party.rolls + rolls, reverse=True))
        scene.tell(
            Kind.CREATE, Name(who), f" joins the party, and pools {' '.join(map(str, rolls))}."
        )


class Pool(Action, frozen=True, kw_only=True):
    """Create several characters, and roll their attributes into one pool for `share`."""

    verb = "pool"
    key = Key("p", "pool a party", (PARTY,), rank=2)

    names: Annotated[tuple[str, ...], Arg("New characters: Ash, Bo, Old Cy.", "NAMES")]

    def apply(self, scene: LuckyScene) -> Reply:
        typed = " ".join(self.names)
        names = split_list(typed) if "," in typed else self.names
        if not 0 < len(names) <= MAX_POOLED - len(waiting(scene)):
            raise Refusal(f"A pool is for 1 to {MAX_POOLED} characters. Name them with commas.")
        if not waiting(scene):
            # Rolls that outlasted those who pooled them are not the newcomers' to share.
            scene.party = replace(scene.party, rolls=[])
        ids = [_Enrol(name=name).apply(scene).subject for name in names]
        for who in ids:
            scene.edit(who, pooled=True)
        scene.tell(Kind.PENDING, f"In the pool, for `share`: {tally(Counter(scene.party.rolls))}.")
        return Reply(data={"ids": ids, "rolls": scene.party.rolls})


def _rolls_left(scene: LuckyScene, draft: Draft) -> list[Choice]:
    left = Counter(scene.party.rolls)
    for row in ROWS:
        cells = (cell.rpartition("=")[2] for cell in draft.get(row, "").replace(",", " ").split())
        left.subtract(roll for cell in cells for roll in list(left) if str(roll) == cell)
    return [Choice(str(roll), f"(x{n})") for roll, n in sorted((+left).items(), reverse=True)]


def _row(flag: str) -> Opt:
    return Opt(
        "A roll each, in marching order: 3,1,0. Or ash=3.",
        "ROLLS",
        _rolls_left,
        many=True,
        flag=flag,
    )


# The form's rows, by field name. `str` can't be a field of a typed class.
ROWS = {"strength": "str", **{n: n for n in ("agi", "dex", "fort", "kno", "ins", "cha", "will")}}


class Share(Action, frozen=True, kw_only=True):
    """Share out the pooled rolls, each used once. Those that are not placed are dealt round."""

    verb = "share"
    key = Key("s", "share rolls", (PARTY,), rank=3, form=True)

    strength: Annotated[str | None, _row("str")] = None
    agi: Annotated[str | None, _row("agi")] = None
    dex: Annotated[str | None, _row("dex")] = None
    fort: Annotated[str | None, _row("fort")] = None
    kno: Annotated[str | None, _row("kno")] = None
    ins: Annotated[str | None, _row("ins")] = None
    cha: Annotated[str | None, _row("cha")] = None
    will: Annotated[str | None, _row("will")] = None

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if waiting(scene) else "No rolls are pooled. Roll some with `pool NAMES`."

    def placed(self, scene: LuckyScene) -> tuple[Grid, Counter[int]]:
        """What the party has chosen, and the rolls that this leaves."""
        grid: Grid = {}
        left = Counter(scene.party.rolls)
        for row, flag in ROWS.items():
            if not (typed := getattr(self, row)):
                continue
            attribute = pick(flag, scene.rules.attributes.names, "attribute")
            for who, text in _cells(scene, typed).items():
                if not left[roll := whole_number(text, attribute.upper())]:
                    wanted = f"{scene.name(who)}'s {attribute.upper()}"
                    raise Refusal(
                        f"No {roll} is left for {wanted}. Choose from {tally(left)}.", about=text
                    )
                grid[who, attribute] = roll
                left[roll] -= 1
        return grid, left

    def apply(self, scene: LuckyScene) -> Reply:
        party, names = waiting(scene), scene.rules.attributes.names
        if (short := len(party) * len(names) - len(scene.party.rolls)) > 0:
            raise Refusal(
                f"The pool is {counted(short, 'roll')} short. Edit `rolls` in party.toml."
            )
        chosen, left = self.placed(scene)
        spare, grid = sorted(left.elements()), dict(chosen)
        for turn, name in enumerate(names):
            # To and fro, so that nobody always has first pick.
            for who in party[::-1] if turn % 2 else party:
                if (who, name) not in grid:
                    grid[who, name] = spare.pop()
        news = ""
        for who in party:
            scores = {name: grid[who, name] for name in names}
            news += rescore(scene, who, replace(scene.characters[who], scores=scores, pooled=False))
        scene.party = replace(scene.party, rolls=[])
        unused = f" Unused: {tally(Counter(spare))}." if spare else ""
        dealt = f"; * dealt from {tally(left)}" * (len(grid) > len(chosen))
        scene.tell(Kind.DEVELOPMENT, f"The pool is shared{dealt}.{unused}", news, about=party)
        data = {who: scene.characters[who].scores for who in party}
        return Reply(_table(scene, party, grid, chosen), {"scores": data})


def _cells(scene: LuckyScene, typed: str) -> dict[str, str]:
    """One attribute's rolls by character. A dot passes someone over."""
    party = waiting(scene)
    if "=" in typed:
        names = {who: scene.name(who) for who in party}
        pairs = split_pairs([typed]).items()
        return {pick(key, names, "pooled character"): text for key, text in pairs}
    cells = [cell.strip() for cell in typed.split(",")] if "," in typed else typed.split()
    if any(cells[len(party) :]):
        raise Refusal(
            f"'{clip(typed)}' has too many rolls. Give one each for {listing(party)}.", about=typed
        )
    return {who: cell for who, cell in zip(party, cells, strict=False) if cell not in ("", ".")}


def _table(scene: LuckyScene, party: list[str], grid: Grid, chosen: Grid) -> list[str]:
    names = scene.rules.attributes.names
    headings = [*(name.upper() for name in names), "Sum", "DEF", "VIT", "Luck"]
    lines = ["".join(f"{heading:>5}" for heading in headings)]
    for who in party:
        cells = [f"{'*' * ((who, name) not in chosen)}{grid[who, name]}" for name in names]
        totals = [sum(grid[who, name] for name in names)]
        totals += [scene.sheet(who).pools[pool].total for pool in ("def", "vit", "luck")]
        # The name stands last, where its width can't push the columns about.
        row = "".join(f"{cell:>5}" for cell in [*cells, *totals])
        lines.append(f"{row}  {clip(scene.name(who), 12)}")
    return lines
