"""Fitting any model from its settings, so that all can be judged alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from core.arrays import Floats
from core.boosting.fit import fit_boosting, trees_per_round
from core.boosting.settings import BoostingSettings
from core.errors import InputError
from core.evaluation.baseline import fit_baseline
from core.evaluation.metrics import Metric, Model
from core.forests.forest import fit_forest
from core.forests.settings import ForestSettings
from core.limits import LIMITS
from core.linear.fit import fit_linear
from core.linear.logistic import fit_logistic
from core.tables.dataset import Dataset
from core.trees import pruning
from core.trees.class_weights import require_class_weight
from core.trees.fit import Progress, fit_with_progress
from core.trees.settings import TreeSettings


@dataclass(frozen=True)
class LinearSettings:
    """Least squares for a numeric target, and logistic regression for classes."""

    intercept: bool = True  # logistic regression always has one
    class_weight: str | None = None
    features: Sequence[str] | None = None  # by name; None takes them all

    def __post_init__(self) -> None:
        require_class_weight(self.class_weight)


@dataclass(frozen=True)
class PrunedSettings:
    """A tree, and then cost-complexity pruning."""

    tree: TreeSettings
    alpha: float | Metric  # or the metric by which cross-validation is to choose α


@dataclass(frozen=True)
class _OnFeatures:
    """A model that was fitted to some of the features."""

    model: Any
    positions: list[int]

    def predict_encoded(self, X: Floats) -> Any:
        return self.model.predict_encoded(X[:, self.positions])

    def probabilities(self, X: Floats) -> Any:
        return self.model.probabilities(X[:, self.positions])


def _fit_linear(data: Dataset, settings: LinearSettings, progress: Progress) -> Model:
    names = data.feature_names
    wanted = names if settings.features is None else settings.features
    if absent := [name for name in wanted if name not in names]:
        raise InputError("missing_columns", columns=absent)
    kept = [at for at, name in enumerate(names) if name in wanted]
    if data.classes:
        return _OnFeatures(fit_logistic(data.select(kept), settings.class_weight, progress), kept)
    return _OnFeatures(fit_linear(data.select(kept), settings.intercept, progress), kept)


def _fit_pruned(data: Dataset, settings: PrunedSettings, progress: Progress) -> Model:
    path, alpha = (
        pruning.pruning_path(fit_with_progress(data, settings.tree, progress)),
        settings.alpha,
    )
    if not isinstance(alpha, Metric):
        return path.pruned(path.at(alpha))
    if pruning.fold_count(data) < 2:
        return path.tree
    return path.pruned(
        pruning.best_tree(pruning.cross_validate(path, data, progress, alpha), alpha)
    )


_FITTERS: dict[type, Callable[[Dataset, Any, Progress], Model]] = {
    type(None): lambda data, settings, progress: fit_baseline(data),
    LinearSettings: _fit_linear,
    TreeSettings: fit_with_progress,
    PrunedSettings: _fit_pruned,
    ForestSettings: lambda data, own, progress: fit_forest(data, own, LIMITS.workers, progress),
    BoostingSettings: fit_boosting,
}


def trees_to_fit(data: Dataset, settings: object) -> int:
    """How many trees one fit grows."""
    if isinstance(settings, BoostingSettings):
        return int(settings.n_estimators) * trees_per_round(data, settings.for_task(data.task))
    if isinstance(settings, ForestSettings):
        return int(settings.n_estimators)
    if isinstance(settings, PrunedSettings):
        return 1 + pruning.FOLDS * isinstance(settings.alpha, Metric)
    return int(isinstance(settings, TreeSettings))


def fit_model(data: Dataset, settings: object, progress: Progress) -> Model:
    """All that it learns, filled gaps and pruning too, is from `data`. None is the baseline."""
    if type(settings) not in _FITTERS:
        details = {"expected": "model's settings", "given": type(settings).__name__}
        raise InputError("wrong_type", name="settings", **details)
    return _FITTERS[type(settings)](data, settings, progress)
