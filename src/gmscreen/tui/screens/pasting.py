"""Tells a pasted stat block from other text. The readers are imported only for a paste."""

from collections.abc import Callable, Sequence

from gmscreen.errors import Refusal
from gmscreen.play.verb import Draft
from gmscreen.tui.base_screen import BaseScreen
from gmscreen.tui.state import UIState


async def offer_paste(
    screen: BaseScreen,
    state: UIState,
    carry_out: Callable[[Sequence[str]], None],
    text: str,
    draft: Draft,
    before: Callable[[], None] = lambda: None,
) -> bool:
    """Opens the screen for it. One line that is no stat block is left to be typed in."""
    from gmscreen.tui.screens.paste import PasteScreen

    try:
        pasted = PasteScreen(state, text, draft, carry_out)
    except Refusal as refusal:
        if not text.strip().splitlines()[1:]:
            return False
        state.tell([state.worded(refusal)], "bad")
    else:
        before()
        state.tell([])
        await screen.app.push_screen(pasted)
    return True
