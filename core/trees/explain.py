"""Why a node split as it did, or why it did not."""

from dataclasses import dataclass, replace
from typing import Literal

from core.arrays import Floats
from core.trees.candidates import Candidate, best_candidates, tie_tolerance, try_split
from core.trees.grown import Grown
from core.trees.impurity import gain_ratio, weighted_impurity
from core.trees.split import Split
from core.trees.sweep import sweep

Stop = Literal[
    "pure", "alike", "min_samples_leaf", "max_depth", "min_gain", "max_leaf_nodes", "early"
]


@dataclass(frozen=True)
class SplitExplanation:
    ranked: tuple[Candidate, ...]  # each feature's best split; of equals, the one made comes first
    tied: tuple[Split, ...]  # all that share the best score, other thresholds too; none if one wins
    made: Candidate | None  # the node's own split
    stop: Stop | None  # why there is none; "early" if no setting is the reason

    @property
    def given_up(self) -> float:
        """How far the split made falls short of the best. Only a split made by hand can."""
        if self.made is None or not self.ranked:
            return 0.0
        shortfall = self.ranked[0].score - self.made.score
        return shortfall if shortfall > tie_tolerance(self.made.stump.impurity[0]) else 0.0


def explain(grown: Grown, node: int) -> SplitExplanation:
    tree = grown.tree
    split = tree.split(node)
    tolerance = tie_tolerance(tree.impurity[node])
    # A forest's nodes try their features in a random order, so the earliest need not win.
    favourite = split.feature if split and grown.allowed else None
    ranked = _ranked(_candidates(grown, node), tolerance, favourite)
    best = [c for c in ranked if c.score >= ranked[0].score - tolerance]
    tied = [equal for candidate in best for equal in _equals(grown, node, candidate)]
    made = next((candidate for candidate in ranked if candidate.split == split), None)
    if split and not made:  # made by hand
        made = measure(grown, node, split)
    stop = None if split else _why_stopped(grown, node, ranked)
    return SplitExplanation(tuple(ranked), tuple(tied) if len(tied) > 1 else (), made, stop)


def measure(grown: Grown, node: int, split: Split) -> Candidate:
    """Any split of the node's rows. Raises InputError if it does not suit them."""
    return try_split(grown.data, grown.tree.settings, grown.rows_at(node), split, grown.weights)


def loss_of(candidate: Candidate) -> float:
    """The children's impurity, weighted by their rows."""
    return float(weighted_impurity(candidate.stump.rows[1:], candidate.stump.impurity[1:]))


def targets_by_branch(grown: Grown, node: int, candidate: Candidate) -> list[Floats]:
    x, y = grown.cells(node, candidate.split.feature)
    reached = candidate.stump.leaves(x.reshape(-1, 1))
    return [y[reached == child] for child in candidate.stump.children(0)]


def _candidates(grown: Grown, node: int, *, any_size: bool = False) -> list[Candidate]:
    settings = grown.tree.settings
    if not grown.tree.impurity[node]:
        return []
    if any_size:
        settings = replace(settings, min_samples_leaf=1)
    found = best_candidates(grown.data, settings, grown.rows_at(node), grown.weights)
    allowed = sorted(grown.allowed(node)) if grown.allowed else range(len(found))
    return [candidate for feature in allowed if (candidate := found[feature])]


def _ranked(
    candidates: list[Candidate], tolerance: float, favourite: int | None
) -> list[Candidate]:
    """Best first. Scores within the tolerance are equal, and keep the order of the columns."""
    levels: list[tuple[float, Candidate]] = []
    for score, candidate in sorted(((c.score, c) for c in candidates), key=lambda pair: -pair[0]):
        is_equal = levels and score >= levels[-1][0] - tolerance
        levels.append((levels[-1][0] if is_equal else score, candidate))
    levels.sort(
        key=lambda pair: (-pair[0], pair[1].split.feature != favourite, pair[1].split.feature)
    )
    return [candidate for _, candidate in levels]


def _equals(grown: Grown, node: int, candidate: Candidate) -> list[Split]:
    """The candidate's split, and the higher thresholds of its feature that score the same."""
    split = candidate.split
    if split.threshold is None:
        return [split]
    swept = sweep(grown, node, split.feature)
    tolerance = tie_tolerance(grown.tree.impurity[node])
    higher = [at for at in swept.best(tolerance) if swept.thresholds[at] > split.threshold]
    if grown.tree.criterion == "gain_ratio":
        ratios = {at: gain_ratio(swept.gain[at], swept.rows[at]) for at in higher}
        higher = [at for at in higher if abs(ratios[at] - candidate.score) <= tolerance]
    return [split, *map(swept.split, higher)]


def _why_stopped(grown: Grown, node: int, ranked: list[Candidate]) -> Stop:
    tree, settings = grown.tree, grown.tree.settings
    if not tree.impurity[node]:
        return "pure"
    if settings.max_depth is not None and tree.depth[node] >= settings.max_depth:
        return "max_depth"
    if not ranked:
        return "min_samples_leaf" if _candidates(grown, node, any_size=True) else "alike"
    if ranked[0].gain < settings.min_gain - tie_tolerance(tree.impurity[node]):
        return "min_gain"
    leaves_after = tree.n_leaves + ranked[0].split.n_branches - 1
    if settings.max_leaf_nodes is not None and leaves_after > settings.max_leaf_nodes:
        return "max_leaf_nodes"
    return "early"
