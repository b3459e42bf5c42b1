"""Each feature against the target, the most telling first."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.tables.dataset import Dataset
from core.tables.scatter import Axis, sample, scatter
from core.tables.study import Study, make_study
from core.trees.node import Node
from core.trees.settings import TreeSettings
from core.trees.stumps import best_candidates
from pages.data.kinds import target_control
from pages.data.settings import FIRST_FEATURE, PAIR_X, PAIR_Y, TAB
from pages.toolkit.registry import lesson_view
from pages.toolkit.stage import Stage
from pages.toolkit.state.cache import cached
from pages.toolkit.text import Translator
from pages.toolkit.text.markup import tag
from pages.toolkit.text.names import abridged, short_names
from pages.toolkit.text.numbers import fixed, number

MOST_ROWS = 3000
PANELS = 15  # at a time
MOST_LANES = 6
NAME_ROOM, LABEL_ROOM = 20, 14


@dataclass(frozen=True)
class Ranking:
    data: Dataset  # the rows that are drawn
    order: list[int]  # of the features, by the gain of their best split
    gains: dict[int, float]  # a feature that cannot be split has none
    thresholds: dict[int, float | None]


@cached
def ranking(study: Study) -> Ranking:
    """Of the training rows, since choosing features by the test rows would flatter the score."""
    uncut = (
        make_study(study.table, replace(study.choices, cuts=())) if study.choices.cuts else study
    )
    data = sample(uncut.train, MOST_ROWS)
    found = best_candidates(Node.root(data, TreeSettings("entropy" if data.classes else None)))
    gains = {best.split.feature: best.gain for best in found}
    order = sorted(range(len(data.features)), key=lambda at: -gains.get(at, 0))
    return Ranking(data, order, gains, {best.split.feature: best.split.threshold for best in found})


def plot_headline(stage: Stage, tab: str, data: Dataset) -> None:
    """It says which rows are drawn. A sample is stated even where small print is left out."""
    t, total = stage.t, len(stage.study.train)
    is_sample = len(data) < total
    sampled = t("features.sample", rows=len(data), total=total) if is_sample else ""
    if stage.study.test and not is_sample:
        stage.rows_note = t("features.training", rows=total)
    stage.headline(t(f"{tab}.title"), t(f"{tab}.hint"), tag("span", sampled))
    if is_sample and not stage.full:
        stage.say(sampled, "note")


@lesson_view("data.features")
def features(stage: Stage) -> None:
    study, t = stage.study, stage.t
    with stage.toolbar():
        target_control(stage)
    ranked = ranking(study)
    data, count = ranked.data, len(ranked.order)
    plot_headline(stage, "features", data)
    first = min(stage.get(FIRST_FEATURE), count - 1) // PANELS * PANELS
    picture = {
        "panels": _panels(study, first, t.language),
        "classes": data.y.astype(np.int64) if data.classes else None,
        "target": data.target,
        "targetColumn": study.choices.target,
        "measure": t(f"features.gain.{data.task}"),
        "opens": stage.full,
        "first": first,
        "size": PANELS,
        "count": count,
        "texts": t.group("features"),
    }
    stage.picture("against", picture, writes=[FIRST_FEATURE, PAIR_X, PAIR_Y, TAB])


@cached
def _panels(study: Study, first: int, language: str) -> list[dict[str, Any]]:
    t, ranked = Translator(language), ranking(study)
    data, panels = ranked.data, []
    names = abridged(data.feature_names, NAME_ROOM)
    for at in ranked.order[first : first + PANELS]:
        x, y = scatter(data, at, len(data.features), MOST_LANES)
        gain = ranked.gains.get(at, 0)
        panels.append(
            {
                "column": x.feature.column,
                "name": names[at],
                "gain": fixed(gain) if data.classes else number(gain, 3),
                "threshold": None if x.lanes else ranked.thresholds.get(at),
                "x": axis_data(x, t, LABEL_ROOM),
                "y": axis_data(y, t, LABEL_ROOM),
            }
        )
    return panels


def axis_data(axis: Axis, t: Translator, room: int) -> dict[str, Any]:
    """See components/against/placing.js. `room` is the number of letters in a lane's name."""
    lanes = short_names((axis.feature.categories[code] for code in axis.lanes), room)
    return {
        "values": axis.values,
        "offsets": axis.offsets.round(3),
        "lanes": [*lanes, t("features.others")] if axis.has_others else lanes,
        "isDate": axis.feature.is_date,
    }
