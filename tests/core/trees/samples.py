"""Small tables for the engine's tests. The target is always the column `y`."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

import core

CRITERIA = ("gini", "entropy", "gain_ratio", "squared_error")
KINDS = ("few", "many", "ordered", "nominal")


def dataset(frame, task=None):
    """Every column is a feature, and a target of floats is a quantity."""
    frame = pd.DataFrame(frame)
    task = task or ("regression" if frame["y"].dtype.kind == "f" else "classification")
    return core.make_dataset(frame, "y", frame.columns.drop("y").tolist(), task)


def grow(frame, **settings):
    return core.fit_tree(dataset(frame), core.TreeSettings(**settings))


def mixed_frame(rows, n_classes=3, seed=0, kinds=KINDS, gaps=0.1, levels=5):
    """Columns of these kinds, and a target that follows them loosely; 0 classes is a quantity."""
    random = np.random.default_rng(seed)
    names = ["abcdefghijklmnopqrstuvwxyz"[at % 26] * (1 + at // 26) for at in range(levels)]
    columns, signal = {}, random.normal(size=rows)
    for number, kind in enumerate(kinds):
        codes = random.integers(1000 if kind == "many" else levels, size=rows)
        signal += np.sin(codes / 200 if kind == "many" else codes)
        cells = codes * 11 if kind == "whole" else codes / 4
        if kind in ("ordered", "nominal"):
            cells = pd.Categorical.from_codes(codes, names, ordered=kind == "ordered")
        columns[f"{kind}{number}"] = pd.Series(cells).mask(random.random(rows) < gaps)
    ranks = signal.argsort().argsort()
    y = [f"class {code}" for code in ranks * n_classes // rows] if n_classes else signal.round(1)
    return pd.DataFrame({**columns, "y": y})


def without_ties(task, seed):
    """Many rows in every leaf make equal gains unlikely. scikit-learn computes in float32."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(3000, 5)).astype(np.float32).astype(float)
    signal = X[:, 0] * X[:, 1] + np.sin(2 * X[:, 2]) + random.normal(size=3000)
    y = signal if task == "regression" else np.digitize(signal, [-0.7, 0.7])
    return pd.DataFrame(X).add_prefix("x").assign(y=y)


@st.composite
def cases(draw, rows=(2, 5, 12, 30, 30, 90)):
    """(frame, settings)"""
    criterion = draw(st.sampled_from(CRITERIA))
    frame = mixed_frame(
        rows=draw(st.sampled_from(rows)),
        n_classes=0 if criterion == "squared_error" else draw(st.integers(2, 4)),
        seed=draw(st.integers(0, 2**32)),
        kinds=draw(st.lists(st.sampled_from([*KINDS, "whole"]), min_size=1, max_size=3)),
        gaps=draw(st.sampled_from([0, 0.15, 0.6])),
        levels=draw(st.integers(1, 6)),
    )
    least = draw(st.sampled_from([1, 1, 2, 4]))
    return frame, core.TreeSettings(criterion, draw(st.booleans()), min_samples_leaf=least)


def refusal(call, *arguments, **keywords):
    """The InputError that the call raises."""
    try:
        call(*arguments, **keywords)
    except core.InputError as error:
        return error
    raise AssertionError("it was not refused")
