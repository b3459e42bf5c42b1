"""Points at which long work can be stopped.

The steps that all long work repeats, such as growing a tree or sending rows down one, pass a
checkpoint. So whoever watches can stop any loop over them, without being handed down to it.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
SECONDS_BETWEEN_CHECKPOINTS = 0.05
_watcher: ContextVar[Callable[[], None]] = ContextVar("watcher", default=lambda: None)


def checkpoint() -> None:
    """Calls this thread's watcher, if it has one. That may wait, or raise to end the work."""
    _watcher.get()()


@contextmanager
def watched_by(watcher: Callable[[], None]) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def waited_for(work: Callable[[], T], cancel: Callable[[], None]) -> T:
    """For work that can pass no checkpoint: it runs on another thread while this one does."""
    with ThreadPoolExecutor(1) as pool:  # leaving waits, so stopped work has freed its memory
        running = pool.submit(work)
        try:
            while not wait([running], SECONDS_BETWEEN_CHECKPOINTS).done:
                checkpoint()
        except BaseException:
            cancel()
            raise
    return running.result()
