"""Undo and redo. A step is whatever one action changed, if it changed any work."""

from dataclasses import dataclass, field
from itertools import accumulate

from pages.toolkit.settings import declared
from pages.toolkit.settings.tables import DATA, FILE
from pages.toolkit.state.store import Snapshot, Store

Changes = dict[str, str | None]  # part of a snapshot; None removes a value
MOST_STEPS = 100
MOST_LETTERS = 4_000_000  # in them all: each step holds a whole value, such as every edited cell


def changes_between(old: Snapshot, new: Snapshot) -> Changes:
    return {key: new.get(key) for key in old.keys() | new.keys() if old.get(key) != new.get(key)}


def is_work(key: str) -> bool:
    setting = declared().get(key.partition("/")[2])
    return setting is not None and setting.is_work


@dataclass(frozen=True)
class Step:
    values: Changes  # as they were before
    table: str  # the one that was on show


@dataclass
class History:
    store: Store
    past: list[Step] = field(default_factory=list)
    future: list[Step] = field(default_factory=list)
    _last: Snapshot = field(default_factory=dict)
    _table: str = DATA.default

    def skip(self) -> None:
        """What has changed since the last step is no action of the visitor's."""
        self._last, self._table = self.store.snapshot(), self.store.shown

    def record(self, always: bool = False) -> Changes:
        """End an action. Gives the values that it replaced, if it made a step."""
        before = changes_between(self.store.snapshot(), self._last)
        # Opening a file is no step: one Ctrl+Z too many must not take a table away.
        is_opening = any(key.endswith(f"/{FILE.id}") and not old for key, old in before.items())
        is_step = bool(before) and (always or (any(map(is_work, before)) and not is_opening))
        if is_step:
            self.push(Step(before, self._table))
        self.skip()
        return before if is_step else {}

    def push(self, step: Step) -> None:
        self.past = [*self.past, step][-MOST_STEPS:]
        sizes = (sum(map(len, filter(None, old.values.values()))) for old in reversed(self.past))
        self.past = self.past[-max(1, sum(total <= MOST_LETTERS for total in accumulate(sizes))) :]
        self.future = []

    def take_back(self) -> None:
        """Drop the action that is under way."""
        self.store.restore(self._last)

    def undo(self) -> None:
        self.record()
        self._move(is_undo=True)

    def go_to(self, steps: int) -> None:
        """Undo or redo until so many steps lie behind. Asking twice does no more than once."""
        self.record()
        for _ in range(min(MOST_STEPS, abs(steps - len(self.past)))):
            self._move(is_undo=steps < len(self.past))

    def _move(self, is_undo: bool) -> None:
        source, destination = (self.past, self.future) if is_undo else (self.future, self.past)
        if not source:
            return
        step = source.pop()
        self.store.restore({**self._last, **step.values})
        if self.store.shown != step.table:  # nothing is undone out of sight
            self.store.set(DATA, step.table)
        destination.append(Step(changes_between(self.store.snapshot(), self._last), self._table))
        self.skip()
