"""The numbers that a lesson's text may quote. Each is worked out by `core`, as the view's are."""

from collections.abc import Callable

from pages.stage import Stage

FACTS: dict[str, Callable[..., object]] = {}


def fact(function: Callable[..., object]) -> Callable[..., object]:
    FACTS[function.__name__] = function
    return function


@fact
def rows(stage: Stage) -> int:
    return len(stage.study.data)
