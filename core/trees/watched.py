"""Growing one large tree while someone waits, and may lose patience."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count

from core.tables.dataset import Dataset
from core.trees.grower import Grower
from core.trees.settings import TreeSettings
from core.trees.tree import Tree

SECONDS_BETWEEN_REPORTS = 0.05
REPORTS_TO_HALF_WAY = 15


def fit_watched(
    data: Dataset, settings: TreeSettings, progress: Callable[[int, int], None]
) -> Tree:
    """The tree of `fit_tree`. `progress` is called on this thread, and may raise to cancel.

    Nobody knows a tree's size until it has grown, so the share reported only creeps towards 1.
    """
    grower = Grower(data, settings)
    with ThreadPoolExecutor(1) as pool:
        growing = pool.submit(grower.grow)
        try:
            for done in count():
                progress(done, done + REPORTS_TO_HALF_WAY)
                if wait([growing], SECONDS_BETWEEN_REPORTS).done:
                    break
        finally:
            grower.stop[0] = True  # if it is still growing, it gives up at its next node
    return grower.trees_of(growing.result())[0]
