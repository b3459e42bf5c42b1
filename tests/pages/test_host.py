"""A host's memory: idle or crowding sessions let go of their tables, and all else is bounded."""

import gc
import os
import subprocess
import sys
import weakref
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.load.tables import many_categories
from core.errors import InputError
from core.limits import LIMITS
from core.tables.table import Source
from core.trees.fit import TreeGrower
from pages.data.settings import WAITING_FILE
from pages.prediction.settings import NEW_ROWS
from pages.toolkit.settings.tables import FILE, OWN_TABLE, TARGET
from pages.toolkit.stage import long_work
from pages.toolkit.state import (
    cache,
    history,
    jobs,
    memory,
    session,
    working_set,
    workspace,
)
from pages.toolkit.state.store import Store
from pages.tree import shapes
from tests.pages.driving import change, go_to, open_page, pictures, run, text, upload
from tests.pages.test_jobs import SHOP, told_of_waits, with_own_table
from tests.pages.test_text import ROOT


@pytest.mark.parametrize("reason", ["idle", "crowded"])
def test_a_session_lets_go_of_its_table_and_its_next_click_still_counts(monkeypatch, reason):
    app = with_own_table(SHOP + f"6,{reason},no\n")
    store = app.session_state["store"]
    frame = weakref.ref(store.values[OWN_TABLE.id].table.frame)
    with monkeypatch.context() as patch:
        if reason == "idle":
            patch.setattr(working_set, "KEPT_SECONDS", 0)
            working_set.evict()
        else:
            patch.setattr(working_set, "LIMITS", replace(LIMITS, cache_bytes=1))
            with_own_table()
    cache._results.clear()
    gc.collect()
    assert frame() is None
    next(toggle for toggle in app.toggle if "build" in toggle.key).set_value(True)
    assert run(app).session_state["store"].values["build"] is True


def test_a_result_too_large_for_the_cache_is_not_made_again_on_each_run(monkeypatch):
    monkeypatch.setattr(cache, "size_of", lambda value: 2 * LIMITS.cache_bytes)
    app = with_own_table(SHOP + "7,huge,no\n")
    held = app.session_state["visit"].held
    before = dict(held.results)
    run(app)
    assert held.results
    assert all(held.results[key][0] is before[key][0] for key in held.results)


def test_a_large_file_to_predict_counts_and_its_loss_is_told(monkeypatch):
    monkeypatch.setattr(session, "SMALL_UPLOAD", 1000)
    app = change(open_page("tree"), NEW_ROWS, (Source(b"1,2\n" * 1000, "new.csv"), "digest"))
    assert sum(app.session_state["visit"].held.sizes.values()) > 4000
    with monkeypatch.context() as patch:
        patch.setattr(working_set, "KEPT_SECONDS", -1)
        working_set.evict()
    assert NEW_ROWS.id not in app.session_state["store"].values
    assert "let go of a large file" in text(run(app))


def test_a_workspace_of_countless_values_is_refused_unparsed(monkeypatch):
    monkeypatch.setattr(workspace, "MOST_VALUES", 100)
    monkeypatch.setattr(workspace, "json", None)
    with pytest.raises(InputError, match="workspace damaged"):
        workspace.open_workspace(Store(), b'{"app":"treeline","x":[' + b"[]," * 50 + b"[]]}")


@pytest.mark.parametrize("multiway", [False, True])
def test_regions_of_many_categories_send_a_bounded_picture(monkeypatch, multiway):
    monkeypatch.setattr(shapes, "MOST_RINGS", 50)
    app = change(upload(open_page("data"), many_categories(10_000).decode()), TARGET, 2)
    app.session_state["store"].values |= {"features": [0, 1], "multiway": multiway}
    app.session_state["store"].values |= {"tree_tab": "regions", "tree_depth": 2}
    picture = pictures(go_to(app, "tree"))["regions"]
    assert sum(len(node["shape"]) for node in picture["nodes"]) <= 51
    assert (picture["grid"]["rows"], picture["grid"]["columns"]) == (160, 160)


def test_a_file_pushed_out_while_it_waits_keeps_the_key_that_its_browser_has():
    app = change(open_page("data"), WAITING_FILE, Source(SHOP.encode(), "shop.csv", key="f" * 32))
    assert app.session_state["store"].get(FILE)["key"] == "f" * 32


def test_short_of_memory_a_heavy_job_frees_the_large_results_of_others(monkeypatch):
    app = with_own_table(SHOP + "9,other,no\n")
    other = app.session_state["store"]
    large, small = np.zeros(working_set.LARGE_RESULT), np.zeros(1)
    cache.remember("large", lambda: large)
    cache.remember("small", lambda: small)
    monkeypatch.setattr(cache, "LARGE_RESULT", 1000)
    cache.remember(object(), list, is_heavy=True)
    assert cache.is_remembered("large")
    assert OWN_TABLE.id in other.values
    monkeypatch.setattr(memory, "LIMITS", replace(LIMITS, resident_bytes=-1))
    cache.remember(object(), list, is_heavy=True)
    assert (cache.is_remembered("large"), cache.is_remembered("small")) == (False, True)
    assert OWN_TABLE.id not in other.values


def test_a_run_that_has_ended_keeps_nothing_alive():
    def report(ahead):
        pass

    with working_set.running(working_set.WorkingSet(lambda: None), told_of_waits(report)):
        ended = working_set.current_run.get()
    reporter = weakref.ref(report)
    del report
    assert (reporter(), ended.results) == (None, {})


def test_work_that_runs_out_of_memory_ends_with_a_message(monkeypatch):
    monkeypatch.setattr(TreeGrower, "grow", lambda *_: np.empty(2**58))
    assert "more memory than" in text(open_page("tree", data="iris", split_seed=73))


def test_sessions_on_built_in_tables_share_the_budget_but_outlast_idleness(monkeypatch):
    held = open_page("tree", data="iris", split_seed=81).session_state["visit"].held
    monkeypatch.setattr(working_set, "KEPT_SECONDS", -1)
    working_set.evict()
    assert held.results
    monkeypatch.setattr(working_set, "LARGE_RESULT", 0)
    monkeypatch.setattr(working_set, "LIMITS", replace(LIMITS, cache_bytes=1))
    open_page("tree", data="iris", split_seed=82)
    assert not held.results


@pytest.mark.parametrize("helps", [True, False])
def test_when_memory_is_full_all_results_go_and_failing_that_the_job(monkeypatch, helps):
    cache.remember("ballast", list)
    monkeypatch.setattr(cache, "SECONDS_TO_MAKE_ROOM", 0.1)
    monkeypatch.setattr(long_work, "LIGHT_SECONDS", -1)
    monkeypatch.setattr(long_work, "QUIET_SECONDS", 0)
    monkeypatch.setattr(memory, "is_full", lambda: not helps or cache.is_remembered("ballast"))
    app = open_page("tree", data="iris", split_seed=83 + helps)
    assert not cache.is_remembered("ballast")
    assert ("tree" in pictures(app), "more memory than" in text(app)) == (helps, not helps)
    assert jobs.in_line() == []


@pytest.mark.skipif(sys.platform != "linux", reason="no other system enforces the cap")
def test_a_public_process_reads_the_widest_file_and_refuses_an_allocation_past_its_memory():
    program = """
import resource, threading, time
import app, core
from benchmarks.load.tables import noise
from pages.toolkit.state import memory
threading.Thread(target=memory.refuse_large_allocations, daemon=True).start()
while resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
    time.sleep(0.01)
print(core.read_table(noise(2, 10_000, 200), "wide.csv").frame.size, flush=True)
bytes(2**31)
"""
    public = {**os.environ, "TREELINE_PUBLIC": "1"}
    ended = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, env=public, capture_output=True, timeout=120
    )
    assert (int(ended.stdout), ended.stderr.split()[-1]) == (2_000_000, b"MemoryError")


def test_undo_keeps_fewer_steps_when_they_are_large_but_always_the_last(monkeypatch):
    monkeypatch.setattr(history, "MOST_LETTERS", 25)
    steps = history.History(Store())
    for letters, kept in ((10, 1), (10, 2), (10, 2), (30, 1)):
        steps.push(history.Step({"/edits": "x" * letters, "/row": None}, "loan"))
        assert len(steps.past) == kept


@pytest.mark.parametrize(
    ("before", "now", "has_swollen"),
    [(400, 690, False), (400, 710, True), (720, 790, False), (720, 810, True), (900, 895, True)],
)
def test_memory_that_was_tight_already_has_not_swollen(monkeypatch, before, now, has_swollen):
    monkeypatch.setattr(memory, "LIMITS", replace(LIMITS, memory_bytes=1000))
    monkeypatch.setattr(memory, "resident", lambda: now)
    assert memory.has_swollen(before) == has_swollen
