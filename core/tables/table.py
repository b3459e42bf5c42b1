"""A table as it was understood: typed columns, and notes on how they were read."""

from dataclasses import dataclass, field

import pandas as pd

from core.errors import Note
from core.tables.choices import Choices
from core.tables.options import Reading


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # numbers numeric, dates datetime, missing cells NA
    name: str
    digest: str  # equal digests mean equal content, so caches key on it
    notes: tuple[Note, ...] = ()
    defaults: Choices = field(default_factory=Choices)  # what a built-in table opens with
    reading: Reading = field(default_factory=Reading)  # how its file was read in the end
    sheets: tuple[str, ...] = ()  # all the sheets of its workbook


@dataclass(frozen=True, eq=False)
class Source:
    """A person's file, kept whole so that it can be read again in another way."""

    content: bytes
    name: str
    asked: Reading = field(default_factory=Reading)  # only what they chose themselves
