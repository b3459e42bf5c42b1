"""Where a tree goes wrong."""

import numpy as np

from core.arrays import Floats, Ints
from core.tables.dataset import Dataset
from core.trees.tree import Tree


def confusion(tree: Tree, data: Dataset) -> Ints:
    """(true class, predicted class): how many rows."""
    classes = len(data.classes)
    pairs = (data.y * classes + tree.predict_encoded(data.X)).astype(np.int64)
    return np.bincount(pairs, minlength=classes**2).reshape(classes, classes)


def residuals(tree: Tree, data: Dataset) -> tuple[Floats, Floats]:
    """Each row's prediction, and its true value minus that."""
    predicted = tree.predict_encoded(data.X)
    return predicted, data.y - predicted
