"""The arithmetic of impurity and of a split, typeset with its numbers put in.

Every value comes from `core.trees`. A sum of more than `most` terms loses its middle.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from core.trees import impurity
from core.trees.piles import error_rate, mean
from pages.toolkit.text import Translator
from pages.toolkit.text.formula import formula, fraction, join, result, sub, sup, var
from pages.toolkit.text.markup import tag
from pages.toolkit.text.numbers import fixed, number
from pages.toolkit.theme import PALETTE

PLACES = 4
MOST_TERMS = 4


def impurity_text(criterion: str, value: float) -> str:
    """Entropy and Gini have a scale of their own. A squared error has the target's."""
    return number(value) if criterion == "squared_error" or not value else fixed(value, PLACES)


def impurity_symbol(t: Translator, criterion: str) -> str:
    if criterion in ("gini", "squared_error"):
        return t(f"arithmetic.{criterion}")
    return var("H")


def impurity_formula(
    t: Translator, criterion: str, items: ArrayLike, *, name: str = "", most: int = MOST_TERMS
) -> Markup:
    """`items` are counts by class code, or for squared error the numbers themselves."""
    if criterion == "squared_error":
        return squared_error_formula(t, items, name=name, most=most)
    write = gini_formula if criterion == "gini" else entropy_formula
    return write(t, items, name=name, most=most)


def entropy_formula(
    t: Translator, counts: ArrayLike, *, nats: bool = False, name: str = "", most: int = MOST_TERMS
) -> Markup:
    """H = − 4/6 log₂ 4/6 − 2/6 log₂ 2/6 = 0.9183. A class with no rows has no term."""
    value = impurity.entropy(counts) * (impurity.NATS_PER_BIT if nats else 1)
    terms = [
        _tinted(code, _entropy_term(share, nats)) for code, share in _shares(counts, most).items()
    ]
    return _equation(name or var("H"), _signed(terms, "−", most), impurity_text("entropy", value))


def gini_formula(
    t: Translator, counts: ArrayLike, *, name: str = "", most: int = MOST_TERMS
) -> Markup:
    """Gini = 1 − (4/6)² − (2/6)² = 0.4444."""
    terms = [_tinted(code, _squared(p)) for code, p in _shares(counts, most).items()]
    steps = ["1", *_signed(terms, "−", most)] if terms else []
    value = impurity_text("gini", impurity.gini(counts))
    return _equation(name or t("arithmetic.gini"), steps, value)


def error_formula(t: Translator, counts: ArrayLike) -> Markup:
    """Error rate = 1 − 4/6 = 0.3333."""
    steps = []
    if shares := _shares(counts, np.size(counts)):
        largest = int(np.argmax(counts))
        steps = ["1", join("− ", _tinted(largest, shares[largest]))]
    return _equation(t("arithmetic.error"), steps, impurity_text("error", error_rate(counts)))


def mean_formula(values: ArrayLike, *, name: str = "", most: int = MOST_TERMS) -> Markup:
    """ȳ = (0.5 + 0.8) / 2 = 0.65, for one number or more."""
    numbers = np.asarray(values, dtype=np.float64)
    write = number_writer(numbers)
    terms = [_bracketed(write(value)) for value in _ends(numbers, most)]
    centre = write(_without_noise(mean(numbers), np.ptp(numbers)))
    return _equation(name or var("ȳ"), _averaged(terms, len(numbers), most), centre)


def squared_error_formula(
    t: Translator, values: ArrayLike, *, name: str = "", most: int = MOST_TERMS
) -> Markup:
    """MSE = 1/2 [(0.5 − 0.65)² + (0.8 − 0.65)²] = 0.0225."""
    numbers = np.asarray(values, dtype=np.float64)
    steps = []
    if len(numbers):
        write = number_writer(numbers)
        centre = _bracketed(write(_without_noise(mean(numbers), np.ptp(numbers))))
        terms = [sup(f"({write(value)} − {centre})", 2) for value in _ends(numbers, most)]
        steps = _averaged(terms, len(numbers), most)
    value = impurity_text("squared_error", impurity.squared_error(numbers))
    return _equation(name or t("arithmetic.squared_error"), steps, value)


def weighted_error_formula(t: Translator, centre: float, value: float, name: str = "") -> Markup:
    """MSE = Σ w (y − 0.65)² / Σ w = 0.0225, for rows of unequal weight."""
    centre = _without_noise(centre, math.sqrt(value))
    step = fraction(sup(f"Σ w (y − {_bracketed(number(centre))})", 2), "Σ w")
    text = impurity_text("squared_error", value)
    return _equation(name or t("arithmetic.squared_error"), [step], text)


def loss_formula(
    t: Translator, criterion: str, rows: ArrayLike, impurities: ArrayLike, *, most: int = MOST_TERMS
) -> Markup:
    """H(D|A) = 4/6 × 1.0000 + 2/6 × 0 = 0.6667, from each child's rows and impurity."""
    values = np.asarray(impurities)
    terms = [
        join(share, " × ", impurity_text(criterion, values[child]))
        for child, share in _shares(rows, most).items()
    ]
    loss = impurity_text(criterion, impurity.weighted_impurity(rows, values))
    return _equation(loss_name(t, criterion), _summed(terms, most), loss)


def loss_name(t: Translator, criterion: str) -> str:
    return t(f"arithmetic.loss.{'entropy' if criterion == 'gain_ratio' else criterion}")


def gain_formula(t: Translator, criterion: str, parent: float, gain: float) -> Markup:
    """Gain = 0.9183 − 0.6667 = 0.2516: the parent's impurity less the weighted loss."""
    loss = 0.0 if math.isclose(parent, gain) else parent - gain
    steps = [impurity_text(criterion, parent), f"− {impurity_text(criterion, loss)}"]
    return _equation(t("arithmetic.gain"), steps, impurity_text(criterion, gain))


def gain_ratio_formulas(
    t: Translator, gain: float, rows: ArrayLike, *, most: int = MOST_TERMS
) -> Markup:
    """The split information of the children's sizes, then the gain divided by it."""
    information = impurity_text("entropy", impurity.entropy(rows))
    terms = _signed([_entropy_term(share) for share in _shares(rows, most).values()], "−", most)
    quotient = fraction(impurity_text("entropy", gain), information)
    ratio = impurity_text("entropy", impurity.gain_ratio(gain, rows))
    return join(
        _equation(t("arithmetic.split_information"), terms, information),
        _equation(t("arithmetic.gain_ratio"), [quotient], ratio),
    )


def _equation(name: str, steps: Sequence[str], value: str) -> Markup:
    if not steps:
        return formula(name, join("= ", result(value)))
    return formula(name, join("= ", steps[0]), *steps[1:], join("= ", result(value)))


def _shares(counts: ArrayLike, most: int) -> dict[int, Markup]:
    """Each count that is not 0, by position, as a fraction of the total; of many, the ends."""
    amounts = np.asarray(counts)
    total = number(float(amounts.sum()))
    shown = map(int, _ends(np.flatnonzero(amounts), most))
    return {at: fraction(number(float(amounts[at])), total) for at in shown}


def _entropy_term(share: Markup, nats: bool = False) -> Markup:
    return join(share, "ln" if nats else sub("log", 2), share)


def _squared(share: Markup) -> Markup:
    opening, closing = (tag("span", bracket, css="tl-tall") for bracket in "()")
    return sup(join(opening, share, closing), 2)


def _tinted(code: int, term: Markup) -> Markup:
    return tag("span", term, css="tl-term", style=f"--tint:var(--class-{code % len(PALETTE)})")


def _ends(numbers: np.ndarray, most: int) -> list[float]:
    """Enough of a long list to write its elided sum."""
    kept = numbers if len(numbers) <= most + 2 else np.append(numbers[: most + 1], numbers[-1])
    return [float(value) for value in kept]


def _elided(terms: Sequence[str], most: int) -> Sequence[str]:
    """The dots never stand for a single term."""
    return terms if len(terms) <= max(most, 3) else [*terms[: max(1, most - 2)], "⋯", terms[-1]]


def _signed(terms: Sequence[str], sign: str, most: int) -> list[str]:
    return [join(f"{sign} ", term) for term in _elided(terms, most)]


def _summed(terms: Sequence[str], most: int) -> list[str]:
    return [*terms[:1], *_signed(terms, "+", most)[1:]]


def _averaged(terms: Sequence[str], count: int, most: int) -> list[str]:
    """1/n [a + b + ⋯], which unlike one long fraction can break across lines."""
    steps = _summed(terms, most)
    steps[0] = join(fraction(1, number(count)), "[", steps[0])
    steps[-1] = join(steps[-1], "]")
    return steps


def _bracketed(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def _without_noise(centre: float, spread: float) -> float:
    """Residuals have a mean of 0, but for their rounding errors."""
    return centre if abs(centre) > 1e-9 * spread else 0.0


def number_writer(numbers: np.ndarray) -> Callable[[float], str]:
    """Numbers that are close together, such as years, get the digits that tell them apart."""
    size, spread = float(np.abs(numbers).max()), float(np.ptp(numbers))
    digits = min(15, 4 + max(0, math.ceil(math.log10(size / spread)))) if spread else 6
    return lambda value: number(value if abs(value) > size * 1e-14 else 0, digits)
