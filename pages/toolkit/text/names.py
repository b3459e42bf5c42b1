"""A table's names (columns, categories, classes), shortened so that they still differ."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, pairwise
from os.path import commonprefix
from unicodedata import east_asian_width

from pages.toolkit.text.markup import shorten

ROOM = 28  # in Latin letters; a Chinese character takes two
LONGEST_END = 200  # letters past the room, for a tooltip: a picture repeats a name many times
LEAST_ROOM = 8  # any less cannot hold both a beginning and the part that differs


def short_names(names: Iterable[object], room: int = ROOM) -> list[str]:
    """Each name within `room`. Any that would still read the same are numbered by position."""
    short = [_cut(name, room) for name in abridged(names, room)]
    uses = Counter(short)
    return [name if uses[name] == 1 else f"{at}. {name}" for at, name in enumerate(short, start=1)]


def abridged(names: Iterable[object], room: int = ROOM) -> list[str]:
    """Long names without most of the beginning that they share: "How many…homework".

    Each then differs from the rest within `room`, so a picture or a stylesheet may cut its end.
    """
    return [shorten(name, room + LONGEST_END) for name in _without_heads([*map(str, names)], room)]


def _without_heads(texts: list[str], room: int) -> list[str]:
    if all(_width(text) <= room for text in texts):
        return texts
    shared: dict[str, int] = {}
    # In sorted order, a name has most in common with one of its two neighbours.
    for pair in pairwise(sorted(set(texts))):
        length = len(commonprefix(pair))  # noqa: RUF071  (text, and no path)
        shared |= {name: max(length, shared.get(name, 0)) for name in pair}
    heads = {
        name: head
        for name, length in shared.items()
        if _width(name) > room >= LEAST_ROOM
        and _width(head := _whole_words(name[:length], room // 2 - 2)) > room // 2
    }
    if not heads:
        return texts
    # The beginnings may have beginnings in common too.
    distinct = list(dict.fromkeys(heads.values()))
    leads = dict(zip(distinct, _without_heads(distinct, room // 2), strict=True))
    return [
        _lead(leads[heads[name]], room // 2) + name.removeprefix(heads[name])
        if name in heads
        else name
        for name in texts
    ]


def _lead(head: str, room: int) -> str:
    if _width(head) <= room:
        return head
    kept = _cut(head, room).removesuffix("…")
    # What follows an ellipsis is what tells this beginning from another, so it is not given up.
    return (kept if "…" in kept else _whole_words(kept, len(kept) // 2)).rstrip(" …") + "…"


def _whole_words(text: str, most: int) -> str:
    """Without the unfinished word at its end, unless that has more than `most` letters."""
    trimmed = re.sub(r"[0-9A-Za-zÀ-ӿ]+\Z", "", text[-most - 1 :], count=1)
    return text[: -most - 1] + trimmed if trimmed else text


def _cut(text: str, room: int) -> str:
    if _width(text) <= room:
        return text
    return text[: sum(end < room for end in accumulate(map(_width, text[:room])))] + "…"


def _width(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(east_asian_width(c) in "WF" for c in text))
