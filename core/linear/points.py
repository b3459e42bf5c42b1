"""The points that a line is fitted to: two columns of a table, and changes made by hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from core.tables.columns import holds_numbers, to_numbers
from core.tables.defaults import default_target
from core.tables.encoding import columns_of
from core.tables.table import Table

Edit = Sequence[float]  # (row, x, y) moves that row's point or adds it; (row,) deletes it
ROWS_TO_COMPARE = 2_000  # enough to tell which column goes with another


@dataclass(frozen=True, eq=False)
class Points:
    x: Floats
    y: Floats
    rows: Ints  # where each point stands in the table; added points come after its last row

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, places: Ints) -> "Points":
        return Points(self.x[places], self.y[places], self.rows[places])

    def edited(self, edits: Sequence[Edit]) -> "Points":
        """The last edit of each row counts. Edits that would leave no point are ignored."""
        latest = {int(edit[0]): edit for edit in edits}
        placed = np.array([edit for edit in latest.values() if len(edit) == 3]).reshape(-1, 3)
        kept = ~np.isin(self.rows, list(latest))
        points = Points(
            np.append(self.x[kept], placed[:, 1]),
            np.append(self.y[kept], placed[:, 2]),
            np.append(self.rows[kept], placed[:, 0].astype(np.int64)),
        )
        return points.take(np.argsort(points.rows, kind="stable")) if len(points) else self

    def sample(self, size: int) -> "Points":
        """The outermost points and a seeded draw from the rest."""
        if len(self) <= size:
            return self
        outermost = np.unique([self.x.argmin(), self.x.argmax(), self.y.argmin(), self.y.argmax()])
        drawn = np.random.default_rng(0).choice(len(self), size, replace=False)
        chosen = np.append(outermost, drawn[~np.isin(drawn, outermost)])
        return self.take(np.sort(chosen[:size]))


def points_of(table: Table, x: int, y: int) -> Points:
    """Every row that has a number in both columns."""
    xs, ys = (to_numbers(table.frame.iloc[:, column]) for column in (x, y))
    rows = np.flatnonzero(np.isfinite(xs) & np.isfinite(ys))
    if len(rows) == 0:
        raise InputError("no_points", x=str(table.frame.columns[x]), y=str(table.frame.columns[y]))
    return Points(xs[rows], ys[rows], rows)


def numeric_columns(table: Table) -> list[int]:
    columns = enumerate(columns_of(table))
    return [at for at, cells in columns if holds_numbers(cells) and cells.count()]


def default_pair(table: Table, numeric: Sequence[int], target: int | None) -> tuple[int, int]:
    """y is the target, or else the last numeric column. x is the one that goes best with y."""
    if target is None:
        target = table.defaults.target
    if target is None:
        target = default_target(columns_of(table))
    y = target if target in numeric else numeric[-1]
    others = [column for column in numeric if column != y]
    some_rows = table.frame.iloc[:: 1 + len(table.frame) // ROWS_TO_COMPARE]
    ys = to_numbers(some_rows.iloc[:, y])
    return max(others, key=lambda x: _closeness(to_numbers(some_rows.iloc[:, x]), ys)), y


def _closeness(x: Floats, y: Floats) -> float:
    """The size of the correlation, or 0 where there is none to speak of."""
    both = np.isfinite(x) & np.isfinite(y)
    if both.sum() < max(2, len(x) / 2):
        return 0.0
    with np.errstate(all="ignore"):  # a constant column divides by 0
        return float(np.nan_to_num(abs(np.corrcoef(x[both], y[both])[0, 1])))
