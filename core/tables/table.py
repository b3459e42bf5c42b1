"""A table as it was understood: typed columns, and notes on how they were read."""

from dataclasses import dataclass

import pandas as pd

from core.errors import Note


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # numbers numeric, dates datetime, missing cells NA
    name: str
    digest: str  # equal digests mean equal content, so caches key on it
    notes: tuple[Note, ...] = ()
