"""Notes, edited in place. Leaving saves them, as one step that can be undone."""

import re
from collections.abc import Callable
from hashlib import sha256

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import TextArea

from gmscreen.reports.styled.lines import rule
from gmscreen.store import home
from gmscreen.tui.base_screen import BaseScreen, KeyFooter
from gmscreen.tui.keymap import Hint
from gmscreen.tui.state import UIState
from gmscreen.tui.widgets.line_view import Drawing, LineView
from gmscreen.tui.widgets.panes import NoticePane, TopBar
from gmscreen.words import plain


class Editor(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        event.text = _as_text(event.text)


class NotesScreen(BaseScreen):
    CSS_PATH = "dialogs.tcss"
    AUTO_FOCUS = "Editor"
    BINDINGS = [
        Binding("escape,ctrl+c,ctrl+d,ctrl+s", "save", priority=True),
        Binding("ctrl+g", "discard", priority=True),
    ]

    def __init__(
        self,
        state: UIState,
        name: str,
        read: Callable[[], str],
        save: Callable[[str], None],
        heading: str = "",
    ) -> None:
        super().__init__()
        self.state, self._read, self._save = state, read, save
        self._heading = heading or f"Notes on {name}"
        self._original = _as_text(read())
        # What is typed outlasts a dropped connection, and is here the next time.
        about = f"{state.campaign.root}\n{name}\n{self._original}".encode(errors="replace")
        self._draft = f"drafts/{sha256(about).hexdigest()[:16]}"
        self.editor = Editor(home.read_draft(self._draft) or self._original)
        self.editor.cursor_blink = self.editor.highlight_cursor_line = False

    def compose(self) -> ComposeResult:
        yield TopBar(self.state)
        yield LineView(lambda width: Drawing([rule(self._heading, width)]))
        yield self.editor
        yield NoticePane(self.state)
        yield KeyFooter()

    def on_mount(self) -> None:
        self.editor.move_cursor(self.editor.document.end)
        self.set_focus(self.editor)

    def hints(self) -> list[Hint]:
        return [("ctrl+d", "done"), ("ctrl+z", "undo typing"), ("ctrl+g", "discard")]

    def on_text_area_changed(self) -> None:
        home.keep_draft(self._draft, self.editor.text)

    def action_save(self) -> None:
        if (text := self.editor.text) != self._original:
            # Someone else may have added lines meanwhile.
            self.state.campaign.reload()
            self.state.look_again()
            known = {*self._original.split("\n"), *text.split("\n")}
            added = [line for line in _as_text(self._read()).split("\n") if line not in known]
            self._save("\n".join([text.rstrip(), *added]))
        self.action_discard()

    def action_discard(self) -> None:
        home.keep_draft(self._draft, "")
        self.dismiss()


def _as_text(text: str) -> str:
    """Tabs stay, since they indent Markdown's lists."""
    return re.sub(r"[^\n\t]+", lambda found: plain(found[0]), re.sub(r"\r\n?", "\n", text))
