"""Growing many trees: in batches, on threads, with progress and a way to stop."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice

from core.arguments import require_whole
from core.forests.settings import ForestSettings
from core.tables.dataset import Dataset
from core.trees.grower import Grower
from core.trees.kernels.nodes import Grove

Progress = Callable[[int, int], None]  # (trees done, trees in all); it may raise, to cancel

CELLS_PER_BATCH = 1_000_000  # trees x rows x features: long enough to hide Python's share
SECONDS_BETWEEN_REPORTS = 0.08


class Batches:
    """The trees of one forest, in order, a batch at a time."""

    def __init__(self, data: Dataset, settings: ForestSettings, workers: int) -> None:
        require_whole("workers", workers, least=1)
        sampling = settings.sampling(len(data), len(data.features), data.task)
        self.grower = Grower(data, settings.for_trees(), sampling=sampling)
        self._trees, self._workers = range(settings.n_estimators), workers
        cells = max(len(data), 100) * max(len(data.features), 10)
        self._size = max(1, min(CELLS_PER_BATCH // cells, len(self._trees) // workers))

    def run(
        self, receive: Callable[[Grove], None], report: Callable[[], None] | None = None
    ) -> None:
        """Hand each batch to `receive`. Both functions are called on this thread."""
        if self._workers == 1 and report is None:
            for trees in self._ranges():
                receive(self.grower.grow(trees))
            return
        with ThreadPoolExecutor(self._workers) as pool:
            try:
                self._run_on(pool, receive, report or (lambda: None))
            finally:
                self.grower.stop[0] = True  # whatever is still growing gives up at its next node

    def _run_on(
        self, pool: ThreadPoolExecutor, receive: Callable[[Grove], None], report: Callable[[], None]
    ) -> None:
        # Only a few batches are ahead at a time, so finished trees do not pile up in memory.
        to_start = (pool.submit(self.grower.grow, trees) for trees in self._ranges())
        started: deque[Future[Grove]] = deque(islice(to_start, 2 * self._workers))
        while started:
            if wait([started[0]], SECONDS_BETWEEN_REPORTS).done:
                started.extend(islice(to_start, 1))
                receive(started.popleft().result())
            report()

    def _ranges(self) -> Iterator[range]:
        return (self._trees[first : first + self._size] for first in self._trees[:: self._size])
