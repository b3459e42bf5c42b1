"""Growing one tree."""

from core.arguments import require_type
from core.tables.dataset import Dataset
from core.trees.grower import Grower
from core.trees.kernels.nodes import Array
from core.trees.settings import TreeSettings
from core.trees.tree import Tree


def fit_tree(
    data: Dataset, settings: TreeSettings | None = None, weights: Array | None = None
) -> Tree:
    """Grow a tree on every row. A row of weight k counts as k rows, and 0 leaves it out."""
    settings = TreeSettings() if settings is None else settings
    require_type("data", data, Dataset)
    require_type("settings", settings, TreeSettings)
    grower = Grower(data, settings, weights)
    return grower.trees_of(grower.grow())[0]
