"""What every view of the line starts from: two columns, their points, and the learner's line."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.linear.line import Line, LineFit, fit_line, rough_guess
from core.linear.points import Edit, Points, default_pair, numeric_columns, points_of
from core.tables.table import Table
from pages.components.line.frame import Frame, frame_of
from pages.settings.line import EDITS, LINE, ORIGIN, X, Y
from pages.settings.tables import TARGET
from pages.stage import Stage
from pages.state.cache import cached

MOST_DRAWN = 500

_numeric_columns = cached(numeric_columns)
_default_pair = cached(default_pair)
_points = cached(points_of)


@dataclass(frozen=True, eq=False)
class Pair:
    table: Table
    names: dict[int, str]  # of every numeric column
    x: int
    y: int

    @property
    def digest(self) -> tuple[str, int, int]:
        return self.table.digest, self.x, self.y

    @property
    def points(self) -> Points:
        return _points(self.table, self.x, self.y)


@dataclass(frozen=True, eq=False)
class Scene:
    fit: LineFit  # to every point
    drawn: Points
    sampled: bool
    frame: Frame
    guess: Line  # where the learner's line starts
    x_range: tuple[float, float]


def pair_of(stage: Stage) -> Pair | None:
    """None if the table has no two numeric columns."""
    table = stage.study.table
    numeric = _numeric_columns(table)
    if len(numeric) < 2:
        return None
    names = {column: str(table.frame.columns[column]) for column in numeric}
    target = stage.get(TARGET) if stage.store.is_chosen(TARGET) else None
    x, y = _default_pair(table, numeric, target)
    x, y = stage.get(X.but(default=x, labels=names)), stage.get(Y.but(default=y, labels=names))
    return Pair(table, names, x, y)


def scene_of(stage: Stage, pair: Pair, copies: int = 1) -> Scene:
    return _scene(pair, stage.get(EDITS), not stage.get(ORIGIN), copies)


def line_of(stage: Stage, scene: Scene) -> Line:
    w, b = stage.get(LINE) or scene.guess
    return Line(float(w), float(b) if scene.fit.has_intercept else 0.0)


@cached
def _scene(pair: Pair, edits: Sequence[Edit], intercept: bool, copies: int) -> Scene:
    frame, guess, sample = _unedited(pair, intercept)
    points = pair.points.edited(edits)
    fit = fit_line(points.take(np.tile(np.arange(len(points)), copies)), intercept)
    drawn = sample.edited(edits)
    x_range = float(points.x.min()), float(points.x.max())
    frame = frame.holding(drawn.x, drawn.y)
    return Scene(fit, drawn, len(drawn) < len(points), frame, guess, x_range)


@cached
def _unedited(pair: Pair, intercept: bool) -> tuple[Frame, Line, Points]:
    """What must hold still while points are moved."""
    guess = rough_guess(fit_line(pair.points, intercept))
    frame = frame_of(pair.points)
    return frame, frame.rounded(guess, keep_b=not intercept), pair.points.sample(MOST_DRAWN)
