"""HTML built from parts. Plain strings are escaped, so a user's text stays text."""

import re
import string
from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from pages.toolkit.theme import PALETTE

_MARKDOWN_ESCAPES = str.maketrans({sign: f"\\{sign}" for sign in string.punctuation})


def tag(name: str, *children: str, css: str = "", **attributes: object) -> Markup:
    """`tag("p", text, css="tl-note", data_role="x")`. Underscores in attributes become hyphens."""
    pairs = {"class": css, **attributes} if css else attributes
    written = [f' {key.replace("_", "-")}="{escape(value)}"' for key, value in pairs.items()]
    inside = [child if type(child) is Markup else escape(child) for child in children]
    return Markup(f"<{name}{''.join(written)}>{''.join(inside)}</{name}>")


def table(
    header: Sequence[str], rows: Iterable[Sequence[str]], *, lit: Sequence[int] = (), label: str
) -> Markup:
    """A small table. The rows numbered in `lit` stand out."""
    head = tag("tr", *(tag("th", cell, scope="col") for cell in header))
    body = (
        tag("tr", *(tag("td", cell) for cell in row), css="tl-lit" if index in lit else "")
        for index, row in enumerate(rows)
    )
    grid = tag("table", tag("thead", head), tag("tbody", *body), css="tl-table")
    return tag("div", grid, css="tl-scroll", tabindex=0, role="group", aria_label=label)


def key_numbers(*items: tuple[str, str] | tuple[str, str, str]) -> Markup:
    """Big numbers side by side: (label, value), or (label, value, a remark beneath)."""
    cards = (
        tag("div", tag("dt", label), tag("dd", value), *(tag("dd", r) for r in remark))
        for label, value, *remark in items
    )
    return tag("dl", *cards, css="tl-numbers")


def class_label(code: int, name: str) -> Markup:
    """A class's name behind a dot of its colour."""
    dot = tag("i", css="tl-dot", style=f"background:var(--class-{code % len(PALETTE)})")
    return tag("span", dot, name, css="tl-class")


def as_markdown(text: str) -> str:
    """Plain text for one of Streamlit's labels, which are all read as Markdown."""
    escaped = " ".join(text.split()).translate(_MARKDOWN_ESCAPES)
    if "\\" not in escaped:
        return escaped
    # Links, emoji and arrows are found after backslashes are resolved: a word joiner parts them.
    return re.sub(r"(\\:(?=\S)|\\@|www(?=\\\.)|\\[-<>~](?=\\[-=>]))", "\\1\u2060", escaped)


def as_plotly(text: object, longest: int = 28) -> str:
    """Plain text for Plotly, which reads tags and entities; a long name is cut."""
    plain = shorten(str(text), longest)
    for sign, entity in (("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("%{", "&#37;{")):
        plain = plain.replace(sign, entity)
    return plain


def shorten(text: str, longest: int = 28) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
