"""The page or room that is looked at: its text, which scrolls, over what was understood of it."""

from collections.abc import Callable, Sequence
from zlib import crc32

from msgspec import Struct

from gmscreen.actions.page_edits import editable_text
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.journeys import journey_line
from gmscreen.play.places import here, state_of
from gmscreen.play.scene import AnyScene
from gmscreen.play.status_words import light_left
from gmscreen.play.threats import progress
from gmscreen.play.timekeeping import is_dark
from gmscreen.play.world import key_of, page_of
from gmscreen.reports.styled.lines import Line, rule, spread, width_of
from gmscreen.reports.styled.page_facts import Fact, facts_of, shared_out, threat_facts
from gmscreen.reports.styled.page_runs import Run, Runs, as_line, target_at, wrapped
from gmscreen.reports.styled.page_text import typeset
from gmscreen.store.journal_pages import happenings
from gmscreen.tui.state import UIState
from gmscreen.tui.widgets.line_view import Drawing, LineView
from gmscreen.words import clip

# A click in the text gives this and the link's address.
LINK = "link:"
# The room's own marks and lines tell of these already, and a plain roll is soon forgotten.
_NOT_RECALLED = (
    Kind.ROLL,
    Kind.GO,
    Kind.FIGHT_START,
    Kind.JOT,
    Kind.PAGE,
    Kind.CLEAR,
    Kind.PAGE_REVEAL,
    Kind.PAGE_CONCEAL,
)
_KEPT_TEXTS = 256
_OF_THREATS = (Kind.THREAT, Kind.THREAT_DUE)


class Shown(Struct, frozen=True):
    """`text` is Markdown. A `notice` stands in its place, as it is."""

    title: str
    text: str = ""
    facts: Sequence[Fact] = ()
    notice: str = ""
    status: Line = []
    revealed: bool = False


def shown_for(state: UIState, place: str, mentions: Sequence[str]) -> Shown:
    scene, world = state.scene, state.scene.world
    try:
        if state.first_frame and world.room(place):
            return Shown(world.label(place), editable_text(scene, place))
        text = world.passage(place).text
        names = () if key_of(place) else (world.name(place), *world.outline(place).aliases)
    except Refusal as refusal:
        return Shown(world.name(page_of(place)), notice=str(refusal))
    happened = happenings(state.campaign.root, place, names)
    happened = [each for each in happened if each.kind not in _NOT_RECALLED]
    try:
        facts = facts_of(scene, place, mentions, happened)
        status = _status(scene, place, state.hint("back to the party"))
    except Refusal as refusal:
        # Some other file is broken, and the text can still be read.
        return Shown(world.label(place), text, [Fact("Unread", [[Run(str(refusal), "warn")]])])
    return Shown(
        world.label(place), text, facts, status=status, revealed=state_of(scene, place).revealed
    )


def shown_for_threat(state: UIState, key: str) -> Shown:
    threat = progress(state.scene, key)
    happened = [e for e in happenings(state.campaign.root, key) if e.kind in _OF_THREATS]
    then = (
        f"When it is full: {threat.then}" if threat.then else "Nothing is set for when it is full."
    )
    facts = threat_facts(state.scene, threat, happened)
    return Shown(threat.name, notice=then, facts=facts, status=[(threat.pips, "warn")])


def _status(scene: AnyScene, place: str, back: str) -> Line:
    revealed: Line = [(" revealed ", "secret")] * state_of(scene, place).revealed
    # On a side trip into a dungeon, the torch matters more.
    lit = any(each.until for each in scene.clock.lights.values()) or is_dark(scene)
    if (
        (ahead := journey_line(scene))
        and here(scene) in (place, "")
        and not (lit and key_of(place))
    ):
        return [*revealed, (f" {clip(ahead, 32)}", "warn")]
    if place != here(scene):
        return [*revealed, (f" {back} to the party" if here(scene) else "", "quiet")]
    if light := light_left(scene):
        return [*revealed, (f" {light} ", "plain"), (" here", "key")]
    return [*revealed, (" here, in the dark", "warn") if is_dark(scene) else (" here", "key")]


class PageView:
    """Two panes. Facts for which the lower has no room are given in full at the end of the text."""

    def __init__(
        self, state: UIState, shown: Callable[[], Shown], height: Callable[[], int]
    ) -> None:
        self._state, self._shown, self._height = state, shown, height
        self.text, self.facts = LineView(self._draw_text), LineView(self._draw_facts)
        self._set_for: object = None
        self._body: Sequence[Runs] = ()
        self._brief: Sequence[Runs] = ()
        self._lines: list[Line] = []
        # How many lines of the body are the text itself.
        self._own = 0

    def _set(self, width: int) -> None:
        shown, height = self._shown(), self._height() - 2
        if self._set_for == (shown, width, height):
            return
        self._set_for, room = (shown, width, height), width - 2
        body = self._typeset(shown.text, room) or wrapped([Run(shown.notice)], room)
        self._brief, cut = shared_out(shown.facts, room, height, len(body))
        self._body = [*body, *[[]] * bool(cut), *cut]
        self._lines = [[(" ", "plain"), *as_line(runs)] for runs in self._body]
        self._own = len(body)

    def _typeset(self, text: str, width: int) -> Sequence[Runs]:
        """Kept, so that a sitting begins where the last one ended without the Markdown parser."""
        name = f"text {crc32(text.encode(errors='replace')) % _KEPT_TEXTS} at {width}"
        cache = self._state.campaign.folder.cache
        return cache.recall(name, text, list[Runs], lambda: typeset(text, width, True))

    @property
    def _text_height(self) -> int:
        """A line is kept for the rule, which also says how much more there is."""
        return min(len(self._body), self._height() - len(self._brief) - 2)

    def _draw_text(self, width: int) -> Drawing:
        self._set(width)
        shown, body, own = self._shown(), self._body, self._own
        title: Line = [(f" {shown.title}", "strong")]
        fits = width_of(shown.status) + min(width_of(title), 24) < width
        head = spread(
            title, [*(shown.status if fits else shown.status[-1:]), (" ", "plain")], width
        )

        def target(x: int, y: int) -> str:
            found = target_at(body[y], x - 1) if y >= 0 else ""
            return LINK + found if found and y < own else found

        return Drawing(self._lines, [head], 0, self._text_height + 1, target, glance=True)

    def _draw_facts(self, width: int) -> Drawing:
        self._set(width)
        brief, key = self._brief, self._state.hint("read on")
        hidden = len(self._body) - self._text_height
        more = hidden - self.text.top
        note = f"{more} more: {key}" if more > 0 else "the end" * (hidden > 0)
        return Drawing(
            [[(" ", "plain"), *as_line(runs)] for runs in brief],
            [rule("", width, note) if brief or note else []],
            target=lambda x, y: target_at(brief[y], x - 1) if y >= 0 else "",
        )

    def turn(self, pages: int, round_again: bool = False) -> None:
        """A line of the last page stays in sight."""
        at_end = self.text.top >= len(self._body) - self._text_height
        lines = pages * max(1, self._text_height - 1)
        self.text.scroll_by(-self.text.top if at_end and round_again else lines)
