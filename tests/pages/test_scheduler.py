"""Many visitors at once: who goes first, and what is made only once."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.checkpoints import watched_by
from pages.toolkit.state import scheduler
from pages.toolkit.state.cache import remember


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(scheduler, "SILENT_SECONDS", 60)


@pytest.fixture
def one_at_a_time(patient, monkeypatch):
    monkeypatch.setattr(scheduler, "AT_ONCE", 1)


def wait_until(is_so):
    for _ in range(3000):
        if is_so():
            return
        time.sleep(0.01)
    raise TimeoutError


def work(order, name, delay=0):
    with scheduler.scheduled(delay):
        scheduler.give_way()
        order.append(name)


def test_runs_go_in_order_of_arrival_and_before_a_delayed_one(one_at_a_time):
    order = []
    with ThreadPoolExecutor(3) as pool, scheduler.scheduled():
        scheduler.give_way()
        for count, task in enumerate([("held slider", 100), ("first", 0), ("second", 0)], start=1):
            pool.submit(work, order, *task)
            wait_until(lambda count=count: len(scheduler._waiting) == count)
        assert not order
    assert order == ["first", "second", "held slider"]


def test_a_long_run_gives_way_to_a_later_one_and_then_goes_on(one_at_a_time, monkeypatch):
    monkeypatch.setattr(scheduler, "SETBACK", 10**6)
    monkeypatch.setattr(scheduler, "SHORT_SECONDS", scheduler.SLICE_SECONDS / 2)
    order = []
    with ThreadPoolExecutor(1) as pool, scheduler.scheduled():
        scheduler.give_way()
        pool.submit(work, order, "short")
        wait_until(lambda: scheduler._waiting)
        time.sleep(scheduler.SLICE_SECONDS)
        assert scheduler.give_way() >= scheduler.SLICE_SECONDS
        order.append("long")
    assert order == ["short", "long"]


def test_a_middling_run_keeps_its_place(one_at_a_time, monkeypatch):
    monkeypatch.setattr(scheduler, "SHORT_SECONDS", 60)
    order = []
    with ThreadPoolExecutor(1) as pool, scheduler.scheduled():
        scheduler.give_way()
        pool.submit(work, order, "later")
        wait_until(lambda: scheduler._waiting)
        time.sleep(scheduler.SLICE_SECONDS)
        scheduler.give_way()
        order.append("middling")
    assert order == ["middling", "later"]


def test_two_runs_work_at_once_and_a_third_waits(patient):
    order, release, usual = [], threading.Event(), sys.getswitchinterval()

    def second():
        with scheduler.scheduled():
            scheduler.give_way()
            order.append("second")
            assert release.wait(30)

    with ThreadPoolExecutor(2) as pool, scheduler.scheduled():
        scheduler.give_way()
        pool.submit(second)
        wait_until(lambda: order)
        third = pool.submit(work, order, "third")
        wait_until(lambda: sys.getswitchinterval() > usual)
        assert order == ["second"]
        release.set()
        third.result(30)
    assert (order, sys.getswitchinterval()) == (["second", "third"], usual)


def test_a_run_that_is_blocked_holds_nobody_up(monkeypatch):
    monkeypatch.setattr(scheduler, "AT_ONCE", 1)
    order = []
    with ThreadPoolExecutor(1) as pool, scheduler.scheduled():
        scheduler.give_way()
        pool.submit(work, order, "other").result(30)
    assert order == ["other"]


@pytest.mark.parametrize("first_fails", [False, True])
def test_a_result_that_many_want_at_once_is_made_once(first_fails):
    key, makers, checks, release = object(), [], [], threading.Event()

    def make():
        makers.append(threading.get_ident())
        assert release.wait(30)
        if first_fails and len(makers) == 1:
            raise InterruptedError
        return "tree"

    def want():
        with watched_by(lambda: checks.append(threading.get_ident())):
            return remember(key, make)

    with ThreadPoolExecutor(4) as pool:
        first = pool.submit(want)
        wait_until(lambda: makers)
        others = [pool.submit(want) for _ in range(3)]
        # Those who wait still pass checkpoints, and so can be stopped.
        wait_until(lambda: sum(checks.count(thread) > 1 for thread in set(checks)) == 3)
        release.set()
    assert [other.result() for other in others] == 3 * ["tree"]
    assert (len(makers), bool(first.exception())) == (1 + first_fails, first_fails)


@pytest.mark.parametrize("others", ["_waiting", "_working"])
def test_a_heavy_job_pauses_only_while_there_are_light_runs(monkeypatch, others):
    pauses = []
    monkeypatch.setattr(scheduler.time, "sleep", pauses.append)
    with scheduler.scheduled(), monkeypatch.context() as crowd:
        scheduler.stand_back()
        assert not pauses
        crowd.setattr(scheduler, others, [scheduler.Task(0)])
        scheduler.stand_back()
    assert pauses == [scheduler.SLICE_SECONDS]
