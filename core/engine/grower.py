"""The Python side of growth: it gives the kernel its arrays, and unpacks the trees."""

from itertools import pairwise

import numpy as np

from core.arrays import Array, Bools, Floats
from core.engine.categories import SLOTS, Groups
from core.engine.columns import BYTE, COARSE_BINS, make_columns
from core.engine.criterion import ENTROPY, ENTROPY_SCALE, GINI, SQUARED_ERROR, Criterion
from core.engine.growth import Frontier, GrowthLimits, PackedTrees, Training, grow_trees
from core.engine.heap import HEAP_ITEM
from core.engine.histogram import Histogram, width_for
from core.engine.narrowing import Narrower
from core.engine.partition import Branches
from core.engine.rows import FEW_ROWS, Flags, Sorter
from core.engine.search import GROWING, Splitter
from core.engine.sorting import room_to_sort
from core.engine.subsets import HAS_FIRST_TWO, Subsets
from core.engine.subtraction import make_cache, number_bins
from core.engine.tally import BATCH, SLOT
from core.engine.vectors import LANES
from core.errors import InputError
from core.tables.dataset import Dataset
from core.trees.conventions import MOST_TO_ENUMERATE
from core.trees.impurity import entropy_terms, gini_terms
from core.trees.records import NODE, NOMINAL, ROUTE, bound
from core.trees.settings import TreeSettings
from core.trees.tree import Tree

CRITERIA = {"gini": GINI, "entropy": ENTROPY, "gain_ratio": ENTROPY, "squared_error": SQUARED_ERROR}
_LOWEST_BITS = [(i, (i & -i).bit_length()) for i in range(1, 2**MOST_TO_ENUMERATE)]
GRAY_MOVES = np.array([2 * (bit - 1) + (i >> bit & 1) for i, bit in _LOWEST_BITS])
BLANK, NO_ROUTES, NO_WEIGHTS = np.zeros(1, NODE), np.zeros(0, ROUTE), np.zeros(0)
BLANK["parent"], BLANK["feature"] = -1, -1

ROUTES_PER_ROW = 8  # room enough for most trees

Workspace = tuple[Splitter, GrowthLimits, Frontier]


class Grower:
    """Grows trees on columns that it encodes once. Several threads may call `grow` at once."""

    def __init__(
        self,
        data: Dataset,
        settings: TreeSettings,
        max_features: int | None,
        max_visits: int,
        cancelled: Bools,
    ) -> None:
        self.data, self.settings, self.cancelled = data, settings, cancelled
        self.max_features = max_features or len(data.features)
        share_tried = self.max_features / max(1, len(data.features))
        self.columns = make_columns(data, share_tried)
        self.numbered_bins = number_bins(self.columns, len(data.classes), share_tried)
        n_bins, is_nominal = self.columns.about["n_bins"], self.columns.about["kind"] == NOMINAL
        self.most_bins = int(n_bins.max(initial=0))
        self.most_categories = int(n_bins.max(initial=0, where=is_nominal))
        depth, leaves = bound(settings.max_depth), bound(settings.max_leaf_nodes)
        self.limits = GrowthLimits(depth, leaves, float(settings.min_gain), max_visits)
        most_branches = max(2, self.most_categories) if settings.multiway else 2
        self.most_nodes = 2 * min(len(data), leaves, most_branches ** min(depth, 32))
        # Setting up costs more than a small tree, so the next call takes over a finished one's.
        self._idle: list[tuple[object, Workspace]] = []

    def grow(
        self,
        y: Floats,
        weights: Array,
        seeds: list[int] | None = None,
        start: Tree | None = None,
        only: int | None = None,
    ) -> list[Tree]:
        """A tree for each row of `weights`, which are int32, or else floats for a single tree.

        With `seeds`, nodes shuffle their features. `start` is a tree built by hand, to grow on.
        `only` is the one feature that may be asked about, if `max_features` is 1.
        """
        is_weighted, n_classes = weights.dtype.kind == "f", len(self.data.classes)
        training = Training(
            y=np.array(y, np.float64),
            samples=np.ascontiguousarray(weights > 0 if is_weighted else weights, np.int32),
            weights=weights[0].copy() if is_weighted else NO_WEIGHTS,
            seeds=np.array(seeds or [], np.uint64),
            first_nodes=start.nodes if start else BLANK,
            first_routes=start.routes if start else NO_ROUTES,
        )
        most_nodes = self.most_nodes if start is None else 2 * len(y) + len(start)
        most_samples = len(y) if is_weighted else max(training.samples.sum(axis=1).tolist())
        needs = (is_weighted, most_samples, most_nodes)
        try:
            made_for, workspace = self._idle.pop()
        except IndexError:
            made_for = None
        if made_for != needs:
            workspace = self._splitter(*needs[:2]), self.limits, self._frontier(most_nodes)
        splitter = workspace[0] if only is None else workspace[0]._replace(order=np.array([only]))
        # Routes have no useful upper bound. If this is too little, growth starts again with more.
        n_nodes = len(weights) * most_nodes
        usual = min(most_nodes * self.most_categories // 2, ROUTES_PER_ROW * len(y))
        n_routes = len(weights) * usual + len(training.first_routes) + self.most_categories
        while not self.cancelled[0]:
            packed = PackedTrees(
                nodes=np.empty(n_nodes, NODE),
                counts=np.empty((n_nodes, max(1, n_classes)), np.int32),
                weights=np.empty((n_nodes, n_classes if is_weighted else 0)),
                routes=np.empty(n_routes, ROUTE),
                starts=np.zeros((len(weights) + 1, 2), np.int64),
            )
            with np.errstate(all="ignore"):  # uncompiled, the hash's wrap-around would warn
                is_grown = grow_trees(splitter, *workspace[1:], training, packed)
            if is_grown:
                self._idle.append((needs, workspace))
                return self._unpack(packed, is_weighted)
            if workspace[2].visits[0] > self.limits.max_visits:
                raise InputError("tree_too_deep")
            n_routes *= 8
        raise InterruptedError

    def _unpack(self, packed: PackedTrees, is_weighted: bool) -> list[Tree]:
        nodes, routes, starts = packed.nodes, packed.routes, packed.starts.tolist()
        counts, n_classes = packed.weights if is_weighted else packed.counts, len(self.data.classes)
        n_nodes, n_routes = starts[-1]
        nodes.resize(n_nodes, refcheck=False)  # give back the unused room
        routes.resize(n_routes, refcheck=False)
        counts.resize((n_nodes, n_classes), refcheck=False)
        shared = (self.data.features, self.data.classes, self.settings)
        return [
            Tree(*shared, nodes[first:end], counts[first:end], routes[first_route:end_route])
            for (first, first_route), (end, end_route) in pairwise(starts)
        ]

    def _splitter(self, is_weighted: bool, most_samples: int) -> Splitter:
        n_rows, n_features = self.data.X.shape
        n_words = max(n_rows, self.most_bins) // 64 + 1
        flags = Flags(np.zeros(64 * n_words, np.uint8), np.zeros(n_words + 64, np.uint8))
        sorter = Sorter(
            flags,
            ranks=np.empty(n_rows, np.uint32),
            bits=np.empty(n_words, np.int64),
            before=np.empty(n_words, np.uint32),
            keys=np.empty(room_to_sort(FEW_ROWS)),
            order=np.empty(room_to_sort(FEW_ROWS), np.int64),
            entries=np.empty(n_rows, np.int64),
        )
        n_classes = max(1, len(self.data.classes))
        narrower = Narrower(
            counts=np.zeros(n_classes * BYTE, np.int32),
            labels=np.empty(n_classes, np.int64),
            below=np.zeros((n_classes + 1, COARSE_BINS + LANES)),
            bounds=np.empty(COARSE_BINS),
            entries=np.empty(n_rows + n_classes + 1, np.int64),
        )
        width, most_present = width_for(n_classes), min(self.most_bins, n_rows)
        histogram = Histogram(
            bins=np.empty(most_present, np.int64),
            statistics=np.empty(most_present * width),
            n_classes=n_classes,
            n_places=n_classes,
            width=width,
            place_of=np.empty(n_classes, np.int64),
            whole=np.empty(width + LANES),
            exact=np.empty(most_present * width if is_weighted else 0, np.int64),
            scores=np.empty(max(2 * most_present + 1, 2**MOST_TO_ENUMERATE)),
            left=np.empty(width),
            right=np.empty(width),
            sums=np.zeros(self.most_bins * width, np.int64),
            flags=flags,
            batch_sums=np.zeros(BATCH * SLOT, np.int64),
            batch_flags=np.zeros(BATCH * BYTE, np.uint8),
        )
        groups = Groups(
            branches=np.empty(self.most_categories, np.int64),
            keys=np.empty(room_to_sort(self.most_categories)),
            order=np.empty(room_to_sort(self.most_categories), np.int64),
            gray_moves=GRAY_MOVES,
            subsets=Subsets(np.ravel(HAS_FIRST_TWO), *np.empty((3, 2**MOST_TO_ENUMERATE))),
            statistics=np.empty((MOST_TO_ENUMERATE + 1) * width),
            members=np.empty(MOST_TO_ENUMERATE + 1, np.int64),
            merged=np.zeros(SLOTS * width),
            merged_members=np.zeros(SLOTS, np.int64),
            numbers=np.arange(float(width)),
        )
        return Splitter(
            self._criterion(is_weighted, most_samples),
            len(self.numbered_bins[1]) > 0,
            self.columns,
            np.empty((self.columns.about["list"].max(initial=0) + 2, n_rows + 1), np.int64),
            sorter,
            narrower,
            histogram,
            make_cache(*self.numbered_bins, n_classes),
            groups,
            rising=np.arange(-1, most_present),
            multiway=bool(self.settings.multiway),
            max_features=self.max_features,
            order=np.arange(n_features),
            drawn=np.empty(n_features, np.int64),
            batch=np.empty(BATCH, np.int64),
        )

    def _criterion(self, is_weighted: bool, most_samples: int) -> Criterion:
        kind, n_classes = CRITERIA[str(self.settings.criterion)], len(self.data.classes)
        counts = np.arange(most_samples + 1.0)
        terms = counts[:0]  # numbers need none
        if kind == GINI:
            terms = gini_terms(counts)
        elif kind == ENTROPY:
            terms = np.rint(-entropy_terms(counts) * ENTROPY_SCALE)
        weights = np.empty(len(self.data) if is_weighted else 0, np.int64)
        return Criterion(
            kind,
            is_weighted,
            self.settings.criterion == "gain_ratio",
            bound(self.settings.min_samples_leaf),
            weights,
            targets=weights if n_classes else np.zeros(len(self.data), np.int64),
            terms=terms.astype(np.int64),
            inverses=1 / np.maximum(counts, 1),
            totals=np.zeros(max(1, n_classes), np.int64),
            left_totals=np.zeros(max(1, n_classes), np.int64),
            skip_totals=np.zeros(max(1, n_classes), np.int64),
        )

    def _frontier(self, most_nodes: int) -> Frontier:
        n_rows = len(self.data)
        return Frontier(
            queue=np.empty(most_nodes, HEAP_ITEM),
            growing=np.empty(most_nodes, GROWING),
            branches=Branches(
                of_rows=np.empty(n_rows, np.int32),
                goes_right=np.empty(n_rows, np.uint8),
                of_bins=np.empty(self.most_categories + 1, np.int32),
                starts=np.empty(self.most_categories, np.int64),
            ),
            blank=BLANK,
            visits=np.zeros(1, np.int64),
            cancelled=self.cancelled,
        )
