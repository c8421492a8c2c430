"""What the screens keep in .gmscreen/cache/ spares the next start, and never changes a result."""

import os
import sys

from gmscreen.store import cache
from gmscreen.store.cache import Cache
from support.terminal import Terminal

LISTING = (
    "import atexit, sys; atexit.register(lambda: print('LOADED', *sys.modules));"
    "from gmscreen.__main__ import main; main()"
)


def sit(table):
    """The first screen once it is whole, and the modules that had been loaded for it."""
    with Terminal(sys.executable, "-c", LISTING, "-C", table.root) as terminal:
        terminal.until("? help")
        terminal.until("Exits")
        screen = terminal.until("g go")
        terminal.send("q")
        assert terminal.ended() == 0
        return screen, set(terminal.received.partition(b"LOADED")[2].decode().split())


def test_a_second_start_shows_the_same_without_the_readers_or_the_verbs(adventure):
    (cold, first), (warm, second) = sit(adventure), sit(adventure)
    spared = {"markdown_it", "yaml", "gmscreen.readers", "gmscreen.commands.forecast"}
    spared |= {"gmscreen.systems.tiat.verbs", "gmscreen.systems.tiat.creation"}
    assert warm == cold
    assert spared <= first
    assert not second & {*spared, "click", "importlib.metadata", "tomlkit"}

    name = adventure.json("here")["name"]
    page = next(each for each in adventure.root.glob("world/places/*") if name in each.read_text())
    was = page.stat()
    page.write_text(page.read_text().replace(name, name.swapcase()))
    os.utime(page, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert adventure.json("here")["name"] == name.swapcase()


def test_a_result_is_used_only_for_the_same_source_and_code_and_while_whole(tmp_path, monkeypatch):
    def recalled(source, made):
        kept = Cache(tmp_path)
        result = kept.recall("thing", source, list[int], lambda: [made])
        kept.save()
        return result[0]

    assert [recalled("a", 1), recalled("a", 2), recalled("b", 3)] == [1, 1, 3]
    (file,) = (tmp_path / cache.FOLDER).iterdir()
    file.write_bytes(file.read_bytes()[:-1] + b"\x09")
    assert [recalled("b", 4), recalled("b", 5)] == [4, 4]
    monkeypatch.setattr(cache, "code_stamp", lambda: b"another version")
    assert recalled("b", 6) == 6


def test_nothing_is_written_through_a_link(tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (tmp_path / ".gmscreen").mkdir()
    (tmp_path / cache.FOLDER).symlink_to(elsewhere)
    kept = Cache(tmp_path)
    assert kept.recall("thing", "a", int, lambda: 1) == 1
    kept.save()
    assert not [*elsewhere.iterdir()]
