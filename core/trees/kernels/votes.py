"""Adding up the trees' predictions."""

import numpy as np

from core.trees.kernels.compiled import kernel
from core.trees.kernels.nodes import Array


@kernel
def add_votes(predictions: Array, votes: Array, verdict: Array, is_class: bool) -> None:
    """Bring each row's verdict up to date with more trees. NaN abstains, or is no verdict yet.

    `votes` is (rows, classes); for numbers its one column counts the voters.
    """
    for tree in range(len(predictions)):
        for row in range(len(verdict)):
            vote, so_far = predictions[tree, row], verdict[row]
            if np.isnan(vote):
                continue
            leader = vote if np.isnan(so_far) else so_far
            if is_class:
                votes[row, np.uint32(vote)] += 1
                lead = votes[row, np.uint32(vote)] - votes[row, np.uint32(leader)]
                verdict[row] = vote if lead + (vote < leader) > 0 else leader
            else:
                votes[row, 0] += 1
                verdict[row] = leader + (vote - leader) / votes[row, 0]
