"""A program that loads one sheet of a workbook, in a process of its own. workbook.py runs it.

A small workbook can expand without bound as it is loaded, and calamine can neither be interrupted
nor survive a lack of memory. A process can be capped and killed. It imports nothing of Treeline's,
so that it starts at once.

In: a pickle of the arguments of `load`. Out: pickles of the sheet's outline and of its rows.
"""

import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import python_calamine as calamine
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

DAMAGED, LOCKED, TOO_LARGE = 1, 3, 4  # exit statuses; an uncaught error gives the first too
MEMORY_PER_BYTE = 6  # of a workbook unpacked: calamine holds each cell and each text twice
LEAST_MEMORY = 100 * 2**20
BATCH_CELLS = 50_000


def load(
    content: bytes, name: str | None, hidden_too: bool, merges: bool, most_cells: int, most: int
) -> Iterator[Any]:
    """The outline, then batches of rows. `most` bounds the bytes of their text."""
    _cap_memory(max(MEMORY_PER_BYTE * most, LEAST_MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = (each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet)
    hidden = {each.name: each.visible != calamine.SheetVisibleEnum.Visible for each in sheets}
    offered = [
        each for each in sorted(hidden, key=hidden.__getitem__) if hidden_too or not hidden[each]
    ]
    sheet = _first_table(book, [name] if name and name in hidden else offered, merges)
    if not (sheet and sheet.start):
        yield {"hidden": hidden}
        return
    # Rows come from the sheet's first, so that their numbers are the ones that Excel shows.
    height, left = sheet.start[0] + sheet.height, sheet.start[1]
    ranges = (sheet.merged_cell_ranges if merges else None) or ()
    merged = [
        (column - left, range(top, end + 1)) for (top, column), (end, _) in ranges if end > top
    ]
    yield {"hidden": hidden, "name": sheet.name, "size": (height, sheet.width), "merged": merged}
    rows, text = sheet.iter_rows(), 0
    while height * sheet.width <= most_cells and (
        batch := list(islice(rows, 1 + BATCH_CELLS // sheet.width))
    ):
        text += sum(len(cell.encode()) for row in batch for cell in row if type(cell) is str)
        if text > most:
            raise MemoryError
        yield batch


def _first_table(book: CalamineWorkbook, names: list[str], merges: bool) -> CalamineSheet | None:
    """The first sheet that is more than a cover or a few notes; failing that, the largest."""
    small = []
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
        # In a short and narrow sheet of notes, nearly every cell is a different text.
        rows = sheet.to_python() if sheet.height <= 50 and sheet.width <= 3 else []
        cells = [cell for row in rows for cell in row if cell != ""]
        is_prose = len({cell for cell in cells if isinstance(cell, str)}) > 0.8 * len(cells)
        if sheet.height > 3 and sheet.width > 1 and not is_prose:
            return sheet
        small.append(sheet)
    return max(small, key=lambda sheet: sheet.height * (sheet.width - 0.9), default=None)


def _cap_memory(size: int) -> None:
    """Only Linux enforces it. A lower limit that is inherited stays."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (size, size))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a visitor's file never reaches the disk


def main() -> int:
    try:
        for part in load(*pickle.load(sys.stdin.buffer)):
            pickle.dump(part, sys.stdout.buffer)
    except PasswordError:
        return LOCKED
    except CalamineError:
        return DAMAGED
    except MemoryError:
        return TOO_LARGE
    return 0


if __name__ == "__main__":
    sys.exit(main())
