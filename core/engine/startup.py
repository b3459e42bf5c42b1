"""Loading the compiled code from Numba's cache, or filling that cache first."""

import atexit
import hashlib
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa

from core.engine.grower import Grower
from core.engine.growth import grow_trees
from core.engine.jit import DIGEST
from core.engine.routing import apply_trees
from core.engine.seeding import count_draws
from core.engine.text import number_labels
from core.tables.dataset import Dataset, Feature
from core.trees.settings import TreeSettings

CACHE_FILES = "*.nb[ic]"


def load_kernels() -> None:
    """Numba would run a damaged file's machine code, so the cache has a checksum of its own."""
    folder = grow_trees.stats.cache_path if hasattr(grow_trees, "stats") else None
    if folder is None:
        call_every_kernel()
        return
    cache, recorded = Path(folder), Path(folder, "checksum")
    if not recorded.exists() or recorded.read_bytes() != _checksum(cache):
        for file in cache.glob(CACHE_FILES):
            file.unlink(missing_ok=True)
        _compile_in_another_process()
    call_every_kernel()  # which compiles whatever the cache still lacks
    recorded.write_bytes(_checksum(cache))


def call_every_kernel() -> None:
    x, rows = np.arange(100.0), np.arange(100)  # enough values to be sorted
    data = Dataset((Feature("x", "continuous", 0),), x[:, None], x, "y", "regression", (), rows, "")
    grower = Grower(data, TreeSettings("squared_error"), None, len(x) ** 2, np.zeros(1, bool))
    apply_trees(grower.grow(data.y, np.ones((1, 100), np.int32)), data.X, max_depth=1)
    count_draws(np.zeros(0, np.uint64), 0, np.zeros((0, 0), np.int32))
    number_labels(pa.array(["some text"], pa.large_string()))


def _checksum(cache: Path) -> bytes:
    checksum = hashlib.sha256(DIGEST.encode())
    for file in sorted(cache.glob(CACHE_FILES)):
        with suppress(FileNotFoundError):  # another process is starting too
            checksum.update(file.read_bytes())
    return checksum.digest()


def _compile_in_another_process() -> None:
    """The compiler holds the GIL, and on a thread it would slow every page for half a minute."""
    command = [sys.executable, "-m", __name__]
    compiler = subprocess.Popen(command, cwd=Path(__file__).parents[__name__.count(".")])
    atexit.register(compiler.kill)
    compiler.wait()


if __name__ == "__main__":
    call_every_kernel()
