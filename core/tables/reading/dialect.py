"""How a text file parts its cells and quotes them. CleverCSV detects all but runs of spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import clevercsv
from clevercsv.dialect import SimpleDialect

from core.tables.options import CHINESE_COMMA, SPACES, WIDE_SPACES

DIALECT_BYTES = 6000  # enough to tell the dialect, whose cost grows with every cell
DELIMITERS = [",", ";", "\t", "|", SPACES, CHINESE_COMMA]
LONG_WORD = re.compile(r"""([^\s,;|，"'\\]{80})[^\s,;|，"'\\]+""")


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    escape: str | None = None

    def rows(self, lines: Iterable[str]) -> Iterator[list[str]]:
        separator = self.separator
        if separator == WIDE_SPACES:
            lines, separator = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
        elif separator == SPACES:
            lines = (line.strip().replace("\t", " ").replace("\u3000", " ") for line in lines)
        marks: dict[str, Any] = {"quotechar": self.quote, "escapechar": self.escape}
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, **marks)

    def modal_width(self, sample: list[str]) -> tuple[int, float]:
        """The commonest number of fields, and the share of lines that have it."""
        widths = Counter(map(len, self.rows(reversed(sample))))
        width, lines = widths.most_common(1)[0]
        return width, lines / widths.total()

    def with_plain_backslashes_doubled(self, text: bytes) -> bytes:
        """A parser drops every backslash, but those of \\N and C:\\data escape nothing."""
        if not self.escape:
            return text
        marks = re.escape(f"\\\"'{self.separator}".encode())
        return re.sub(rb"\\([%s])?" % marks, lambda found: b"\\" + (found[1] or b"\\"), text)


def _detect(lines: list[str], delimiters: list[str]) -> Dialect:
    count = max(5, len(lines) * DIALECT_BYTES // sum(map(len, lines)))
    middle = lines[max(0, len(lines) - count) // 2 :][:count]
    text = "\n".join(re.sub("[ \0\u3000]+", " ", line).strip(" ") for line in middle)
    text = LONG_WORD.sub(r"\1", text)  # the detector's time grows with the square of a cell
    found = clevercsv.Detector().detect(text, delimiters=delimiters) or SimpleDialect("", "", "")
    return Dialect(found.delimiter or ",", found.quotechar or '"', found.escapechar or None)


def find_separator(sample: list[str]) -> str:
    found = _detect(sample, DELIMITERS).separator
    if found == "\t":  # columns lined up by eye are padded with tabs and spaces alike
        consistency = [Dialect(gap).modal_width(sample)[1] for gap in (found, SPACES)]
        return SPACES if consistency[0] < consistency[1] == 1 else found
    if _has_wide_gaps(sample, found):
        return WIDE_SPACES
    is_one_column = len(sample[0].split()) == 1 and not re.search(r" [-.]?\d", "\n".join(sample))
    return "," if found == SPACES and is_one_column else found


def _has_wide_gaps(sample: list[str], found: str) -> bool:
    """Names stand far apart, so the single spaces or commas in the rows are inside cells."""
    rows = [row for row in Dialect(WIDE_SPACES).rows(sample) if len(row) > 1]
    if 2 * len(rows) <= len(sample):
        return False
    names = max(rows, key=len)
    wide, narrow = (Dialect(gap).modal_width(sample)[1] for gap in (WIDE_SPACES, SPACES))
    if any(found in name for name in names):
        return found == SPACES and wide > narrow
    has_more_words = any(len(" ".join(row).split()) > len(names) for row in rows)
    return found != SPACES or (has_more_words and wide > 0.6 * narrow)


def mixes_commas(sample: list[str]) -> bool:
    """Someone who types in Chinese and in digits by turns gets both kinds of comma."""
    text = "\n".join(sample)
    if re.search("[;\t|]", text) or not re.search(rf"\d{CHINESE_COMMA}|{CHINESE_COMMA}\d", text):
        return False
    width, consistency = Dialect(",").modal_width(text.replace(CHINESE_COMMA, ",").split("\n"))
    alone = (Dialect(comma).modal_width(sample) for comma in (",", CHINESE_COMMA))
    is_better = all(count == 1 or share < consistency for count, share in alone)
    return width > 1 and consistency > 0.8 and is_better


def find_quoting(text: bytes, sample: list[str], separator: str) -> Dialect:
    """Weka quotes a cell with ', and R and databases escape a quote with a backslash."""
    mark = re.escape(separator.encode())
    signs = (rb"'(?:(?<=%s')|(?<=, ')|(?<=^'))" % mark, rb'\\(?:"|%s)' % mark)
    # The first such cell may lie far below the sample.
    hits = [hit for sign in signs for hit in islice(re.finditer(sign, text, re.MULTILINE), 20)]
    starts = sorted({max(text.rfind(end, 0, hit.start()) for end in b"\r\n") + 1 for hit in hits})
    lines = [text[at : at + DIALECT_BYTES].splitlines()[0].decode(errors="ignore") for at in starts]
    found = _detect([*sample[:3], *lines], [separator[0]]) if lines else Dialect(separator)
    return replace(found, separator=separator)
