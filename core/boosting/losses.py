"""The losses that gradient boosting descends.

Scores are (outputs, rows). Squared error has one output, the prediction itself. Log loss has one
for two classes, the log-odds of the second, and otherwise one for each class.
"""

import numpy as np

from core.arrays import Array, Floats, Ints
from core.evaluation.scores import SAME
from core.tables.dataset import Dataset
from core.trees.impurity import weighted_mean
from core.trees.tree import Tree

LEAST_SHARE = float(np.finfo(np.float64).eps)  # keeps the logarithm of an absent class finite
LEAST_CURVATURE = 1e-150  # below this every row of a leaf is certain, and it takes no step


class SquaredError:
    """½ (y − f)²."""

    def __init__(self, data: Dataset, weights: Array) -> None:
        self.targets = data.y[np.newaxis]
        self.start = np.array([weighted_mean(data.y, weights)])  # the best constant
        self._rounding = SAME * np.abs(data.y).max()

    def residuals(self, scores: Floats) -> Floats:
        """The negative gradient, y − f. No tree should be fitted to mere rounding errors."""
        residuals = self.targets - scores
        return np.where(np.abs(residuals) > self._rounding, residuals, 0)

    def value(self, scores: Floats) -> float:
        """Σ (y − f)², as the books quote it."""
        return float((self.residuals(scores) ** 2).sum())

    def steps(self, tree: Tree, leaves: Ints, residuals: Floats) -> Floats:
        """The best step for a leaf is its mean residual, which the tree already holds."""
        return tree.value


class LogLoss:
    """−ln of the probability that is given to the actual class."""

    def __init__(self, data: Dataset, weights: Array) -> None:
        self.n_classes, self.weights = len(data.classes), weights.astype(np.float64)
        one_hot = (np.arange(self.n_classes)[:, np.newaxis] == data.y).astype(np.int8)
        logs = np.log(np.maximum(one_hot @ self.weights / weights.sum(), LEAST_SHARE))
        self.targets = one_hot[1:] if self.n_classes == 2 else one_hot
        start = logs[1:] - logs[0] if self.n_classes == 2 else logs - logs.mean()
        self.start = start.round(12)  # so that even classes start at 0, and not at a rounding error

    def residuals(self, scores: Floats) -> Floats:
        """The negative gradient, y − p, where y is 1 for the row's own class and otherwise 0."""
        probabilities = sigmoid(scores) if self.n_classes == 2 else softmax(scores)
        return np.asarray(np.subtract(self.targets, probabilities, out=probabilities))

    def value(self, scores: Floats) -> float:
        """The mean over the rows."""
        every = np.concatenate([np.zeros_like(scores), scores]) if self.n_classes == 2 else scores
        losses = np.logaddexp.reduce(every, axis=0) - scores.sum(axis=0, where=self.targets > 0)
        return float(np.average(losses, weights=self.weights))

    def newton_sums(self, tree: Tree, leaves: Ints, residuals: Floats) -> tuple[Floats, Floats]:
        """For each leaf, Σ (y − p) and Σ p (1 − p): the loss's slope, negated, and curvature."""
        size = np.abs(residuals)  # p or 1 − p
        terms = self.weights * residuals, self.weights * size * (1 - size)
        slope, curvature = (np.bincount(leaves, each, len(tree)) for each in terms)
        return np.asarray(slope), np.asarray(curvature)

    def steps(self, tree: Tree, leaves: Ints, residuals: Floats) -> Floats:
        """One step of Newton's method for each leaf, since the best step has no closed form."""
        slope, curvature = self.newton_sums(tree, leaves, residuals)
        steps = slope / np.where(curvature > LEAST_CURVATURE, curvature, np.inf)
        # K outputs that all move at once have only K − 1 degrees of freedom.
        return steps if self.n_classes == 2 else steps * (self.n_classes - 1) / self.n_classes


Loss = SquaredError | LogLoss


def loss_for(data: Dataset, weights: Array) -> Loss:
    return LogLoss(data, weights) if data.classes else SquaredError(data, weights)


def sigmoid(log_odds: Floats) -> Floats:
    with np.errstate(over="ignore"):  # 1 / ∞ is rightly 0
        return np.asarray(1 / (1 + np.exp(-log_odds)))


def softmax(scores: Floats) -> Floats:
    powers: Floats = scores - scores.max(axis=0)
    np.exp(powers, out=powers)  # in place: with many classes and rows, each copy is large
    powers /= powers.sum(axis=0)
    return powers
