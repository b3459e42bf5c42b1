"""The tree on /tree, and how its picture is being looked at."""

from typing import Any, NamedTuple

from pages.settings.kinds import (
    Choice,
    Flag,
    Number,
    Pick,
    Structure,
    Whole,
    is_number,
    is_position,
    list_of,
    optional,
    row_of,
)
from pages.settings.tables import DATASET

TAB: Choice[str] = Choice("tree_tab", "grow", ("grow", "regions", "overfitting", "predict"))

CRITERION: Choice[str] = Choice("criterion", "entropy", ("entropy", "gain_ratio", "gini"))
MULTIWAY = Flag("multiway", False)
DEPTH: Choice[int | None] = Choice(
    "tree_depth", None, (*range(1, 11), 12, 15, 20, None), look="slider"
)
LEAVES: Choice[int | None] = Choice(
    "tree_leaves", None, (*range(2, 11), 12, 16, 24, 32, 64, 128, None), look="slider"
)
LEAF_ROWS = Whole("tree_leaf_rows", 1, 1, 1_000_000, look="field")
# A gain has the units of the target, so it means nothing on another table.
LEAST_GAIN = Number("tree_least_gain", 0.0, 0, 1e30, 0.01, look="field", follows=DATASET)

# A split is [feature, threshold or null, groups of category codes]; see core.trees.split.
_SPLIT = (is_position, optional(is_number), list_of(list_of(is_position)))

BUILDING = Flag("build", False, follows=DATASET)
# Each step is a leaf followed by its split.
HAND_STEPS: Structure[list[list[Any]]] = Structure(
    "hand", [], list_of(row_of(is_position, *_SPLIT), longest=200), follows=DATASET
)
FINISHED = Flag("hand_finish", False, follows=(HAND_STEPS.id,))

# Whatever changes these gives another tree, in which a node's number means something else.
TREE = (
    *DATASET,
    *(
        s.id
        for s in (CRITERION, MULTIWAY, DEPTH, LEAVES, LEAF_ROWS, LEAST_GAIN, BUILDING, FINISHED)
    ),
)
PARTS = ("rivals", "working", "threshold", "rows", "compare")


class Looking(NamedTuple):
    """The settings of one tree picture."""

    step: Pick  # how many splits are on show; unless it is chosen, all of them
    node: Pick  # the chosen node; unless it is chosen, the one that the step split
    folds: Structure[list[list[int]]]  # [node, 1] for one opened by hand, [node, 0] for one folded
    tried: Structure[list[Any] | None]  # a split; a feature alone stands for its best one
    part: Choice[str | None]  # what the panel shows


def _is_tried(value: Any) -> bool:
    return row_of(*_SPLIT)(value) or row_of(is_position)(value)


def looking(prefix: str, follows: tuple[str, ...]) -> Looking:
    """Settings for one more picture. Naming them in a module here declares them."""
    return Looking(
        Pick(f"{prefix}step", 0, follows=follows),
        Pick(f"{prefix}node", 0, follows=follows),
        Structure(
            f"{prefix}folds", [], list_of(row_of(is_position, is_position), 200), follows=follows
        ),
        Structure(f"{prefix}try", None, _is_tried, follows=follows),
        Choice(f"{prefix}why", None, PARTS),
    )


STEP, NODE, FOLDS, TRIED, PART = GROWING = looking("tree_", TREE)
