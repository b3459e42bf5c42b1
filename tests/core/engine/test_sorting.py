"""The engine's sort gives NumPy's stable order."""

import numba
import numpy as np
import pytest

from core.engine.sorting import argsort, room_to_sort
from core.engine.spans import borrowed

KEYS = {
    "floats": lambda random, count: random.normal(size=count) * 10.0 ** random.integers(-300, 300),
    "whole": lambda random, count: -np.rint(random.random(count) ** 4 * 2**24),
    "ties": lambda random, count: random.choice([-0.0, 0.0, -1.5, 5e-324, np.inf], count),
    "equal": lambda random, count: np.full(count, 3.0),
}


@numba.njit
def compiled(keys, order, count):
    argsort(borrowed(keys), borrowed(order), count)


@pytest.mark.parametrize("kind", KEYS)
@pytest.mark.parametrize("count", [1, 7, 150, 151, 3000])
def test_few_keys_and_many(kind, count):
    own = KEYS[kind](np.random.default_rng(count), count)
    keys, order = np.resize(own, room_to_sort(count)), np.empty(room_to_sort(count), np.int64)
    compiled(keys, order, count)
    assert order[:count].tolist() == np.argsort(own, kind="stable").tolist()
