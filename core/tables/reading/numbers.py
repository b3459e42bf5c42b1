"""Numbers as they are written for people: 1,234.5 or 1.234,5, $12, 30%, (7), １２."""

import re
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.arrays import Bools, Floats
from core.tables.reading.grid import Texts

Decimal = Literal["decimal_point", "decimal_comma"]
CURRENCY = r"(?:US|HK|NT|[RAC])?\$|[€£¥₹₩₽元]|USD|EUR|GBP|RMB|CNY|CHF"
UNIT = re.compile(
    r"[\d.,]+( ?(?:[kmc]?[gm]|ml|°[CF]?|m2|"
    r"岁|人|个|天|分|米|厘米|平方?米|公斤|千克|斤|小时|分钟)| [a-z]{1,7})"
)
MYRIAD = r"(\d) ?万(元?)$"  # ten thousand: a multiplier, which even one cell may carry
EXPONENT = r"([eE][-+]?\d+)?$"
# Thousands come in threes (in India, twos and a last three) and never start with 0.
SHAPES: dict[Decimal, str] = {
    "decimal_point": r"^[-+]?((\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?|\.\d+)" + EXPONENT,
    "decimal_comma": r"^[-+]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?|,\d+)" + EXPONENT,
}
INFINITY = r"(?i)^[-+]?(inf|infinity)$"
CLOCK = r"^(?:(?P<days>-?\d+) days?,? )?(?P<h>\d+):(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d(?:\.\d+)?))?$"


def _floats(cells: Texts) -> Floats:
    return np.asarray(cells.cast(pa.float64()).fill_null(np.nan))


def plain_numbers(cells: Texts) -> Floats | None:
    """The quick way, for cells as programs write them. Each is parsed to the nearest float."""
    try:
        pc.cast(cells[:100], pa.float64())  # a failing cast is slow, so try a few first
        return _floats(cells)
    except pa.ArrowInvalid:
        return None


def clock_numbers(cells: Texts) -> Floats:
    """Times of day and durations in the unit of their first field: 8:30 is 8.5. Otherwise NaN."""
    fields = pc.extract_regex(cells, CLOCK).flatten()
    days, hours, minutes, seconds = (_floats(pc.if_else(pc.equal(f, ""), "0", f)) for f in fields)
    return np.asarray(24 * days + hours + minutes / 60 + seconds / 3600)


def strip_marks(cells: Texts) -> tuple[Texts, str]:
    """The cells without their currency sign, percent sign or unit, and what was taken off."""
    if not pc.all(pc.string_is_ascii(cells)).as_py():
        # Made plain, the footnote of 120¹ would become a digit of 1201.
        cells = pc.replace_substring_regex(cells, r"(\d)[¹²³⁰-₉①-⑳]", r"\1*")
        cells = pc.replace_substring_regex(pc.utf8_normalize(cells, "NFKC"), "[−–]", "-")
        cells = pc.replace_substring(cells, "∞", "inf")
    if not matches(cells, r"[^-+\d.,eE]|[\d.,]-$").any():
        return cells, ""
    sample = cells.drop_null()[:200].to_pylist()
    units = {found[1] for cell in sample if (found := UNIT.fullmatch(cell.lstrip("+-")))}
    signs = (found[0] for cell in sample if (found := re.search(f"{CURRENCY}|%", cell)))
    mark = " ".join(dict.fromkeys(signs))
    if not mark and len(units) == 1 and sum(c.endswith(*units) for c in sample) > len(sample) / 2:
        mark = units.pop()
        cells = pc.replace_substring_regex(cells, f"{mark}$", "")
    if matches(cells, MYRIAD).any():
        cells, mark = pc.replace_substring_regex(cells, MYRIAD, r"\1\2"), f"万{mark}"
    for pattern, replacement in (
        (rf"^(?:{CURRENCY}) *-$|^- *(?:{CURRENCY})$", "0"),  # Excel's accounting format
        (rf" *(?:{CURRENCY}|%) *", ""),
        (r"^(-) +|[.,]--?$", r"\1"),  # 12,- is twelve, with no cents
        (r"^\((.+)\)$|^([\d.,]+)-$", r"-\1\2"),  # how accountants write a negative
        (r"\b[ '’](\d{3})\b", r"\1"),
    ):
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells, mark.strip()


def matches(cells: Texts, pattern: str) -> Bools:
    return np.asarray(pc.match_substring_regex(cells, pattern).fill_null(False))


def decimal_shown(stripped: Texts) -> Decimal | None:
    """The decimal mark that these cells prove, if any does: 1,234 fits both, 1,23 only one."""
    point, comma = (int(matches(stripped, shape).sum()) for shape in SHAPES.values())
    return None if point == comma else "decimal_point" if point > comma else "decimal_comma"


def written_numbers(stripped: Texts, decimal: Decimal) -> Floats:
    """NaN wherever a cell is no number."""
    thousands = "," if decimal == "decimal_point" else "."
    grouped = pc.any(pc.match_substring(stripped, thousands)).as_py()
    plain = None if grouped else plain_numbers(pc.replace_substring(stripped, ",", "."))
    if plain is not None:
        return plain
    fits = matches(stripped, f"{SHAPES[decimal]}|{INFINITY}")
    digits = pc.replace_substring(pc.if_else(fits, stripped, None), thousands, "")
    return _floats(pc.replace_substring(digits, ",", "."))
