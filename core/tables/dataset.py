"""A table made ready for learning: every feature and the target as numbers."""

import hashlib
from collections.abc import Sequence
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
    repeated = set(frame.columns[frame.columns.duplicated()])
    if any(feature.name in repeated for feature in features):
        raise InputError("repeated_names")
    if absent := [feature.name for feature in features if feature.name not in frame]:
        raise InputError("missing_columns", columns=absent)
    return encode_columns(features, [frame[feature.name] for feature in features], len(frame))


def encode_columns(features: Sequence[Feature], columns: Sequence[Cells], rows: int) -> Floats:
    X = np.empty((rows, len(features)), order="F")
    for index, (feature, cells) in enumerate(zip(features, columns, strict=True)):
        X[:, index] = feature.encode(cells)
        refuse_infinity(X[:, index], feature.name)
    return X


def refuse_infinity(numbers: Floats, column: str) -> None:
    if (infinite := np.isinf(numbers)).any():
        raise InputError("infinity", column=column, row=int(infinite.argmax()) + 1)


def digest_of(*parts: object) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else repr(part).encode())
        digest.update(b"\0")
    return digest.hexdigest()
