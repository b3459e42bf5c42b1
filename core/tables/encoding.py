"""From a table to a Dataset."""

import itertools
import uuid
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np
import pandas as pd

from core.arguments import require_type
from core.arrays import Floats
from core.errors import InputError
from core.limits import LIMITS
from core.tables.choices import Choices
from core.tables.columns import (
    Cells,
    categories_of,
    codes_of,
    factorize,
    holds_dates,
    is_quantitative,
    shared_objects,
    to_numbers,
)
from core.tables.dataset import (
    CUT_LABELS,
    Dataset,
    Feature,
    Kind,
    Task,
    as_cells,
    as_rows,
    columns_at,
    digest_of,
    is_plain_number,
    refuse_infinity,
)
from core.tables.defaults import default_features, expected_target, suggested_target, task_for
from core.tables.table import Table

_PROCESS, _bare_frames = uuid.uuid4().hex, itertools.count()


def make_dataset(
    table: Table | pd.DataFrame,
    target: str | None = None,
    features: Sequence[str] | None = None,
    task: Task | None = None,
) -> Dataset:
    """Encode every row that has a target. Whatever is None takes the app's default."""
    if isinstance(table, pd.DataFrame):
        # Hashing a bare frame would take longer than growing its tree, so it equals only itself.
        table = Table(table, "", f"{_PROCESS} {next(_bare_frames)}")
    require_type("table", table, Table)
    if isinstance(features, str):
        require_type("features", features, list)
    positions = {name: position for position, name in enumerate(table.frame.columns.tolist())}
    named = [] if features is None else list(features)
    if target is None:
        if table.frame.empty:
            raise InputError("header_only")
        target = table.frame.columns[suggested_target(table)]
    for argument, names in (("target", [target]), ("features", named)):
        for name in names:
            if not isinstance(name, Hashable):
                require_type(argument, name, str)
    if len(positions) < table.frame.shape[1] or len(set(named)) < len(named):
        raise InputError("repeated_names")
    if absent := [name for name in (target, *named) if name not in positions]:
        raise InputError("missing_columns", columns=absent)
    if target in named:
        raise InputError("target_as_feature", column=target)
    chosen = None if features is None else tuple(positions[name] for name in named)
    return encode_table(table, positions[target], Choices(task=task, features=chosen))


def target_fault(table: Table, column: int) -> InputError | None:
    """Why the column cannot be the target, or None if it can."""
    try:
        _encode_target(table.frame.iloc[:, column], task_for(table, column))
    except InputError as error:
        return error.with_traceback(None)
    return None if default_features(table, column) else InputError("no_features")


def passed_over_target(table: Table) -> InputError | None:
    """Why the column that looks like the target is not suggested, if its classes are the cause."""
    expected = expected_target(table)
    fault = target_fault(table, expected) if expected != suggested_target(table) else None
    return fault if fault and fault.code in ("one_class", "too_many_classes") else None


def columns_of(table: Table) -> list[Cells]:
    return [cells for _, cells in table.frame.infer_objects().items()]


def encode_table(table: Table, target: int, choices: Choices) -> Dataset:
    task, positions = choices.task or task_for(table, target), choices.features
    if positions is None:
        positions = default_features(table, target)
    frame, names = table.frame, table.frame.columns.tolist()
    answers, *inputs = columns_at(frame, [target, *positions])
    y, classes = _encode_target(_inferred(as_cells(frame, target, answers)), task)
    if not positions:
        raise InputError("no_features")
    changed = dict(choices.kinds).keys() | dict(choices.cuts or ()).keys()
    features, columns = [], np.empty((len(positions), len(frame)))
    for at, cells, column in zip(positions, inputs, columns, strict=True):
        if is_plain_number(cells.dtype) and at not in changed:
            column[:] = cells if isinstance(cells, np.ndarray) else np.asarray(cells.values)
            features.append(Feature(names[at], "continuous", at))
        elif cells.dtype == object and (shared := shared_objects(as_cells(frame, at, cells))):
            places, distinct = shared
            codes = np.empty(len(distinct))
            features.append(_encode_into(codes, _inferred(distinct), at, choices))
            codes.take(places, out=column, mode="wrap")
        else:
            own = _inferred(as_cells(frame, at, cells))
            features.append(_encode_into(column, own, at, choices))
    X = as_rows(features, columns)
    digest = digest_of(table.digest, target, task, positions, choices.kinds, choices.orders)
    rows, digest = np.arange(len(y)), digest_of(digest, choices.cuts)
    data = Dataset(tuple(features), X, y, names[target], task, classes, rows, digest)
    labelled = ~np.isnan(y)
    return data if labelled.all() else data.take(np.flatnonzero(labelled))


def default_kind(cells: Cells) -> Kind:
    if is_quantitative(cells):
        return "continuous"
    return "ordered" if getattr(cells.dtype, "ordered", False) else "nominal"


def _inferred(cells: Cells) -> Cells:
    return cells.infer_objects() if cells.dtype == object else cells


def _encode_into(column: Floats, cells: Cells, position: int, choices: Choices) -> Feature:
    """Hashing text takes most of the time, so it is done once, to describe and to encode."""
    if is_quantitative(cells):
        places, values = None, None
    elif isinstance(array := cells.array, pd.Categorical):
        places, values = array.codes, [*array.categories.tolist(), None]
    else:
        places, values = factorize(cells)
    feature = describe(cells, position, choices, values)
    if places is None or values is None or feature.cut is not None:
        column[:] = feature.encode(cells)
    else:
        codes_of(values, feature.categories).take(places, out=column, mode="wrap")
    return feature


def describe(
    cells: Cells, position: int, choices: Choices, values: list[Any] | None = None
) -> Feature:
    """How a column is encoded, given the kind, order and cut chosen for it."""
    name: Any = cells.name
    kind = dict(choices.kinds).get(position) or default_kind(cells)
    cut = dict(choices.cuts or ()).get(position) if kind != "nominal" else None
    if is_quantitative(cells) and (kind == "continuous" or cut is not None):
        feature = Feature(name, "continuous", position, is_date=holds_dates(cells))
        if cut is None:
            return feature
        return replace(feature, kind="ordered", categories=CUT_LABELS, cut=cut)
    if kind == "continuous":
        raise InputError("text_is_not_continuous", column=name)
    categories = categories_of(cells, values)
    # Codes that an edit has taken away are passed over, and new ones go last.
    order = categories
    if kind == "ordered" and (first := dict(choices.orders).get(position)):
        codes = dict.fromkeys([*first, *range(len(categories))])
        order = tuple(categories[code] for code in codes if 0 <= code < len(categories))
    if cut is None or not 0 <= cut < len(categories):
        return Feature(name, kind, position, order)
    return Feature(name, "ordered", position, CUT_LABELS, categories[int(cut)], order)


def _encode_target(cells: Cells, task: Task) -> tuple[Floats, tuple[Any, ...]]:
    name = str(cells.name)
    if task not in get_args(Task):
        raise InputError("unknown_task", task=task)
    if (filled := len(cells) - int(np.count_nonzero(cells.array.isna()))) < 2:
        raise InputError("too_few_targets", column=name, count=filled)
    if holds_dates(cells):
        raise InputError("date_target", column=name)
    if task == "regression":
        return _regression_target(cells), ()
    if cells.dtype.kind == "f":
        refuse_infinity(to_numbers(cells), name)
    places, values = factorize(cells)
    if (count := sum(value is not None for value in values)) > LIMITS.classes:
        raise InputError("too_many_classes", column=name, count=count, limit=LIMITS.classes)
    if count == 1:
        raise InputError("one_class", column=name, value=str(cells.dropna().iloc[0]))
    classes = categories_of(cells, values)
    if len(classes) > count:  # a Categorical may list values that no row has
        classes = categories_of(cells.cat.remove_unused_categories())
    return codes_of(values, classes).take(places), classes


def _regression_target(cells: Cells) -> Floats:
    try:
        y = to_numbers(cells).copy()
    except InputError as error:
        raise InputError("text_regression", **error.details) from None
    refuse_infinity(y, str(cells.name))
    return y
