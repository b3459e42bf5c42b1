"""A table as a CSV file that a spreadsheet opens safely."""

import re
from typing import Any

import numpy as np
import pandas as pd

from core.checkpoints import checkpoint
from core.output import Output
from core.tables.columns import Cells, holds_numbers, is_quantitative

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
HARMLESS = re.compile(
    r"[+-]?[$€£¥]?[\d.,]*(\d[eE][+-]?\d+| ?[%€])?"
)  # a number, or the lone sign of a +/- label


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark by which Excel knows it. No text can run as a formula."""
    safe = pd.DataFrame(
        {at: _written(cells).reset_index(drop=True) for at, (_, cells) in enumerate(frame.items())}
    )
    names, output = [_as_text(str(name)) for name in frame.columns], Output()
    output.write("\ufeff")
    safe.to_csv(output, index=False, header=names, lineterminator="\r\n")
    return output.content()


def _written(cells: Cells) -> Cells:
    checkpoint()
    if not is_quantitative(cells):  # each label is held once, however many cells have it
        codes, labels = pd.factorize(cells)
        return pd.Series(np.array([*map(_as_text, labels), None], object)[codes], dtype=object)
    # One missing cell makes a column of whole numbers float, but the year 2008 is not "2008.0".
    return cells.convert_dtypes() if cells.hasnans and holds_numbers(cells) else cells


def _as_text(value: Any) -> Any:
    if isinstance(value, str) and FORMULA.match(value) and not HARMLESS.fullmatch(value):
        return f"'{value}"
    return value
