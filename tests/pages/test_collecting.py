"""Memory is freed without stopping a crowd for a full garbage collection after each run."""

import gc
import itertools
import weakref

import pytest

from pages.toolkit.state import memory
from tests.pages.driving import open_page, run


@pytest.mark.parametrize("page", ["tree", "forest", "compare"])
def test_a_replaced_stage_is_freed_without_a_collection(page):
    app = open_page(page, data="iris")
    gc.disable()
    try:
        stage = weakref.ref(run(app).session_state["visit"].preview.scene[0])
        run(run(app))
        assert stage() is None
    finally:
        gc.enable()


@pytest.mark.parametrize(("seconds", "expected"), [(0.01, 4), (0.5, 2)])
def test_a_collection_that_was_felt_is_repeated_only_at_need(monkeypatch, seconds, expected):
    collections = []
    with monkeypatch.context() as patch:
        patch.setattr(memory, "_next_collection", 0)
        patch.setattr(memory.time, "monotonic", itertools.count(1, seconds).__next__)
        patch.setattr(memory.gc, "collect", lambda: collections.append(True))
        for at_any_cost in (False, False, False, True):
            memory.give_back(at_any_cost=at_any_cost)
    assert len(collections) == expected
