"""All that the players may know, as one record. What shows it to them has nothing to strip."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby

from msgspec import Struct

from gmscreen.model.calendar import date_of
from gmscreen.model.events import Kind, public
from gmscreen.model.moons import phases_on
from gmscreen.play import order, status_words
from gmscreen.play.scene import AnyScene
from gmscreen.play.sight import known_name
from gmscreen.play.timekeeping import is_dark
from gmscreen.reports import revealed
from gmscreen.reports.players_sheet import Gauge, PlayersSheet, gauges
from gmscreen.reports.revealed import Addresser, Explored, Shown
from gmscreen.reports.story import Told, outline, told
from gmscreen.store.journal_lines import Entry

BADLY_HURT = 0.5
# So few are told as they are, if there is nothing else to tell.
_FEW_BLOWS = 20
_NOTHING = "Nothing happened that the party knows of."
_ONLY_BLOWS = "Nothing of note happened."

# No secret, but no story either.
_BOOKKEEPING = frozenset(
    {Kind.ROUND, Kind.INITIATIVE, Kind.DUNGEON_TURN, Kind.SESSION_START, Kind.SESSION_END}
    # These tell the GM what to type.
    | {Kind.ADVICE, Kind.PENDING}
)


class Look(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly hurt"
    DOWN = "down"


class Seen(Struct, frozen=True):
    """A character has `health`, from 1 down to 0. A monster, even an ally, has only a `look`.

    Only a character has an id, in `who`, since `ghoul-2` tells of a first ghoul.
    """

    name: str
    acting: bool
    party: bool
    health: float | None
    look: Look | None
    state: str
    up_next: bool = False
    who: str = ""
    # A character's `state`, in its pieces.
    pools: tuple[Gauge, ...] = ()
    conditions: tuple[str, ...] = ()


class PlayersView(Struct, frozen=True):
    """`story` is told blow by blow, and `outline` in a page or so."""

    name: str
    when: str
    round: int | None
    light: str
    creatures: tuple[Seen, ...]
    story: tuple[Told, ...] = ()
    outline: tuple[Told, ...] = ()
    place: str = ""
    shown: tuple[Shown, ...] = ()
    # Each moon's phase.
    moons: dict[str, str] = {}
    # In a round of phases, that of those who are `acting`.
    phase: int | None = None
    explored: tuple[Explored, ...] = ()
    # For one player's eyes: their own character's.
    sheet: PlayersSheet | None = None


def players_view(
    scene: AnyScene, entries: Sequence[Entry] = (), address: Addresser = revealed.no_address
) -> PlayersView:
    """The game as it stands, with the story of whichever journal entries are given."""
    date, turn = date_of(scene.settings.calendar, scene.now), set(_turn_as_seen(scene))
    up_next = _next_as_seen(scene, turn)
    return PlayersView(
        name=scene.settings.name,
        when=" · ".join(filter(None, [date, scene.now.label])),
        round=scene.fight.round if scene.fight else None,
        light="dark" if is_dark(scene) else status_words.light_left(scene),
        creatures=tuple(_seen(scene, who, who in turn, who in up_next) for who in _in_sight(scene)),
        story=tuple(_story(entries)),
        outline=tuple(outline(scene, entries)),
        place=revealed.whereabouts(scene),
        shown=tuple(revealed.shown(scene, entries, address)),
        moons=phases_on(scene.settings.calendar, scene.now.day),
        phase=_phase_of(scene, turn),
        explored=tuple(revealed.explored(scene)),
    )


def live_view(scene: AnyScene, entries: Sequence[Entry], address: Addresser) -> PlayersView:
    """For reading during play, when the story must not name a room before the GM does."""
    room = revealed.unnamed_room(scene)
    entries = [each for each in entries if not (each.kind is Kind.GO and room in each.ids)]
    return players_view(scene, entries, address)


def recap_days(view: PlayersView, *, full: bool) -> tuple[list[tuple[str, list[Told]]], str]:
    """What a recap tells of each day, and what it says if there is no such day."""
    full = full or (not view.outline and len(view.story) <= _FEW_BLOWS)
    days = groupby(view.story if full else view.outline, key=lambda told: told.day)
    return [(day, list(some)) for day, some in days], _ONLY_BLOWS if view.story else _NOTHING


def _phase_of(scene: AnyScene, turn: set[str]) -> int | None:
    """Not the true phase, which may be one in which only a hidden monster acts."""
    if not (turn and order.by_phase(scene)):
        return None
    return min(scene.running().initiative.get(who, 1) for who in turn)


def _story(entries: Iterable[Entry]) -> Iterator[Told]:
    for entry in entries:
        if entry.kind not in _BOOKKEEPING and (text := public(entry.parts)):
            yield told(entry, text)


def _seen(scene: AnyScene, who: str, acting: bool, up_next: bool) -> Seen:
    down = scene.is_down(who)
    health = 0 if down else scene.health(who)
    if who in scene.characters:
        states = tuple(status_words.untimed_words(scene, who))
        pools = gauges(scene, who, only_now=True)
        state = f"{status_words.pools_line(scene, who)}  {', '.join(states)}".rstrip()
        return Seen(scene.name(who), acting, True, health, None, state, up_next, who, pools, states)
    look = Look.UNHURT if health >= 1 else Look.HURT if health > BADLY_HURT else Look.BADLY_HURT
    look = Look.DOWN if down else look
    name = known_name(scene.running(), scene.foes, who)
    return Seen(name, acting, False, None, look, look.value, up_next)


def _in_sight(scene: AnyScene) -> list[str]:
    """The order without its hidden monsters, and then any of the party who are not in it."""
    line = order.running_order(scene) if scene.fight else []
    everyone = dict.fromkeys([*line, *scene.marching_order()])
    return [who for who in everyone if who not in scene.foes or not scene.foes[who].hidden]


def _turn_as_seen(scene: AnyScene) -> list[str]:
    """On a hidden monster's turn, the marker rests where it could be if there were none."""
    if not scene.fight:
        return []
    seen = set(_in_sight(scene))
    if acting := [who for who in order.acting(scene) if who in seen]:
        return acting
    able = {who for who in seen if not scene.why_out(who)}
    if ahead := [who for who in order.waiting(scene) if who in able]:
        return [who for who in order.sharing_turn(scene, ahead[0]) if who in seen]
    behind = [who for who in scene.fight.acted if who in able]
    if behind and order.by_side(scene):
        return [who for who in behind if scene.with_party(who) == scene.with_party(behind[-1])]
    if behind and order.by_phase(scene):
        return _same_phase(scene, behind, behind[-1])
    return behind[-1:]


def _same_phase(scene: AnyScene, among: list[str], one: str) -> list[str]:
    phases = scene.running().initiative
    return [who for who in among if phases.get(who) == phases.get(one)]


def _next_as_seen(scene: AnyScene, turn: set[str]) -> list[str]:
    """Nobody, if that waits for the next round's initiative."""
    if not scene.fight or not turn:
        return []
    seen = set(_in_sight(scene)) - turn
    rerolled = scene.settings.initiative.reroll and not order.by_phase(scene)
    again = [] if rerolled else order.running_order(scene)
    for line in (order.waiting(scene), again):
        if able := [who for who in line if who in seen and not scene.why_out(who)]:
            if order.by_phase(scene):
                return _same_phase(scene, able, able[0])
            return [who for who in order.side_of(scene, able[0]) if who in able]
    return []
