"""Typeset formulas as HTML, so that they wrap, print, and work offline with no fonts to load."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from core.checkpoints import checkpoint
from pages.toolkit.text.markup import tag


def formula(*terms: str) -> Markup:
    """One formula. It breaks across lines between terms only, so give each its leading sign."""
    checkpoint()  # a page or a file may work out thousands
    return tag("div", *(tag("span", term) for term in terms), css="tl-formula")


def join(*parts: str) -> Markup:
    return Markup().join(parts)


def var(name: str) -> Markup:
    return tag("var", name)


def fraction(above: object, below: object) -> Markup:
    # The slash is hidden from the eye. It is there for screen readers, and for copying.
    parts = tag("span", _text(above)), tag("span", "/", css="tl-unseen"), tag("span", _text(below))
    return tag("span", *parts, css="tl-fraction")


def sub(base: str, index: object) -> Markup:
    return join(base, tag("sub", _text(index)))


def sup(base: str, power: object) -> Markup:
    return join(base, tag("sup", _text(power)))


def result(value: str) -> Markup:
    """The value that a formula arrives at."""
    return tag("strong", value)


def matrix(rows: Iterable[Sequence[str]]) -> Markup:
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("span", tag("table", tag("tbody", *body)), css="tl-matrix")


def _text(part: object) -> str:
    return part if isinstance(part, str) else str(part)
