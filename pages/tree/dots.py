"""The rows as dots: where each one goes, and what it holds. See components/tree/types.js."""

from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.evaluation.scores import running_r_squared
from core.tables.dataset import Dataset
from core.tables.study import Study
from core.trees.grown import Grown
from core.trees.tree import Tree
from pages.data.cells import texts_of, written
from pages.toolkit.stage import Stage
from pages.toolkit.state import scheduler
from pages.toolkit.state.cache import cached
from pages.toolkit.text.markup import shorten
from pages.toolkit.text.numbers import number
from pages.tree.cards import prediction_text
from pages.tree.lineup import lineup
from pages.tree.questions import Questions
from pages.tree.scale import scale_of

MOST_DOTS = 1100  # so that a table of about a thousand rows is whole
SAMPLE = 1000
SMALL_TABLE = 30  # rows, which then stand beside the tree
SHADES = 16  # of a numeric target
# A dot brings as many of its row's values as these allow, beginning with those that the tree asks.
MOST_CELLS, LEAST_COLUMNS, MOST_COLUMNS = 4500, 4, 14
# The first steps bring their search with them, unless that is slow or others are waiting. Python
# sends the rest as the player nears them, which a file cannot ask for.
FIRST_STEPS, OFFLINE_STEPS, QUICK_ROWS = 10, 40, 20_000


def dots_data(
    stage: Stage, grown: Grown, words: Questions, nodes: list[int], step: int | None
) -> dict[str, Any]:
    """For a tree of the study's training rows. `nodes` are those that the picture has."""
    study, tree = stage.study, grown.tree
    _, train = sample(study.train)
    test = study.test and _shuffled(study.test)
    asked = [int(at) for at in tree.feature[nodes] if at >= 0]
    count = np.clip(MOST_CELLS // len(train), LEAST_COLUMNS, MOST_COLUMNS)
    features = sorted(list(dict.fromkeys([*asked, *range(len(train.features))]))[:count])
    first = FIRST_STEPS if len(study.train) <= QUICK_ROWS and not scheduler.is_crowded() else 1
    steps = {*range(1, 1 + (first if stage.answers else OFFLINE_STEPS))}
    steps |= {step, step + 1} if step else set()
    splitting = {at: int(tree.growth_order[at - 1]) for at in steps if at <= len(tree.growth_order)}
    return {
        "key": study.digest,
        "columns": [{"feature": at, "name": words.names[at]} for at in features],
        # A presented slide has no room for it, and keeps its rows in a tab of the panel.
        "hasTable": len(study.train) <= SMALL_TABLE and (stage.full or not stage.presenting),
        "train": _rows(study, study.train, features, tree, nodes),
        "test": test
        and _rows(study, test, features, tree, nodes) | _marking(grown, test, nodes, words),
        "lineups": {
            at: lineup(grown, words, node, train) for at, node in splitting.items() if node in nodes
        },
    }


@cached
def sample(data: Dataset) -> tuple[Ints, Dataset]:
    """The rows that are drawn, and their positions. They do not depend on the tree."""
    if len(data) <= MOST_DOTS:
        return np.arange(len(data)), data
    drawn = np.sort(np.random.default_rng(0).choice(len(data), SAMPLE, replace=False))
    return drawn, data.take(drawn)


@cached
def _shuffled(data: Dataset) -> Dataset:
    """A table is often sorted by class, and a running score would then mislead."""
    return data.take(np.random.default_rng(0).permutation(len(data)))


def _rows(
    study: Study, data: Dataset, features: list[int], tree: Tree, nodes: list[int]
) -> dict[str, Any]:
    _, shown = sample(data)
    return {
        **_targets(study, shown),
        "total": len(data),
        "ends": _last_shown(tree, tree.leaves(shown.X), nodes),
        "cells": [_cells(study, shown, data.features[at].column) for at in features],
    }


@cached
def _targets(study: Study, shown: Dataset) -> dict[str, Any]:
    if shown.classes:
        return {"numbers": shown.rows + 1, "tones": shown.y.astype(np.int64), "targets": None}
    places = scale_of(study.train.y).place(shown.y).clip(0, 1)
    tones = (np.round(places * SHADES) / SHADES).round(2)
    return {"numbers": shown.rows + 1, "tones": tones, "targets": written(shown.y, dates=False)}


@cached
def _cells(study: Study, shown: Dataset, column: int) -> list[str | None]:
    """From the table itself, since under a fixed cut the tree sees only a side."""
    return [text and shorten(text) for text in texts_of(study.table.frame.iloc[shown.rows, column])]


def _last_shown(tree: Tree, leaves: Ints, nodes: list[int]) -> Ints:
    """The last of `nodes` on the way to each leaf."""
    is_shown = np.zeros(len(tree), dtype=bool)
    is_shown[nodes] = True
    while not is_shown[leaves].all():
        leaves = np.where(is_shown[leaves], leaves, tree.parent[leaves])
    return leaves


@cached
def _marking(grown: Grown, test: Dataset, nodes: list[int], words: Questions) -> dict[str, Any]:
    """How the test rows fare. Every count and score is of all of them, drawn or not."""
    tree, t = grown.tree, words.t
    drawn, _ = sample(test)
    leaves = tree.leaves(test.X)
    predicted: Floats = tree.value[leaves]
    # No number is predicted exactly, so a miss is one by more than the target's own SD.
    leeway = 0.0 if tree.classes else float(np.sqrt(tree.impurity[0]))
    is_wrong = np.abs(predicted - test.y) > leeway
    ends = _last_shown(tree, leaves, nodes)
    rows, right = (np.bincount(at, minlength=len(tree)) for at in (ends, ends[~is_wrong]))
    for node in nodes[:0:-1]:  # children before their parents
        rows[tree.parent[node]] += rows[node]
        right[tree.parent[node]] += right[node]
    seen = np.append(drawn[:-1] + 1, len(test))  # as each dot lands
    so_far = np.cumsum(~is_wrong)[seen - 1]
    scores = so_far / seen if tree.classes else running_r_squared(test.y, predicted)[seen - 1]
    kind = "tree.test." + tree.task
    return {
        "wrong": is_wrong[drawn].astype(np.int64),
        "leaves": leaves[drawn],
        "predictions": {leaf: prediction_text(tree, leaf) for leaf in set(leaves[drawn].tolist())},
        "seen": seen,
        "right": so_far,
        "scores": scores.round(6),
        "tallies": {
            at: t(f"{kind}.tally", right=right[at], rows=rows[at]) for at in nodes if rows[at]
        },
        "wrongText": t(f"{kind}.wrong", sd=number(leeway, 3)),
    }
