"""Heavy jobs take turns, show their progress, and end when they are stopped or out of time."""

import threading
from dataclasses import replace

import pytest
from streamlit.delta_generator import DeltaGenerator

from core.limits import LIMITS
from pages.frame import sharing
from pages.toolkit.settings.tables import SPLIT_SEED, TARGET
from pages.toolkit.stage import long_work
from pages.toolkit.state import (
    cache,
    files,
    jobs,
    memory,
    own_tables,
    scheduler,
    working_set,
    workspace,
)
from tests.pages.driving import change, go_to, open_page, pictures, run, send, text, upload
from tests.pages.test_server import exchanged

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


def test_a_light_run_that_waits_while_memory_swells_starts_over_as_a_heavy_job(monkeypatch):
    app, turns = open_page("forest", data="iris", forest_trees=5), []
    wait_for_turn = jobs.wait_for_turn
    monkeypatch.setattr(long_work, "SECONDS_TO_SWELL", -1)
    monkeypatch.setattr(scheduler, "give_way", lambda meanwhile=int: meanwhile() or 0)
    monkeypatch.setattr(jobs, "wait_for_turn", lambda *given: turns.append(wait_for_turn(*given)))
    change(app, SPLIT_SEED, 92)
    assert not turns
    monkeypatch.setattr(memory, "has_swollen", lambda since: True)
    assert "treewall" in pictures(change(app, SPLIT_SEED, 93))
    assert len(turns) == 1


def test_a_job_far_back_in_the_line_is_told_its_place_less_often(one_at_a_time, monkeypatch):
    waits, places = [], iter([100, 5, 1])

    def move_up(ahead):
        jobs._line[:] = [*range(next(places, 0)), "last"]

    def wait_for(is_due, seconds):
        waits.append(seconds)
        return is_due()

    monkeypatch.setattr(jobs, "_line", [*range(100)])
    monkeypatch.setattr(jobs._moved, "wait_for", wait_for)
    assert jobs.wait_for_turn("last", move_up)
    assert waits == pytest.approx([0.1, 2, 2, 0.5, 0.1])
