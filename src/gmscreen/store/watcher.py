"""Tells when a campaign's files have changed on disk."""

from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread

from gmscreen.store.layout import PRIVATE


class Watcher:
    def __init__(self, root: Path, changed: Callable[[], None]) -> None:
        self._stopped = Event()
        self._thread = Thread(target=self._watch, args=(root, changed), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _watch(self, root: Path, changed: Callable[[], None]) -> None:
        from watchfiles import watch

        def matters(_: object, path: str) -> bool:
            return not path.startswith(f"{root}/{PRIVATE}")

        while not self._stopped.is_set():
            try:
                batches = watch(
                    root,
                    watch_filter=matters,
                    debounce=300,
                    step=100,
                    stop_event=self._stopped,
                    rust_timeout=1000,
                    yield_on_timeout=True,
                )
                # The first look covers whatever changed before the watch began.
                owed = True
                for batch in batches:
                    if batch or owed:
                        changed()
                    # Polling, as under WSL, compares whole seconds and so misses a file's second
                    # change in one. A last look after a quiet second finds it.
                    owed = bool(batch)
            except (OSError, RuntimeError):
                # A folder went away in mid-walk, as in a git checkout, or watches ran out.
                changed()
                self._stopped.wait(2)
