"""Time each row's contestants in turn, and print a Markdown table of the medians.

The headline is the worst and the median speed-up over the rows named varied-*.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from fnmatch import fnmatch
from functools import partial
from itertools import product

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.engine import contests, tables
from benchmarks.engine.contests import BINNED, ONE_THREAD, OURS, SKLEARN, XGBOOST, Contest
from core import engine

LARGE, MEDIUM, SMALL = 100_000, 10_000, 5_000
VARIED_TARGET, VARIED_TREES = 6, 30
LEAST_ROUNDS, MOST_ROUNDS, SECONDS_PER_ROW = 3, 15, 2.0
PEER_TARGET = 3
BOOSTING_PEER_TARGETS = {XGBOOST: 4, BINNED: None}

Row = tuple[Callable[[], Contest], float | None]  # and how many times faster it should be


def _large_tree(criterion: str, n_classes: int, depth: int | None) -> Contest:
    return contests.tree_with_peers(tables.classes(LARGE, n_classes), criterion, depth)


TARGETS = {"2-classes": 2, "5-classes": 5, "number": 0}
SHAPES = {
    "mixed-5000": partial(tables.mixed, SMALL),
    "mixed-50000": partial(tables.mixed, 10 * SMALL),
    "text-10000": partial(tables.mixed, MEDIUM, kinds=("text", "text")),
    "whole-10000": partial(tables.mixed, MEDIUM, kinds=("whole", "whole")),
    "places-20000": partial(tables.mixed, 2 * MEDIUM, kinds=("places", "whole")),
    "flags-10000": partial(tables.mixed, MEDIUM, kinds=("flags",)),
}
# Tables of under 5,000 rows have no target: much of their time goes to pandas, on both sides.
VARIED: dict[str, tuple[Callable[[], pd.DataFrame], float | None]] = {
    **{
        f"{shape}-{target}": (partial(make, n_classes), VARIED_TARGET)
        for (shape, make), (target, n_classes) in product(SHAPES.items(), TARGETS.items())
    },
    "real-marriages": (tables.marriages, VARIED_TARGET),
    "real-doctor-visits": (tables.doctor_visits, VARIED_TARGET),
    "real-digits": (tables.digits, 5),
    **{
        f"real-{name}": (partial(tables.built_in, name), None)
        for name in ("titanic", "thyroid", "concrete")
    },
}


def _varied(model: str, table: Callable[[], pd.DataFrame]) -> Contest:
    return contests.tree(table()) if model == "tree" else contests.forest(table(), VARIED_TREES)


ROWS: dict[str, Row] = {
    **{
        f"varied-{model}-{name}": (partial(_varied, model, table), target)
        for model, (name, (table, target)) in product(("tree", "forest"), VARIED.items())
    },
    **{
        f"tree-{criterion}-{n_classes}-classes-{f'depth-{depth}' if depth else 'full'}": (
            partial(_large_tree, criterion, n_classes, depth),
            15,
        )
        for criterion, n_classes, depth in product(("gini", "entropy"), (2, 5), (6, None))
    },
    "regression-depth-6": (lambda: contests.tree(tables.numbers(LARGE), "squared_error", 6), 10),
    "regression-full": (lambda: contests.tree(tables.numbers(LARGE), "squared_error"), 10),
    "forest": (lambda: contests.forest(tables.classes(MEDIUM)), 10),
    "forest-3-classes": (lambda: contests.forest(tables.classes(MEDIUM, 3)), 10),
    "forest-5-classes": (lambda: contests.forest(tables.classes(MEDIUM, 5)), 10),
    "forest-gaps": (lambda: contests.forest(tables.with_gaps(MEDIUM)), 10),
    "forest-two-threads": (lambda: contests.two_threads(tables.classes(MEDIUM)), 1.7),
    "forest-prediction": (lambda: contests.prediction(tables.classes(2 * MEDIUM)), 3),
    "grid": (lambda: contests.grid(tables.classes(MEDIUM)), 50),
    "grid-3-classes": (lambda: contests.grid(tables.classes(MEDIUM, 3)), 50),
    "grid-wine": (lambda: contests.grid(tables.wine()), 100),
    "models-titanic": (lambda: contests.models(tables.built_in("titanic")), 5),
    "boosting-classes": (lambda: contests.gradient_boosting(tables.classes(MEDIUM)), 20),
    "boosting-numbers": (lambda: contests.gradient_boosting(tables.numbers(MEDIUM)), 20),
    "boosting-adaboost-depth-1": (lambda: contests.adaboost(tables.classes(MEDIUM), 1), 20),
    "boosting-adaboost-depth-3": (lambda: contests.adaboost(tables.classes(MEDIUM), 3), 20),
    "least-squares": (lambda: contests.least_squares(tables.numbers(LARGE)), 1),
    "other-wine-tree": (lambda: contests.tree(tables.wine(), "gini"), None),
    "other-wine-forest": (lambda: contests.forest(tables.wine()), None),
    "other-missing": (lambda: contests.tree(tables.with_gaps(LARGE // 2), "gini"), None),
    "other-8-categories": (lambda: contests.tree(tables.categories(LARGE, 8), "gini"), None),
    "other-8-categories-5-classes": (
        lambda: contests.tree(tables.categories(LARGE, 8, 5), "gini"),
        None,
    ),
    "other-2000-categories": (lambda: contests.tree(tables.categories(LARGE, 2000), "gini"), None),
    "other-categories-prediction": (
        lambda: contests.prediction(tables.categories(2 * MEDIUM, 8)),
        None,
    ),
    "other-100-classes": (lambda: contests.tree(tables.classes(MEDIUM, 100), "entropy"), None),
    "other-wide-tree": (lambda: contests.tree(tables.classes(2000, 2, 900), "gini"), None),
    "other-wide-forest": (lambda: contests.forest(tables.classes(2000, 2, 900), 30), None),
    "other-regression-forest": (lambda: contests.forest(tables.numbers(MEDIUM), 10), None),
}


def medians(contest: Contest, least_rounds: int) -> dict[str, float]:
    """Seconds of processor time, which other programs disturb least; by the clock for threads."""
    clock = time.perf_counter if ONE_THREAD in contest else time.process_time
    seconds: dict[str, list[float]] = {name: [] for name in contest}
    for done in range(MOST_ROUNDS):
        if done >= least_rounds and sum(map(sum, seconds.values())) > SECONDS_PER_ROW:
            break
        for name, work in contest.items():
            start = clock()
            work()
            seconds[name].append(clock() - start)
    return {name: statistics.median(taken) for name, taken in seconds.items()}


def comparison(rivals: dict[str, float], ours: float, target: float | None) -> str:
    """Against the quickest of these rivals."""
    if not rivals:
        return ""
    name, seconds = min(rivals.items(), key=lambda rival: rival[1])
    verdict = f", target {target}x{'' if seconds >= target * ours else ' MISSED'}" if target else ""
    return f"{seconds / ours:.1f}x {name} ({seconds * 1000:,.0f} ms){verdict}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Rows: " + ", ".join(ROWS))
    parser.add_argument("rows", nargs="*", help="names, or patterns such as 'tree-*'; default: all")
    parser.add_argument("--rounds", type=int, default=LEAST_ROUNDS, help="the least for a row")
    arguments = parser.parse_args()
    patterns, speed_ups = arguments.rows or ["*"], {}
    chosen = [name for name in ROWS if any(fnmatch(name, pattern) for pattern in patterns)]
    if not chosen:
        parser.error("no such row")
    engine.load()
    print(f"| Row | {OURS} | Speed-up | Over other libraries |\n|---|---|---|---|")
    for name in chosen:
        prepare, target = ROWS[name]
        with threadpool_limits(1):
            peers = medians(prepare(), arguments.rounds)
        ours = peers.pop(OURS)
        if name.startswith("varied-"):
            speed_ups[name] = peers[SKLEARN] / ours
        baseline = {rival: peers.pop(rival) for rival in (SKLEARN, ONE_THREAD) if rival in peers}
        each = [
            comparison({peer: peers.pop(peer)}, ours, own_target)
            for peer, own_target in BOOSTING_PEER_TARGETS.items()
            if peer in peers
        ]
        others = "; ".join(each) or comparison(peers, ours, PEER_TARGET)
        cells = (comparison(baseline, ours, target), others)
        print(f"| {name} | {ours * 1000:,.1f} ms | {' | '.join(cells)} |", flush=True)
    if speed_ups:
        worst, median = (
            min(speed_ups, key=speed_ups.__getitem__),
            statistics.median(speed_ups.values()),
        )
        print(f"\nOver {len(speed_ups)} varied rows, the median speed-up is {median:.1f}x.")
        print(f"The worst is {speed_ups[worst]:.1f}x, on {worst}.")


if __name__ == "__main__":
    main()
