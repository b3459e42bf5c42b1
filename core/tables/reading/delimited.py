"""Text with a separator between cells: CSV, TSV and their relatives."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import chardet
import clevercsv
import pyarrow as pa
import pyarrow.csv

from core.errors import InputError
from core.tables.options import SPACES, WIDE_SPACES, Reading
from core.tables.reading.grid import Grid, check_size, grid_of, trim

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp1252")
SAMPLE_BYTES, SAMPLE_LINES = 100_000, 100
EXCEL_HINT = re.compile(rb'"?sep=(.)"?\s*?(\r\n|\r|\n)')
END = "\uffff"  # no text holds this character


def to_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The same text in UTF-8, and the encoding that it came in."""
    if encoding is None:
        found = chardet.detect(content, max_bytes=len(content), include_encodings=ENCODINGS)
        encoding = found["encoding"]
    if encoding is None:
        raise InputError("binary_file")
    try:
        text = content.decode(encoding)
    except (UnicodeError, LookupError):
        raise InputError("wrong_encoding", encoding=encoding) from None
    return text.encode().removeprefix(codecs.BOM_UTF8), codecs.lookup(encoding).name


def count_lines(text: bytes) -> int:
    return text.count(b"\n") or text.count(b"\r")


def lines_of(text: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text), "utf-8")


def first_lines(text: bytes) -> list[str]:
    lines = re.split(r"\r\n|\r|\n", text[:SAMPLE_BYTES].decode(errors="ignore"))
    whole = lines[:-1] or lines if len(text) > SAMPLE_BYTES else lines
    return [line for line in whole if line.strip()][:SAMPLE_LINES]


def read_delimited(text: bytes, reading: Reading) -> tuple[Grid, Reading]:
    separator = reading.separator
    if hint := EXCEL_HINT.match(text):
        separator = separator or hint[1].decode(errors="replace")
        text = b"\n" + text[hint.end() :]
    if not (sample := first_lines(text)):
        raise InputError("empty_file")
    separator = separator or _find_separator(sample)
    width = _usual_width(sample, separator)[0]
    check_size(count_lines(text), width - 1)
    grid = _read_evenly(text, separator, width) or grid_of(split(lines_of(text), separator))
    return grid, replace(reading, separator=separator)


def _find_separator(sample: list[str]) -> str:
    squeezed = "\n".join(re.sub("[ \0]+", " ", line).strip(" ") for line in sample)
    dialect = clevercsv.Detector().detect(squeezed, delimiters=[",", ";", "\t", "|", " "])
    found: str = dialect.delimiter if dialect and dialect.delimiter else ","
    if found not in ("\t", SPACES):
        return found
    # Columns lined up by eye may be padded with spaces, tabs or both.
    width, evenness = _usual_width(sample, SPACES)
    if found == "\t":
        padded = any("  " in line for line in sample) and width > _usual_width(sample, found)[0]
        uneven = _usual_width(sample, found)[1] < 1
        return SPACES if evenness == 1 and (padded or uneven) else found
    wide_width, wide_evenness = _usual_width(sample, WIDE_SPACES)
    if wide_width > 1 and wide_evenness > evenness:
        return WIDE_SPACES
    one_column_of_words = len(sample[0].split()) == 1 and not re.search(r" [-.]?\d", squeezed)
    return "," if one_column_of_words else SPACES


def _usual_width(sample: list[str], separator: str) -> tuple[int, float]:
    """The commonest number of fields, and the share of lines that have it."""
    widths = Counter(len(row) for row in _reader(reversed(sample), separator))
    width, lines = widths.most_common(1)[0]
    return width, lines / widths.total()


def _read_evenly(text: bytes, separator: str, width: int) -> Grid | None:
    """The quick way, for a file whose lines all have the same fields and plain quotes."""
    if separator in (SPACES, WIDE_SPACES) or not separator.isascii():
        return None
    if b'"' in text and (text.count(b'"') % 2 or f'{separator} "'.encode() in text):
        return None
    names = [str(at) for at in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    columns = table.columns
    del table
    return Grid([trim(columns.pop(0)) for _ in names])


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == WIDE_SPACES:
        lines, separator = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    elif separator == SPACES:
        lines = (line.strip().replace("\t", " ") for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Rows of any length. A quote left open would swallow all the rest, so it is refused."""

    def with_end() -> Iterator[str]:
        yield from lines
        yield END

    rows = 0
    try:
        for row in _reader(with_end(), separator):
            if row == [END]:
                return
            rows += 1
            yield row
    except csv.Error:  # a cell of over 100,000 characters
        rows += 1
    raise InputError("unclosed_quote", row=rows)
