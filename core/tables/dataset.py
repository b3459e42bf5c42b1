"""A table made ready for learning: every feature and the target as numbers."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from core.arguments import require_type
from core.arrays import Floats, Ints
from core.errors import InputError
from core.tables.columns import UNSEEN as UNSEEN
from core.tables.columns import Cells, to_codes, to_numbers

Task = Literal["classification", "regression"]
Kind = Literal["continuous", "ordered", "nominal"]
CUT_LABELS = ("<", "≥")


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
    return encode_columns(features, frame, plain_numbers(frame), own, {})


def plain_numbers(frame: pd.DataFrame) -> list[bool]:
    """Which columns NumPy holds as numbers. Those need not be taken out one by one, which on a
    short, wide table would take longer than growing its tree.
    """
    return [isinstance(dtype, np.dtype) and dtype.kind in "fiu" for dtype in frame.dtypes.tolist()]


def encode_columns(
    features: Sequence[Feature],
    frame: pd.DataFrame,
    is_plain: Sequence[bool],
    positions: Sequence[int],
    encoded: Mapping[int, tuple[Floats, Ints]],
) -> Floats:
    """`encoded` has, by position, any columns that are factorized: their codes, and the places."""
    columns = np.empty((len(features), len(frame)))
    as_they_are: list[int] = []
    others: list[int] = []
    for index, (feature, position) in enumerate(zip(features, positions, strict=True)):
        is_ready = is_plain[position] and feature.kind == "continuous"
        (as_they_are if is_ready else others).append(index)
    if as_they_are:
        numbers = frame.take([positions[index] for index in as_they_are], axis=1)
        columns[as_they_are] = numbers.to_numpy(np.float64).T
    for index in others:
        at = positions[index]
        if at in encoded:
            np.take(*encoded[at], out=columns[index], mode="wrap")  # so that −1 takes the last
        else:
            columns[index] = features[index].encode(frame.iloc[:, at])
    for index in np.flatnonzero(np.isinf(columns).any(axis=1)).tolist():
        refuse_infinity(columns[index], features[index].name)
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
