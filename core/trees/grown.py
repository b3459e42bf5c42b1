"""A tree together with the rows that it grew on: all that explaining and drawing it needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from core.arrays import Array, Floats, Ints
from core.tables.dataset import Dataset, digest_of
from core.trees.class_weights import class_weighted
from core.trees.node import Node
from core.trees.tree import Tree

MOST_REMEMBERED = 4_000_000  # depths x rows: a tree can be thousands of levels deep


@dataclass(frozen=True, eq=False)
class Grown:
    tree: Tree
    data: Dataset
    weights: Array | None = None  # in a forest, how often each row was drawn
    allowed: Callable[[int], Sequence[int]] | None = None  # and the features that a node may try
    _reached: dict[int, Ints] = field(default_factory=dict)  # by depth, each row's node
    _digests: dict[int, str] = field(default_factory=dict)  # by node

    @cached_property
    def digest(self) -> str:
        tree = self.tree
        arrays = [tree.nodes["threshold"], tree.feature, tree.parent, tree.rows, tree.by_hand]
        arrays += [tree.value, tree.routes]
        arrays += [np.asarray(() if self.weights is None else self.weights)]
        tried = self.allowed and list(self.allowed(0))
        return digest_of(self.data.digest, tree.settings, tried, *(a.tobytes() for a in arrays))

    def node_digest(self, node: int) -> str:
        """The same for a node of the same rows and split, under any limit on the depth."""
        tree = self.tree
        for at in () if node in self._digests else tree.path_to(node):
            if at in self._digests:
                continue
            if at:
                parent = int(tree.parent[at])
                origin: object = (self._digests[parent], at - int(tree.first_child[parent]))
            elif self.weights is None and self.allowed is None:
                origin = (self.data.digest, replace(tree.settings, max_depth=None))
            else:
                origin = self.digest
            # Why a leaf is one depends on the whole tree.
            own = tree.split(at) or self.digest
            self._digests[at] = digest_of(origin, own, tree.value[at], tree.by_hand[at])
        return self._digests[node]

    def rows_at(self, node: int) -> Ints:
        """The positions in `data` of the node's rows, each once however often it was drawn."""
        depth = int(self.tree.depth[node])
        if (nodes := self._reached.get(depth)) is None:
            reached = self.tree.leaves(self.data.X, depth)
            drawn = True if self.weights is None else self.weights > 0
            nodes = np.where(drawn, reached, -1)
            if len(self._reached) * len(nodes) < MOST_REMEMBERED:
                self._reached[depth] = nodes
        return np.flatnonzero(nodes == node)

    def node(self, number: int) -> Node:
        """The node as growth saw it, before its split."""
        rows = self.rows_at(number)
        weights = class_weighted(self.data, self.tree.settings.class_weight, self.weights)[rows]
        return Node(self.data, self.tree.settings, rows, weights, int(self.tree.depth[number]))

    def sample(self, node: int) -> Ints:
        """The node's rows, each as often as it was drawn; once, under any other weights."""
        rows = self.rows_at(node)
        if self.weights is None or self.weights.dtype.kind == "f":
            return rows
        return np.repeat(rows, self.weights[rows])

    def cells(self, node: int, feature: int) -> tuple[Floats, Floats]:
        """One feature and the target, for the node's sample."""
        sample = self.sample(node)
        return self.data.X[sample, feature], self.data.y[sample]
