"""Seeded files that are within the limits, and as hard on a host as they can be."""

import io
import struct
import zipfile

import numpy as np
import openpyxl
import pandas as pd

ROWS = 100_000


def _csv(frame: pd.DataFrame) -> bytes:
    return frame.to_csv(index=False).encode()


def noise(classes: int, rows: int = ROWS, columns: int = 20, digits: int = 4) -> bytes:
    """Whole numbers that say nothing of the label, so that a tree grows as large as it can."""
    random = np.random.default_rng(classes)
    cells = random.integers(10 ** (digits - 1), 10**digits, (rows, columns - 1), np.int16)
    labels = np.char.add("c", random.integers(classes, size=rows).astype(str))
    return _csv(pd.DataFrame(cells).add_prefix("x").assign(label=labels))


def many_categories(rows: int = ROWS) -> bytes:
    random = np.random.default_rng(0)
    shop, town = random.integers(rows // 5, size=rows), random.integers(rows // 50, size=rows)
    is_sold = random.random(rows)[shop] + random.random(rows)[town] > 1
    texts = {"shop": np.char.add("s", shop.astype(str)), "town": np.char.add("t", town.astype(str))}
    return _csv(pd.DataFrame(texts).assign(sold=np.where(is_sold, "yes", "no")))


def alternating(rows: int = ROWS) -> bytes:
    return _csv(pd.DataFrame({"x": np.arange(rows) + 0.5, "label": ["no", "yes"] * (rows // 2)}))


def shared_texts(letters: int, rows: int = ROWS) -> bytes:
    """A workbook whose rows share 20 texts."""
    book = openpyxl.Workbook(write_only=True)
    sheet, texts = book.create_sheet(), [chr(97 + at) * letters for at in range(20)]
    sheet.append(["note", "label"])
    book.save(empty := io.BytesIO())
    words = "".join(f"<si><t>{text}</t></si>" for text in [*texts, "note", "label"])
    cells = [(20, 21), *((row % 20, row % 3) for row in range(rows))]
    lines = "".join(
        f'<row r="{row}"><c r="A{row}" t="s"><v>{a}</v></c><c r="B{row}" t="s"><v>{b}</v></c></row>'
        for row, (a, b) in enumerate(cells, start=1)
    )
    parts = {
        "xl/sharedStrings.xml": f"<sst>{words}</sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{lines}</sheetData></worksheet>",
    }
    source, content = zipfile.ZipFile(empty), io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in {*source.namelist(), *parts}:
            archive.writestr(name, parts.get(name) or source.read(name))
    return content.getvalue()


def old_shared_texts(letters: int, rows: int, columns: int) -> bytes:
    """An .xls whose cells share one text of up to 8,000 letters. See [MS-XLS] and [MS-CFB]."""

    def record(kind: int, body: bytes = b"") -> bytes:
        return struct.pack("<HH", kind, len(body)) + body

    def head(sheet_at: int) -> bytes:
        sheet = record(0x85, struct.pack("<IHBB", sheet_at, 0, 1, 0) + b"S")
        texts = record(0xFC, struct.pack("<IIHB", 1, 1, letters, 0) + b"w" * letters)
        return record(0x809, struct.pack("<HH12x", 0x600, 5)) + sheet + texts + record(0xA)

    cells = (record(0xFD, struct.pack("<HH6x", *at)) for at in np.ndindex(rows, columns))
    start = record(0x809, struct.pack("<HH12x", 0x600, 0x10))
    return _compound_file(head(len(head(0))) + start + b"".join(cells) + record(0xA))


def _compound_file(stream: bytes) -> bytes:
    """Sectors of 4,096 bytes: the header, the allocation table, the directory and the stream."""
    size, end, free = 4096, -2, -1
    length = len(stream) // size + 1
    tables = length // 1000 + 1
    chain = [*[-3] * tables, end, *range(tables + 2, tables + 1 + length), end]
    fields = struct.pack(
        "<5H6x9i", 0x3E, 4, 0xFFFE, 12, 6, 1, tables, tables, 0, size, end, 0, end, 0
    )
    places = struct.pack("<109i", *range(tables), *[free] * (109 - tables))

    def entry(name: str, kind: int, child: int, *extent: int) -> bytes:
        named = name.encode("utf-16-le"), 2 * len(name) + 2
        return struct.pack("<64sHBB3i36xiq", *named, kind, 1, free, free, child, *extent)

    directory = entry("Root Entry", 5, 1, end, 0) + entry(
        "Workbook", 2, free, tables + 1, length * size
    )
    parts = [
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16) + fields + places).ljust(size, b"\0"),
        struct.pack(f"<{len(chain)}i", *chain).ljust(tables * size, b"\xff"),
        directory.ljust(size, b"\0"),
        stream.ljust(length * size, b"\0"),
    ]
    return b"".join(parts)


def repeated_text(letters: int = 10_000, rows: int = ROWS) -> bytes:
    """An .ods of one row, which is said to repeat."""
    cell = f'<table:table-cell office:value-type="string"><text:p>{"w" * letters}</text:p>'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-cell>'
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<table:table table:name="S">{row}</table:table-row></table:table>'
        )
    return content.getvalue()


def aligned(rows: int = 500, columns: int = 1000) -> bytes:
    """Columns lined up by spaces. All but the first few rows have a blank."""
    cells = np.random.default_rng(0).integers(100, 1000, (rows, columns)).astype("U4")
    cells[np.arange(5, rows), np.arange(5, rows) % (columns - 2) + 1] = ""
    cells[0] = [f"x{at}" for at in range(columns)]
    return "".join("".join(f"{cell:>6}" for cell in row) + "\n" for row in cells).encode()


def empty_lists() -> bytes:
    return b'{"app":"treeline","format":2,"settings":{"kinds":[' + b"[]," * 4_800_000 + b"[]]}}"
