"""What a session holds between runs, within one budget for the process.

A run's results stay with its session, and so do its widgets' callbacks, which refer to them. When
they take too much room, the sessions that ran longest ago let go of it all; so does one whose own
table lies idle. The browser still has their tables, so they lose only time.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from core.checkpoints import watched_by
from core.limits import LIMITS, MEGABYTE
from pages.toolkit.state import jobs, memory, scheduler

KEPT_SECONDS = 600  # after its last use, nothing of a visitor's table stays in memory longer
LARGE_RESULT = 4 * MEGABYTE  # when memory is short, smaller ones stay: light pages live on them
SLACK = 1 / 32  # of the budget
Results = dict[Hashable, tuple[Any, int]]  # each with its size in bytes


@dataclass(eq=False)
class WorkingSet:
    drop_table: Callable[[], None]
    drop_files: Callable[[], None] = lambda: None  # such as one to predict, or one to download
    file_bytes: Callable[[], int] = lambda: 0
    results: Results = field(default_factory=dict)
    callbacks: dict[str, Callable[[Any], object]] = field(default_factory=dict)
    sizes: dict[int, int] = field(default_factory=dict)  # of all that it holds, by identity
    is_private: bool = False  # some of that comes from a visitor's file
    is_heavy: bool = False  # as its last run was
    waits_first: bool = False  # its next run takes a turn before it begins
    runs: int = 0  # under way; a replaced one takes a moment to end
    queued: int = 0  # runs that wait to begin
    last_run: float = 0


class Watcher:
    """Follows a run's long work. This one, for a run that cannot draw, only lets it go on."""

    def report_wait(self, ahead: int) -> None:
        """Given how many jobs are ahead; 0 once the turn has come."""

    def making(self, key: Hashable) -> AbstractContextManager[None]:
        """Around the making of one result."""
        return nullcontext()

    def progress(self, done: int, total: int) -> None:
        """From work that can tell how far it is."""

    def start_over(self) -> None:
        """Ends the run, if it can, and asks for another that takes a turn first."""

    def check(self) -> None:
        """At each checkpoint."""


@dataclass(eq=False)
class Run:
    held: WorkingSet
    watcher: Watcher
    results: Results = field(default_factory=dict)
    callbacks: dict[str, Callable[[Any], object]] = field(default_factory=dict)
    is_heavy: bool = False  # its table is large, so that anything it computes needs a turn
    has_own_table: bool = False
    has_turn: bool = False
    turn_began: float = 0
    has_made_room: bool = False

    def become_heavy(self) -> None:
        """In mid-work. If it must wait it starts over, so the line holds no half-made results."""
        if not self.has_turn and len(jobs.in_line()) >= LIMITS.jobs:
            self.watcher.start_over()
        self.take_turn()

    def take_turn(self) -> None:
        """Wait among the heavy jobs, and count as one until the run ends."""
        if not self.has_turn:
            scheduler.leave()
            has_waited = jobs.wait_for_turn(self, self.watcher.report_wait)
            self.has_turn, self.turn_began = True, time.monotonic()
            if has_waited:
                self.watcher.report_wait(0)


current_run: ContextVar[Run | None] = ContextVar("run", default=None)
# The one that ran longest ago comes first. One whose session Streamlit has dropped goes by itself.
_holders: WeakKeyDictionary[WorkingSet, None] = WeakKeyDictionary()
_added = 0  # bytes, since they were last counted
_lock = threading.Lock()


@contextmanager
def running(held: WorkingSet, watcher: Watcher) -> Iterator[None]:
    run, has_begun = Run(held, watcher), False
    token = current_run.set(run)
    with _lock:
        held.queued += 1
    try:
        # A run that has begun cannot let go of its table, so few of those may wait.
        waits_first, held.waits_first = held.waits_first, False
        if waits_first or (held.is_heavy and jobs.is_crowded(jobs.in_line())):
            run.take_turn()
        with _lock:
            held.queued, held.runs, has_begun = held.queued - 1, held.runs + 1, True
        with watched_by(watcher.check):
            yield
        held.results, held.callbacks, held.is_heavy = run.results, run.callbacks, run.is_heavy
    finally:
        current_run.reset(token)
        try:
            _end(run, has_begun)
        finally:
            jobs.leave(run)


def _end(run: Run, has_begun: bool) -> None:
    """The run may have been cut short."""
    global _added
    held, file_bytes = run.held, run.held.file_bytes()
    if any(size > LIMITS.cache_bytes for _, size in run.results.values()):
        held.results = run.results  # nothing else would keep it
    with _lock:
        held.runs, held.queued = held.runs - has_begun, held.queued - (not has_begun)
        held.last_run, held.is_heavy = time.monotonic(), held.is_heavy or run.is_heavy
        held.is_private |= run.has_own_table or file_bytes > 0
        sizes = {id(found): found[1] for found in held.results.values()} | {id(held): file_bytes}
        _added += sum(size for key, size in sizes.items() if held.sizes.get(key) != size)
        held.sizes = sizes
        _holders.pop(held, None)
        _holders[held] = None
    # An upload that waited behind this run still knows it, and would keep its stage alive.
    run.results, run.callbacks, run.watcher = {}, {}, Watcher()
    # Counting goes through every session, so it waits until the total may have moved.
    if _added > LIMITS.cache_bytes * SLACK:
        evict()
    if run.has_turn:
        memory.give_back()


def _held_bytes() -> int:
    sizes: dict[int, int] = {}
    for held in _holders:
        sizes |= held.sizes
    return sum(sizes.values())


def evict(must_go: Callable[[WorkingSet], bool] = lambda held: False) -> bool:
    """Tells whether any session let go. As a rule the latest keeps its own, however large."""
    global _added
    with _lock:
        _added = 0
        holders, stale = [*_holders], time.monotonic() - KEPT_SECONDS
        total, has_evicted = _held_bytes(), False
        for held in holders:
            is_over = total > LIMITS.cache_bytes and held is not holders[-1]
            is_due = is_over and (held.is_private or sum(held.sizes.values()) > LARGE_RESULT)
            is_due |= must_go(held) or (held.is_private and held.last_run < stale)
            if is_due and not held.runs:
                held.results, held.callbacks, held.sizes, held.is_heavy = {}, {}, {}, False
                held.drop_table()
                if not held.queued:  # or it has just been given a file, and is about to read it
                    held.drop_files()
                    held.is_private = False
                del _holders[held]
                total, has_evicted = _held_bytes() if is_over else total, True
        return has_evicted
