"""A file's bytes as a Table."""

from dataclasses import dataclass, replace
from itertools import chain, count

import pandas as pd

from core.arguments import require_type
from core.checkpoints import checkpoint
from core.errors import InputError, Note
from core.limits import LIMITS, MEGABYTE, require_bytes_fit
from core.tables.choices import Choices
from core.tables.dataset import digest_of
from core.tables.options import Reading
from core.tables.reading.arff import is_arff, read_arff
from core.tables.reading.column_types import Column, Locale, decimal_of_file
from core.tables.reading.dates import order_of_file
from core.tables.reading.delimited import count_lines, read_delimited, to_utf8
from core.tables.reading.footer import suspected_totals
from core.tables.reading.grid import Grid, check_size
from core.tables.reading.layout import Layout, find_layout
from core.tables.reading.orange import read_declarations
from core.tables.reading.workbook import is_workbook, read_workbook
from core.tables.table import Table


@dataclass(frozen=True)
class RawTable:
    grid: Grid
    reading: Reading  # with what has been found out so far
    sheets: tuple[str, ...] = ()


def read_table(content: bytes, name: str, reading: Reading | None = None) -> Table:
    """Read a CSV, TSV, TXT, DATA, XLSX, XLS or ARFF file, or raise InputError."""
    require_type("content", content, bytes)
    require_type("name", name, str)
    asked = reading or Reading()
    raw = open_file(content, name, asked)
    if unpacked := None if asked.separator else _lines_in_cells(raw.grid):
        raw = replace(raw, grid=unpacked)
    reading, target, metadata = read_declarations(raw.grid, raw.reading)
    layout = find_layout(raw.grid, reading)
    if len(layout.columns) < 2:
        raise InputError("one_column")
    if len(layout.rows) < 2:
        raise InputError("one_row" if len(layout.rows) else "header_only")
    check_size(len(layout.rows), len(layout.columns), spare_rows=0)
    names, notes = unique_names(layout)
    if len(raw.sheets) > 1 and not asked.sheet:
        notes.insert(0, Note("sheet_chosen", {"sheet": raw.reading.sheet}))
    encoding = raw.reading.encoding or "utf-8"
    if not (asked.encoding or encoding.startswith("utf") or content.isascii()):  # so it is a guess
        notes.append(Note("encoding_assumed", {"encoding": encoding.upper()}))
    if reading != raw.reading:
        notes = [Note("declarations_read") if n.code == "units_skipped" else n for n in notes]
    if unpacked:
        notes.insert(0, Note("cells_split"))
    locale = locale_of(raw, layout)
    columns = [
        Column(names[at], at, texts, layout.rows, locale, reading.options_of(at))
        for at, texts in enumerate(layout.columns)
    ]
    values = {}
    for column in columns:
        checkpoint()
        values[column.name] = column.values()
    frame = pd.DataFrame(values, copy=False)
    notes += [note for column in columns for note in column.notes] + suspected_totals(frame)
    options = tuple((c.position, option) for c in columns for option in sorted(c.options))
    found = replace(reading, header_row=layout.header_row, parse_options=options)
    digest = digest_of(content, name, found)  # with the name, which is no other visitor's business
    return Table(frame, name, digest, tuple(notes), Choices(target), found, raw.sheets, metadata)


def open_file(content: bytes, name: str, reading: Reading) -> RawTable:
    require_bytes_fit("file_too_large", len(content), LIMITS.file_bytes)
    if not content:
        raise InputError("empty_file")
    if is_workbook(content):
        grid, sheet, sheets = read_workbook(content, reading.sheet)
        return RawTable(grid, replace(reading, sheet=sheet), sheets)
    if b"\0" not in content[:MEGABYTE]:  # outside UTF-16, lines can be counted before decoding
        check_size(count_lines(content) - LIMITS.columns, 1)  # less an ARFF file's declarations
    text, encoding = to_utf8(content, reading.encoding)
    read = read_arff if is_arff(text, name) else read_delimited
    return RawTable(*read(text, replace(reading, encoding=encoding)))


def _lines_in_cells(grid: Grid) -> Grid | None:
    """A spreadsheet that expects another separator puts each line in one cell, and saves it so."""
    first = grid.columns[0][:5].to_pylist() if len(grid.columns) == 1 < len(grid) else []
    for separator in ",;":
        if len({cell.count(separator) for cell in first}) == 1 and separator in first[0]:
            text = "\n".join(grid.columns[0].to_pylist()).encode()
            return read_delimited(text, Reading(separator=separator))[0]
    return None


def locale_of(raw: RawTable, layout: Layout) -> Locale:
    decimal, european = decimal_of_file(layout.columns), raw.reading.separator == ";"
    open_to_doubt = decimal == "decimal_comma" if decimal else european or bool(raw.sheets)
    point_may_group = open_to_doubt and not raw.grid.has_fractions
    return Locale(decimal, european, order_of_file(layout.columns), point_may_group)


def unique_names(layout: Layout) -> tuple[list[str], list[Note]]:
    """A blank name becomes V and its number, as in R. A repeated one is numbered."""
    given = [" ".join(name.split()) for name in layout.names]
    taken, names, notes = set(given), list[str](), list(layout.notes)
    for at, name in enumerate(given):
        if not name or name in names:
            stem = name or f"V{at + 1}"
            numbered = chain([stem], (f"{stem} ({copy})" for copy in count(2)))
            name = next(option for option in numbered if option not in taken)
            taken.add(name)
            if layout.header_row:
                notes.append(Note("column_named", {"column": name}))
        names.append(name)
    return names, notes
