"""Curves from a linear model: least squares on the powers of one feature."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from core.arrays import Floats
from core.linear.fit import exact_mean
from core.linear.solver import ROUNDING, solve, triangle

MAX_DEGREE = 15


@dataclass(frozen=True, eq=False)
class Polynomials:
    """The best polynomial of each degree from 0 up.

    The powers 1, x, x², … soon nearly repeat each other. Chebyshev polynomials of x, rescaled to
    run from −1 to 1, can draw exactly the same curves and stay well apart.
    """

    centre: float
    radius: float
    weights: Floats  # (degrees, degrees): row d is the fit of degree d, padded with zeros

    @property
    def top_degree(self) -> int:
        return len(self.weights) - 1

    def predict(self, x: Floats) -> Floats:
        """(degrees, rows): every degree's predictions."""
        return self.weights @ chebvander((x - self.centre) / self.radius, self.top_degree).T

    def errors(self, x: Floats, y: Floats) -> Floats:
        """(degrees,) mean squared errors."""
        errors = np.mean((self.predict(x) - y) ** 2, axis=1)
        rounding = ROUNDING * np.abs(self.weights).sum(axis=1)
        return np.where(errors > rounding**2, errors, 0.0)


def fit_polynomials(x: Floats, y: Floats) -> Polynomials:
    """Degrees stop where the curve can already pass through every distinct x."""
    top = min(MAX_DEGREE, len(np.unique(x)) - 1)
    centre, radius = float(x.max() + x.min()) / 2, float(x.max() - x.min()) / 2 or 1.0
    no_offsets, level = np.zeros(top + 1), exact_mean(y)
    columns = np.asarray(chebvander((x - centre) / radius, top), dtype=np.float64)
    R = triangle(columns, y, no_offsets, level)
    weights = np.zeros((top + 1, top + 1))
    for size in range(1, top + 2):
        # The triangle of the first columns is the corner of the whole one: one QR serves all.
        weights[size - 1, :size] = solve(R[:size, :size], R[:size, -1], no_offsets[:size]).weights
    weights[:, 0] += level
    return Polynomials(centre, radius, weights)
