"""Light runs take turns at the interpreter, and a long one gives way to short ones.

Python runs one thread at a time. Left to share it, a hundred runs would all end late, and starve
the thread that sends their answers. Heavy jobs have a line of their own, in jobs.py.
"""

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

AT_ONCE = 2  # so that one has the interpreter while the other is in the engine or in NumPy
SLICE_SECONDS = 0.03  # a run works this long before it gives way; most have ended by then
HEAVY_SLICE_SECONDS = 0.01  # and a heavy job this long, while there are light runs
# Most runs go in order of arrival: near the limit, putting the shortest first starves the middling.
SHORT_SECONDS = 0.35
SETBACK = 50  # each second that a run has worked beyond that counts as arriving so much later
SILENT_SECONDS = 0.1  # a run that passes no checkpoint may be blocked, and holds nobody up


@dataclass(eq=False)
class Task:
    arrived: float
    worked: float = 0  # seconds, without those spent waiting
    resumed: float = 0  # when its slice began
    may_work: threading.Event = field(default_factory=threading.Event)

    def rank(self) -> float:
        return self.arrived + SETBACK * max(0, self.worked - SHORT_SECONDS)


_current: ContextVar[Task | None] = ContextVar("task", default=None)
_working: set[Task] = set()
_waiting: list[Task] = []
_lock = threading.Lock()
_usual_switch_interval = sys.getswitchinterval()


@contextmanager
def scheduled(delay: float = 0) -> Iterator[None]:
    """The block is a task, which ranks as if it came `delay` seconds later."""
    token = _current.set(Task(time.monotonic() + delay))
    try:
        yield
    finally:
        leave()
        _current.reset(token)


def give_way(until: float = math.inf, meanwhile: Callable[[], None] = lambda: None) -> float:
    """Wait while others rank first, at most until that time. Gives the seconds worked so far.

    `meanwhile` is called during a long wait, and may raise to give up.
    """
    if not (task := _current.get()):
        return 0
    if (now := time.monotonic()) - task.resumed < SLICE_SECONDS and task in _working:
        return task.worked
    with _lock:
        if task in _working:
            task.worked += now - task.resumed
            _working.remove(task)
        if task not in _waiting:
            task.may_work.clear()
            _waiting.append(task)
        _hand_on()
    while not task.may_work.wait(_patience(until)) and time.monotonic() < until:
        meanwhile()
        with _lock:
            _hand_on()
    return task.worked


def _patience(until: float) -> float:
    """Each look takes the interpreter from the run at work, so a crowd looks less often."""
    return min(SILENT_SECONDS * min(len(_waiting) or 1, 10), until - time.monotonic())


def is_crowded() -> bool:
    """Whether others are waiting, so that work done ahead of need would be at their cost."""
    return bool(_waiting)


def stand_back() -> None:
    """For a heavy job's checkpoints. Its Python would make each light run wait for the GIL."""
    task = _current.get()
    if task and (_working or _waiting) and time.monotonic() - task.resumed > HEAVY_SLICE_SECONDS:
        time.sleep(SLICE_SECONDS)
        task.resumed = time.monotonic()


def leave() -> None:
    """For a task that ends, or that waits for something else. `give_way` brings it back."""
    if not (task := _current.get()):
        return
    with _lock:
        if task in _working:
            task.worked += time.monotonic() - task.resumed
            _working.remove(task)
        if task in _waiting:
            _waiting.remove(task)
        _hand_on()


def _hand_on() -> None:
    now = time.monotonic()
    while _waiting and sum(now - task.resumed <= SILENT_SECONDS for task in _working) < AT_ONCE:
        first = min(_waiting, key=Task.rank)
        _waiting.remove(first)
        _working.add(first)
        first.resumed = now
        first.may_work.set()
    # Streamlit looks through every session each time that its thread wakes to send, so in a crowd
    # it should interrupt the runs less often.
    sys.setswitchinterval(SLICE_SECONDS if _waiting else _usual_switch_interval)
