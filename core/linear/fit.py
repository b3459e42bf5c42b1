"""Linear regression: ŷ = X·w + b, with the weights that make the mean squared error least."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from core.arguments import require_flag, require_type
from core.arrays import Floats
from core.errors import InputError
from core.linear.design import Design, learn_design
from core.linear.solver import EXACT, Progress, Solution, solve, triangle
from core.tables.dataset import Dataset, encode

Trouble = Literal["single_row", "too_few_rows", "constant", "repeats", "near_repeats"]


@dataclass(frozen=True, eq=False)
class LinearFit:
    design: Design
    solution: Solution
    intercept: float  # 0 without one
    has_intercept: bool
    residuals: Floats  # (rows,) y − ŷ on the training rows
    means: Floats  # (terms,)
    spreads: Floats  # (terms,) standard deviations
    target_spread: float
    rounding: float  # about how far rounding can move a prediction

    @property
    def coefficients(self) -> Floats:
        """One weight for each of `design.terms`."""
        return self.solution.weights

    @property
    def W(self) -> Floats:
        """Every unknown, as the normal equation has them: the intercept, if any, comes first."""
        return np.append([self.intercept] if self.has_intercept else [], self.coefficients)

    @property
    def unknowns(self) -> int:
        return len(self.W)

    @property
    def rank(self) -> int:
        """Of the design matrix with its column of ones. XᵀX has an inverse if it is `unknowns`."""
        return self.unknowns - int(self.solution.free.shape[1])

    @property
    def mse(self) -> float:
        return float(np.mean(self.residuals**2))

    @property
    def standardised(self) -> Floats:
        """By how many standard deviations ŷ moves when a column moves by one of its own."""
        if self.target_spread == 0:
            return np.zeros_like(self.coefficients)
        return self.coefficients * self.spreads / self.target_spread

    @property
    def troubles(self) -> list[Trouble]:
        """Why XᵀX is singular, or nearly so. Empty when the rows settle every weight."""
        rows, solution = len(self.residuals), self.solution
        if rows < self.unknowns:  # then columns cannot help repeating each other
            return ["single_row" if rows == 1 else "too_few_rows"]
        found: dict[Trouble, object] = {
            "constant": solution.constant,
            "repeats": solution.repeats,
            "near_repeats": solution.near_repeats,
        }
        return [trouble for trouble, columns in found.items() if columns]

    def predict(self, frame: pd.DataFrame) -> Floats:
        return self.predict_encoded(encode(self.design.features, frame))

    def predict_encoded(self, X: Floats) -> Floats:
        """Predictions for rows laid out as a Dataset's X."""
        predicted = self.design.matrix(X) @ self.coefficients + self.intercept
        return np.where(np.abs(predicted) > self.rounding, predicted, 0.0)

    def residuals_on(self, data: Dataset) -> Floats:
        return without_rounding(data.y - self.predict_encoded(data.X), self.rounding)

    def full_matrix(self, X: Floats) -> Floats:
        """The columns that W multiplies: ones for the intercept, then the design's."""
        matrix = self.design.matrix(X)
        return np.vstack([np.ones(len(X)), matrix.T]).T if self.has_intercept else matrix

    def equally_good(self) -> "LinearFit":
        """Of a singular fit: visibly different weights, with the very same fitted values."""
        direction = self.solution.free[:, 0]
        size = np.abs(self.coefficients[direction != 0]).max() or 1.0
        move = direction * size / direction[np.abs(direction).argmax()]
        b = self.intercept - float(self.means @ move) if self.has_intercept else 0.0
        weights = self.coefficients + move
        weights[np.abs(weights) < EXACT * np.abs(move)] = 0
        solution = replace(self.solution, weights=weights)
        return replace(self, solution=solution, intercept=b if abs(b) > self.rounding else 0.0)


def fit_linear(
    data: Dataset, intercept: bool = True, progress: Progress | None = None
) -> LinearFit:
    """Least squares on every row of `data`. Where many weights fit equally well, the smallest."""
    require_type("data", data, Dataset)
    require_flag("intercept", intercept)
    if data.task != "regression":
        raise InputError("needs_numeric_target", column=data.target)
    design = learn_design(data)
    X, y = design.matrix(data.X), data.y
    means, y_mean = np.array([term.mean for term in design.terms]), exact_mean(y)

    # The best plane passes through the means, so centring leaves the weights to be found alone.
    x_offsets, y_offset = (means, y_mean) if intercept else (np.zeros_like(means), 0.0)
    R = triangle(X, y, x_offsets, y_offset, progress)
    solution = solve(R[:, :-1], R[:, -1], np.abs(x_offsets) * np.sqrt(len(y)))
    w = solution.weights
    b = y_offset - float(x_offsets @ w)

    if intercept:  # the columns of R are as long as the centred columns
        spreads = np.hypot.reduce(R, axis=0) / np.sqrt(len(y))
    else:
        spreads = np.array([column.std() for column in (*X.T, y - y_mean)])
    rounding = EXACT * float(abs(y_mean) + np.abs(w) @ (np.abs(means) + spreads[:-1]))
    return LinearFit(
        design=design,
        solution=solution,
        intercept=b if abs(b) > rounding else 0.0,
        has_intercept=intercept,
        residuals=without_rounding(y - (X @ w + b), rounding),
        means=means,
        spreads=spreads[:-1],
        target_spread=float(spreads[-1]),
        rounding=rounding,
    )


def exact_mean(y: Floats) -> float:
    """Exact for a constant target, whose weights should be 0 and not rounding noise."""
    return float(y[0] + np.mean(y - y[0]))


def without_rounding(residuals: Floats, rounding: float) -> Floats:
    """An exact fit's residuals are all 0, whatever rounding left in them."""
    return residuals if np.abs(residuals).max() > rounding else np.zeros_like(residuals)
