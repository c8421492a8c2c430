import os
from queue import Queue

from gmscreen.store.watcher import Watcher


def test_polling_finds_a_second_change_within_the_same_second(tmp_path, monkeypatch):
    monkeypatch.setenv("WATCHFILES_FORCE_POLLING", "1")
    monkeypatch.setenv("WATCHFILES_POLL_DELAY_MS", "20")
    file, looks = tmp_path / "clock.toml", Queue()
    file.write_text("0")
    later = file.stat().st_mtime + 5

    def look():
        looks.put(seen := file.read_text())
        if seen != "2":
            file.write_text(str(int(seen) + 1))
            os.utime(file, (later, later))

    watcher = Watcher(tmp_path, look)
    try:
        assert [looks.get(timeout=30) for _ in range(3)] == ["0", "1", "2"]
    finally:
        watcher.stop()
