"""From encoded rows to nodes, and from codes back to labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.errors import InputError
from core.trees.kernels.nodes import Array, Grove
from core.trees.kernels.routing import BLOCK, SIGNPOST, Journey, descend

UNLIMITED = 2**31 - 1


def bound(limit: int | None) -> int:
    """A limit as the kernels take it: always a plain number."""
    return UNLIMITED if limit is None else min(int(limit), UNLIMITED)


def as_columns(X: Floats) -> Floats:
    """(features, rows) in the one form that the kernels are compiled for; rarely a copy."""
    columns = np.ascontiguousarray(X.T, dtype=np.float64).view()
    columns.flags.writeable = False
    return columns


def send_down(grove: Grove, X: Floats, max_depth: int | None = None) -> Journey:
    """Where each row stops in each tree, and what is predicted there."""
    if X.size >= 2**32:  # a signpost could not say where a column starts
        raise InputError("too_many_to_predict")
    nodes, _, routes, starts = grove
    shape = (len(starts) - 1, len(X))
    journey = Journey(
        signposts=np.empty(len(nodes), SIGNPOST),
        bits=np.empty(len(nodes), np.int64),
        rows=np.empty(BLOCK, np.uint32),
        places=np.empty(BLOCK, np.uint32),
        reached=np.empty(shape, np.uint32),
        predicted=np.empty(shape),
    )
    descend(nodes, routes, starts, as_columns(X).ravel(), bound(max_depth), journey)
    return journey


def as_labels(classes: Sequence[Any], predicted: Floats) -> Array:
    """Class codes as the target column spells them. Numbers (no classes) stay as they are."""
    if not classes:
        return predicted
    return pd.Series(classes).to_numpy()[predicted.astype(np.intp)]
