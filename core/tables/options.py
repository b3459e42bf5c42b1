"""How a file is to be read. Whatever is left as None is worked out from the file."""

from dataclasses import dataclass, replace
from typing import Literal

# The ways to read a column whose cells could mean two things.
Way = Literal[
    "text",
    "number",
    "decimal_point",
    "decimal_comma",
    "day_first",
    "month_first",
    "year_first",
    "na_missing",
    "na_label",
    "keep_spellings",
    "merge_spellings",
]
RIVALS: tuple[set[Way], ...] = (
    {"text", "number"},
    {"decimal_point", "decimal_comma"},
    {"day_first", "month_first", "year_first"},
    {"na_missing", "na_label"},
    {"keep_spellings", "merge_spellings"},
)
NO_HEADER = 0
SPACES = " "  # as a separator: any run of spaces or tabs
WIDE_SPACES = "  "  # two or more, so that a cell may hold single ones
CHINESE_COMMA = "，"
SEPARATORS = (",", ";", "\t", "|", SPACES, WIDE_SPACES, CHINESE_COMMA)


@dataclass(frozen=True)
class Reading:
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None  # counted from 1, or NO_HEADER
    ways: tuple[tuple[int, Way], ...] = ()  # by the column's position in the table

    def ways_of(self, position: int) -> set[Way]:
        return {way for at, way in self.ways if at == position}

    def with_way(self, position: int, way: Way) -> "Reading":
        """Read a column this way, in place of the rival one."""
        rivals = next(pair for pair in RIVALS if way in pair)
        others = (pair for pair in self.ways if pair[0] != position or pair[1] not in rivals)
        return replace(self, ways=(*others, (position, way)))
