"""One cache for the whole process, bounded in bytes.

Keys hold the digests of the tables involved, so only a visitor with the very same table can meet
another's result. Cached values are shared: never change one.
"""

import functools
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

import numpy as np
import pandas as pd
from cachetools import TTLCache

from core.checkpoints import checkpoint
from core.limits import LIMITS
from pages.toolkit.state import files, memory, scheduler
from pages.toolkit.state.working_set import (
    KEPT_SECONDS,
    LARGE_RESULT,
    Run,
    Watcher,
    WorkingSet,
    current_run,
    evict,
    running,
)

P = ParamSpec("P")
T = TypeVar("T")
SAMPLED_ITEMS = 16
SECONDS_BETWEEN_CHECKS = 0.2
SECONDS_TO_MAKE_ROOM = 2  # other runs let go of their work only at their next checkpoint


def size_of(value: Any, seen: set[int] | None = None) -> int:
    """About how many bytes a value keeps alive. A long list is judged by a sample."""
    if value is None or isinstance(value, (str, bytes, int, float)):
        return sys.getsizeof(value)
    seen = set() if seen is None else seen
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return int(value.nbytes)
    if isinstance(value, pd.DataFrame):
        return int(value.memory_usage(deep=True).sum())
    if isinstance(value, dict):
        parts = list(value.values())
    elif isinstance(value, list | tuple):
        parts = list(value)
    else:
        parts = [] if callable(value) else list(getattr(value, "__dict__", {}).values())
    is_uniform = isinstance(value, list | tuple)  # one field of a record can outweigh the rest
    stride = 1 + len(parts) // SAMPLED_ITEMS if is_uniform else 1
    return sys.getsizeof(value) + stride * sum(size_of(part, seen) for part in parts[::stride])


_results: TTLCache[Hashable, tuple[Any, int]] = TTLCache(
    LIMITS.cache_bytes, KEPT_SECONDS, getsizeof=lambda pair: pair[1]
)
_large: set[Hashable] = set()  # the keys of large results, among thousands of small ones
_being_made: dict[Hashable, threading.Event] = {}
_lock = threading.Lock()


def key_of(value: Any) -> Hashable:
    if isinstance(value, list | tuple):
        return tuple(key_of(item) for item in value)
    if isinstance(value, dict):
        return tuple((name, key_of(item)) for name, item in value.items())
    # The type keeps 1 apart from 1.0: "one feature" from "all of them".
    key: Hashable = (type(value).__name__, getattr(value, "digest", value))
    return key


def _find(key: Hashable) -> tuple[Any, int] | None:
    run = current_run.get()
    if run and (found := run.results.get(key)):
        return found
    with _lock:
        if found := _results.get(key):
            _results[key] = found  # which starts its time afresh
    return found or (run.held.results.get(key) if run else None)


def is_remembered(key: Any) -> bool:
    return _find(key_of(key)) is not None


@contextmanager
def computing(key: Hashable, *, is_heavy: bool = False) -> Iterator[None]:
    """Around any work that may be long: it waits for its turn, and can be watched and stopped."""
    if run := current_run.get():
        if is_heavy or run.is_heavy:
            run.take_turn()
        if run.has_turn:
            keep_within_memory(run)
        with run.watcher.making(key):
            checkpoint()
            yield
    elif is_heavy:  # a callback, which cannot draw
        with running(WorkingSet(lambda: None), Watcher()), computing(key, is_heavy=True):
            yield
    else:
        checkpoint()
        yield


def remember(name: Any, compute: Callable[[], T], *, is_heavy: bool = False) -> T:
    key = key_of(name)
    if (found := _find(key)) is None:
        with computing(key, is_heavy=is_heavy):
            found = _make_once(key, compute)
    if run := current_run.get():
        run.results[key] = found
    result: T = found[0]
    return result


def _make_once(key: Hashable, compute: Callable[[], Any]) -> tuple[Any, int]:
    """A class clicks together, and a slider's release asks for what its last move did."""
    run, made = current_run.get(), threading.Event()
    while True:
        with _lock:
            awaited = _being_made.setdefault(key, made)
        if awaited is made or (run and run.has_turn):  # the maker may be waiting for this very turn
            break
        scheduler.leave()
        awaited.wait(SECONDS_BETWEEN_CHECKS)
        checkpoint()
        if found := _find(key):
            return found
    try:
        return _find(key) or _keep(key, compute())  # whoever was ahead may have made it
    finally:
        if awaited is made:
            with _lock:
                del _being_made[key]
            made.set()


def _keep(key: Hashable, value: Any) -> tuple[Any, int]:
    found = value, size_of(value)
    if found[1] <= _results.maxsize:
        with _lock:
            _results[key] = found
            if found[1] > LARGE_RESULT:
                _large.add(key)
    return found


def keep_within_memory(run: Run) -> None:
    """Others' large results go first, then all results and files, and last the run itself."""
    if run.has_turn and memory.is_short():
        with _lock:
            unused = [key for key in _large - run.results.keys() if _results.pop(key, None)]
            _large.intersection_update(run.results)
        if evict(_is_large) or unused or not run.has_made_room:
            run.held.results, run.held.callbacks = {}, dict(run.callbacks)
            run.has_made_room = True
            memory.give_back()
    if not memory.is_full():
        return
    run.become_heavy()  # the job that is ahead may be the cause
    run.results, run.held.results, given_up = {}, {}, time.monotonic() + SECONDS_TO_MAKE_ROOM
    while memory.is_full():
        if time.monotonic() > given_up:
            raise MemoryError
        with _lock:
            _results.clear()
        evict(lambda held: True)
        files.clear()
        memory.give_back(at_any_cost=True)
        time.sleep(SECONDS_BETWEEN_CHECKS)


def _is_large(held: WorkingSet) -> bool:
    """Sessions on built-in tables are spared, so that a class stays quick beside a heavy job."""
    return held.is_heavy or (held.is_private and sum(held.sizes.values()) > LARGE_RESULT)


def expire() -> None:
    with _lock:
        _results.expire()
        _large.intersection_update([key for key in _large if key in _results])


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Remember a function's results. An argument with a `digest` is known by it."""

    @functools.wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        return remember((function, args, kwargs), lambda: function(*args, **kwargs))

    return wrapper
