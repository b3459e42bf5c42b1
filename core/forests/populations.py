"""Where many training sets come from: a generator whose truth is known, or the table itself."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.evaluation.scores import mean_squared_error
from core.forests.selection import some_rows
from core.tables.catalogue import CATALOGUE, Entry
from core.tables.dataset import Dataset, digest_of
from core.tables.generators import GENERATORS, MEANS
from core.tables.study import Study
from core.trees.plane import make_plane

MOST_ROWS, FEWEST_ROWS, MOST_CELLS = 500, 50, 10_000  # of a training set
PROBES = 300
MANY_ROWS = 10_000  # from which the truth and the noise are worked out
ROWS_AT_ONCE = 16  # so that their weights stay in the processor's cache
FAINTEST = -50  # the log of a weight: far smaller ones are slow to work out, and add nothing


class Probes(NamedTuple):
    """Rows at which to measure a model."""

    X: Floats
    truth: Floats | None  # each one's expected target, or its chance of the second class
    noise: float  # the squared error that the truth itself makes; NaN if unknown


@dataclass(frozen=True, eq=False)
class Halved:
    """Random halves of the training rows. They overlap, so fresh rows would vary more."""

    train: Dataset
    test: Dataset
    seed: int

    @property
    def digest(self) -> str:
        return digest_of(self.train.digest, self.test.digest, self.seed)

    def training_set(self, number: int) -> Dataset:
        width = max(len(self.train.features), len(self.train.classes))  # each node counts classes
        most = min(MOST_ROWS, max(FEWEST_ROWS, MOST_CELLS // width))
        size = min(math.ceil(len(self.train) / 2), most)
        random = np.random.default_rng([self.seed, number])
        return self.train.take(np.sort(random.choice(len(self.train), size, replace=False)))

    def probes(self) -> Probes:
        return Probes(some_rows(self.test, PROBES, self.seed).X, None, math.nan)


@dataclass(frozen=True, eq=False)
class Generated:
    """Fresh rows from a generator. Its noise is Gaussian: on a numeric target, or else on x, y."""

    shape: str  # a key of GENERATORS
    noise: float
    train: Dataset
    seed: int

    @staticmethod
    def suits(entry: Entry, study: Study) -> bool:
        """Whether the study still asks the generator's own question of its own columns."""
        features, choices = study.train.features, study.choices
        return (
            entry.generated
            and (choices.target, choices.task) == (entry.target, entry.task)
            and (choices.features or ())[: len(entry.features)] == entry.features
            and all(feature.kind == "continuous" for feature in features)
        )

    @property
    def digest(self) -> str:
        return digest_of(self.shape, self.noise, self.train.digest, self.seed)

    def training_set(self, number: int) -> Dataset:
        X, y = self._draw(min(len(self.train), MOST_ROWS), self.noise, 2 + number)
        digest = digest_of(self.digest, number)
        return replace(self.train, X=X, y=y, rows=np.arange(len(y)), digest=digest)

    def probes(self) -> Probes:
        X, y = self._draw(PROBES, self.noise, 0)
        if self.train.classes:
            chance = self.truth(X) if self.noise else y
            return Probes(X, chance, float(np.mean(chance * (1 - chance))))
        many, y = self._draw(MANY_ROWS, self.noise, 1)
        return Probes(X, self.truth(X), mean_squared_error(y, self.truth(many)))

    def truth(self, X: Floats) -> Floats:
        """The expected target of encoded rows, or their chance of the second class."""
        if not self.train.classes:
            return MEANS[self.shape](*X.T[list(CATALOGUE[self.shape].features)])
        clean, y = self._draw(MANY_ROWS, 0, 1)
        # Bayes' rule: each clean point counts by how likely its noise is to have put it here.
        scale, chances = 1 / (2 * max(self.noise, 1e-3) ** 2), []
        # -(distance ** 2) * scale is this matrix times (x, y, 1), but for a term that cancels.
        terms = np.vstack([2 * clean[:, :2].T, -(clean[:, :2] ** 2).sum(axis=1)]) * scale
        terms, y = terms.astype(np.float32), y.astype(np.float32)
        points = np.column_stack([X[:, :2], np.ones(len(X))]).astype(np.float32)
        for part in np.array_split(points, 1 + len(X) // ROWS_AT_ONCE):
            nearness = part @ terms
            nearness -= nearness.max(axis=1, keepdims=True)
            weights = np.exp(np.maximum(nearness, FAINTEST, out=nearness), out=nearness)
            chances.append(weights @ y / weights.sum(axis=1))
        return np.concatenate(chances, dtype=np.float64).clip(0, 1)

    def _draw(self, size: int, noise: float, stream: int) -> tuple[Floats, Floats]:
        # The last number keeps every stream apart from the one that made the table on show.
        random = np.random.default_rng([self.seed, stream, 1])
        *columns, y = GENERATORS[self.shape](size, noise, random)
        plane = make_plane(self.train, range(len(columns)))  # it adds any derived features
        return plane.rows_at(np.column_stack(columns)), y


Population = Generated | Halved
