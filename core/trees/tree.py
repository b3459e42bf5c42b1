"""A grown tree: parallel arrays with one entry per node."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from core.arguments import require_classes
from core.arrays import Array, Bools, Floats, Ints
from core.checkpoints import checkpoint
from core.tables.dataset import Feature, Task, encode
from core.trees.conventions import TIE
from core.trees.export.nested import nested_nodes
from core.trees.impurity import class_impurity
from core.trees.node import Node
from core.trees.predict import apply, as_labels
from core.trees.records import ABOVE_ALL, KINDS, NODE, NOMINAL, ORDERED, ROUTE, SPLIT_FIELDS
from core.trees.settings import TreeSettings
from core.trees.split import Split


@dataclass(frozen=True, eq=False)
class Tree:
    """Node 0 is the root. A node's children stand side by side, somewhere after it.

    `X` always means encoded rows, (rows, features), as in `Dataset.X`.
    """

    features: tuple[Feature, ...]
    classes: tuple[Any, ...]  # empty for regression
    settings: TreeSettings  # with the criterion spelt out
    nodes: Array  # (nodes,) records; the properties below are its columns
    counts: Array  # (nodes, classes) `rows` by class; no columns for regression
    routes: Array  # the categories of every nominal split; see `split`

    @classmethod
    def from_nodes(cls, nodes: Sequence[Node]) -> "Tree":
        """The nodes, with the root first, as records."""
        root, numbers = nodes[0], {node: number for number, node in enumerate(nodes)}
        records: Array = np.zeros(len(nodes), NODE)
        records["feature"], records["parent"] = -1, -1
        routes: list[tuple[int, int]] = []
        for record, node in zip(records, nodes, strict=True):
            record.depth, record.value = node.depth, node.value
            record.weight, record.distinct_rows = node.weight, len(node.rows)
            record.variance = 0 if root.data.classes else node.impurity
            if node.split:
                record.first_child, record.by_hand = numbers[node.children[0]], node.by_hand
                records["parent"][record.first_child :][: len(node.children)] = numbers[node]
                _write_split(record, node.split, root.data.features[node.split.feature], routes)
        counts = np.array([node.counts for node in nodes]).astype(root.weights.dtype)
        shared = (root.data.features, root.data.classes, root.settings)
        return cls(*shared, records, counts, np.array(routes, ROUTE))

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def task(self) -> Task:
        return "classification" if self.classes else "regression"

    @property
    def criterion(self) -> str:
        return str(self.settings.criterion)

    @property
    def feature(self) -> Array:
        """The position of the feature that each node asks about; −1 on a leaf."""
        return self.nodes["feature"]

    @property
    def first_child(self) -> Array:
        return self.nodes["first_child"]

    @property
    def n_children(self) -> Array:
        return self.nodes["n_children"]

    @property
    def parent(self) -> Array:
        """−1 at the root."""
        return self.nodes["parent"]

    @property
    def depth(self) -> Array:
        """0 at the root."""
        return self.nodes["depth"]

    @cached_property
    def rows(self) -> Array:
        """Training rows, each counted by its weight: integers, if the weights are."""
        return self.nodes["weight"].astype(self.counts.dtype)

    @property
    def distinct_rows(self) -> Array:
        return self.nodes["distinct_rows"]

    @property
    def value(self) -> Floats:
        """What each node predicts: the mean, or the code of the first commonest class."""
        return self.nodes["value"]

    @property
    def by_hand(self) -> Bools:
        """Whether the node's split was given, not searched for."""
        return self.nodes["by_hand"]

    @property
    def is_leaf(self) -> Bools:
        leaf: Bools = self.n_children == 0
        return leaf

    @property
    def n_leaves(self) -> int:
        return int(self.is_leaf.sum())

    @property
    def height(self) -> int:
        """The depth of the deepest leaf."""
        return int(self.depth.max())

    @cached_property
    def impurity(self) -> Floats:
        if not self.classes:
            return self.nodes["variance"]
        parts = np.array_split(self.counts, 1 + self.counts.size // 2**20)  # to spare memory
        return np.concatenate([class_impurity(self.criterion, part) for part in parts])

    @cached_property
    def gain(self) -> Floats:
        """Impurity minus the children's weighted impurity; 0 on a leaf."""
        below = np.bincount(self.parent[1:], (self.rows * self.impurity)[1:], len(self))
        gain = self.impurity - below / self.rows
        return np.where(self.is_leaf | (gain <= TIE * self.impurity), 0.0, gain)

    @cached_property
    def growth_order(self) -> Ints:
        """The nodes that split, best first: each step removes the most impurity (rows x gain).

        Equal steps go to the node that appeared first. Splits made by hand come before the rest,
        in the order they were made. After k steps, the children of the first k are on show.
        """
        # Seven digits, so that rounding errors do not decide between equal steps.
        worth = (self.rows / self.rows[0] * self.gain / (self.impurity[0] or 1)).astype(np.float32)
        urgency = np.where(self.by_hand, self.first_child - 2.0**40, -worth).tolist()
        first, count = self.first_child.tolist(), self.n_children.tolist()
        waiting = [(urgency[0], 0, 0)] if count[0] else []
        order: list[int] = []
        while waiting:
            node = heapq.heappop(waiting)[-1]
            order.append(node)
            for child in range(first[node], first[node] + count[node]):
                if count[child]:
                    heapq.heappush(waiting, (urgency[child], len(order), child))
        return np.array(order, dtype=np.int64)

    def children(self, node: int) -> range:
        first = int(self.first_child[node])
        return range(first, first + int(self.n_children[node]))

    def splits_by_level(self) -> list[int]:
        """The nodes that split, from the root down and from left to right."""
        nodes = [0]
        for node in nodes:
            nodes += self.children(node)
        return [node for node in nodes if self.n_children[node]]

    def path_to(self, node: int) -> list[int]:
        """The nodes from the root down to this one, both included."""
        path, parent = [int(node)], self.parent
        while path[-1]:
            path.append(int(parent[path[-1]]))
        return path[::-1]

    def split(self, node: int) -> Split | None:
        """The node's question; None on a leaf."""
        checkpoint()  # whatever walks a whole tree asks this of every node
        record = self.nodes[node]
        if not record["n_children"]:
            return None
        feature, threshold = int(record["feature"]), float(record["threshold"])
        groups: list[list[int]] = []
        if record["kind"] == NOMINAL:
            groups = [[] for _ in self.children(node)]
            for code, branch in self.routes[record["first_route"] :][: record["n_routes"]].tolist():
                groups[branch].append(code)
        elif record["kind"] == ORDERED and threshold != ABOVE_ALL:
            codes = list(range(len(self.features[feature].categories)))
            groups = [codes[: int(threshold) + 1], codes[int(threshold) + 1 :]]
        return Split(
            feature,
            None if record["kind"] == NOMINAL or threshold == ABOVE_ALL else threshold,
            tuple(map(tuple, groups)),
            int(record["missing_branch"]),
            int(record["unseen_branch"]),
            bool(record["saw_missing"]),
        )

    def leaves(self, X: Floats, max_depth: int | None = None) -> Ints:
        """The leaf that each row reaches, or the node where it stands at `max_depth`."""
        leaves: Ints = apply([self], X, max_depth)[0][0].astype(np.int64)
        return leaves

    def path(self, row: Floats) -> list[int]:
        """The nodes that one encoded row passes, from the root to its leaf."""
        return self.path_to(self.leaves(row[np.newaxis])[0])

    def rows_at(self, node: int, X: Floats) -> Ints:
        """The positions of the rows of X that pass through the node."""
        return np.flatnonzero(self.leaves(X, int(self.depth[node])) == node)

    def predict_encoded(self, X: Floats, max_depth: int | None = None) -> Floats:
        """Class codes or numbers, comparable with `Dataset.y`."""
        predicted: Floats = apply([self], X, max_depth)[1][0]
        return predicted

    def predict(self, frame: pd.DataFrame) -> Array:
        """Labels or numbers, as in the target column."""
        return as_labels(self.classes, self.predict_encoded(encode(self.features, frame)))

    def probabilities(self, X: Floats, max_depth: int | None = None) -> Floats:
        """(rows, classes) the share of each class in the leaf that a row reaches."""
        require_classes(self.classes)
        return self.shares(self.leaves(X, max_depth))

    def shares(self, nodes: Ints) -> Floats:
        """(nodes, classes) the share of each class in these nodes."""
        counts = self.counts[nodes]
        return np.asarray(counts / counts.sum(axis=1, keepdims=True))

    def predict_proba(self, frame: pd.DataFrame) -> Floats:
        return self.probabilities(encode(self.features, frame))

    def to_dict(self) -> dict[str, Any]:
        """The root, with its children nested inside it, in plain JSON types."""
        return nested_nodes(self)

    def surviving(self, collapsed: Iterable[int]) -> Ints:
        """The nodes left when these become leaves: node i of `collapse` is entry i of this."""
        passable = np.ones(len(self) + 1, dtype=bool)  # the extra entry is the root's parent, −1
        passable[np.fromiter(collapsed, np.int64)] = False
        kept, ancestor = passable[self.parent], np.maximum(self.parent, 0)
        while ancestor.any():  # each round looks twice as far up
            kept, ancestor = kept & kept[ancestor], ancestor[ancestor]
        return np.flatnonzero(kept)

    def collapse(self, collapsed: Iterable[int]) -> "Tree":
        """The tree with these nodes made leaves. The others are renumbered, in the same order."""
        kept = self.surviving(collapsed)
        return self if len(kept) == len(self) else self._keep(kept)

    def truncate(self, max_depth: int | None) -> "Tree":
        """The top of the tree. Without a limit on leaves, it is the tree grown to that depth."""
        own = self.settings.max_depth
        if max_depth is None or (own is not None and own <= max_depth):
            return self
        settings = replace(self.settings, max_depth=max_depth)
        return replace(self._keep(np.flatnonzero(self.depth <= max_depth)), settings=settings)

    def after(self, steps: int) -> "Tree":
        """The tree as it stood after so many steps of `growth_order`."""
        return self.collapse(self.growth_order[steps:])

    def _keep(self, kept: Ints) -> "Tree":
        renumbered = np.full(len(self) + 1, -1)
        renumbered[kept] = np.arange(len(kept))
        nodes = self.nodes.take(kept)
        nodes["parent"] = renumbered[nodes["parent"]]
        nodes["first_child"] = renumbered[nodes["first_child"]]
        cut = np.flatnonzero(nodes["first_child"] < 0)
        for field in SPLIT_FIELDS:
            nodes[field][cut] = 0
        nodes["feature"][cut] = -1
        return replace(self, nodes=nodes, counts=self.counts[kept])


def _write_split(
    record: Any, split: Split, feature: Feature, routes: list[tuple[int, int]]
) -> None:
    """The reverse of `Tree.split`."""
    record.feature, record.n_children = split.feature, split.n_branches
    record.missing_branch, record.unseen_branch = split.missing_branch, split.unseen_branch
    record.kind, record.saw_missing = KINDS[feature.kind], split.saw_missing
    if split.threshold is not None:
        record.threshold = split.threshold
    elif split.groups:
        own = sorted((code, branch) for branch, codes in enumerate(split.groups) for code in codes)
        record.first_route, record.n_routes = len(routes), len(own)
        routes += own
    else:  # "is it missing?" is a threshold, on any kind of feature
        record.threshold, record.kind = ABOVE_ALL, min(record.kind, ORDERED)
