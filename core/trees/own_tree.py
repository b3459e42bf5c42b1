"""A learner's own tree, checked and then measured against the algorithm's choices."""

from collections.abc import Sequence

from core.errors import InputError
from core.tables.dataset import Dataset
from core.trees.by_hand import build_tree
from core.trees.given import Step
from core.trees.settings import TreeSettings


def usable_steps(data: Dataset, settings: TreeSettings, steps: Sequence[Step]) -> list[Step]:
    """The steps before the first that does not suit these rows, as one from an old link may not."""
    good, bad, middle = 0, len(steps) + 1, len(steps)
    while bad - good > 1:
        try:
            build_tree(data, settings, steps[:middle])
            good = middle
        except InputError:
            bad = middle
        middle = (good + bad) // 2
    return list(steps[:good])
