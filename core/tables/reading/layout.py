"""Where the table lies in a grid: titles above, a header, the rows, and notes below."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from core.arrays import Bools, Ints
from core.errors import InputError, Note
from core.tables.options import NO_HEADER
from core.tables.reading.grid import Grid, Texts
from core.tables.reading.missing import MISSING_AMONG_NUMBERS

Row = list[str]
HEAD, TAIL = 200, 40  # the rows that are looked at closely
FIGURE = re.compile(r"[-+−(]*[$€£¥]? ?[-.,]?\d[-+\d.,:/' eET]*[%$€£元)]?")
YEAR = re.compile(r"(19|20)\d\d")
WHOLE = re.compile(r"\d{1,9}")
RULER = re.compile(r"[-=:—+ ]*")
REMARK = re.compile(
    r"(?i)(#\s|```|\*|©|(data )?(sources?|notes?)\s*[:：]|"
    r"(数据|资料)?来源[:：]|(备?注|说明)\d*[:：])"
)
TOTAL = re.compile(r"(?i)((grand )?totals?|sum|合\s*计|总\s*计|總計|合計|总和)[:：]?")
MEAN = re.compile(r"(?i)(mean|average|平均值?)[:：]?")


@dataclass(frozen=True)
class Layout:
    names: list[str]  # "" where the file gives none
    columns: list[Texts]
    rows: Ints  # where each row stands in the file, from 0
    header_row: int  # from 1, or NO_HEADER
    notes: list[Note]


@dataclass(frozen=True)
class _Pattern:
    """What a row of this table usually looks like."""

    filled: int
    measured: list[int]  # the columns of numbers or dates
    rows: list[Row]
    fields: int  # in a line, counting the empty ones

    def figures(self, row: Row) -> int:
        return sum(_is_figure(row[at]) for at in self.measured)

    def words(self, row: Row) -> int:
        return sum(_is_word(row[at]) for at in self.measured)

    def is_thin(self, row: Row) -> bool:
        return 2 * _filled(row) <= self.filled and _reach(row) < self.filled

    def is_too_long(self, row: Row) -> bool:
        """As a sentence is, when its commas or spaces are taken for separators."""
        return _reach(row) > self.fields

    def recurs(self, row: Row, at: int) -> bool:
        same = (other for other in self.rows if other[at] == row[at] and other != row)
        return not all(map(self.is_too_long, same))


def find_layout(grid: Grid, header_row: int | None) -> Layout:
    used = np.zeros(len(grid), dtype=np.bool_)
    for cells in grid.columns:
        used |= _is_filled(cells)
    if not len(places := np.flatnonzero(used)):
        raise InputError("empty_file")
    head = grid.rows(places[:HEAD])
    pattern = _pattern_of(head, None if grid.widths is None else grid.widths[places[:HEAD]])
    if header_row is None:
        header, start = _find_header(head, places, pattern)
        names = _names(head, header, pattern)
    elif header_row == NO_HEADER:
        header, start, names = None, _count_titles(head, pattern), [""] * len(grid.columns)
    elif header_row - 1 in places:
        header = int(np.searchsorted(places, header_row - 1))
        start, names = header + 1, grid.rows(places[header:][:1])[0]
    else:
        raise InputError("no_such_header", row=header_row)
    notes = _notes_on_top(head, header, start, chosen=header_row is not None)
    rows = places[start:]
    if len(rows) and (remarks := _count_remarks(grid.rows(rows[-TAIL:]), rows[-TAIL:], pattern)):
        notes.append(_skipped("remarks_skipped", grid.rows(rows[-remarks:])))
        rows = rows[:-remarks]
    if len(rows) and (empty := int(rows[-1] - rows[0]) + 1 - len(rows)):
        notes.append(Note("empty_rows", {"count": empty}))
    if header is not None and len(rows):
        names = _fit_names(grid, names, int(places[header]), rows)
        if (again := _repeats_header(grid, names)[rows]).any():
            notes.append(Note("header_repeated", {"count": int(again.sum())}))
            rows = rows[~again]
    number = NO_HEADER if header is None else int(places[header]) + 1
    return _without_empty_columns(grid, names, rows, number, notes)


def _is_filled(cells: Texts) -> Bools:
    return np.asarray(pc.binary_length(cells)) > 0


def _is_figure(cell: str) -> bool:
    return bool(FIGURE.fullmatch(unicodedata.normalize("NFKC", cell)))


def _is_word(cell: str) -> bool:
    return cell not in MISSING_AMONG_NUMBERS and not _is_figure(cell)


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _reach(row: Row) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell), default=0)


def _pattern_of(head: list[Row], widths: Ints | None) -> _Pattern:
    counts = Counter(map(_filled, head))
    filled = max(counts, key=lambda count: (count > 1 and counts[count] > 1, counts[count], count))
    if filled == 1 and max(counts) > 1 and counts[1] <= len(head) / 2:
        filled = max(counts)
    full = [row for row in head if 2 * _filled(row) > filled]
    sample = full[1:][-30:] or full
    measured = [
        at
        for at, cells in enumerate(zip(*sample, strict=True))
        if sum(map(_is_figure, cells)) >= max(1, sum(map(_is_word, cells)))
    ]
    fields = len(head[0]) if widths is None else max(filled, int(np.bincount(widths).argmax()))
    return _Pattern(filled, measured, head, fields)


def _count_titles(head: list[Row], pattern: _Pattern) -> int:
    def is_title(row: Row) -> bool:
        short = _reach(row) < pattern.filled
        labelled = (short or pattern.is_too_long(row)) and (
            row[0].endswith((":", "：")) or bool(REMARK.match(row[0]))
        )
        # A first row that is merely short starts as the others do.
        is_data = (row[0] != "" and pattern.recurs(row, 0)) or (
            0 in pattern.measured and _is_figure(row[0])
        )
        return (pattern.is_thin(row) and not is_data) or labelled or _is_ruler(row)

    return next((at for at, row in enumerate(head) if not is_title(row)), 0)


def _is_ruler(row: Row) -> bool:
    return all(RULER.fullmatch(cell) for cell in row) and ("" in row or len(row[0]) > 2)


def _find_header(head: list[Row], places: Ints, pattern: _Pattern) -> tuple[int | None, int]:
    """The header's place among the filled rows, if there is one, and that of the first data."""
    first = _count_titles(head, pattern)
    # An export's details can fill as many cells as a narrow table, but end in an empty line.
    for gap in np.flatnonzero(np.diff(places[: min(len(head) - 1, 30)]) > 1) + 1:
        above, below = head[first:gap], head[gap]
        is_names = pattern.words(below) and not pattern.figures(below)
        narrower = all(_reach(row) < _reach(below) for row in above)
        if above and (narrower or (is_names and _filled(below) >= pattern.filled)):
            first = int(gap)
            break
    if not _is_header(head[first], pattern):
        return None, first
    end = first + 1
    while end < len(head) - 1 and _is_subheading(head[end], pattern):
        end += 1
    # Group names stand above the real names, and units below. Both have gaps or repeats.
    header = max(
        (at for at in range(first, end) if not _is_ruler(head[at])),
        key=lambda at: (
            not _is_outdone(head, at, end, pattern),
            _filled(head[at]),
            len(set(head[at])),
        ),
        default=first,
    )
    return header, end


def _is_outdone(head: list[Row], at: int, end: int, pattern: _Pattern) -> bool:
    """A line too long for the table is a title if a later one names every column."""
    complete = any(_filled(row) == pattern.fields for row in head[at + 1 : end])
    return pattern.is_too_long(head[at]) and complete


def _is_header(row: Row, pattern: _Pattern) -> bool:
    if pattern.words(row):
        return True
    others = [other for other in pattern.rows if other != row]
    if figures := [(at, row[at]) for at in pattern.measured if _is_figure(row[at])]:
        # Years, or the 0, 1, 2, ... that pandas writes, can be names too.
        counting = [cell for cell in row if cell] == [str(at) for at in range(_filled(row))]
        if _are_numbered_columns(row, others, pattern):
            return True
        return (counting and len(row) > 2) or all(
            YEAR.fullmatch(cell)
            and sum(bool(YEAR.fullmatch(o[at])) for o in others) < len(others) / 4
            for at, cell in figures
        )
    # All is text. A name is not found again in its column, as a value would be.
    columns = [[other[at] for other in others if other[at]] for at in range(len(row))]
    telling = [(cell, c) for cell, c in zip(row, columns, strict=True) if len(set(c)) < len(c)]
    again = sum(cell in column for cell, column in telling)
    return again == 0 or 2 * again < len(telling)


def _are_numbered_columns(row: Row, others: list[Row], pattern: _Pattern) -> bool:
    """1, 2, 3 or 400, 410, 420 in even steps, above rows that are nothing like it."""

    def steps_evenly(line: Row) -> bool:
        numbers = [int(line[at]) for at in pattern.measured if WHOLE.fullmatch(line[at])]
        steps = {after - before for before, after in pairwise(numbers)}
        return len(numbers) == len(pattern.measured) > 2 and len(steps) == 1 and min(steps) > 0

    labels = [at for at in range(len(row)) if row[at] and at not in pattern.measured]
    if not steps_evenly(row) or any(pattern.recurs(row, at) for at in labels):
        return False
    fractions = all(any("." in other[at] for other in others) for at in pattern.measured)
    return fractions or (len(pattern.measured) > 7 and not any(map(steps_evenly, others)))


def _is_subheading(row: Row, pattern: _Pattern) -> bool:
    if _is_ruler(row):
        return True
    if pattern.figures(row) or not (words := pattern.words(row)):
        return False
    labels = [at for at, cell in enumerate(row) if cell and at not in pattern.measured]
    # One word alone may be a stray in the first row of data.
    return (words > 1 or not labels) and not any(pattern.recurs(row, at) for at in labels)


def _names(head: list[Row], header: int | None, pattern: _Pattern) -> list[str]:
    if header is None:
        return [""] * len(head[0])
    names, above = head[header], head[header - 1]
    if names[0] == "#" and _reach(names) == pattern.fields + 1:  # NumPy's savetxt writes it so
        return [*names[1:], ""]
    if header == 0 or _filled(above) < 2 or not pattern.words(above) or pattern.is_too_long(above):
        return names
    # A name merged over two rows is stored in the upper one.
    return [name or upper for name, upper in zip(names, above, strict=True)]


def _notes_on_top(head: list[Row], header: int | None, start: int, chosen: bool) -> list[Note]:
    notes = []
    if titles := head[: start if header is None else header]:
        notes.append(_skipped("titles_skipped", titles))
    if header is None and not chosen:
        notes.append(Note("no_header"))
    if header is not None and (units := head[header + 1 : start]):
        notes.append(_skipped("units_skipped", units))
    return notes


def _skipped(code: str, rows: list[Row]) -> Note:
    return Note(code, {"count": len(rows), "text": " ".join(filter(None, rows[0]))[:60]})


def _count_remarks(tail: list[Row], places: Ints, pattern: _Pattern) -> int:
    """How many of the last rows are totals and notes."""

    def is_total(row: Row) -> bool:
        at = next(at for at, cell in enumerate(row) if cell)
        alone = sum(other[at] == row[at] for other in (*tail, *pattern.rows) if other != row) == 0
        # In a complete row, "average" may well be a grade.
        is_mean = MEAN.fullmatch(row[at]) and _filled(row) < pattern.filled
        return bool((is_mean or TOTAL.fullmatch(row[at])) and alone and pattern.figures(row))

    def is_data(row: Row) -> bool:
        if REMARK.match(row[0]) and not pattern.recurs(row, 0):
            fits = pattern.filled <= _filled(row) <= pattern.fields or pattern.figures(row) > 1
            return fits and not pattern.words(row)
        prose = pattern.words(row) and not pattern.figures(row)
        return not (pattern.is_thin(row) or prose or is_total(row))

    def opens_remarks(at: int) -> bool:
        row = tail[at]
        if is_total(row) or REMARK.match(row[0]):
            return True
        if _is_figure(row[0]) or (row[0] and pattern.recurs(row, 0)):
            return False
        if pattern.is_too_long(row):
            return True
        after_gap = places[at] - places[at - 1] > 1
        longest = max(len(other[0]) for other in tail[:end])
        unlike = 0 in pattern.measured or len(row[0]) > 1.5 * longest or ":" in row[0]
        return bool(after_gap or (_reach(row) == 1 < pattern.filled and unlike))

    end = next((at + 1 for at in reversed(range(len(tail))) if is_data(tail[at])), len(tail))
    return len(tail) - next((at for at in range(end, len(tail)) if opens_remarks(at)), len(tail))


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


def _repeats_header(grid: Grid, names: list[str]) -> Bools:
    """Files that were joined end to end keep each one's header."""
    same = np.full(len(grid), any(map(_is_word, names)) and len(names) > 1)
    for cells, name in zip(grid.columns, names, strict=True):
        if same.sum() > 1:
            same &= np.asarray(pc.equal(cells, name))
        else:
            return np.zeros(len(grid), dtype=np.bool_)
    return same


def _without_empty_columns(
    grid: Grid, names: list[str], rows: Ints, header_row: int, notes: list[Note]
) -> Layout:
    unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    columns = [c.slice(rows[0], len(rows)) if unbroken else c.take(rows) for c in grid.columns]
    kept = [at for at, name in enumerate(names) if name or _is_filled(columns[at]).any()]
    if kept and (empty := kept[-1] + 1 - len(kept)):
        notes.append(Note("empty_columns", {"count": empty}))
    if grid.widths is not None and kept and (short := int((grid.widths[rows] <= kept[-1]).sum())):
        notes.append(Note("short_rows", {"count": short}))
    return Layout([names[at] for at in kept], [columns[at] for at in kept], rows, header_row, notes)
