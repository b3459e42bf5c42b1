"""From a table to a Dataset."""

import uuid
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np
import pandas as pd

from core.arguments import require_type
from core.arrays import Floats, Ints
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
    to_numbers,
)
from core.tables.dataset import (
    CUT_LABELS,
    Dataset,
    Feature,
    Kind,
    Task,
    digest_of,
    encode_columns,
    plain_numbers,
    refuse_infinity,
)
from core.tables.defaults import default_features, expected_target, suggested_target, task_for
from core.tables.table import Table


def make_dataset(
    table: Table | pd.DataFrame,
    target: str | None = None,
    features: Sequence[str] | None = None,
    task: Task | None = None,
) -> Dataset:
    """Encode every row that has a target. Whatever is None takes the app's default."""
    if isinstance(table, pd.DataFrame):
        # Hashing a bare frame would take longer than growing its tree, so it equals only itself.
        table = Table(table, "", uuid.uuid4().hex)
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
    frame = table.frame.infer_objects()
    answers = frame.iloc[:, target]
    task = choices.task or task_for(table, target)
    y, classes = _encode_target(answers, task)
    positions = choices.features
    if positions is None:
        positions = default_features(table, target)
    if not positions:
        raise InputError("no_features")
    is_plain = plain_numbers(frame)
    features, encoded = _describe_all(frame, is_plain, positions, choices)
    X = encode_columns(features, frame, is_plain, positions, encoded)
    digest = digest_of(table.digest, target, task, positions, choices.kinds, choices.orders)
    name: Any = answers.name
    data = Dataset(
        features, X, y, name, task, classes, np.arange(len(y)), digest_of(digest, choices.cuts)
    )
    labelled = ~np.isnan(y)
    return data if labelled.all() else data.take(np.flatnonzero(labelled))


def default_kind(cells: Cells) -> Kind:
    if is_quantitative(cells):
        return "continuous"
    return "ordered" if getattr(cells.dtype, "ordered", False) else "nominal"


def _describe_all(
    frame: pd.DataFrame, is_plain: list[bool], positions: Sequence[int], choices: Choices
) -> tuple[tuple[Feature, ...], dict[int, tuple[Floats, Ints]]]:
    """The features and, by position, what `encode_columns` needs of those that hold text.

    Hashing text takes most of the time of encoding, so it is done once for both.
    """
    names = frame.columns.tolist()
    changed = dict(choices.kinds).keys() | dict(choices.cuts or ()).keys()
    features, encoded = [], {}
    for at in positions:
        if is_plain[at] and at not in changed:
            features.append(Feature(names[at], "continuous", at))
        elif is_quantitative(cells := frame.iloc[:, at]):
            features.append(describe(cells, at, choices))
        else:
            places, values = factorize(cells)
            feature = describe(cells, at, choices, values)
            features.append(feature)
            if feature.cut is None:
                encoded[at] = codes_of(values, feature.categories), places
    return tuple(features), encoded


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
    first = dict(choices.orders).get(position, ()) if kind == "ordered" else ()
    codes = dict.fromkeys([*first, *range(len(categories))])
    order = tuple(categories[code] for code in codes if 0 <= code < len(categories))
    if cut is None or not 0 <= cut < len(categories):
        return Feature(name, kind, position, order)
    return Feature(name, "ordered", position, CUT_LABELS, categories[int(cut)], order)


def _encode_target(cells: Cells, task: Task) -> tuple[Floats, tuple[Any, ...]]:
    name = str(cells.name)
    if task not in get_args(Task):
        raise InputError("unknown_task", task=task)
    if (filled := int(cells.count())) < 2:
        raise InputError("too_few_targets", column=name, count=filled)
    if holds_dates(cells):
        raise InputError("date_target", column=name)
    if is_quantitative(cells):
        refuse_infinity(to_numbers(cells), name)
    if task == "regression":
        return _regression_target(cells), ()
    places, values = factorize(cells)
    if (count := len(values)) > LIMITS.classes:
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
