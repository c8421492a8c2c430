"""The players' links, each with its QR code. Players look at this screen, so it has no top bar."""

import sys
from contextlib import suppress

import segno
from textual import events
from textual.app import ComposeResult

from gmscreen.errors import Refusal
from gmscreen.reports.styled.lines import Line, Look, beside, fit, rule, scrolled, width_of, wrap
from gmscreen.store.home import config_file
from gmscreen.store.links import TABLE, holders
from gmscreen.tui.base_screen import BaseScreen, KeyFooter, key_of
from gmscreen.tui.keymap import CANCEL_KEYS, Hint
from gmscreen.tui.runner import Runner
from gmscreen.tui.serving import PlayersServer
from gmscreen.tui.widgets.line_view import Drawing, LineView

_MOVES = {"j": 1, "down": 1, "tab": 1, "k": -1, "up": -1, "shift+tab": -1}
_CLOSING = (*CANCEL_KEYS, "q", "enter", "backspace")
_LIST_WIDTH = 34
_THIS_COMPUTER = ("http://127.", "http://localhost:", "http://[::1]:")
_FOR_PHONES = (
    "Only this computer can open these. For phones, put this in config.toml, which o opens:",
    "  [serve]",
    '  host = "0.0.0.0"',
)
# By whether the upper and the lower module are dark. Light ones are drawn, so that it is still
# the right way round on a dark terminal that has no colours.
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


def qr_code(text: str, width: int, height: int) -> list[Line]:
    """With as much of its margin as fits. Nothing, if it doesn't fit at all."""
    size = len((code := segno.make_qr(text[:1000], error="L")).matrix)
    if (margin := min(4, (min(width, 2 * height) - size) // 2)) < 1:
        return []
    rows = [list(row) for row in code.matrix_iter(border=margin)]
    pairs = zip(rows[::2], [*rows[1::2], rows[0]], strict=True)
    return [[("".join(map(_HALVES.__getitem__, zip(*pair, strict=True))), "qr")] for pair in pairs]


class LinksScreen(BaseScreen):
    def __init__(self, runner: Runner, server: PlayersServer) -> None:
        super().__init__()
        self.runner, self.server = runner, server
        self.who, self._said = TABLE, ""

    def compose(self) -> ComposeResult:
        yield LineView(self._draw, id="rest")
        yield KeyFooter()

    def hints(self) -> list[Hint]:
        links = [("j k", "whose"), ("c", "copy"), ("R", "renew")] * bool(self.server.address)
        stop = [("S", "stop serving")] * self.server.is_ours
        return [("q", "close"), *links, *stop, ("o", "config.toml")]

    @property
    def _names(self) -> dict[str, str]:
        names = holders(self.runner.state.scene)
        self.who = self.who if self.who in names else TABLE
        return names

    def _link(self) -> str:
        return f"{self.server.address}{self.server.links.tokens([self.who])[self.who]}/"

    def _draw(self, width: int) -> Drawing:
        head, names, server = [rule("The players' page", width)], self._names, self.server
        try:
            link, failure = server.address and self._link(), server.failure
        except Refusal as refusal:
            link, failure = "", str(refusal)
        if not link:
            said = wrap(failure or "Starting…", width, "bad" if failure else "quiet")
            cure = f"The host and the port are set under [serve] in {config_file()}."
            said += wrap(cure, width) * bool(failure) + wrap(self._said, width, "strong")
            return Drawing([[], *said], head, height=0)
        foot = wrap(link, width, "strong", margin=1)
        height = self.app.size.height - 2 - len(foot)
        code = qr_code(link, width - _LIST_WIDTH - 1, height) if _has_blocks() else []
        across = width - 1 - width_of(code[0]) if code else width
        notes = self._notes(across, bool(code))
        room = max(3, height - len(notes) - 1)
        top = scrolled(0, list(names).index(self.who), len(names), room)
        listed = list(names)[top : top + room]
        rows = [
            [(" ", "plain"), *fit([(f" {names[who]} ", self._look(who))], across - 2)]
            for who in listed
        ]
        left = [[], *rows, *notes, *[[]] * height][:height]

        def target(x: int, y: int) -> str:
            return f"/{listed[y - 1]}" if 0 < y <= len(listed) and x < across else ""

        lines = beside([(left, across), (code, width - across)])
        return Drawing([*lines, *foot], head, height=0, target=target)

    def _look(self, who: str) -> Look:
        return "cursor" if who == self.who else "plain"

    def _notes(self, width: int, has_code: bool) -> list[Line]:
        address, lines = self.server.address, list[Line]()
        lasts = "until you quit" if self.server.is_ours else "by another gmscreen"
        lines += [[], *wrap(self._said or f"It is served {lasts}.", width - 1, "good")]
        if not has_code:
            lines += wrap("A QR code needs a larger terminal, in UTF-8.", width - 1, "quiet")
        if address.startswith(_THIS_COMPUTER):
            lines += [[], *(line for each in _FOR_PHONES for line in wrap(each, width - 1))]
        elif address.startswith("http:"):
            lines += [[], *wrap("The traffic is not encrypted.", width - 1, "quiet")]
        return lines

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self._said = ""
        try:
            self._press(key_of(event))
        except Refusal as refusal:
            self._said = str(refusal)

    def _press(self, key: str) -> None:
        server, state, ids = self.server, self.runner.state, list(self._names)
        if key in _MOVES:
            self.who = ids[(ids.index(self.who) + _MOVES[key]) % len(ids)]
        elif key == "c" and server.address:
            self.app.copy_to_clipboard(self._link())
            self._said = "Copied, if your terminal allows it."
        elif key == "R" and server.address:
            server.links.renew([self.who])
            self._said = "This is a new link. The old one no longer works."
        elif key == "S" and server.is_ours:
            server.stop()
            state.tell(["The players' page is no longer served."])
            self.dismiss()
        elif key == "o":
            with suppress(OSError):
                config_file().parent.mkdir(parents=True, exist_ok=True)
            self.runner.edit(str(config_file()))
            server.stop()
            server.start()
        elif key in (*_CLOSING, state.keymap["serve"].key.key):
            self.dismiss()

    def on_line_view_clicked(self, event: LineView.Clicked) -> None:
        self.who = event.target.removeprefix("/")


def _has_blocks() -> bool:
    return bool("▀".encode(getattr(sys.__stdout__, "encoding", "utf-8"), "ignore"))
