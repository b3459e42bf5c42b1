"""The numbers that a lesson's text may quote. Each is worked out by `core`, as the view's are.

A fact is a function of a Stage in one of this package's modules. A lesson names it as
`module.function`, and passes it any further arguments.
"""

import importlib
from collections.abc import Callable


def fact_named(name: str) -> Callable[..., object]:
    module, _, function = name.partition(".")
    fact: Callable[..., object] = getattr(importlib.import_module(f"{__name__}.{module}"), function)
    return fact
