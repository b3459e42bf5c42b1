"""Text with a separator between cells: CSV, TSV and their relatives."""

import codecs
import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

import chardet
import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow

from core.errors import InputError
from core.limits import MEGABYTE
from core.tables.options import CHINESE_COMMA, SPACES, WIDE_SPACES, Reading
from core.tables.reading.aligned import with_blanks_written
from core.tables.reading.dialect import Dialect, find_quoting, find_separator, mixes_commas
from core.tables.reading.grid import Grid, Texts, check_size, grid_of, trim

# With more candidates than these, short Western files are often guessed wrongly.
DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp1252")
SAMPLE_BYTES, SAMPLE_LINES = 100_000, 100
EXCEL_HINT = re.compile(rb'"?sep=(.)"?\s*?(\r\n|\r|\n)')
MOST_ODD_ROWS = 2000
MOST_PLAIN_COLUMNS = 25
MARKUP = re.compile(rb'(?i)\s*+(<(!--|!doctype|\?xml|(html|head|meta|table|svg)\b)|\[?\s*\{\s*")')
END = "\uffff"  # no text holds this character


def to_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The same text in UTF-8, and the encoding that it came in."""
    if encoding is None:
        found = chardet.detect(content, max_bytes=len(content), include_encodings=DETECTED)
        encoding = found["encoding"]
    if encoding is None:
        raise InputError("binary_file")
    try:
        b"a".decode(encoding, "ignore")  # refuses a codec, such as zip, that is not for text
        name = codecs.lookup(encoding).name
        # Piece by piece: as one string, a file could take four times its size.
        pieces = (content[at : at + MEGABYTE] for at in range(0, len(content), MEGABYTE))
        texts = codecs.iterdecode(pieces, name)
        if name == "utf-8":
            deque(texts, maxlen=0)  # only to check it
        else:
            content = b"".join(map(str.encode, texts))
    except (ValueError, LookupError):
        raise InputError("wrong_encoding", encoding=encoding) from None
    return content.removeprefix(codecs.BOM_UTF8), name


def count_lines(text: bytes) -> int:
    feeds, returns = text.count(b"\n"), text.count(b"\r")
    return max(feeds, returns - feeds)  # a line may end in both, and even in \r\r\n


def lines_of(text: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text), "utf-8")


def first_lines(text: bytes) -> list[str]:
    lines = re.split(r"\r\n|\r|\n", text[:SAMPLE_BYTES].decode(errors="ignore"))
    whole = lines[:-1] or lines if len(text) > SAMPLE_BYTES else lines
    return [line for line in whole if line.strip()][:SAMPLE_LINES]


def read_delimited(text: bytes, reading: Reading) -> tuple[Grid, Reading]:
    if MARKUP.match(text):  # many sites hand out a web page under the name .xls
        raise InputError("markup_file")
    separator = reading.separator
    if hint := EXCEL_HINT.match(text):
        separator = separator or hint[1].decode(errors="replace")
        text = b"\n" + text[hint.end() :]
    if not (sample := first_lines(text)):
        raise InputError("empty_file")
    if not separator and mixes_commas(sample):
        text, separator = text.replace(CHINESE_COMMA.encode(), b","), ","
        sample = first_lines(text)
    dialect = find_quoting(text, sample, separator or find_separator(sample))
    text = dialect.with_plain_backslashes_doubled(text)
    width = dialect.modal_width(sample)[0]
    check_size(count_lines(text), width - 1)
    if dialect.separator in (SPACES, WIDE_SPACES):
        grid = grid_of(split(with_blanks_written(lines_of(text), sample, dialect), dialect))
        grid = replace(grid, is_spaced=True)
    else:
        grid = _read_with_arrow(text, dialect, width) or grid_of(split(lines_of(text), dialect))
    return grid, replace(reading, separator=dialect.separator)


def _read_with_arrow(text: bytes, dialect: Dialect, width: int) -> Grid | None:
    """The quick way, for a file with plain quotes, nearly all of whose lines have equal fields."""
    separator, quote = dialect.separator, dialect.quote.encode()
    if dialect.escape or not separator.isascii():
        return None
    if quote in text and (text.count(quote) % 2 or f"{separator} ".encode() + quote in text):
        return None
    names = [str(at) for at in range(width)]
    odd: dict[int, str] = {}  # titles, notes and short rows, by their place

    def set_aside(row: arrow.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip" if len(odd) <= MOST_ODD_ROWS and "\n" not in row.text else "error"

    parse = arrow.ParseOptions(delimiter=separator, quote_char=dialect.quote)
    parse.newlines_in_values, parse.ignore_empty_lines = True, False
    parse.invalid_row_handler = set_aside
    read = arrow.ReadOptions(column_names=names, use_threads=False)
    # For plain text Arrow reserves a whole block of the file in each column: a gigabyte for 200
    # columns of 10 MB. Under a cap on memory that aborts the process. A dictionary is only slower.
    kind = pa.string() if width <= MOST_PLAIN_COLUMNS else pa.dictionary(pa.int32(), pa.string())
    convert = arrow.ConvertOptions(column_types=dict.fromkeys(names, kind))
    try:
        columns = arrow.read_csv(pa.BufferReader(text), read, parse, convert).columns
    except pa.ArrowInvalid:
        return None
    even = [trim(columns.pop(0).cast(pa.string())) for _ in names]  # popped, to free each in turn
    return _put_back(even, grid_of(split(odd.values(), dialect)), list(odd)) if odd else Grid(even)


def _put_back(even: list[Texts], odd: Grid, places: list[int]) -> Grid:
    height, width = len(even[0]), len(even)
    check_size(height + len(odd), len(odd.columns) - 1)
    order = np.insert(np.arange(height), places - np.arange(len(odd)), height + np.arange(len(odd)))
    columns = []
    for at in range(max(width, len(odd.columns))):
        upper = even.pop(0).chunks if even else [pa.repeat("", height)]
        lower = odd.columns[at].chunks if at < len(odd.columns) else [pa.repeat("", len(odd))]
        columns.append(pa.chunked_array([*upper, *lower], pa.string()).take(order))
    assert odd.widths is not None
    return Grid(columns, np.append(np.full(height, width), odd.widths)[order])


def split(lines: Iterable[str], dialect: Dialect) -> Iterator[list[str]]:
    """Rows of any length. A quote left open would swallow all the rest, so it is refused."""
    rows = 0
    with suppress(csv.Error):  # a cell of over 100,000 characters
        for row in dialect.rows(chain(lines, [END])):
            if row == [END]:
                return
            rows += not (row and row[-1].endswith(END))
            yield row
    raise InputError("unclosed_quote", row=rows + 1)
