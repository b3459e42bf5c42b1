"""From the settings to the forest on show."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from core.arrays import Floats
from core.forests.defaults import starting_leaf_rows, starting_trees
from core.forests.forest import Forest, fit_forest
from core.forests.importance import impurity_importances
from core.forests.settings import ForestSettings
from core.limits import LIMITS
from core.tables.dataset import Dataset, digest_of
from core.trees.tree import Tree
from pages.forest.settings import (
    BOOTSTRAP,
    CRITERION,
    DEPTH,
    FEATURES,
    LEAF_ROWS,
    LEAF_SIZES,
    SEED,
    SHARE,
    TREE,
    TREE_COUNTS,
    TREES,
)
from pages.prediction.settings import CLASS_WEIGHT
from pages.toolkit.settings.kinds import Setting, Whole
from pages.toolkit.stage import Stage
from pages.toolkit.stage.base import Progress
from pages.toolkit.state.cache import cached, is_remembered
from pages.toolkit.text import Translator
from pages.toolkit.text.numbers import percent
from pages.tree.model import tree_for

QUICKER_TO_REGROW = 5000  # cells, up to which growing a tree takes less time than cutting one


def hyperparameters(stage: Stage) -> dict[str, Setting[Any]]:
    """The forest's settings as they suit the table on show, by their names in `core`."""
    return dict(_suited(stage.study.train, stage.t.language))


@cached
def _suited(data: Dataset, language: str) -> dict[str, Setting[Any]]:
    t = Translator(language)
    n_features, trees = len(data.features), starting_trees(data, TREE_COUNTS)
    tried = ForestSettings().features_tried(n_features, data.task)
    criteria = {name: t(f"setting.criterion.{name}") for name in CRITERION.options}
    return {
        "n_estimators": TREES.but(default=trees),
        "max_depth": DEPTH,
        "max_features": FEATURES.but(default=tried, high=n_features),
        "min_samples_leaf": LEAF_ROWS.but(default=starting_leaf_rows(data, trees, LEAF_SIZES)),
        **({"criterion": CRITERION.but(labels=criteria)} if data.classes else {}),
        "bootstrap": BOOTSTRAP,
        "max_samples": SHARE.but(labels={share: percent(share, 0) for share in SHARE.options}),
        "seed": SEED,
        **({"class_weight": CLASS_WEIGHT} if data.classes else {}),
    }


def chosen_values(stage: Stage) -> dict[str, Any]:
    return {name: stage.get(setting) for name, setting in hyperparameters(stage).items()}


def settings_from(values: dict[str, Any]) -> ForestSettings:
    weights: dict[str, Any] = {"class_weight": "balanced" if values.get("class_weight") else None}
    return ForestSettings(**values | weights)


def forest_settings(stage: Stage) -> ForestSettings:
    return settings_from(chosen_values(stage))


def forest_for(stage: Stage, data: Dataset, settings: ForestSettings) -> Forest:
    """Cached. If it can be, it is cut from a larger or deeper forest, or grown from a smaller."""
    wanted = settings.n_estimators
    more = [wanted, *(count for count in TREE_COUNTS if count > wanted)]

    def name(depth: int | None) -> str:
        return digest_of(
            "forest", data.digest, vars(settings) | {"n_estimators": 1, "max_depth": depth}
        )

    def known(depth: int | None, counts: Iterable[int]) -> int | None:
        family = name(depth)
        return next((count for count in counts if is_remembered((family, count))), None)

    def other(trees: int, depth: int | None) -> Forest:
        return forest_for(stage, data, replace(settings, n_estimators=trees, max_depth=depth))

    def grow(progress: Progress) -> Forest:
        depth = settings.max_depth
        if depth and data.X.size > QUICKER_TO_REGROW and known(None, more):
            return other(wanted, None).limited(max_depth=depth)
        fewer = known(depth, (count for count in reversed(TREE_COUNTS) if count < wanted))
        grown = other(fewer, depth).trees if fewer else ()
        return fit_forest(data, settings, LIMITS.workers, progress, grown)

    # A larger forest's first trees get no entry of their own, which would count their size again.
    if (trees := known(settings.max_depth, more) or wanted) > wanted:
        return other(trees, settings.max_depth).limited(wanted)
    return stage.work((name(settings.max_depth), wanted), grow)


def current_forest(stage: Stage) -> Forest:
    return forest_for(stage, stage.study.train, forest_settings(stage))


def pilot_forest(stage: Stage) -> Forest:
    """A small forest that no control changes. It picks the axes and the row to open on."""
    train = stage.study.train
    return forest_for(stage, train, ForestSettings(starting_trees(train, range(1, 21)), 4))


def impurity_importance(stage: Stage, train: Dataset, model: Forest | Tree) -> Floats:
    """Of a model that grew on `train`."""
    trees = model.trees if isinstance(model, Forest) else [model]
    key = ("impurity importance", train, model.settings)
    return stage.work(key, lambda progress: impurity_importances(trees, progress))


def single_tree(stage: Stage, data: Dataset) -> Tree:
    """An ordinary tree with the forest's limits, which sees every row and every feature."""
    return tree_for(stage, data, forest_settings(stage).for_trees())


def tree_number(stage: Stage) -> Whole:
    """The setting that names one of this forest's trees, counted from 1."""
    return TREE.but(high=forest_settings(stage).n_estimators)
