"""A host's memory: heavy jobs take turns, and idle or crowding sessions let go of their tables."""

import gc
import os
import subprocess
import sys
import threading
import weakref
from dataclasses import replace

import numpy as np
import pytest
from streamlit.delta_generator import DeltaGenerator

from benchmarks.load.tables import many_categories
from core.errors import InputError
from core.limits import LIMITS
from core.tables.table import Source
from core.trees.fit import TreeGrower
from pages.data.settings import WAITING_FILE
from pages.frame import sharing
from pages.prediction.settings import NEW_ROWS
from pages.toolkit.settings.tables import FILE, OWN_TABLE, SPLIT_SEED, TARGET
from pages.toolkit.stage import long_work
from pages.toolkit.state import (
    cache,
    files,
    history,
    jobs,
    memory,
    own_tables,
    scheduler,
    session,
    working_set,
    workspace,
)
from pages.toolkit.state.store import Store
from pages.tree import shapes
from tests.pages.driving import change, go_to, open_page, pictures, run, send, text, upload
from tests.pages.test_server import exchanged
from tests.pages.test_text import ROOT

SHOP = "size,colour,sold\n1,red,no\n2,red,no\n3,blue,yes\n4,blue,yes\n5,red,yes\n"


class GaveUp(Exception):
    pass


def give_up(ahead):
    raise GaveUp(ahead)


def told_of_waits(report):
    watcher = working_set.Watcher()
    watcher.report_wait = report
    return watcher


@pytest.fixture
def one_at_a_time(monkeypatch):
    monkeypatch.setattr(jobs, "LIMITS", replace(LIMITS, jobs=1))


def with_own_table(content=SHOP):
    return go_to(change(upload(open_page("data"), content), TARGET, 2), "tree")


def test_jobs_start_in_order_and_one_that_gives_up_leaves_the_line(one_at_a_time):
    assert not jobs.wait_for_turn("first", give_up)
    for job, ahead in (("second", 1), ("third", 2)):
        with pytest.raises(GaveUp, match=str(ahead)):
            jobs.wait_for_turn(job, give_up)
    jobs.leave("first")
    with pytest.raises(GaveUp, match="1"):
        jobs.wait_for_turn("third", give_up)
    jobs.leave("second")
    assert not jobs.wait_for_turn("third", give_up)
    jobs.leave("third")
    assert jobs.in_line() == []


def test_a_light_page_passes_a_heavy_job_and_a_heavy_one_waits(one_at_a_time, monkeypatch):
    app = with_own_table()
    monkeypatch.setattr(own_tables, "LARGE_TABLE", 1)
    jobs.wait_for_turn("other", give_up)
    assert "tree" in pictures(open_page("tree", data="iris", split_seed=123))
    assert "tree" in pictures(run(app))  # all that it needs is at hand

    def let_in():
        while len(jobs._line) < 2:
            threading.Event().wait(0.01)
        jobs.leave("other")

    (porter := threading.Thread(target=let_in, daemon=True)).start()
    assert pictures(change(app, TARGET, 1))["tree"]["target"] == "colour"
    assert not porter.is_alive()
    assert jobs._line == []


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


def test_in_a_crowd_a_heavy_session_waits_before_it_touches_its_table(one_at_a_time, monkeypatch):
    dropped = []
    held = working_set.WorkingSet(lambda: dropped.append("table"), lambda: dropped.append("files"))
    with working_set.running(held, told_of_waits(give_up)):
        working_set.current_run.get().is_heavy = working_set.current_run.get().has_own_table = True

    def crowd_out(ahead):
        monkeypatch.setattr(working_set, "KEPT_SECONDS", -1)
        working_set.evict()
        assert dropped == ["table"]
        raise GaveUp

    monkeypatch.setattr(jobs, "_line", ["first", "second"])
    with pytest.raises(GaveUp), working_set.running(held, told_of_waits(crowd_out)):
        pytest.fail("it began")
    assert (jobs.in_line(), held.runs, held.queued) == (["first", "second"], 0, 0)


def test_a_large_upload_waits_in_its_browser_and_a_small_one_does_not(one_at_a_time, monkeypatch):
    monkeypatch.setattr(jobs, "_line", ["first", "second"])
    assert exchanged("PUT", "d" * 32, b"1,2\n").status_code == 204
    is_crowded, asked = jobs.is_crowded, []

    def thin_out(among):
        asked.append(files.get("e" * 32))
        if len(asked) == 2:
            jobs._line[:] = ["second", "later", "latest"]
        return is_crowded(among)

    monkeypatch.setattr(jobs, "is_crowded", thin_out)
    assert exchanged("PUT", "e" * 32, b"1,2\n" * files.SMALL_UPLOAD).status_code == 204
    assert asked == [None, None]


def test_heavy_work_in_a_callback_takes_a_turn_too():
    assert len(cache.remember(object(), jobs.in_line, is_heavy=True)) == 1
    assert jobs.in_line() == []


def test_a_large_file_to_predict_counts_and_its_loss_is_told(monkeypatch):
    monkeypatch.setattr(session, "SMALL_UPLOAD", 1000)
    app = change(open_page("tree"), NEW_ROWS, (Source(b"1,2\n" * 1000, "new.csv"), "digest"))
    assert sum(app.session_state["visit"].held.sizes.values()) > 4000
    with monkeypatch.context() as patch:
        patch.setattr(working_set, "KEPT_SECONDS", -1)
        working_set.evict()
    assert NEW_ROWS.id not in app.session_state["store"].values
    assert "let go of a large file" in text(run(app))


def test_an_offline_copy_shows_its_progress(monkeypatch):
    app, shown = with_own_table(SHOP + "8,copied,no\n"), []
    monkeypatch.setattr(long_work, "QUIET_SECONDS", 0)
    monkeypatch.setattr(long_work, "QUIET_SECONDS_UNMEASURED", 0)
    monkeypatch.setattr(DeltaGenerator, "progress", lambda _, share, words: shown.append(share))
    app.session_state["page-export"] = True
    run(app)
    app.session_state["page-export"] = True
    shown.clear()
    app.button("page-offline").click()
    assert pictures(run(app))["download"]["tokens"]
    assert shown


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


def test_work_that_reports_nothing_can_be_stopped_and_run_again(monkeypatch):
    app, keys = open_page("regression", split_seed=71), []
    monkeypatch.setattr(long_work, "QUIET_SECONDS", 0)
    monkeypatch.setattr(long_work, "QUIET_SECONDS_UNMEASURED", 0)
    monkeypatch.setattr(long_work.LongWork, "_show", lambda _, key, share: keys.append(key))
    change(app, SPLIT_SEED, 72)
    app.session_state["visit"].stopped = keys[0]  # as its Stop button would
    app.session_state["visit"].held.results = {}
    cache._results.clear()
    assert "Stopped." in text(run(app))
    next(button for button in app.button if button.label == "Run again").click()
    assert "Stopped." not in text(run(app))


def test_a_heavy_job_ends_when_its_time_is_up_and_the_page_stands(monkeypatch):
    app = with_own_table(SHOP + "10,late,no\n")
    monkeypatch.setattr(own_tables, "LARGE_TABLE", 1)
    monkeypatch.setattr(long_work, "QUIET_SECONDS", 0)
    monkeypatch.setattr(long_work, "LIMITS", replace(LIMITS, seconds=-1))
    assert "takes longer than" in text(change(app, TARGET, 1))
    assert jobs.in_line() == []
    assert "Stopped." in text(run(app))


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


def test_an_uploaded_workspace_is_read_by_a_run_and_not_by_its_callback(monkeypatch):
    saved = workspace.save_workspace(open_page("tree", data="wine").session_state["store"])
    app, runs = open_page("tree", data="iris"), []

    def open_workspace(*arguments):
        runs.append(working_set.current_run.get())
        workspace.open_workspace(*arguments)

    monkeypatch.setattr(sharing, "open_workspace", open_workspace)
    files.put("9" * 32, saved.encode())
    app.session_state["page-share"] = True
    run(app).session_state["page-share"] = True
    send(app, "upload-workspace", file={"key": "9" * 32, "name": "saved.json"})
    assert [type(each) for each in runs] == [working_set.Run]
    assert app.session_state["store"].table == "wine"


def test_undo_keeps_fewer_steps_when_they_are_large_but_always_the_last(monkeypatch):
    monkeypatch.setattr(history, "MOST_LETTERS", 25)
    steps = history.History(Store())
    for letters, kept in ((10, 1), (10, 2), (10, 2), (30, 1)):
        steps.push(history.Step({"/edits": "x" * letters, "/row": None}, "loan"))
        assert len(steps.past) == kept


def test_work_that_turns_out_heavy_waits_empty_handed(one_at_a_time, monkeypatch):
    app, under_way = open_page("tree", data="iris"), []
    held = app.session_state["visit"].held

    def let_in(_, ahead):
        under_way.append(held.runs)
        jobs.leave("other")

    monkeypatch.setattr(working_set, "LIMITS", jobs.LIMITS)
    monkeypatch.setattr(long_work, "QUIET_SECONDS", 0)
    monkeypatch.setattr(long_work, "LIGHT_SECONDS", -1)
    monkeypatch.setattr(long_work.LongWork, "report_wait", let_in)
    jobs.wait_for_turn("other", give_up)
    assert "tree" in pictures(change(app, SPLIT_SEED, 91))
    assert (set(under_way), jobs.in_line()) == ({0}, [])


def test_a_light_run_that_waits_while_memory_is_tight_starts_over_as_a_heavy_job(monkeypatch):
    app, turns = open_page("forest", data="iris", forest_trees=5), []
    wait_for_turn = jobs.wait_for_turn
    monkeypatch.setattr(long_work, "SECONDS_TO_SWELL", -1)
    monkeypatch.setattr(scheduler, "give_way", lambda meanwhile=int: meanwhile() or 0)
    monkeypatch.setattr(jobs, "wait_for_turn", lambda *given: turns.append(wait_for_turn(*given)))
    change(app, SPLIT_SEED, 92)
    assert not turns
    monkeypatch.setattr(memory, "is_tight", lambda: True)
    assert "treewall" in pictures(change(app, SPLIT_SEED, 93))
    assert len(turns) == 1
