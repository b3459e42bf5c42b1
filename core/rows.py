"""Rows to predict: one that a person types, or a file of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Bools, Floats
from core.limits import LIMITS
from core.tables.dataset import UNSEEN, Feature
from core.tables.study import Study

PROBABILITIES_AT_ONCE = 1_000_000


def uncut(feature: Feature) -> Feature:
    """The column as the table has it: a person gives an income, not the side of a cut."""
    if feature.cut is None:
        return feature
    kind: Any = "ordered" if feature.order else "continuous"
    return replace(feature, kind=kind, categories=feature.order, cut=None, order=())


def uncut_row(study: Study, row: int) -> Floats:
    """A row of the table, with a number or a category's code for each feature."""
    values: Floats = study.data.X[np.searchsorted(study.data.rows, row)].copy()
    for position, feature in enumerate(study.data.features):
        if feature.cut is not None:
            cell = study.table.frame.iloc[row : row + 1, feature.column]
            values[position] = uncut(feature).encode(cell)[0]
    return values


def apply_cuts(features: Sequence[Feature], values: Floats) -> Floats:
    """From an uncut row to the encoded row that a model sees."""
    encoded = values.copy()
    for position, feature in enumerate(features):
        if feature.cut is not None and not np.isnan(values[position]):
            cut = feature.order.index(feature.cut) if feature.order else feature.cut
            encoded[position] = values[position] >= cut
    return encoded


def unseen_categories(features: Sequence[Feature], X: Floats) -> Bools:
    """Which cells hold a category that the table never had: (rows, features)."""
    unseen: Bools = np.logical_and(X == UNSEEN, [bool(feature.categories) for feature in features])
    return unseen


def has_room_for_probabilities(n_rows: int, n_classes: int) -> bool:
    """One for each row and class makes a table, which is held to the same limit as any other."""
    return n_rows * n_classes <= LIMITS.cells


def predict_rows(model: Any, X: Floats, n_classes: int) -> tuple[Floats, Floats]:
    """The predictions, and (rows, classes) probabilities or, without room, each row's highest."""
    predicted, probabilities = [], []
    for part in np.array_split(X, 1 + len(X) * n_classes // PROBABILITIES_AT_ONCE):
        predicted.append(model.predict_encoded(part))
        found = model.probabilities(part) if n_classes else np.empty((len(part), 0))
        has_room = has_room_for_probabilities(len(X), n_classes)
        probabilities.append(found if has_room else found.max(axis=1, keepdims=True))
    return np.concatenate(predicted), np.concatenate(probabilities)


def with_predictions(
    frame: pd.DataFrame, name: str, classes: Sequence[Any], predicted: Floats
) -> pd.DataFrame:
    """The rows with one more column, empty where a prediction is NaN. It replaces no other."""
    name = _unused(name, frame.columns.tolist())
    if not classes:
        return frame.assign(**{name: predicted})
    codes = np.nan_to_num(predicted, nan=-1).astype(np.int64)
    return frame.assign(**{name: pd.Categorical.from_codes(codes, pd.Index(map(str, classes)))})


def with_probabilities(
    frame: pd.DataFrame, classes: Sequence[Any], probabilities: Floats
) -> pd.DataFrame:
    """The rows with a column p_<class> for each class."""
    names = frame.columns.tolist()
    for name in classes:
        names.append(_unused(f"p_{name}", names))
    added = pd.DataFrame(probabilities, frame.index)
    return pd.concat([frame, added], axis=1).set_axis(names, axis=1)


def _unused(name: str, taken: list[str]) -> str:
    while name in taken:
        name += "_"
    return name
