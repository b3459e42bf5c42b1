"""Growing many trees: in batches, on threads, with progress and a way to stop."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import islice
from math import ceil

from core import engine
from core.arguments import require_whole
from core.forests.grow import draw_rows, grow_member, tree_seed
from core.forests.settings import ForestSettings
from core.limits import LIMITS
from core.tables.dataset import Dataset
from core.trees.class_weights import class_weighted
from core.trees.fit import SECONDS_BETWEEN_REPORTS, TreeGrower, is_quick
from core.trees.tree import Tree

# Trees x rows x features. A long batch hides Python's share, and the system gives it its memory in
# large pages, which is much quicker. A host with little memory has shorter ones.
CELLS_PER_BATCH = min(4_000_000, LIMITS.cache_bytes // 128)


def grow_in_batches(
    data: Dataset,
    settings: ForestSettings,
    workers: int,
    receive: Callable[[list[Tree]], None],
    report: Callable[[], None] | None = None,
    start: int = 0,
) -> None:
    """Hand the trees from `start` on to `receive`, in order. Both functions run on this thread."""
    require_whole("workers", workers, least=1)
    max_features = settings.features_tried(len(data.features), data.task)
    grower = TreeGrower(data, settings.for_trees(), max_features, settings.n_estimators)
    batches = _batches(grower, settings, range(start, settings.n_estimators), workers)
    if workers == 1 and (report is None or is_quick(data)):
        for batch in batches:
            receive(batch())
            if report:
                report()
        return
    pool = ThreadPoolExecutor(workers)
    try:
        # Only a few batches are ahead at a time, so finished trees do not pile up in memory.
        to_start = map(pool.submit, batches)
        started = deque(islice(to_start, 2 * workers))
        if report:
            report()  # a single batch may be all of them
        while started:
            if wait([started[0]], SECONDS_BETWEEN_REPORTS).done:
                started.extend(islice(to_start, 1))
                receive(started.popleft().result())
            if report:
                report()
    finally:
        grower.cancel()
        pool.shutdown(cancel_futures=True)


def _batches(
    grower: TreeGrower, settings: ForestSettings, trees: range, workers: int
) -> Iterator[Callable[[], list[Tree]]]:
    """Single trees by the textbook until the engine is ready, and from then on many at a time."""
    data = grower.data
    sampling = settings.sampling(len(data), len(data.features), data.task)

    def by_textbook(number: int) -> list[Tree]:
        return [grow_member(data, settings, number)]

    def by_engine(numbers: range) -> list[Tree]:
        seeds = [tree_seed(sampling, number) for number in numbers]
        grow, draws = grower.compiled().grow, draw_rows(sampling, len(data), numbers)
        if not settings.class_weight:
            return grow(data.y, draws, seeds)
        # Weights that are not whole numbers go to the engine one tree at a time.
        weights = (class_weighted(data, settings.class_weight, own)[None] for own in draws)
        return [grow(data.y, own, [seed])[0] for own, seed in zip(weights, seeds, strict=True)]

    while trees and not engine.is_worth_using(data.X.size, len(trees)):
        yield partial(by_textbook, trees[0])
        trees = trees[1:]
    cells = max(len(data), 100) * max(len(data.features), len(data.classes), 10)
    # Equal batches, and as many for each worker, so that none is left working alone.
    each = ceil(len(trees) / max(1, CELLS_PER_BATCH // cells) / workers)
    size = ceil(len(trees) / (each * workers)) if trees else 1
    for first in range(0, len(trees), size):
        yield partial(by_engine, trees[first : first + size])
