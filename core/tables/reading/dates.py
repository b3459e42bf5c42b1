"""Dates in their usual spellings, with or without a time of day."""

import re
import unicodedata
from datetime import datetime
from functools import cache
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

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
DAY_AND_TIME = re.compile(r"(.+?)(?:[ T,]+(\d\d?:\d\d.*))?")
NOISE = re.compile(r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b")
ANY_ORDER = ("%Y %m %d", "%Y %m", "%d %b %Y", "%b %d %Y", "%d %b %y", "%b %d %y", "%b %Y")
FORMATS: dict[Order, tuple[str, ...]] = {
    "day_first": ("%d %m %Y", "%d %m %y", *ANY_ORDER),
    "month_first": ("%m %d %Y", "%m %d %y", *ANY_ORDER),
}
TIMES = ("%H:%M:%S", "%H:%M", "%H:%M:%S.%f", "%I:%M:%S%p", "%I:%M%p", "%H:%M:%S%z", "%H:%M%z")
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
    @cache
    def day_of(text: str) -> Any:
        parts = re.findall(r"\d+|[a-z]+", _short_words(NOISE.sub("", text)))
        day = _try(" ".join(parts), FORMATS[order]) if looks_like_date(text) else None
        return np.datetime64(day, "us")

    @cache
    def time_of(text: str | None) -> Any:
        if (time := _try((text or "0:00").replace(" ", ""), TIMES)) is None:
            return np.timedelta64("NaT", "us")
        since = time.replace(tzinfo=None) - datetime(1900, 1, 1)
        return np.timedelta64(since - offset if (offset := time.utcoffset()) else since)

    for at in np.flatnonzero(np.isnat(moments)):
        if parts := DAY_AND_TIME.fullmatch(unicodedata.normalize("NFKC", cells[at])):
            moments[at] = day_of(parts[1]) + time_of(parts[2])
    return moments


def _short_words(text: str) -> str:
    return re.sub(r"([a-z]{3})[a-z]+", r"\1", text.lower())


def _try(text: str, formats: tuple[str, ...]) -> datetime | None:
    for spelling in formats:
        try:
            return datetime.strptime(text, spelling)
        except ValueError:
            continue
    return None
