"""All of Treeline's mathematics. The names below are the documented interface (docs/core.md)."""

from core.errors import InputError
from core.tables.encoding import make_dataset

__all__ = ["InputError", "make_dataset"]
