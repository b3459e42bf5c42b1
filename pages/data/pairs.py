"""Any two columns against each other, to zoom into and point at."""

from typing import Any

import numpy as np

from core.tables.dataset import Dataset
from core.tables.scatter import scatter, unit_interval
from core.tables.study import Study
from pages.data.cells import texts_of
from pages.data.features import axis_data, plot_headline, ranking
from pages.data.settings import PAIR_X, PAIR_Y
from pages.toolkit.registry import lesson_view
from pages.toolkit.stage import Stage
from pages.toolkit.state.cache import cached
from pages.toolkit.text import Translator
from pages.toolkit.text.markup import shorten
from pages.toolkit.text.names import short_names
from pages.toolkit.text.numbers import number

MOST_LANES = 16
LABEL_ROOM, LONGEST_CELL = 20, 60
SHADES = 24  # of a numeric target


@lesson_view("data.pairs")
def pairs(stage: Stage) -> None:
    study, t = stage.study, stage.t
    ranked = ranking(study)
    columns = _columns(study)
    names = {at: str(study.table.frame.columns[at]) for at in sorted(columns)}
    best = [columns[at] for at in (*sorted(ranked.order[:2]), -1)]
    with stage.toolbar():
        x = stage.control(PAIR_X.but(default=best[0], labels=names))
        y = stage.control(PAIR_Y.but(default=best[1], labels=names))
    plot_headline(stage, "pairs", ranked.data)
    alt = t("pairs.alt", x=names[x], y=names[y], target=study.data.target)
    texts = {**t.group("pairs"), "missing": t("features.missing")}
    stage.picture("pairs", {**_picture(study, x, y, t.language), "alt": alt, "texts": texts})


def _columns(study: Study) -> list[int]:
    """Where the features, and then the target, stand in the table."""
    return [*(feature.column for feature in study.data.features), study.choices.target or 0]


@cached
def _picture(study: Study, x_column: int, y_column: int, language: str) -> dict[str, Any]:
    t, data, columns = Translator(language), ranking(study).data, _columns(study)
    axes = scatter(data, columns.index(x_column), columns.index(y_column), MOST_LANES)
    x, y = ({**axis_data(axis, t, LABEL_ROOM), "title": str(axis.feature.name)} for axis in axes)
    groups = data.y if data.classes else np.rint(SHADES * unit_interval(data.y))
    return {
        "x": x,
        "y": y,
        "groups": groups.astype(np.int64),
        "shades": SHADES,
        "classes": short_names(data.classes),
        "ramp": [shorten(str(data.target)), number(data.y.min(), 3), number(data.y.max(), 3)],
        "rows": data.rows + 1,
        "columns": _cells(study, data, [x_column, y_column, columns[-1]], t),
    }


def _cells(study: Study, data: Dataset, columns: list[int], t: Translator) -> list[dict[str, Any]]:
    """What pointing at a row says: its cells, as they are in the table."""
    frame = study.table.frame.iloc[data.rows, list(dict.fromkeys(columns))]
    missing = t("features.missing")
    return [
        {"name": name, "cells": [shorten(text or missing, LONGEST_CELL) for text in texts_of(own)]}
        for name, (_, own) in zip(short_names(frame.columns), frame.items(), strict=True)
    ]
