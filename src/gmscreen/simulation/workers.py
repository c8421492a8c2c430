"""Numbered jobs shared between this process and others, with the results in order.

The others only spare time. This process never waits for one, and does a job itself if its worker
is slow, has failed or could not be started. So any error is raised here, as on one core.

Not multiprocessing: a fork isn't safe among the screens' threads, and its other ways to start need
a real standard error, which Textual has replaced, and leave a tracker process running.
"""

import gc
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from typing import IO, Any, TypeVar

T = TypeVar("T")

# It imports from where this process does, and so never from the campaign that it is started in.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
# A worker has its next batch in hand, since the thread that feeds it may have to wait its turn.
_IN_HAND = 2


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def in_order(
    here: Callable[[int], T], elsewhere: Callable[[int], T], batches: Sequence[range], workers: int
) -> Generator[T, None, None]:
    """Workers get a pickle of `elsewhere`, which must answer as `here` does. Closing ends them."""
    done: dict[range, list[T]] = {}
    unclaimed = iter(batches)
    with ExitStack() as running:
        # An outside game may hold anything, and pickle has no one error for what it can't take.
        with suppress(Exception):
            job = pickle.dumps(elsewhere) if workers else b""
            for _ in range(workers):
                _start(job, unclaimed, done, running)
        for passed, batch in enumerate(batches):
            while batch not in done:
                overdue = len(done) - passed > 2 * _IN_HAND * workers
                mine = batch if overdue else next(unclaimed, batch)
                done[mine] = [here(number) for number in mine]
            yield from done[batch]
            done[batch] = []


def _start(
    job: bytes, unclaimed: Iterator[range], done: dict[range, list[T]], running: ExitStack
) -> None:
    command = [sys.executable, "-c", _PROGRAM, *sys.path]
    # In a session of its own, the terminal's Ctrl+C is left to this process.
    worker = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True)
    running.callback(worker.wait)
    running.callback(worker.kill)
    pipes = worker.stdin, worker.stdout
    Thread(target=_feed, args=(*pipes, job, unclaimed, done), daemon=True).start()


def _feed(
    orders: IO[bytes],
    answers: IO[bytes],
    job: bytes,
    unclaimed: Iterator[range],
    done: dict[range, list[T]],
) -> None:
    # However the worker ends, what it had in hand is left to `in_order`.
    with suppress(Exception), orders, answers:
        orders.write(job)
        orders.flush()
        pickle.load(answers)  # Until it is ready, no batch should wait for it.
        in_hand: deque[range] = deque()
        while True:
            while len(in_hand) < _IN_HAND and (batch := next(unclaimed, None)):
                in_hand.append(batch)
                _send(orders, batch)
            if not in_hand:
                return
            done.setdefault(in_hand.popleft(), pickle.load(answers))


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def serve() -> None:
    """A worker's whole life. It ends when its input does, and so with the process that feeds it."""
    gc.set_threshold(100_000)  # As in __main__.py.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A game may print.
    batches: SimpleQueue[range] = SimpleQueue()

    def listen() -> None:
        with suppress(Exception):
            while True:
                batches.put(pickle.load(sys.stdin.buffer))
        os._exit(0)

    try:
        job: Callable[[int], Any] = pickle.load(sys.stdin.buffer)
        Thread(target=listen, daemon=True).start()
        _send(answers, None)
        while True:
            _send(answers, [job(number) for number in batches.get()])
    finally:
        os._exit(1)
