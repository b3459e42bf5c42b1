"""One column's cells as numbers or as category codes, however they were typed."""

import unicodedata
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from core import engine
from core.arrays import Floats, Ints
from core.errors import InputError

Cells: TypeAlias = "pd.Series[Any]"
UNSEEN = -1.0  # the code of a category that the table never had
CELLS_TO_SAMPLE = 1000  # for `shared_objects`; it changes only the speed
BOOLEANS = {"true": 1, "false": 0, "wahr": 1, "falsch": 0, "vrai": 1, "faux": 0}  # as Excel saves


def holds_numbers(cells: Cells) -> bool:
    return cells.dtype.kind in "fiu"


def holds_dates(cells: Cells) -> bool:
    return cells.dtype.kind == "M"


def is_quantitative(cells: Cells) -> bool:
    """Whether the cells lie on a scale, as numbers and dates do."""
    return cells.dtype.kind in "fiuM"


def categories_of(cells: Cells, values: list[Any] | None = None) -> tuple[Any, ...]:
    """The column's values in a fixed order, which does not depend on the order of the rows.

    `values` are those of `factorize`, if they are known already.
    """
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return tuple(cells.dtype.categories.tolist())
    values = factorize(cells)[1] if values is None else values
    values = [value for value in values if value is not None]
    if holds_numbers(cells):
        # One missing cell makes a column of whole numbers float, but class 1 is not "1.0".
        whole = all(float(value).is_integer() for value in values)
        return tuple(sorted(map(int, values) if whole else values))
    if isinstance(cells.dtype, pd.StringDtype):
        return tuple(sorted(values))
    return tuple(sorted(values, key=lambda value: (type(value).__name__, value)))


def to_codes(cells: Cells, categories: Sequence[Any]) -> Floats:
    """Each cell's place among the categories: NaN if it is missing, UNSEEN if it has none."""
    places, values = factorize(cells)
    return codes_of(values, categories).take(places)


def codes_of(values: list[Any], categories: Sequence[Any]) -> Floats:
    """The code of each of the values that `factorize` gives."""
    exact = {None: np.nan} | {category: code for code, category in enumerate(categories)}
    codes = [exact.get(value, UNSEEN) for value in values]
    if UNSEEN in codes:
        loose = _by_loose_spelling(categories)
        codes = [exact.get(v, loose.get(_loosely(v), UNSEEN)) for v in values]
    return np.array(codes, np.float64)


def factorize(cells: Cells) -> tuple[Ints, list[Any]]:
    """Each cell's place among the distinct values, and those. None stands for missing cells.

    It may be listed although there are none, and if it is last, their place may be −1.
    """
    array = cells.array
    if isinstance(array, pd.arrays.ArrowStringArray):
        text = pa.array(array)
        return _factorize_text(text if isinstance(text, pa.Array) else text.combine_chunks())
    places, values = array.factorize()
    # The list of a NumpyExtensionArray would hold NumPy's scalars.
    plain = np.asarray(values) if isinstance(values, pd.arrays.NumpyExtensionArray) else values
    return places, [*plain.tolist(), None]


def _factorize_text(text: pa.Array) -> tuple[Ints, list[Any]]:
    if numbered := engine.number_labels(text):
        return numbered[0], text.take(numbered[1]).to_pylist()
    encoded = text.dictionary_encode(null_encoding="encode")  # pandas takes half as long again
    return encoded.indices.to_numpy(), encoded.dictionary.to_pylist()


def shared_objects(cells: Cells) -> tuple[Ints, Cells] | None:
    """Each cell's place among the distinct Python objects, and those. None if few are shared.

    Equal cells are often the same object, whose address is ten times as quick to hash as its text.
    """
    objects = np.asarray(cells.values)
    first = np.frombuffer(objects[:CELLS_TO_SAMPLE].tobytes(), np.intp)
    if len(objects) < CELLS_TO_SAMPLE or len(pd.unique(first)) > len(first) // 2:
        return None
    places, addresses = pd.factorize(np.frombuffer(objects.tobytes(), np.intp))
    rows = np.empty(len(addresses), np.intp)
    rows[places] = np.arange(len(objects))
    return places, cells.take(rows)


def _by_loose_spelling(categories: Sequence[Any]) -> dict[object, float]:
    codes: dict[object, float] = {"": np.nan}
    for code, category in enumerate(categories):
        spelling = _loosely(category)
        codes[spelling] = UNSEEN if spelling in codes else code  # "a" beside "A": no guessing
    return codes


def _loosely(value: Any) -> object:
    """What 7, 7.0 and "007" have in common, or True, " TRUE" and 1."""
    text = str(value).strip()
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        spelling = plain_spelling(text) if len(text) > 1 else text
        return BOOLEANS.get(spelling, spelling)


def plain_spelling(label: str) -> str:
    """A label without what typing adds: letter case, full-width forms, spaces, a full stop."""
    plain = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
    return plain.removeprefix("'").rstrip(".。") or plain


def to_numbers(cells: Cells, dates: bool = False) -> Floats:
    """The cells as float64, with dates as seconds since 1970 and NaN for a missing cell."""
    if isinstance(cells.dtype, np.dtype) and cells.dtype.kind in "fiub":
        return np.asarray(cells.values, dtype=np.float64)
    if holds_dates(cells):
        datetimes = cells.dt.tz_convert(None) if cells.dt.tz else cells
        return np.asarray((datetimes.to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "s"))
    if holds_numbers(cells):
        return cells.to_numpy(dtype=np.float64, na_value=np.nan)
    places, values = factorize(cells)
    numbers = [_to_number(value, dates, str(cells.name)) for value in values]
    return np.array(numbers, np.float64)[places]


def _to_number(value: Any, dates: bool, column: str) -> float:
    if value is None or not str(value).strip():
        return np.nan
    try:
        if dates and not isinstance(value, int | float):
            return float(pd.Timestamp(value).timestamp())
        return float(value)
    except (ValueError, TypeError):
        code = "not_a_date" if dates else "not_a_number"
        raise InputError(code, column=column, value=str(value)) from None
