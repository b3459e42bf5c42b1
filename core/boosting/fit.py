"""Running the rounds: the checks, the limits on work, and the reuse of trees already grown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from operator import attrgetter

import numpy as np

from core.arguments import require_type
from core.arrays import Array, Floats
from core.boosting.adaboost import AdaBoostRound, adaboost_rounds
from core.boosting.gradient import GradientRound, gradient_rounds
from core.boosting.losses import loss_for
from core.boosting.model import BoostedTrees
from core.boosting.settings import BoostingSettings
from core.checkpoints import waited_for
from core.errors import InputError
from core.forests.forest import require_memory_fits
from core.limits import LIMITS
from core.tables.dataset import Dataset, digest_of
from core.trees.class_weights import class_weighted
from core.trees.fit import Progress, TreeGrower
from core.trees.tree import Tree

LONG_TREE = 5_000_000  # cells x classes: one tree may then take seconds, and must be stoppable


def fit_boosting(
    data: Dataset,
    settings: BoostingSettings | None = None,
    progress: Progress | None = None,
    grown: Sequence[Tree] = (),
) -> BoostedTrees:
    """Boost on every row. `grown` may hold the trees of a shorter run, to go on from."""
    settings = BoostingSettings() if settings is None else settings
    require_type("data", data, Dataset)
    require_type("settings", settings, BoostingSettings)
    settings = settings.for_task(data.task)
    if settings.n_estimators > (fit := most_rounds(data, settings)):
        size = {"rows": len(data), "columns": len(data.features)}
        raise InputError("boosting_too_large", rounds=settings.n_estimators, fit=fit, **size)
    return Booster(data, settings, progress, grown).fit()


def trees_per_round(data: Dataset, settings: BoostingSettings) -> int:
    has_many = settings.method == "gradient" and len(data.classes) > 2
    return len(data.classes) if has_many else 1


def most_rounds(data: Dataset, settings: BoostingSettings) -> int:
    return int(LIMITS.work // max(1, data.X.size * trees_per_round(data, settings)))


def as_regression(data: Dataset, target: Floats, name: str = "residual") -> Dataset:
    """The same rows with residuals for a target. Gradient boosting grows only regression trees."""
    digest = digest_of(data.digest, name, target.tobytes())
    return replace(data, y=target, target=name, task="regression", classes=(), digest=digest)


class Booster:
    """One run. It takes its trees from `grown` while those last, so it can also replay a model."""

    def __init__(
        self,
        data: Dataset,
        settings: BoostingSettings,
        progress: Progress | None = None,
        grown: Sequence[Tree] = (),
    ) -> None:
        self.data, self.settings, self.progress, self.grown = data, settings, progress, grown
        self.weights = class_weighted(data, settings.class_weight)
        self.is_adaboost = settings.method == "adaboost"
        rows = data if self.is_adaboost else as_regression(data, data.y)
        self._done, self._in_all = 0, settings.n_estimators * trees_per_round(data, settings)
        self._grower = TreeGrower(rows, settings.for_trees(), n_trees=self._in_all)
        if not len(data):
            raise InputError("nothing_to_learn")
        self.loss = loss_for(data, self.weights)

    def adaboost(self) -> Iterator[AdaBoostRound]:
        rate = float(self.settings.learning_rate)
        rounds = adaboost_rounds(self.data, self.weights, rate, self._next_tree)
        return islice(rounds, self.settings.n_estimators)

    def gradient(self) -> Iterator[GradientRound]:
        def fit_tree(residuals: Floats) -> Tree:
            return self._next_tree(self.weights if self.settings.class_weight else None, residuals)

        rate = float(self.settings.learning_rate)
        rounds = gradient_rounds(self.data.X, self.loss, rate, fit_tree)
        return islice(rounds, self.settings.n_estimators)

    def fit(self) -> BoostedTrees:
        shared = (self.data.features, self.data.classes, self.settings)
        if not self.is_adaboost:
            fitted = tuple(chain.from_iterable(map(attrgetter("trees"), self.gradient())))
            rates = np.full(len(fitted), float(self.settings.learning_rate))
            return BoostedTrees(*shared, self.loss.start, fitted, rates)
        trees, alphas = [], []
        for done in self.adaboost():
            if done.ending != "useless":
                trees.append(done.tree)
                alphas.append(done.alpha)
        no_votes = np.zeros(len(self.data.classes))
        return BoostedTrees(*shared, no_votes, tuple(trees), np.array(alphas), done.ending)

    def _next_tree(self, weights: Array | None, target: Floats | None = None) -> Tree:
        if self.progress:
            self.progress(self._done, self._in_all)
        is_known = self._done < len(self.grown)
        tree = self.grown[self._done] if is_known else self._grow(weights, target)
        require_memory_fits(tree, self._in_all)
        self._done += 1
        return tree

    def _grow(self, weights: Array | None, target: Floats | None) -> Tree:
        grow, rows = partial(self._grower.grow, weights, target), self._grower.data
        is_long = rows.X.size * max(1, len(rows.classes)) > LONG_TREE
        return waited_for(grow, self._grower.cancel) if is_long else grow()
