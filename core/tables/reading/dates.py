"""Dates in their usual spellings, with or without a time of day."""

import re
import unicodedata
from datetime import datetime, timedelta
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from core.tables.reading.grid import Texts

Order = Literal["day_first", "month_first"]
Moments = NDArray[np.datetime64]
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE_LIKE = re.compile(
    rf"\d{{4}} ?[-/.年] ?\d\d? ?[-/.月] ?\d|\d{{4}}([-/]\d\d|年\d\d?月)$|"
    rf"\d\d?([-/])\d\d?\2\d\d|\d\d?\.\d\d?\.\d{{4}}|\d\d\.\d\d\.\d\d$|"
    rf"([a-z]+,? )?(\d\d?(st|nd|rd|th)?[- /]?{MONTH}[- /,]*\d\d|{MONTH}[- ]\d[\da-z, ]{{3}})",
    re.IGNORECASE,
)
ISO = re.compile(r"\d{4}-\d\d(-\d\d|$)")
DAY_AND_TIME = r"^(?P<day>.+?)(?:[ T,]+(?P<time>\d\d?:\d\d.*))?$"
PACKED = r"^((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$"
CLOCK = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?")
NOISE = re.compile(r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b")
ANY_ORDER = ("%Y %m %d", "%Y %m", "%d %b %Y", "%b %d %Y", "%d %b %y", "%b %d %y", "%b %Y")
FORMATS: dict[Order, tuple[str, ...]] = {
    "day_first": ("%d %m %Y", "%d %m %y", *ANY_ORDER),
    "month_first": ("%m %d %Y", "%m %d %y", *ANY_ORDER),
}
TIMES = ("%H:%M:%S.%f", "%I:%M:%S%p", "%I:%M%p", "%H:%M:%S%z", "%H:%M%z")
NOT_A_DATE = np.datetime64("NaT", "us")


def looks_like_date(cell: str) -> bool:
    return bool(DATE_LIKE.match(unicodedata.normalize("NFKC", cell)))


def parse_dates(cells: list[str], order: Order) -> Moments:
    """NaT wherever a cell is no date. Times with a zone become UTC."""
    moments = np.full(len(cells), NOT_A_DATE)
    iso = np.array([bool(ISO.match(cell)) for cell in cells], dtype=np.bool_)
    texts = np.array(cells, dtype=object)
    parsed = pd.to_datetime(texts[iso], format="ISO8601", errors="coerce", utc=True)
    moments[iso] = parsed.tz_convert(None).as_unit("us").to_numpy()

    # A long column has few different days and few different times: parse each of them once.
    rest = np.flatnonzero(np.isnat(moments))
    written = pc.utf8_normalize(pa.array(texts[rest], pa.string()), "NFKC")
    parts = pc.extract_regex(written, DAY_AND_TIME).flatten()
    days, times = (part.fill_null("").dictionary_encode() for part in parts)
    day = np.array([_day(text, order) for text in days.dictionary.to_pylist()], "datetime64[us]")
    time = np.array([_time(text) for text in times.dictionary.to_pylist()], "timedelta64[us]")
    moments[rest] = day[np.asarray(days.indices)] + time[np.asarray(times.indices)]
    return moments


def with_dashes(cells: Texts) -> Texts:
    """20200131 as 2020-01-31, if every cell is written so."""
    if not pc.all(pc.match_substring_regex(cells, PACKED)).as_py():
        return cells
    return pc.replace_substring_regex(cells, PACKED, r"\1-\2-\3")


def _day(text: str, order: Order) -> datetime | None:
    parts = re.findall(r"\d+|[a-z]+", _short_words(NOISE.sub("", text)))
    return _try(" ".join(parts), FORMATS[order]) if looks_like_date(text) else None


def _time(text: str) -> timedelta | None:
    if clock := CLOCK.fullmatch(text or "0:00"):
        return timedelta(seconds=3600 * int(clock[1]) + 60 * int(clock[2]) + int(clock[3] or 0))
    if (time := _try(text.replace(" ", ""), TIMES)) is None:
        return None
    return time.replace(tzinfo=None) - datetime(1900, 1, 1) - (time.utcoffset() or timedelta())


def _short_words(text: str) -> str:
    return re.sub(r"([a-z]{3})[a-z]+", r"\1", text.lower())


def _try(text: str, formats: tuple[str, ...]) -> datetime | None:
    for spelling in formats:
        try:
            return datetime.strptime(text, spelling)
        except ValueError:
            continue
    return None
