"""Every cell of a file as text, before anything is known about headers or types."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.arrays import Ints
from core.checkpoints import checkpoint
from core.errors import InputError
from core.limits import LIMITS, require_bytes_fit

Texts: TypeAlias = Any  # a pyarrow array of strings: millions of cells without a Python object each
SPARE_ROWS = 100  # room for a header, titles and notes until they are told from the rows
BATCH_CELLS = 50_000
BLANKS = " \t\r\n\x00\x1a\u00a0\u2007\u202f\u3000\u200b\ufeff"


class Row(list[str]):
    @property
    def filled(self) -> int:
        return len(self) - self.count("")

    @property
    def width(self) -> int:
        """Up to its last filled cell."""
        return max((at + 1 for at, cell in enumerate(self) if cell), default=0)


@dataclass(frozen=True)
class Grid:
    columns: list[Texts]  # trimmed; an empty cell is ""
    widths: Ints | None = None  # the fields in each line of a text file, if they differ
    has_fractions: bool = False  # a sheet stores numbers such as 1.234 as numbers, not as text
    is_spaced: bool = False  # spaces part the cells, so a blank one may have gone unseen
    merged: tuple[tuple[int, range], ...] = ()  # a column, and rows that share its one cell

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def rows(self, places: Ints) -> list[Row]:
        """A few rows that lie close together, as Python strings."""
        first, last = int(places.min()), int(places.max())
        columns = (c[first : last + 1].take(places - first).to_pylist() for c in self.columns)
        return [Row(row) for row in zip(*columns, strict=True)]


def check_size(rows: int, columns: int, spare_rows: int = SPARE_ROWS) -> None:
    rows -= spare_rows
    if columns > LIMITS.columns:
        raise InputError("too_many_columns", limit=LIMITS.columns)
    if rows > LIMITS.rows:
        raise InputError("too_many_rows", limit=LIMITS.rows)
    if rows * columns > LIMITS.cells:
        raise InputError("too_many_cells", limit=LIMITS.cells)


def check_text(size: int) -> None:
    """For text that a file stores once, and that is copied into many cells."""
    require_bytes_fit("text_too_large", size, LIMITS.unpacked_bytes)


def trim(cells: Texts) -> Texts:
    return pc.utf8_trim(cells, BLANKS)


def grid_of(rows: Iterable[Sequence[Any]], write: Callable[[list[Any]], Texts] = pa.array) -> Grid:
    """Gather rows of any lengths, a batch at a time so that few Python strings live at once."""
    remaining = iter(rows)
    chunks: list[list[Texts]] = []
    widths: list[Ints] = []
    height = 0
    while batch := list(islice(remaining, BATCH_CELLS // max(len(chunks), 50))):
        checkpoint()
        lengths = np.fromiter(map(len, batch), np.int64)
        width = max(len(chunks), int(lengths.max()))
        check_size(height + len(batch), width - 1)  # a last separator adds an empty column
        chunks += [[pa.repeat("", height)] for _ in range(width - len(chunks))]
        cells = trim(write(list(chain.from_iterable(batch))).cast(pa.string()))
        starts = lengths.cumsum() - lengths
        for at, column in enumerate(chunks):
            column.append(cells.take(pa.array(starts + at, mask=lengths <= at)).fill_null(""))
        widths.append(lengths)
        height += len(batch)
    columns = [pa.chunked_array(column) for column in chunks]
    return Grid(columns, np.concatenate(widths) if widths else None)
