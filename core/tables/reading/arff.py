"""Weka's ARFF: declared attributes, then rows with commas or spaces."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.errors import InputError
from core.limits import LIMITS
from core.tables.options import ParseOption, Reading
from core.tables.reading.delimited import count_lines, first_lines, lines_of
from core.tables.reading.grid import Grid, Texts, check_size, check_text, grid_of

# An escaped quote opens nothing, or each would be followed to the line's end in vain.
QUOTED = r"""(?<!\\)(?:'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+")"""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
VALUE = re.compile(rf"(?:^|,)\s*({QUOTED}|[^,]*)\s*(?=,|$)")
WORD = re.compile(rf"{QUOTED}|\S+")
# A comment, though not the sign of 10%, or a row's weight.
TRAILER = re.compile(rf"({QUOTED}|\d%(?=[,}}]|$))|%.*|,\s*\{{[\d.]+\}}")
SPARSE_VALUE = re.compile(rf"(?<!\d)(\d{{1,9}}+)\s+({QUOTED}|[^,}}]*)")
LONGEST_PATTERN = 200  # of a date
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
AS_DECLARED: tuple[ParseOption, ...] = ("text", "na_label", "keep_spellings")
# The fields of Java's date patterns, as strptime writes them.
DATE_FIELDS = {"yy": "%y", "y+": "%Y", "MMMM+": "%B", "MMM": "%b", "M+": "%m", "d+": "%d"}
DATE_FIELDS |= {"H+": "%H", "h+": "%I", "m+": "%M", "s+": "%S", "S+": "%f", "a": "%p"}
DATE_FIELDS |= {"EEEE+": "%A", "E+": "%a", "Z|X+": "%z"}


def is_arff(text: bytes, name: str) -> bool:
    opening = next((line for line in first_lines(text) if not line.startswith("%")), "")
    return name.lower().endswith(".arff") or opening.lower().startswith("@relation")


def read_arff(text: bytes, reading: Reading) -> tuple[Grid, Reading]:
    """The grid under a row of names, and the reading with what the attributes declare."""
    bare = (TRAILER.sub(r"\1", row) if "%" in row or "}" in row else row for row in lines_of(text))
    lines = filter(None, map(str.strip, bare))
    names, types = [], []
    for line in lines:
        if line.lower().startswith("@data"):
            break
        if attribute := ATTRIBUTE.match(line):
            names.append(_unquote(attribute[1]))
            types.append(attribute[2])
            check_size(0, len(names))
        if line.lower().startswith("@end"):  # closes the attributes of a relation within a cell
            raise InputError("relational_attribute", column=_unquote(line[4:]))
    if not names:
        raise InputError("damaged_file")
    check_size(count_lines(text) - len(names), len(names))
    grid, declared = grid_of(chain([names], _rows(lines, types))), []
    for at, kind in enumerate(types):
        if kind.lower().startswith(("{", "string")):
            declared += [(at, option) for option in AS_DECLARED]
        elif kind.lower().startswith("date") and "y" in kind and not reading.options_of(at):
            grid.columns[at] = _as_iso_dates(grid.columns[at], _unquote(kind[4:LONGEST_PATTERN]))
    return grid, replace(reading, header_row=1).over(declared)


def _as_iso_dates(cells: Texts, pattern: str) -> Texts:
    """A cell that does not fit the pattern stays as it is."""

    def directive(field: re.Match[str]) -> str:
        known = (code for java, code in DATE_FIELDS.items() if re.fullmatch(java, field[0]))
        return next(known, field[0].strip("'").replace("%", "%%"))

    form = re.sub(r"'[^']*'|(.)\1*", directive, pattern)
    with suppress(ValueError, re.error):  # a field stands twice in the pattern
        dates = pd.to_datetime(cells.to_pandas(), format=form, errors="coerce", utc=True)
        cells = pc.coalesce(pa.array(dates.dt.tz_convert(None)).cast(pa.string()), cells)
    return cells


def _rows(lines: Iterator[str], types: list[str]) -> Iterator[list[str]]:
    # A sparse row leaves out its zeros, and the zero of a nominal attribute is its first label.
    zeros = [_values(kind.strip("{} "))[0] if kind.startswith("{") else "0" for kind in types]
    filled_in, each = 0, len("".join(zeros).encode())
    for line in lines:
        if line.startswith("{"):
            check_text(filled_in := filled_in + each)
            given = {int(found[1]): _unquote(found[2]) for found in _first(SPARSE_VALUE, line)}
            yield [given.get(at, zero) for at, zero in enumerate(zeros)]
        else:
            cells = _values(line)
            yield cells if len(cells) > 1 else [_unquote(found[0]) for found in _first(WORD, line)]


def _values(line: str) -> list[str]:
    if "'" not in line and '"' not in line:
        return line.split(",", LIMITS.columns + 1)
    return [_unquote(found[1]) for found in _first(VALUE, line)]


def _first(pattern: re.Pattern[str], line: str) -> Iterator[re.Match[str]]:
    """Enough of them to show that a line has too many."""
    return islice(pattern.finditer(line), LIMITS.columns + 2)


def _unquote(value: str) -> str:
    if not re.fullmatch(QUOTED, value := value.strip()):
        return value
    return re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[1]), value[1:-1])
