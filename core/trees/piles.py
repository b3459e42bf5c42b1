"""Impurity with no table: a pile of items or of numbers, and that pile parted in two."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.errors import InputError
from core.trees import impurity
from core.trees.kernels.nodes import TIE

MOST_NUMBERS = 24
LARGEST_NUMBER = 1e9
_SEPARATORS = re.compile(r"[,;|、。\n\t]")
_WRAPPING = " \"'“”‘’[](){}【】"  # as around a list pasted from code
_ZERO_WIDTH_JOINER = "\u200d"


def read_items(text: str, *, by_letter: bool = False) -> list[str]:
    """The items of a typed list. A single word is a list of its letters."""
    text = unicodedata.normalize("NFKC", text)  # full-width commas and digits become plain ones
    parts = _SEPARATORS.split(text.strip(" 。"))
    items = [item for part in parts if (item := part.strip(_WRAPPING))]
    if len(items) == 1:  # spaces part items only when nothing else does: "high school, primary"
        items = [item for part in items[0].split() if (item := part.strip(_WRAPPING))]
    if by_letter or len(items) == 1:
        return _letters("".join("".join(items).split()))
    return items


def _letters(word: str) -> list[str]:
    """An accent stays with its letter, and the parts of an emoji stay together."""
    letters: list[str] = []
    for sign in word:
        attaches = unicodedata.category(sign) in ("Mn", "Mc", "Me", "Sk", "Cf") and sign > "~"
        if letters and (attaches or letters[-1].endswith(_ZERO_WIDTH_JOINER)):
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters


def tally(items: Sequence[str]) -> tuple[list[str], list[int]]:
    """The classes in the order that they first appear, and how many items each has."""
    counts = Counter(items)
    return list(counts), list(counts.values())


def read_numbers(text: str) -> list[float]:
    text = _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", text).replace("−", "-"))
    words = [word for part in text.split() if (word := part.strip(_WRAPPING))]
    if len(words) > MOST_NUMBERS:
        raise InputError("pile_too_many", most=MOST_NUMBERS)
    return [_number(word) for word in words]


def _number(word: str) -> float:
    try:
        value = float(word)
    except ValueError:
        value = math.nan
    if not abs(value) <= LARGEST_NUMBER:
        raise InputError("pile_not_a_number", word=word, largest=LARGEST_NUMBER)
    return value


def entropy_over_items(counts: ArrayLike) -> float:
    """A common slip, not an entropy: −p log₂ p added once for each item, not for each class."""
    return float(np.asarray(counts) @ impurity.entropy_terms(impurity.shares(counts)))


@dataclass(frozen=True)
class Curve:
    """Impurity as one class's share runs from 0 to 1, while the rest keep their proportions.

    For two classes this is the textbook's arch. For more, it is the slice through the surface
    that holds the pile itself, so the pile's point always lies on it.
    """

    code: int  # the class whose share varies
    shares: Floats
    values: Floats
    share: float  # where the pile stands
    value: float
    classes: int
    greatest: float  # the impurity of an even mix of that many classes


def curve_through(criterion: str, counts: ArrayLike, points: int = 81) -> Curve:
    p = impurity.shares(counts)
    present = np.flatnonzero(p)
    code = int(present[0]) if len(present) > 1 else 0
    rest = impurity.shares(p[present[present != code]]) if len(present) > 1 else np.ones(1)
    # Points crowd towards the ends, where entropy is steepest.
    shares = (1 - np.cos(np.linspace(0, np.pi, points))) / 2
    mixes = np.column_stack([shares, np.outer(1 - shares, rest)])
    return Curve(
        code,
        shares,
        impurity.class_impurity(criterion, mixes),
        float(p[code]) if len(p) else 0.0,
        float(impurity.class_impurity(criterion, counts)),
        len(rest) + 1,
        float(impurity.class_impurity(criterion, np.ones(len(rest) + 1))),
    )


@dataclass(frozen=True)
class Parting:
    """A pile before and after it is parted."""

    whole: Floats  # the class counts, or the numbers, of all the piles together
    rows: list[int]
    impurities: list[float]
    before: float
    loss: float
    gain: float


def part(criterion: str, piles: Sequence[ArrayLike]) -> Parting:
    """Each pile is its counts by class, or for squared error its numbers."""
    parts = [np.asarray(pile, dtype=np.float64) for pile in piles]
    if criterion == "squared_error":
        whole, rows = np.concatenate(parts), [len(pile) for pile in parts]
        before, *impurities = (impurity.squared_error(pile) for pile in [whole, *parts])
    else:
        whole, rows = np.sum(parts, axis=0), [int(pile.sum()) for pile in parts]
        before, *impurities = impurity.class_impurity(criterion, [whole, *parts]).tolist()
    loss = float(impurity.weighted_impurity(rows, impurities))
    gain = before - loss if before - loss > TIE * before else 0.0
    return Parting(whole, rows, impurities, before, loss, gain)
