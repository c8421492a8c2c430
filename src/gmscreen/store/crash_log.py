"""What a user is told when gmscreen itself is at fault."""

import traceback
from contextlib import suppress


def report(error: BaseException) -> str:
    """Keeps the traceback in a file, and returns the one line to show."""
    from gmscreen.store.home import state_file

    file = state_file("crash.log")
    where = f"It was {type(error).__name__}: {error}."
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(traceback.format_exception(error)), "utf-8", "replace")
        where = f"The details are in {file}."
    return f"gmscreen has hit a bug. Your campaign is safe: every action shown was saved. {where}"
