"""All of Treeline's mathematics. The names below are the documented interface (docs/core.md)."""

from core.errors import InputError
from core.linear.fit import fit_linear
from core.tables.encoding import make_dataset
from core.tables.reading.read import read_table
from core.trees.settings import TreeSettings

__all__ = ["InputError", "TreeSettings", "fit_linear", "make_dataset", "read_table"]
