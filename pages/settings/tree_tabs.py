"""The Regions, Overfitting and Predict tabs of /tree, and its exports."""

from pages.settings.kinds import Choice, Flag, Pick, Structure, Whole, is_number
from pages.settings.tables import DATASET
from pages.settings.tree import TREE, looking

# Positions among the features. One past the last, ACROSS stands alone against the target.
ACROSS = Pick("region_x", 0, follows=DATASET)
UP = Pick("region_y", 1, follows=DATASET)
SOURCE: Choice[str] = Choice("region_tree", "own", ("own", "slice"))
ON_PLANE = looking("plane_", (*TREE, ACROSS.id, UP.id))

OVERFIT: Choice[str] = Choice("overfit", "depth", ("depth", "pruning", "nudge"))
BESIDE: Choice[str] = Choice("overfit_beside", "mistakes", ("mistakes", "tree"))
BEST = "best"  # the α that cross-validation chooses
ALPHA: Structure[float | str] = Structure(
    "alpha", 0, lambda value: value == BEST or (is_number(value) and value >= 0), follows=DATASET
)
PRUNED = looking("pruned_", (*TREE, ALPHA.id))
NUDGE_PERCENT: Choice[int] = Choice("nudge_percent", 5, (1, 2, 5, 10, 20), look="slider")
NUDGE_SEED = Whole("nudge_seed", 0, 0, 2**31 - 1)

PREDICT: Choice[str] = Choice("predict_part", "row", ("row", "importances"))
USE_PRUNED = Flag("use_pruned", True, follows=(ALPHA.id,))

EXPORT: Choice[str] = Choice("export", "rules", ("rules", "dot", "json", "script"))
