"""Where the table lies in a grid: titles above, a header, the rows, and notes below."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from core.arrays import Bools, Ints
from core.errors import InputError, Note
from core.tables.options import NO_HEADER, Reading
from core.tables.reading.footer import count_remarks
from core.tables.reading.grid import Grid, Row, Texts, check_text
from core.tables.reading.header import count_titles, find_header, names_in
from core.tables.reading.profile import RowProfile, is_word, profile_of

HEAD, TAIL = 200, 40  # the rows that are looked at closely


@dataclass(frozen=True)
class Layout:
    names: list[str]  # "" where the file gives none
    columns: list[Texts]
    rows: Ints  # where each row stands in the file, from 0
    header_row: int  # from 1, or NO_HEADER
    notes: list[Note]


def find_layout(grid: Grid, reading: Reading, every_row: bool = False) -> Layout:
    """With `every_row`, none below the header is skipped as empty, a remark or a repeat."""
    places, profile = inspect_rows(grid)
    head = profile.rows
    if reading.header_row is None:
        header, start = find_header(places, profile)
    elif reading.header_row == NO_HEADER:
        header, start = None, count_titles(profile)
    elif reading.header_row - 1 in places[:HEAD]:
        header = int(np.searchsorted(places, reading.header_row - 1))
        start = header + 1
    else:
        raise InputError("no_such_header", row=reading.header_row)
    if reading.data_row:
        start = max(start, int(np.searchsorted(places, reading.data_row - 1)))
    names = [""] * len(grid.columns) if header is None else list(head[header])
    if header is not None and (reading.data_row or not reading.header_row):  # not just one row
        names = names_in(header, profile)
    notes = _skipped("titles_skipped", head[: start if header is None else header])
    if header is not None:
        notes += _skipped("units_skipped", head[header + 1 : start])
    elif reading.header_row is None:
        notes.append(Note("no_header"))
    rows = places[start:]
    tail = rows[-TAIL:]
    if every_row:
        rows = np.arange(places[start] if header is None else places[header] + 1, len(grid))
    elif len(rows) and (remarks := count_remarks(grid.rows(tail), tail, names, profile)):
        notes += _skipped("remarks_skipped", grid.rows(rows[-remarks:]))
        rows = rows[:-remarks]
    if len(rows) and (empty := int(rows[-1] - rows[0]) + 1 - len(rows)):
        notes.append(Note("empty_rows", {"count": empty}))
    if header is not None and len(rows):
        if (fitted := _fit_names(grid, names, int(places[header]), rows)) != names:
            names = fitted
            notes.append(Note("row_names"))
        if not every_row and (again := _repeats_header(grid, names)[rows]).any():
            notes.append(Note("header_repeated", {"count": int(again.sum())}))
            rows = rows[~again]
    if grid.is_spaced:
        _refuse_shifted_rows(grid, rows, profile)
    if len(rows) and (merged := [pair for pair in grid.merged if rows[0] <= pair[1][0] < rows[-1]]):
        grid = _filled_down(grid, merged)
        notes.append(Note("merged_cells", {"count": len(merged)}))
    number = NO_HEADER if header is None else int(places[header]) + 1
    return _without_empty_columns(grid, names, rows, number, notes)


def inspect_rows(grid: Grid) -> tuple[Ints, RowProfile]:
    """Where the rows that hold anything are, and what the first of them are like."""
    if not len(places := np.flatnonzero(sum(map(_is_filled, grid.columns)))):
        raise InputError("empty_file")
    return places, profile_of(grid, places[:HEAD])


def _is_filled(cells: Texts) -> Bools:
    return np.asarray(pc.binary_length(cells)) > 0


def _skipped(code: str, rows: list[Row]) -> list[Note]:
    text = " ".join(filter(None, rows[0]))[:60] if rows else ""
    return [Note(code, {"count": len(rows), "text": text})] if rows else []


def _fit_names(grid: Grid, names: list[str], header: int, rows: Ints) -> list[str]:
    """Deal with rows that hold more cells than the header has fields."""
    if grid.widths is None or (fields := int(grid.widths[header])) == len(names):
        return names
    longer = np.logical_or.reduce([_is_filled(cells)[rows] for cells in grid.columns[fields:]])
    if not longer.any():
        return names
    if (grid.widths[rows] == fields + 1).all():
        first = grid.columns[0].take(rows)
        if pc.count_distinct(first).as_py() == len(rows) > 1:  # R gives row names no name
            return ["", *names[:-1]]
    raise InputError("row_too_long", row=int(rows[longer.argmax()]) + 1, count=fields)


def _refuse_shifted_rows(grid: Grid, rows: Ints, profile: RowProfile) -> None:
    """A short row with a word where numbers belong has lost a blank cell between its spaces."""
    assert grid.widths is not None
    for at in rows[grid.widths[rows] < profile.fields][:HEAD]:
        if profile.count_words(grid.rows(np.array([at]))[0]):
            raise InputError("blank_among_spaces", row=int(at) + 1)


def _filled_down(grid: Grid, merged: list[tuple[int, range]]) -> Grid:
    """A sheet stores a cell that spans several rows in the first of them alone."""
    sources = {column: np.arange(len(grid)) for column in dict(merged)}
    for column, rows in merged:
        sources[column][rows.start : rows.stop] = rows.start
    lengths = (np.asarray(pc.binary_length(grid.columns[at]))[own] for at, own in sources.items())
    check_text(sum(int(own.sum(dtype=np.int64)) for own in lengths))
    columns = [c.take(sources[at]) if at in sources else c for at, c in enumerate(grid.columns)]
    return replace(grid, columns=columns)


def _repeats_header(grid: Grid, names: list[str]) -> Bools:
    """Files that were joined end to end keep each one's header."""
    same = np.full(len(grid), any(map(is_word, names)) and len(names) > 1)
    for cells, name in zip(grid.columns, names, strict=True):
        if same.sum() < 2:  # only the header itself is left
            return np.zeros_like(same)
        same &= np.asarray(pc.equal(cells, name))
    return same


def _without_empty_columns(
    grid: Grid, names: list[str], rows: Ints, header_row: int, notes: list[Note]
) -> Layout:
    unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    columns = [c.slice(rows[0], len(rows)) if unbroken else c.take(rows) for c in grid.columns]
    kept = [at for at, name in enumerate(names) if name or _is_filled(columns[at]).any()]
    if kept and (empty := kept[-1] + 1 - len(kept)):
        notes.append(Note("empty_columns", {"count": empty}))
    if grid.widths is not None and kept and len(short := rows[grid.widths[rows] <= kept[-1]]):
        code = "short_spaced_rows" if grid.is_spaced else "short_rows"
        notes.append(Note(code, {"count": len(short), "row": int(short[0]) + 1}))
    return Layout([names[at] for at in kept], [columns[at] for at in kept], rows, header_row, notes)
