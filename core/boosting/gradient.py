"""Gradient boosting: fit a tree to the residuals, add it on shrunk, and repeat."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats
from core.boosting.losses import Loss, SquaredError
from core.trees.records import NODE
from core.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class GradientRound:
    scores: Floats  # (outputs, rows) the sum so far
    residuals: Floats  # (outputs, rows) the negative gradient of the loss there
    trees: tuple[Tree, ...]  # one for each output; a leaf's value is its step
    next_scores: Floats


def gradient_rounds(
    X: Floats,
    loss: Loss,
    learning_rate: float,
    fit_tree: Callable[[Floats], Tree],
    scores: Floats | None = None,
) -> Iterator[GradientRound]:
    """Round after round, for as long as the caller asks. The scores start at the best constant."""
    if scores is None:
        scores = np.repeat(loss.start[:, np.newaxis], len(X), axis=1)
    while True:
        done = _round(X, loss, learning_rate, fit_tree, scores)
        scores = done.next_scores
        yield done
        del done  # with many classes its arrays are large, and the next round needs the room


def _round(
    X: Floats, loss: Loss, learning_rate: float, fit_tree: Callable[[Floats], Tree], scores: Floats
) -> GradientRound:
    residuals, next_scores, trees = loss.residuals(scores), scores.copy(), []
    for output, target in enumerate(residuals):
        tree = fit_tree(target)
        leaves = tree.leaves(X)
        steps = loss.steps(tree, leaves, target)
        next_scores[output] += (learning_rate * steps)[leaves]
        # Under squared error the leaves hold their steps already.
        trees.append(tree if isinstance(loss, SquaredError) else _with_leaf_values(tree, steps))
    return GradientRound(scores, residuals, tuple(trees), next_scores)


def _with_leaf_values(tree: Tree, values: Floats) -> Tree:
    nodes = np.frombuffer(bytearray(tree.nodes.tobytes()), NODE)  # `copy` goes field by field
    np.copyto(nodes["value"], values, where=tree.is_leaf)
    return replace(tree, nodes=nodes)
