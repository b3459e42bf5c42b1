"""From a table to a Dataset."""

import uuid
from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.tables.dataset import Dataset, Feature, Task, encode
from core.tables.table import Table


def make_dataset(
    table: Table | pd.DataFrame,
    target: str,
    features: Sequence[str] | None = None,
    task: Task | None = None,
) -> Dataset:
    frame = table.frame if isinstance(table, Table) else table
    rows = np.flatnonzero(frame[target].notna())
    frame = frame.iloc[rows] if len(rows) < len(frame) else frame
    names = [name for name in frame if name != target] if features is None else features
    described = tuple(_describe(frame, str(name)) for name in names)
    task = task or ("regression" if frame[target].dtype.kind == "f" else "classification")
    classes: tuple[object, ...] = ()
    if task == "classification":
        labels = pd.Categorical(frame[target])
        y, classes = labels.codes.astype(np.float64), tuple(labels.categories)
    else:
        y = frame[target].to_numpy(dtype=np.float64)
    X = encode(described, frame)
    return Dataset(described, X, y, target, task, classes, rows, uuid.uuid4().hex)


def _describe(frame: pd.DataFrame, name: str) -> Feature:
    position = list(frame).index(name)
    if pd.api.types.is_numeric_dtype(frame[name]):
        return Feature(name, "continuous", position)
    labels = pd.Categorical(frame[name])
    kind = "ordered" if labels.ordered else "nominal"
    return Feature(name, kind, position, tuple(labels.categories))  # type: ignore[arg-type]
