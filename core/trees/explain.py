"""Why a node split as it did, or why it did not."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.trees.candidates import every_cut, thresholds_after
from core.trees.conventions import TIE
from core.trees.grow import stop_after_search, stop_before_search
from core.trees.grown import Grown
from core.trees.impurity import gain_ratio, weighted_impurity
from core.trees.node import TARGET, WEIGHT, Node, target_means
from core.trees.search import add_missing, gains
from core.trees.split import Split
from core.trees.stumps import Candidate, best_candidates, try_split

COUNTS_AT_ONCE = 200_000  # values x classes


@dataclass(frozen=True)
class SplitExplanation:
    ranked: tuple[Candidate, ...]  # each feature's best split; of equals, the one made comes first
    tied: tuple[Split, ...]  # all that share the best score, other thresholds too; none if one wins
    made: Candidate | None  # the node's own split
    stop: str | None  # why there is none: see `_why_stopped`

    @property
    def given_up(self) -> float:
        """How far the split made falls short of the best. Only a split made by hand can."""
        if self.made is None or not self.ranked:
            return 0.0
        shortfall = self.ranked[0].score - self.made.score
        return shortfall if shortfall > TIE * self.made.stump.impurity[0] else 0.0


@dataclass(frozen=True, eq=False)
class Sweep:
    """The search on one feature, an entry for each allowed threshold, rising.

    The axis of length 2 is the two children.
    """

    node: Node
    feature: int
    highest: Floats  # the last value that goes left
    thresholds: Floats  # infinity parts only the missing values from the rest
    rows: Floats  # (thresholds, 2)
    impurity: Floats  # (thresholds, 2)
    gain: Floats
    missing_branch: Ints

    def values(self, entries: Ints) -> Floats:
        """(entries, 2, classes) class counts, or (entries, 2, 1) means. The entries must rise."""
        node = self.node
        children = _cut_after(node, self.feature, self.highest[entries])[0]
        if node.data.classes:
            return children[..., TARGET]
        return np.asarray(node.value + np.sqrt(node.impurity) * target_means(children)[..., :1])

    def split(self, entry: int) -> Split:
        threshold = float(self.thresholds[entry])
        return Split(self.feature, threshold if threshold < np.inf else None)

    def entry_of(self, split: Split) -> int:
        """The entry nearest to a split's threshold."""
        if split.threshold is None:
            return len(self.thresholds) - 1
        return int(
            np.abs(self.thresholds / 2 - split.threshold / 2).argmin()
        )  # halves: no overflow


def explain(grown: Grown, number: int) -> SplitExplanation:
    node, split = grown.node(number), grown.tree.split(number)
    rivals = best_candidates(node)
    if grown.allowed:
        allowed = set(grown.allowed(number))
        rivals = [rival for rival in rivals if rival.split.feature in allowed]
    # A forest's nodes try their features in a random order, so the earliest need not win.
    ranked = _ranked(rivals, node.tolerance, split.feature if split and grown.allowed else None)
    best = [rival for rival in ranked if rival.score >= ranked[0].score - node.tolerance]
    tied = [equal for rival in best for equal in _equals(node, rival)]
    made = next((rival for rival in ranked if rival.split == split), None)
    if split and not made:  # made by hand
        made = try_split(node, split)
    stop = None if split else _why_stopped(node, ranked, grown.tree.n_leaves)
    return SplitExplanation(tuple(ranked), tuple(tied) if len(tied) > 1 else (), made, stop)


def sweep(node: Node, feature: int) -> Sweep:
    x, parts = node.x(feature), []
    values = np.unique(x[~np.isnan(x)])
    for some in np.array_split(values, 1 + len(values) * len(node.data.classes) // COUNTS_AT_ONCE):
        children, missing_branch = _cut_after(node, feature, some)
        rows, impurity = children[..., WEIGHT].copy(), node.impurity_of(children)
        parts.append((rows, impurity, gains(node, children), missing_branch))
    rows, impurity, gain, missing_branch = map(np.concatenate, zip(*parts, strict=True))
    allowed = np.flatnonzero(gain >= 0)
    thresholds = thresholds_after(node, feature, values, allowed)
    numbers = rows[allowed], impurity[allowed], gain[allowed], missing_branch[allowed]
    return Sweep(node, feature, values[allowed], thresholds, *numbers)


def _cut_after(node: Node, feature: int, values: Floats) -> tuple[Floats, Ints]:
    """The children of a cut after each of these rising values, and the missing values' branch."""
    x = node.x(feature)
    by_range = node.statistics_by(np.searchsorted(values, x) + np.isnan(x), len(values) + 2)
    return add_missing(node, every_cut(by_range[:-1])[:-1], by_range[-1])


def loss_of(candidate: Candidate) -> float:
    """The children's impurity, weighted by their rows."""
    return float(weighted_impurity(candidate.stump.rows[1:], candidate.stump.impurity[1:]))


def targets_by_branch(grown: Grown, node: int, candidate: Candidate) -> list[Floats]:
    x, y = grown.cells(node, candidate.split.feature)
    return [y[part] for part in candidate.split.partition(x)]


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


def _equals(node: Node, candidate: Candidate) -> list[Split]:
    """The candidate's split, and the higher thresholds of its feature that score the same."""
    split = candidate.split
    if split.threshold is None:
        return [split]
    swept = sweep(node, split.feature)
    is_equal = swept.gain >= swept.gain.max() - node.tolerance
    higher = np.flatnonzero(is_equal & (swept.thresholds > split.threshold)).tolist()
    if node.settings.criterion == "gain_ratio":
        ratios = {at: gain_ratio(swept.gain[at], swept.rows[at]) for at in higher}
        higher = [at for at in higher if abs(ratios[at] - candidate.score) <= node.tolerance]
    return [split, *map(swept.split, higher)]


def _why_stopped(node: Node, ranked: list[Candidate], n_leaves: int) -> str:
    """Growth's own reason, with "no_split" told apart; "early" if it would have gone on."""
    best = ranked[0] if ranked else None
    stop = stop_before_search(node) or stop_after_search(node, best, n_leaves)
    if stop != "no_split":
        return stop or "early"
    X = node.data.X[node.rows]
    are_alike = np.array_equal(X, np.broadcast_to(X[0], X.shape), equal_nan=True)
    return "alike" if are_alike else "min_samples_leaf"
