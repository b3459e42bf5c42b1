"""A table made ready for learning: every feature and the target as numbers."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from core.arguments import require_type
from core.arrays import Array, Floats, Ints
from core.errors import InputError
from core.tables.columns import UNSEEN as UNSEEN
from core.tables.columns import Cells, to_codes, to_numbers

Task = Literal["classification", "regression"]
Kind = Literal["continuous", "ordered", "nominal"]
CUT_LABELS = ("<", "≥")
MANY_COLUMNS, FEW_ROWS = 50, 8000  # they change only the speed


@dataclass(frozen=True)
class Feature:
    """One input column, and how its cells become numbers."""

    name: str
    kind: Kind
    column: int  # its position in the table, which is the same in every language
    categories: tuple[Any, ...] = ()  # code i stands for categories[i]; ("<", "≥") under a cut
    cut: Any = None  # a fixed cut: the number, or the category, at which "≥" starts
    order: tuple[Any, ...] = ()  # under a cut of an ordered column, that column's own categories
    is_date: bool = False  # held as seconds since 1970

    def encode(self, cells: Cells) -> Floats:
        """A number stays itself, a category becomes its code, and a missing cell NaN."""
        if self.kind == "continuous":
            return to_numbers(cells, self.is_date)
        if self.cut is None:
            return to_codes(cells, self.categories)
        if self.order:
            codes = to_codes(cells, self.order)
            return np.where(codes >= 0, codes >= self.order.index(self.cut), codes)
        numbers = to_numbers(cells, self.is_date)
        return np.where(np.isnan(numbers), np.nan, numbers >= self.cut)


@dataclass(frozen=True, eq=False)
class Dataset:
    features: tuple[Feature, ...]
    X: Floats  # (rows, features), each column contiguous; NaN is missing
    y: Floats  # (rows,) the target's value, or the code of its class
    target: str
    task: Task
    classes: tuple[Any, ...]  # code i stands for classes[i]; empty for regression
    rows: Ints  # (rows,) where each row stands in the table
    digest: str  # equal digests mean equal content, so caches key on it

    def __len__(self) -> int:
        return len(self.y)

    @property
    def target_name(self) -> str:
        return self.target

    @property
    def feature_names(self) -> list[str]:
        return [feature.name for feature in self.features]

    def take(self, rows: Ints) -> "Dataset":
        """Some of the rows, with the same codes."""
        return replace(
            self,
            X=np.take(self.X.T, rows, axis=1).T,
            y=self.y[rows],
            rows=self.rows[rows],
            digest=digest_of(self.digest, "rows", rows.tobytes()),
        )

    def select(self, features: Sequence[int]) -> "Dataset":
        """Some of the features, by position."""
        return replace(
            self,
            features=tuple(self.features[index] for index in features),
            X=self.X.T[list(features)].T,
            digest=digest_of(self.digest, "features", list(features)),
        )


def encode(features: Sequence[Feature], frame: pd.DataFrame) -> Floats:
    """Rows as a model sees them: (rows, features). Columns are found by name."""
    require_type("frame", frame, pd.DataFrame)
    names = frame.columns.tolist()
    positions, uses = {name: position for position, name in enumerate(names)}, Counter(names)
    if any(uses[feature.name] > 1 for feature in features):
        raise InputError("repeated_names")
    if absent := [feature.name for feature in features if feature.name not in positions]:
        raise InputError("missing_columns", columns=absent)
    own = [positions[feature.name] for feature in features]
    columns = np.empty((len(features), len(frame)))
    for feature, at, cells, column in zip(
        features, own, columns_at(frame, own), columns, strict=True
    ):
        is_ready = isinstance(cells, np.ndarray) and feature.kind == "continuous"
        column[:] = cells if is_ready else feature.encode(as_cells(frame, at, cells))
    return as_rows(features, columns)


def columns_at(frame: pd.DataFrame, positions: Sequence[int]) -> "list[Array | Cells]":
    """These columns, in the quickest way: asking pandas can take longer than growing a tree.

    Columns that NumPy holds as numbers are taken all at once, and come as arrays, if the frame is
    short, and is either wide or has no others.
    """
    is_short = len(frame) <= FEW_ROWS
    is_plain = [is_plain_number(dtype) for dtype in frame.dtypes.tolist()] if is_short else []
    if is_short and all(is_plain):
        whole = frame.to_numpy(np.float64).T
        return [whole[at] for at in positions]
    if not is_short or frame.shape[1] < MANY_COLUMNS:
        every = [cells for _, cells in frame.items()]
        return [every[at] for at in positions]
    plain = frame.take([at for at in positions if is_plain[at]], axis=1)
    numbers = iter(plain.to_numpy(np.float64).T)
    return [next(numbers) if is_plain[at] else frame.iloc[:, at] for at in positions]


def as_cells(frame: pd.DataFrame, position: int, column: "Array | Cells") -> Cells:
    """One of `columns_at`, with its own type."""
    return frame.iloc[:, position] if isinstance(column, np.ndarray) else column


def is_plain_number(dtype: object) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "fiu"


def as_rows(features: Sequence[Feature], columns: Floats) -> Floats:
    """Encoded columns as (rows, features), unless one holds an infinity."""
    if np.isinf(columns).any():
        for feature, column in zip(features, columns, strict=True):
            refuse_infinity(column, feature.name)
    return columns.T


def refuse_infinity(numbers: Floats, column: str) -> None:
    if (infinite := np.isinf(numbers)).any():
        raise InputError("infinity", column=column, row=int(infinite.argmax()) + 1)


def digest_of(*parts: object) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else repr(part).encode())
        digest.update(b"\0")
    return digest.hexdigest()
