"""Why voting helps: how often a majority is right, when its voters err independently."""

import numpy as np

from core.arrays import Floats


def majority_curve(voters: int, accuracy: float) -> Floats:
    """(voters,) the chance that more than half of 1, 2, ... voters are right. A coin settles ties.

    Real trees learn from the same table, so their errors overlap and a forest gains less.
    """
    chances = np.ones(1)  # entry k is the chance that exactly k voters are right
    curve = np.empty(voters)
    for count in range(1, voters + 1):
        chances = np.convolve(chances, [1 - accuracy, accuracy])  # one more voter: wrong, or right
        tied = chances[count // 2] if count % 2 == 0 else 0.0
        curve[count - 1] = chances[count // 2 + 1 :].sum() + tied / 2
    return np.minimum(curve, 1.0)


def mean_curve(voters: int, r_squared: float) -> Floats:
    """The same for numbers: the mean of M independent, unbiased errors has 1/M of their square."""
    return 1 - (1 - r_squared) / np.arange(1.0, voters + 1)
