"""Compiling the engine before anybody waits for it."""

import pandas as pd

from core.forests.forest import ForestSettings, fit_forest
from core.tables.encoding import make_dataset
from core.trees.fit import fit_tree
from core.trees.pruning import pruning_path


def warm_up() -> None:
    """Compile every kernel, or load it from disk: those of a single tree first."""
    frame = pd.DataFrame({"x": [0.5, 1.5, 0.5, 2.5], "y": ["a", "b", "a", "b"]})
    data = make_dataset(frame, "y", features=["x"])
    tree = fit_tree(data)
    tree.predict_encoded(data.X)
    forest = fit_forest(data, ForestSettings(n_estimators=1))
    forest.predict_encoded(data.X)
    forest.draws(0)
    forest.allowed_features(0, 0)
    pruning_path(tree)
