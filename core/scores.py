"""How good predictions are."""

import numpy as np

from core.arrays import Floats
from core.tables.dataset import Dataset


def mean_squared_error(y: Floats, predicted: Floats) -> float:
    return float(np.mean((y - predicted) ** 2))


def r_squared(y: Floats, predicted: Floats) -> float:
    """The share of the target's variance that the predictions explain."""
    error, variance = mean_squared_error(y, predicted), float(np.var(y))
    if variance == 0:  # nothing to explain: all or nothing, as scikit-learn has it
        return float(error == 0)
    return 1 - error / variance


def score(data: Dataset, predicted: Floats) -> float:
    """Accuracy of class codes, or R² of numbers. Higher is better for both."""
    if data.task == "classification":
        return float(np.mean(predicted == data.y))
    return r_squared(data.y, predicted)
