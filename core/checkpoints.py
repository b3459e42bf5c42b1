"""Points at which long work can be stopped.

The steps that all long work repeats, such as growing a tree or sending rows down one, pass a
checkpoint. So whoever watches can stop any loop over them, without being handed down to it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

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
