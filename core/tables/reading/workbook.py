"""Workbooks: Excel's, old and new, and OpenDocument's."""

import fnmatch
import io
import pickle
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from subprocess import PIPE, Popen

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.checkpoints import checkpoint, waited_for
from core.errors import InputError
from core.limits import LIMITS, MEGABYTE, require_bytes_fit
from core.tables.reading import sheet_loader
from core.tables.reading.grid import SPARE_ROWS, Grid, Texts, check_size, grid_of

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Of cells that hold something: an empty one closes its own tag.
CELL_COLUMN = re.compile(rb'c r="([A-Z]{1,3}+)\d{1,9}+"[^>/]{0,200}+>')
CELL_ROW = re.compile(rb'c r="[A-Z]{1,3}+(\d{1,9}+)"[^>/]{0,200}+>')
SHARED_TEXT = re.compile(rb"<(?:\w++:)?si[\s/>]|\Z")  # where each begins, and the last ends
SHARED_CELL = re.compile(rb"""t=["']s["'][^<>]{0,200}+>\s*+<(?:\w++:)?v>(\d{1,9})""")
OUT_OF_MEMORY = re.compile(rb"memory allocation of|MemoryError")  # as Rust aborts, or panics


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_OFFICE))


@dataclass(frozen=True)
class Sheet:
    hidden: dict[str, bool]  # every sheet's name, and whether it is hidden
    rows: Iterator[list[object]]
    name: str | None = None  # None if no sheet holds anything
    size: tuple[int, int] = (0, 0)
    merged: Sequence[tuple[int, range]] = ()


def read_workbook(content: bytes, name: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """One sheet's grid, its name, and the names of all the sheets."""
    sheet, fractions = load_sheet(content, name), set[bool]()
    if sheet.name is None:
        raise InputError("empty_file")
    check_size(*sheet.size)
    columns = grid_of(sheet.rows, partial(_as_texts, fractions)).columns
    merged = tuple(pair for pair in sheet.merged if 0 <= pair[0] < len(columns))
    return Grid(columns, None, True in fractions, merged=merged), sheet.name, (*sheet.hidden,)


def load_sheet(content: bytes, name: str | None = None, *, hidden_too: bool = False) -> Sheet:
    """The sheet of this name, or else the first that holds a table."""
    try:
        # Listing merged cells takes a second pass, which most sheets can be spared.
        has_merges = _scan_archive(content) if content.startswith(ZIP) else True
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise InputError("damaged_file") from None
    most_cells = LIMITS.cells + SPARE_ROWS * LIMITS.columns
    asked = pickle.dumps((content, name, hidden_too, has_merges, most_cells, LIMITS.unpacked_bytes))
    command = [sys.executable, "-P", sheet_loader.__file__]  # -P: its folder is no package's root
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as loader:
        answer, complaint = waited_for(partial(loader.communicate, asked), loader.kill)
    if loader.returncode == sheet_loader.LOCKED:
        raise InputError("locked_workbook")
    if loader.returncode == sheet_loader.TOO_LARGE or OUT_OF_MEMORY.search(complaint):
        raise InputError("workbook_too_large", limit=LIMITS.unpacked_bytes // MEGABYTE)
    if loader.returncode:
        raise InputError("damaged_file")
    stream = io.BytesIO(answer)

    def rows() -> Iterator[list[object]]:
        while stream.tell() < len(answer):
            yield from pickle.load(stream)

    return Sheet(**pickle.load(stream), rows=rows())


def _as_texts(fractions: set[bool], cells: list[object]) -> Texts:
    """A sheet's cells as text, the numbers all at once. `fractions` learns if any is not whole."""
    mixed = np.fromiter(cells, object, len(cells))
    is_number = np.fromiter(map(isinstance, cells, repeat(float)), np.bool_, len(cells))
    numbers = mixed[is_number].astype(np.float64)
    whole = numbers == np.floor(numbers)
    fractions.add(not whole.all())
    # The shortest digits that give the same float back; and no exponent in a phone number.
    texts = pa.array(numbers).cast(pa.string())
    if (long := whole & (np.abs(numbers) >= 1e9) & (np.abs(numbers) < 1e16)).any():
        digits = pa.array(numbers[long].astype(np.int64)).cast(pa.string())
        texts = pc.replace_with_mask(texts, pa.array(long), digits)
    others = [str(c).upper() if isinstance(c, bool) else str(c) for c in mixed[~is_number]]
    places = np.where(is_number, is_number.cumsum(), len(numbers) + (~is_number).cumsum()) - 1
    return pa.concat_arrays([texts, pa.array(others, pa.string())]).take(places)


def _scan_archive(content: bytes) -> bool:
    """Refuse at once, with the reason, an XLSX that is too large. Tells if it has merged cells."""
    archive, has_merges = zipfile.ZipFile(io.BytesIO(content)), False
    unpacked = sum(part.file_size for part in archive.infolist())
    require_bytes_fit("workbook_too_large", unpacked, LIMITS.unpacked_bytes)
    # A text is stored once, and copied into every cell that has it.
    shared = b"".join(map(archive.read, fnmatch.filter(archive.namelist(), "*[sS]trings.xml")))
    starts = np.fromiter((found.start() for found in SHARED_TEXT.finditer(shared)), int)
    lengths, text = np.diff(starts, append=len(shared)), 0
    # A sheet is loaded as a full rectangle, so one far-off cell could take gigabytes.
    for name in fnmatch.filter(archive.namelist(), "*worksheets/*.xml"):
        sheet, width = archive.open(name), 0
        while chunk := sheet.read(MEGABYTE):
            checkpoint()
            if letters := set(CELL_COLUMN.findall(chunk)):
                width = max(width, *map(_column_number, letters))
                rows = CELL_ROW.findall(chunk[-10_000:]) or CELL_ROW.findall(chunk)
                check_size(int(rows[-1]), width)
            text += int(lengths.take([*map(int, SHARED_CELL.findall(chunk))], mode="clip").sum())
            require_bytes_fit("workbook_too_large", text, LIMITS.unpacked_bytes)
            has_merges |= b"mergeCell" in chunk
    return has_merges


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
