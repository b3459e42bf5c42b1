"""A boosted model: a start, and a weighted sum of trees."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from core.arguments import require_classes
from core.arrays import Array, Floats
from core.boosting.adaboost import Ending
from core.boosting.losses import sigmoid, softmax
from core.boosting.settings import BoostingSettings
from core.tables.dataset import Feature, encode
from core.trees.predict import apply, as_labels
from core.trees.tree import Tree

PREDICTIONS_AT_ONCE = 1_000_000  # trees x rows


@dataclass(frozen=True, eq=False)
class BoostedTrees:
    """Its scores are (outputs, rows): in AdaBoost each class's votes, and else as in losses.py."""

    features: tuple[Feature, ...]
    classes: tuple[Any, ...]  # empty for regression
    settings: BoostingSettings  # with the method spelt out
    start: Floats  # (outputs,) the scores before any tree
    trees: tuple[Tree, ...]  # round by round
    tree_weights: Floats  # (trees,) AdaBoost's α, or the learning rate
    ending: Ending | None = None  # why AdaBoost could go no further

    @property
    def is_adaboost(self) -> bool:
        return self.settings.method == "adaboost"

    @property
    def trees_per_round(self) -> int:
        return 1 if self.is_adaboost else len(self.start)

    @property
    def n_rounds(self) -> int:
        return len(self.trees) // self.trees_per_round

    def staged_scores(self, X: Floats) -> Iterator[Floats]:
        """The scores of encoded rows at the start, and then after each round."""
        scores, X = np.repeat(self.start[:, np.newaxis], len(X), axis=1), np.asfortranarray(X)
        yield scores
        codes, each = np.arange(len(self.classes))[:, np.newaxis], self.trees_per_round
        at_once = each * max(1, PREDICTIONS_AT_ONCE // max(1, each * len(X)))
        for first in range(0, len(self.trees), at_once):
            predictions = apply(self.trees[first : first + at_once], X)[1]
            for at in range(0, len(predictions), each):
                said = predictions[at] == codes if self.is_adaboost else predictions[at : at + each]
                scores = scores + self.tree_weights[first + at] * said
                yield scores

    def scores(self, X: Floats) -> Floats:
        for scores in self.staged_scores(X):  # noqa: B007 (the last, without keeping the others)
            pass
        return scores

    def predictions_from(self, scores: Floats) -> Floats:
        """Numbers, or the code of the class with the highest score: of equals, the first."""
        if not self.classes:
            return np.asarray(scores[0])
        if len(scores) > 2:
            return np.asarray(scores.argmax(axis=0), np.float64)
        return np.asarray(scores[-1] > (scores[0] if len(scores) == 2 else 0), np.float64)

    def probabilities_from(self, scores: Floats) -> Floats:
        """(rows, classes). AdaBoost's exponential loss is least where votes are ½ log-odds."""
        require_classes(self.classes)
        if len(scores) == 1:
            return sigmoid(np.concatenate([-scores, scores])).T
        return softmax(2 * scores if self.is_adaboost else scores).T

    def predict_encoded(self, X: Floats) -> Floats:
        return self.predictions_from(self.scores(X))

    def predict(self, frame: pd.DataFrame) -> Array:
        """Labels or numbers, as in the target column."""
        return as_labels(self.classes, self.predict_encoded(encode(self.features, frame)))

    def probabilities(self, X: Floats) -> Floats:
        return self.probabilities_from(self.scores(X))

    def predict_proba(self, frame: pd.DataFrame) -> Floats:
        return self.probabilities(encode(self.features, frame))

    def limited(self, n_estimators: int) -> "BoostedTrees":
        """The model as it stood after so many rounds, or with 0 at its start."""
        kept = n_estimators * self.trees_per_round
        last_round = self.n_rounds + (self.ending == "useless")  # whose tree is not kept
        return replace(
            self,
            settings=replace(self.settings, n_estimators=max(1, n_estimators)),
            trees=self.trees[:kept],
            tree_weights=self.tree_weights[:kept],
            ending=self.ending if n_estimators >= last_round else None,
        )
