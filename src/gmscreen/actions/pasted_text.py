"""The stat blocks in a paste, with how many of each the text speaks of."""

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.readers.statblocks.record import Sighting
from gmscreen.readers.statblocks.text import UNNAMED, find_in, read
from gmscreen.words import proper_name

MAX_PASTE = 20_000
MAX_BLOCKS = 20


def read_pasted(text: str, name: str = "") -> tuple[list[Sighting], list[str]]:
    """What was found, and what was not understood. `name` is for a block that stands alone."""
    if len(text) > MAX_PASTE:
        raise Refusal(f"A paste can have {MAX_PASTE:,} characters at most. Use `import` for more.")
    text = "\n".join(text.removeprefix("\ufeff").splitlines())
    found = find_in(text)
    if name and len(found) == 1 and is_nameless(found[0]):
        # A selection in a PDF often begins below the name.
        text = f"{proper_name(name)}\n{text}"
        found = find_in(text) or found
    remarks = [f"Line {each.line}: {each.why}" for each in read(text).remarks]
    if not found:
        why = remarks[0] if remarks else "Copy it whole, from its name to its last number"
        raise Refusal(f"No stat block can be read in that text. {why}.")
    if len(found) > MAX_BLOCKS:
        raise Refusal(f"A paste can have {MAX_BLOCKS} stat blocks at most. Use `import` for more.")
    if len(found) == 1:
        block = found[0].block
        block = replace(block, name=proper_name(name) if name else block.name, text=text)
        found = [replace(found[0], block=block)]
    return found, remarks


def is_nameless(found: Sighting) -> bool:
    return found.block.name == UNNAMED
