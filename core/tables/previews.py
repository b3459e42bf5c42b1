"""Other ways to read a file: a sample of a text in each encoding."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import filterfalse, islice

from core.limits import MEGABYTE
from core.tables.options import LEGACY_ENCODINGS, Reading

CELL = re.compile(rb'[^,;\t"\r\n ]++(?: [^,;\t"\r\n ]++)*+')  # none is part of a wider character
NOT_TEXT = re.compile("[\x80-\x9f\ue000-\uf8ff]")  # control codes and private use
LINES_COMPARED, NAMES_SHOWN = 500, 4


@dataclass(frozen=True)
class Preview:
    encoding: str
    header: tuple[str, ...]  # a few names, those beyond ASCII first
    cells: tuple[str, ...]  # from the rows, where the header does not tell the encodings apart


def encoding_previews(content: bytes, reading: Reading) -> list[Preview]:
    """Each different way in which text that is not UTF can be read, the one in use first."""
    in_use = reading.encoding or "cp1252"
    if reading.sheet or in_use.startswith("utf") or content.isascii():
        return []
    lines = content[:MEGABYTE].splitlines()
    header = CELL.findall(lines[min(reading.header_row or 1, len(lines)) - 1])
    header = sorted(header, key=bytes.isascii)[:NAMES_SHOWN]
    cells = header + _cells_beyond_ascii(content)
    readings = {}
    for encoding in dict.fromkeys([in_use, *LEGACY_ENCODINGS]):
        with suppress(UnicodeDecodeError):
            texts = [cell.decode(encoding) for cell in cells]
            if encoding == in_use or not NOT_TEXT.search("".join(texts)):
                readings[encoding] = texts
    shown = {name: tuple(texts[: len(header)]) for name, texts in readings.items()}
    for at in range(len(header), len(cells)):
        longer = {name: (*shown[name], texts[at]) for name, texts in readings.items()}
        if len(set(longer.values())) > len(set(shown.values())):  # the cell tells some apart
            shown = longer
    first = {
        texts: next(name for name in shown if shown[name] == texts) for texts in shown.values()
    }
    return [Preview(name, row[: len(header)], row[len(header) :]) for row, name in first.items()]


def _cells_beyond_ascii(content: bytes) -> list[bytes]:
    lines = islice(filterfalse(bytes.isascii, io.BytesIO(content)), LINES_COMPARED)
    cells = (cell for line in lines for cell in CELL.findall(line) if not cell.isascii())
    return list(dict.fromkeys(islice(cells, 10 * LINES_COMPARED)))
