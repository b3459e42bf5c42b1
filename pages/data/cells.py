"""A column's cells as people read them."""

import numpy as np

from core.arrays import Floats
from core.tables.columns import Cells, holds_dates, is_quantitative, to_numbers

MOST_PLACES = 9
MOST_DIGITS = 10  # a longer fraction is cut, and ends in an ellipsis
DAY = 86_400


def form_of(cells: Cells) -> str:
    return "date" if holds_dates(cells) else "number" if is_quantitative(cells) else "label"


def texts_of(cells: Cells) -> list[str | None]:
    if is_quantitative(cells):
        return written(to_numbers(cells), holds_dates(cells))
    return [None if gap else str(cell) for cell, gap in zip(cells, cells.isna(), strict=True)]


def written(numbers: Floats, dates: bool) -> list[str | None]:
    """Numbers in one style, with no thousands separators: any might be an ID. None is missing."""
    known = numbers[np.isfinite(numbers)]
    texts = iter(_dates(known) if dates else (text.replace("-", "−") for text in _numbers(known)))
    return [next(texts) if finite else None for finite in np.isfinite(numbers).tolist()]


def exact(value: float, is_date: bool) -> str:
    """One value with all its digits, for a field in which it can be changed."""
    if not np.isfinite(value):
        return ""
    return _dates(np.array([value]))[0] if is_date else repr(float(value)).removesuffix(".0")


def _dates(seconds: Floats) -> list[str]:
    length = 19 if (seconds % 60).any() else 16 if (seconds % DAY).any() else 10
    return [str(np.datetime64(int(value), "s"))[:length].replace("T", " ") for value in seconds]


def _numbers(numbers: Floats) -> list[str]:
    """With the same decimals all the way down, if a few will do."""
    if (np.abs(numbers) < 1e15).all():
        for places in range(MOST_PLACES + 1):
            if (np.abs(numbers - numbers.round(places)) <= 1e-15 * np.abs(numbers)).all():
                return [f"{value:z.{places}f}" for value in numbers.tolist()]
    return [_cut_short(exact(value, is_date=False)) for value in numbers]


def _cut_short(text: str) -> str:
    digits, e, exponent = text.partition("e")
    if "." not in digits or len(digits.lstrip("-0.").replace(".", "")) <= MOST_DIGITS:
        return text
    return f"{digits[: max(digits.index('.') + 2, MOST_DIGITS)]}…{e}{exponent}"
