"""Seeded tables to time on. The target is always the column `y`."""

from functools import cache

import numpy as np
import pandas as pd
from sklearn import datasets
from statsmodels.datasets import fair, randhie

from core.tables.catalogue import load
from core.tables.study import Choices, make_study

TARGET = "y"
# The columns of a generated table: how many values each has.
LEVELS = {
    "text": (2, 3, 4, 6, 9, 15, 40),
    "whole": (2, 5, 7, 12, 35, 70, 1000),
    "places": (120, 500),  # text too, such as towns and postcodes
    "flags": (2,) * 40,
}


def _frame(X: object, y: object) -> pd.DataFrame:
    return pd.DataFrame(np.asarray(X)).add_prefix("x").assign(y=np.asarray(y)).copy()


@cache
def classes(rows: int, n_classes: int = 2, columns: int = 20) -> pd.DataFrame:
    X, y = datasets.make_classification(
        rows, columns, n_informative=10, n_classes=n_classes, random_state=0
    )
    return _frame(X, y)


@cache
def numbers(rows: int) -> pd.DataFrame:
    return _frame(*datasets.make_friedman1(rows, 20, noise=1.0, random_state=0))


@cache
def with_gaps(rows: int, n_classes: int = 2) -> pd.DataFrame:
    """A tenth of the features' cells are missing."""
    frame = classes(rows, n_classes)
    features = frame.drop(columns=TARGET)
    gaps = np.random.default_rng(0).random(features.shape) < 0.1
    return features.mask(gaps).assign(y=frame[TARGET])


@cache
def categories(rows: int, levels: int, n_classes: int = 2) -> pd.DataFrame:
    """Every feature is nominal: its quantile, under a name that hides the order."""
    frame = classes(rows, n_classes).copy()
    names = [f"c{code}" for code in np.random.default_rng(0).permutation(levels)]
    for name in frame.columns.drop(TARGET):
        frame[name] = pd.qcut(frame[name], levels, names).cat.as_unordered()
    return frame


@cache
def mixed(rows: int, n_classes: int, kinds: tuple[str, ...] = ("text", "whole")) -> pd.DataFrame:
    """Text and whole numbers, some values commoner than others, with gaps in every third column.

    The target depends on every other column, and on noise. With 0 classes it is a number.
    """
    random, columns = np.random.default_rng(0), {}
    score = random.normal(size=rows)
    for at, (kind, levels) in enumerate((own, size) for own in kinds for size in LEVELS[own]):
        codes = random.choice(levels, rows, p=random.dirichlet(np.full(levels, 2.0)))
        effects, is_text = random.normal(size=levels), kind in ("text", "places")
        if at % 2 == 0:
            score += (effects if is_text else np.sort(effects))[codes]
        cells = pd.Series(codes + 50 * at)
        cells = "label " + cells.astype(str) if is_text else cells
        columns[f"x{at}"] = cells.mask(random.random(rows) < 0.1) if at % 3 == 2 else cells
    y = pd.qcut(score, n_classes, labels=False) if n_classes else score
    return pd.DataFrame(columns).assign(y=y)


@cache
def marriages() -> pd.DataFrame:
    """6,366 answers to a survey. The target is the rating of the marriage, in five classes."""
    frame: pd.DataFrame = fair.load_pandas().data.rename(columns={"rate_marriage": TARGET})
    return frame.astype({TARGET: int})


@cache
def doctor_visits() -> pd.DataFrame:
    """20,190 rows of the RAND Health Insurance Experiment. The target is a number of visits."""
    frame: pd.DataFrame = randhie.load_pandas().data.rename(columns={"mdvis": TARGET})
    return frame.astype({TARGET: float})


@cache
def digits() -> pd.DataFrame:
    return _frame(*datasets.load_digits(return_X_y=True))


@cache
def wine() -> pd.DataFrame:
    return _frame(*datasets.load_wine(return_X_y=True))


@cache
def built_in(name: str) -> pd.DataFrame:
    """The training rows and the features that the app starts with."""
    study = make_study(load(name, "en"), Choices())
    data = study.train
    frame = study.table.frame.iloc[data.rows][data.feature_names]
    return frame.assign(y=data.y.astype(int) if data.classes else data.y)
