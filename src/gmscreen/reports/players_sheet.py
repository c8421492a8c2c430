"""A character's sheet and the party's roll, as the players may know them.

Rows have no ids, since an unidentified item's is its true name. An effect is only a name: how long
it lasts may be timed by a hidden monster's turn.
"""

from msgspec import Struct

from gmscreen.play import coin, status_words
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Fact, Part, Value
from gmscreen.play.sheet_writer import unless_zero
from gmscreen.reports.sheet import gear_rows, sections

# A pending choice may end with the command that makes it, which is no use to a player.
_GMS_COMMAND = " (`"
_UNIDENTIFIED = "unidentified gear"


class Sum(Struct, frozen=True):
    """Why a number is what it is."""

    label: str
    total: int
    parts: tuple[Part, ...]


class Gauge(Struct, frozen=True):
    label: str
    now: int
    most: int
    temp: int
    why: tuple[Sum, ...]
    # It counts up from 0, as stress does, so that full is bad.
    rising: bool = False

    @property
    def share(self) -> float:
        return min(1, max(0, self.now / self.most)) if self.most > 0 else 0


class Row(Struct, frozen=True):
    """A number has a `why`, and words have none."""

    label: str
    text: str
    note: str = ""
    why: tuple[Sum, ...] = ()


class Block(Struct, frozen=True):
    title: str
    rows: tuple[Row, ...]


class PlayersSheet(Struct, frozen=True):
    """`tallies` stand beside the pools, as XP and coin do. `blocks` are all the other sections.

    `in_a_fight` repeats what is asked for most, such as armour class.
    """

    who: str
    name: str
    summary: str
    player: str
    serves: str
    conditions: tuple[str, ...]
    pending: tuple[str, ...]
    pools: tuple[Gauge, ...]
    in_a_fight: tuple[Row, ...]
    tallies: tuple[Row, ...]
    blocks: tuple[Block, ...]
    gear: tuple[Row, ...]


class PartyRoll(Struct, frozen=True):
    """A row for each character, in marching order. `common` is the purse and the stores."""

    campaign: str
    when: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    common: tuple[tuple[str, str], ...]


def _known_parts(scene: AnyScene, who: str, value: Value) -> tuple[Part, ...]:
    """Unidentified items count, but as one part, so that nobody can read off which is cursed."""
    looks = {item.unidentified for item in scene.characters[who].gear.values() if item.unidentified}
    known = tuple(part for part in value.parts if part.label not in looks)
    rest = sum(part.amount for part in value.parts if part.label in looks)
    return (*known, *unless_zero(Part(_UNIDENTIFIED, rest, "sheet")))


def choices_due(scene: AnyScene, who: str) -> tuple[str, ...]:
    return tuple(each.partition(_GMS_COMMAND)[0] for each in scene.sheet(who).pending)


def gauges(scene: AnyScene, who: str, *, only_now: bool = False) -> tuple[Gauge, ...]:
    return tuple(
        Gauge(
            most.label,
            scene.pool(who, pool),
            most.total,
            status_words.temp_beside(scene, who, pool),
            (Sum(f"Maximum {most.label}", most.total, _known_parts(scene, who, most)),),
            pool in scene.system.rising_pools,
        )
        for pool, most in scene.sheet(who).pools.items()
        if not only_now or status_words.bears_now(scene, pool)
    )


def players_sheet(scene: AnyScene, who: str) -> PlayersSheet:
    character, sheet = scene.characters[who], scene.sheet(who)
    attacks = {each.to_hit.id: (each.to_hit, each.extra) for each in sheet.attacks.values()}

    def row(each: Value | Fact) -> Row:
        if isinstance(each, Fact):
            return Row(each.label.removesuffix(":"), each.text, each.note.rstrip(": "))
        first, *others = attacks.get(each.id, (each,))
        sums = (first, *(value for value in others if value.parts))
        why = tuple(Sum(one.label, one.total, _known_parts(scene, who, one)) for one in sums)
        text = each.text.replace(" ", " to hit for ", 1) if each.id in attacks else each.text
        return Row(each.label, text, each.note, why)

    asked = (column.value for column in scene.system.combat_columns)
    now, *rest = sections(scene, who, for_players=True)
    gear = gear_rows(scene, character.gear, for_players=True)
    blocks = (
        Block(section.title, tuple(row(each) for each in section.rows if not _is_effect(each)))
        for section in rest
        if section.rows != gear
    )
    return PlayersSheet(
        who=who,
        name=character.name,
        summary=sheet.summary,
        player=character.player,
        serves=scene.name(character.serves) if character.serves in scene.characters else "",
        conditions=tuple(status_words.untimed_words(scene, who)),
        pending=choices_due(scene, who),
        pools=gauges(scene, who),
        in_a_fight=tuple(row(sheet.values[key]) for key in asked if key in sheet.values),
        tallies=tuple(row(each) for each in now.rows if each.id not in (*sheet.pools, "temp")),
        blocks=tuple(block for block in blocks if block.rows),
        gear=tuple(map(row, gear)),
    )


def _is_effect(row: Value | Fact) -> bool:
    return isinstance(row, Fact) and row.origin == "effect"


def party_roll(scene: AnyScene) -> PartyRoll:
    sheets = [scene.sheet(who) for who in scene.marching_order()]
    columns = [each for each in scene.system.party_columns if each.is_wanted(sheets)]
    rows = []
    for who in scene.marching_order():
        its = scene.sheet(who)
        values = [each.cell(its) for each in columns]
        pools = status_words.pools_line(scene, who).replace("  ", ", ")
        xp = f"{scene.characters[who].xp:,}"
        rows.append((scene.name(who), its.summary, pools, *values, xp, state_line(scene, who)))
    headings = "Name", "Character", "Now", *(each.heading for each in columns), "XP", "State"
    stores = gear_rows(scene, scene.party.gear, for_players=True)
    common = ("Purse", coin.figure(scene, scene.party.purse)), *((r.label, r.text) for r in stores)
    return PartyRoll(scene.settings.name, scene.now.label, headings, tuple(rows), common)


def state_line(scene: AnyScene, who: str) -> str:
    effects = scene.get(who).effect_names().values()
    return ", ".join([*(status.label for status in scene.states(who)), *effects])
