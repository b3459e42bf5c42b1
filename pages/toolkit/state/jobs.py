"""Heavy jobs take turns, so that the memory of work in flight is bounded."""

import threading
from collections.abc import Callable, Collection

from core.limits import LIMITS

SECONDS_BETWEEN_REPORTS = 0.1  # for each job that is ahead, or a long line would take all the time
MOST_SECONDS_BETWEEN_REPORTS = 2

_line: list[object] = []  # those at work, then those waiting, in order of arrival
_moved = threading.Condition()


def wait_for_turn(job: object, report: Callable[[int], None]) -> bool:
    """`report` is told how many are ahead, and may raise to give up. `leave` must follow.

    Tells whether there was a wait to report.
    """
    ahead = 0
    with _moved:
        if job not in _line:
            _line.append(job)
    while True:
        patience = min(SECONDS_BETWEEN_REPORTS * max(1, ahead), MOST_SECONDS_BETWEEN_REPORTS)
        with _moved:
            if _moved.wait_for(lambda: _line.index(job) < LIMITS.jobs, patience):
                return ahead > 0
            ahead = _line.index(job) - LIMITS.jobs + 1
        report(ahead)


def leave(job: object) -> None:
    with _moved:
        if job in _line:
            _line.remove(job)
            _moved.notify_all()


def in_line() -> list[object]:
    with _moved:
        return [*_line]


def is_crowded(among: Collection[object]) -> bool:
    """Whether so many of these are still in line that another should join it empty-handed."""
    return sum(job in among for job in in_line()) > LIMITS.jobs
