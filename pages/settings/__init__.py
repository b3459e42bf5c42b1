"""Every setting, declared once. Its widget, its check and its form in a link follow from that."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from pages.settings.kinds import Setting


@cache
def declared() -> dict[str, Setting[Any]]:
    """The settings of all the modules in this package, by id."""
    found: dict[str, Setting[Any]] = {}
    for module in pkgutil.iter_modules(__path__):
        named = vars(importlib.import_module(f"{__name__}.{module.name}")).values()
        in_groups = [item for value in named if isinstance(value, tuple) for item in value]
        for value in (*named, *in_groups):
            if isinstance(value, Setting) and found.setdefault(value.id, value) is not value:
                raise ValueError(f"two settings have the id {value.id!r}")
    return found


@cache
def followers(id: str) -> frozenset[str]:
    """The settings that follow this one, directly or through others."""
    direct = frozenset(other.id for other in declared().values() if id in other.follows)
    return direct.union(*map(followers, direct))
