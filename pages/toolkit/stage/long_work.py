"""A run's long work: its turn, its progress bar, its Stop button and its end.

All of it happens at the checkpoints that the work passes (core/checkpoints.py).
"""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from core.limits import LIMITS
from pages.toolkit.internals import end_run_if_unwanted
from pages.toolkit.state import memory, scheduler
from pages.toolkit.state.cache import keep_within_memory
from pages.toolkit.state.session import Visit
from pages.toolkit.state.working_set import Watcher, current_run
from pages.toolkit.text import Translator
from pages.toolkit.text.markup import tag

LIGHT_SECONDS = 2.0  # a run that works for longer is a heavy job, whatever its table
SECONDS_TO_SWELL = 0.5  # a result that has been in the making for less is still small
QUIET_SECONDS = 0.2  # before a progress bar shows, and between its moves
QUIET_SECONDS_UNMEASURED = 1.0  # before one shows for work that cannot tell how far it is
SECONDS_TO_HALF_WAY = 3  # such a bar only creeps towards the end


class Stopped(Exception):
    """The visitor stopped the work that this view needs."""


class OutOfTime(Exception):
    """The job has had all the time that the host allows."""


@dataclass
class _Piece:
    """One result that is being made, with all that it needs."""

    key: Hashable
    began: float = field(default_factory=time.monotonic)
    resident_before: int = field(default_factory=memory.resident)
    share: float | None = None  # that is done, if the work has said


class LongWork(Watcher):
    def __init__(self, visit: Visit, t: Translator, status: Any) -> None:
        self._visit, self._t, self._status = visit, t, status
        self._piece: _Piece | None = None
        self._bar: Any = None  # while one shows
        self._checked = time.monotonic()

    def report_wait(self, ahead: int) -> None:
        """Drawing is also where Streamlit ends a run that was replaced, or whose visitor left."""
        self._bar = None
        if ahead:
            words = tag("p", self._t("app.waiting", ahead=ahead), css="tl-note", role="status")
            self._status.html(tag("div", words, css="tl"))
        else:
            self._status.empty()

    @contextmanager
    def making(self, key: Hashable) -> Iterator[None]:
        """Shows a progress bar and a Stop button, once the block has taken a moment."""
        if self._visit.stopped == key:
            raise Stopped
        if self._piece:
            yield
            return
        self._piece = _Piece(key)
        try:
            yield
        finally:
            self._piece = None
            if self._bar is not None:
                self._bar = None
                self._status.empty()

    def progress(self, done: int, total: int) -> None:
        if self._piece:
            self._piece.share = min(1, done / max(1, total))
        self.check()

    def start_over(self) -> None:
        self._visit.held.waits_first = True
        st.rerun()

    def check(self) -> None:
        if not (run := current_run.get()):
            return
        if run.has_turn:
            scheduler.stand_back()
        else:
            self._let_go_if_swollen()
        worked = 0 if run.has_turn else scheduler.give_way(meanwhile=self._let_go_if_swollen)
        now, piece = time.monotonic(), self._piece
        if now - self._checked < QUIET_SECONDS:
            return
        self._checked = now
        end_run_if_unwanted()
        if run.has_turn and now - run.turn_began > LIMITS.seconds:
            run.turn_began = now  # the rest of the page is still to be drawn
            self._visit.stopped = piece and piece.key  # or every click would begin it again
            raise OutOfTime
        if worked > LIGHT_SECONDS:
            run.become_heavy()
        if run.has_turn or worked > QUIET_SECONDS:
            keep_within_memory(run)
        if not piece:
            return
        seconds = now - piece.began
        if piece.share is not None and seconds >= QUIET_SECONDS:
            self._show(piece.key, piece.share)
        elif seconds >= QUIET_SECONDS_UNMEASURED:
            self._show(piece.key, seconds / (seconds + SECONDS_TO_HALF_WAY))

    def _let_go_if_swollen(self) -> None:
        """Light runs that take turns each hold a half-made result, such as a forest."""
        if not (piece := self._piece) or not piece.share:
            return
        may_be_large = time.monotonic() - piece.began > SECONDS_TO_SWELL
        if may_be_large and memory.has_swollen(piece.resident_before):
            self.start_over()

    def _show(self, key: Hashable, share: float) -> None:
        if self._bar is None:
            box = self._status.container(horizontal=True, vertical_alignment="center")
            self._bar = box.empty()
            stop = partial(setattr, self._visit, "stopped", key)
            box.button(self._t("app.stop"), f"stop-{self._checked}", on_click=stop)
        self._bar.progress(share, self._t("app.working"))
