"""Asking any model about one row, in a form."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats
from core.rows import apply_cuts, uncut, uncut_row
from core.tables.catalogue import CATALOGUE
from core.tables.dataset import Dataset, Feature
from core.tables.reading.new_rows import read_typed
from core.tables.study import Study
from pages.data.cells import exact
from pages.prediction.settings import CELLS, ROW
from pages.toolkit.stage import Stage
from pages.toolkit.text.markup import shorten
from pages.toolkit.text.names import LONGEST_END, abridged, short_names
from pages.toolkit.text.numbers import number

CATEGORIES_OFFERED = 200
LABEL_ROOM = 18  # letters above a field
OPTION_ROOM = 40
LATEST_DATE = 8e12  # seconds either side of 1970 that NumPy can show to the microsecond


@dataclass(frozen=True, eq=False)
class Row:
    x: Floats  # encoded, as a row of Dataset.X
    values: Floats  # the same before any cut, as the form shows it
    name: str
    position: int | None  # among `rows_to_pick`; None for the example
    edited: bool
    actual: float | None  # its target, as in Dataset.y, if it is an unedited row of the table


def rows_to_pick(study: Study) -> Dataset:
    return study.train if study.test is None else study.test


def chosen_row(stage: Stage, study: Study, opening: int | None = None) -> Row:
    """Until a row is chosen it is the one at `opening`, or else the table's example."""
    rows, t = rows_to_pick(study), stage.t
    position, example = stage.get(ROW.but(default=opening)), _example(stage, study)
    if position is None or position >= len(rows):
        position = None if example else 0
    if position is None:
        assert example
        (name, values), actual = example, None
    else:
        name = t("row.training" if study.test is None else "row.test", number=position + 1)
        values, actual = uncut_row(study, int(rows.rows[position])), float(rows.y[position])
    typed = _typed_over(values, study.data.features, stage.get(CELLS))
    edited = not np.array_equal(typed, values, equal_nan=True)
    if edited:
        name, actual = t("row.yours"), None
    return Row(apply_cuts(study.data.features, typed), typed, name, position, edited, actual)


def row_form(
    stage: Stage, study: Study, lit: Collection[int] = (), opening: int | None = None
) -> None:
    """The row's cells, in as many columns as fit. The features numbered in `lit` stand out.

    A lesson lets the learner change the row by naming the control `row`.
    """
    row, features = chosen_row(stage, study, opening), study.data.features
    example, names = _example(stage, study), abridged(study.data.feature_names, LABEL_ROOM)
    data = {
        "fields": [
            {**_field(uncut(feature), float(value)), "label": names[at], "lit": at in lit}
            for at, (feature, value) in enumerate(zip(features, row.values, strict=True))
        ],
        "position": row.position,
        "count": len(rows_to_pick(study)),
        "heldOut": study.test is not None,
        "example": example and example[0],
        "name": row.name,
        "edited": row.edited,
        "editable": stage.shows(ROW.id),
        "texts": stage.t.group("row"),
    }

    def type_cell(entry: list[Any]) -> None:
        column, value = entry
        if isinstance(value, str):
            value = read_typed(value, study.table, column)
        others = [cell for cell in stage.get(CELLS) if cell[0] != column]
        stage.store.set(CELLS, [*others, [column, value]])

    stage.picture("rowform", data, writes=[ROW, CELLS], actions={"cell": type_cell})


def target_text(data: Dataset, value: float) -> str:
    """A prediction or a true value, in words: a class's name, or a number."""
    return shorten(str(data.classes[int(value)]), LONGEST_END) if data.classes else number(value)


def _example(stage: Stage, study: Study) -> tuple[str, Floats] | None:
    """The built-in table's own row to predict, if it has a value for every feature in use."""
    entry, features = CATALOGUE.get(stage.store.table), study.data.features
    if entry is None or not entry.example:
        return None
    by_column = dict(zip(entry.features, entry.example, strict=True))
    if not all(f.column in by_column and not uncut(f).categories for f in features):
        return None
    name = entry.example_name.get(stage.t.language) or stage.t("row.example")
    return name, np.array([by_column[feature.column] for feature in features])


def _typed_over(values: Floats, features: tuple[Feature, ...], cells: list[list[Any]]) -> Floats:
    """A link can hold any cells: those that do not suit this table are passed over."""
    typed, by_column = values.copy(), {column: value for column, value in cells}  # noqa: C416
    for position, feature in enumerate(features):
        if feature.column not in by_column:
            continue
        value, categories = by_column[feature.column], uncut(feature).categories
        if value is None:
            typed[position] = np.nan
        elif categories:
            typed[position] = value if value in range(len(categories)) else values[position]
        elif not feature.is_date or abs(value) < LATEST_DATE:
            typed[position] = value
    return typed


def _field(feature: Feature, value: float) -> dict[str, Any]:
    """Its `value` is the text to edit, or a category's code."""
    field = {"column": feature.column, "name": feature.name}
    if not feature.categories:
        return {**field, "value": exact(value, feature.is_date), "isDate": feature.is_date}
    chosen = [] if np.isnan(value) else [int(value)]
    codes = sorted({*range(min(len(feature.categories), CATEGORIES_OFFERED)), *chosen})
    names = short_names((feature.categories[code] for code in codes), OPTION_ROOM)
    options = list(zip(codes, names, strict=True))
    return {**field, "value": "".join(map(str, chosen)), "options": options}
