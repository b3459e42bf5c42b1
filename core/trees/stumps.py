"""A candidate split with all its numbers, for showing. It is held as a tree of depth 1."""

from dataclasses import dataclass, replace

from core import engine
from core.trees.by_hand import completed
from core.trees.fit import fit_on_each_feature
from core.trees.impurity import gain_ratio
from core.trees.node import Node
from core.trees.search import ScoredSplit, best_split_on
from core.trees.split import Split
from core.trees.tree import Tree

LARGE_NODE = 50_000  # rows x features or classes; from here on, the engine is worth waiting for


@dataclass(frozen=True)
class Candidate(ScoredSplit):
    stump: Tree  # node 0 is the node, and the rest are its children

    @property
    def gain_ratio(self) -> float:
        return gain_ratio(self.gain, self.stump.rows[1:])


def best_candidates(node: Node) -> list[Candidate]:
    """The best split of each feature that has one. Of the limits, only the leaf size applies."""
    if node.impurity <= 0:
        return []
    features = range(len(node.data.features))
    size = len(node.rows) * max(len(features), len(node.data.classes))
    if size < LARGE_NODE and not engine.is_loaded():
        found = (best_split_on(node, feature) for feature in features)
        return [_candidate(_stump(node, best.split)) for best in found if best]
    one_split = replace(node.settings, max_depth=1, max_leaf_nodes=None, min_gain=0.0)
    one_split = replace(one_split, class_weight=None)  # the node's weights are balanced already
    stumps = fit_on_each_feature(node.data.take(node.rows), one_split, node.weights)
    return [  # weights that happen to be whole are still no numbers of rows
        _candidate(replace(stump, counts=stump.counts.astype(node.weights.dtype)))
        for stump in stumps
        if len(stump) > 1
    ]


def try_split(node: Node, split: Split) -> Candidate:
    """Measure any split of the node. Raises InputError if it does not suit the node's rows."""
    return _candidate(_stump(node, completed(node, split)))


def _stump(node: Node, split: Split) -> Tree:
    root = replace(node, depth=0, children=[])
    return Tree.from_nodes([root, *root.partition(split)])


def _candidate(stump: Tree) -> Candidate:
    split, gain = stump.split(0), float(stump.gain[0])
    assert split
    score = gain_ratio(gain, stump.rows[1:]) if stump.criterion == "gain_ratio" else gain
    return Candidate(split, gain, score, stump)
