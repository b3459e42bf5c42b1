"""Pictures of a linear fit: its errors, its line and its plane."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.linear.fit import LinearFit
from core.tables.dataset import Dataset
from pages.figures.base import Figure, figure
from pages.text import Translator
from pages.text.markup import shorten
from pages.text.numbers import number
from pages.theme import ACCENT, NEUTRAL, PALETTE

MARKERS = {
    "train": {"color": PALETTE[0], "symbol": "circle"},
    "test": {"color": PALETTE[1], "symbol": "diamond"},
}
FEW_POINTS = 60


@dataclass(frozen=True, eq=False)
class Points:
    """The training rows or the test rows, or a sample of them."""

    part: str
    rows: Ints  # in the table, from 1
    columns: Floats  # (terms, rows)
    actual: Floats
    predicted: Floats
    residuals: Floats


def points_of(part: str, fit: LinearFit, data: Dataset) -> Points:
    columns = fit.design.matrix(data.X).T[:2].copy()  # a picture has room for two at most
    predicted = fit.predict_encoded(data.X)
    return Points(part, data.rows + 1, columns, data.y, predicted, fit.residuals_on(data))


def _dots(t: Translator, groups: Sequence[Points], place: Any, size: int = 7) -> list[Figure]:
    """A trace for each group. `place` gives a group's coordinates."""
    few = sum(len(group.rows) for group in groups) <= FEW_POINTS
    marker = {"size": size * (1.5 if few else 1), "opacity": 0.9 if few else 0.65}
    hover = t("reg.hover", row="%{customdata[0]}", y="%{customdata[1]}", fit="%{customdata[2]}")
    return [
        {
            "type": "scatter",
            "mode": "markers",
            "name": t(f"reg.part.{group.part}"),
            "marker": {**marker, **MARKERS[group.part]},
            "customdata": [
                (int(row), number(actual), number(predicted))
                for row, actual, predicted in zip(
                    group.rows, group.actual, group.predicted, strict=True
                )
            ],
            "hovertemplate": f"{hover}<extra></extra>",
            **place(group),
        }
        for group in groups
    ]


def _guide(x: Sequence[float], y: Sequence[float], **line: Any) -> Figure:
    line = {"color": NEUTRAL, "width": 2, "dash": "dash", **line}
    quiet = {"showlegend": False, "hoverinfo": "skip"}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, **quiet}


def _ends(*values: Floats) -> list[float]:
    return [min(float(each.min()) for each in values), max(float(each.max()) for each in values)]


def predicted_against_actual(t: Translator, groups: Sequence[Points]) -> Figure:
    ends = _ends(*(values for group in groups for values in (group.actual, group.predicted)))
    dots = _dots(t, groups, lambda group: {"x": group.actual, "y": group.predicted})
    return figure([*dots, _guide(ends, ends)], t("reg.actual"), t("reg.predicted"), showlegend=True)


def residuals_against_predicted(t: Translator, groups: Sequence[Points]) -> Figure:
    level = _guide(_ends(*(group.predicted for group in groups)), [0, 0])
    dots = _dots(t, groups, lambda group: {"x": group.predicted, "y": group.residuals})
    return figure([*dots, level], t("reg.predicted"), t("reg.residual"), showlegend=True)


def fitted_line(
    t: Translator, groups: Sequence[Points], fit: LinearFit, names: Sequence[str]
) -> Figure:
    """`names` are those of the feature and the target."""
    ends = _ends(*(group.columns[0] for group in groups))
    heights = [float(fit.coefficients[0] * x + fit.intercept) for x in ends]
    line = _guide(ends, heights, color=ACCENT, width=3, dash="solid")
    dots = _dots(t, groups, lambda group: {"x": group.columns[0], "y": group.actual})
    return figure([*dots, line], *names, showlegend=True)


def fitted_plane(
    t: Translator, groups: Sequence[Points], fit: LinearFit, names: Sequence[str]
) -> Figure:
    """`names` are those of the two features and the target."""
    across, along = (_ends(*(group.columns[axis] for group in groups)) for axis in (0, 1))
    corners = np.array([(x, y) for x in across for y in along])
    plane = {
        "type": "mesh3d",
        **dict(zip("xy", corners.T, strict=True)),
        "z": corners @ fit.coefficients + fit.intercept,
        "i": [0, 3],
        "j": [1, 1],
        "k": [2, 2],  # two triangles, by their corners
        "color": ACCENT,
        "opacity": 0.35,
        "hoverinfo": "skip",
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
    }

    def place(group: Points) -> Figure:
        x, y = group.columns
        return {"type": "scatter3d", "x": x, "y": y, "z": group.actual}

    scene = {
        f"{axis}axis": {"title": {"text": _title(name)}, "nticks": 5, "showspikes": False}
        for axis, name in zip("xyz", names, strict=True)
    }
    camera = {"eye": {"x": 0.95, "y": -1.95, "z": 0.25}, "center": {"z": -0.25}}
    box = {"aspectmode": "manual", "aspectratio": {"x": 1.4, "y": 1.4, "z": 1}}
    traces = [plane, _sticks(groups), *_dots(t, groups, place, size=3)]
    return figure(
        traces,
        scene={**scene, **box, "camera": camera},
        legend={"itemsizing": "constant"},
        showlegend=True,
    )


def _title(name: str) -> str:
    """For a 3-D axis, where Plotly reads tags but no entities: look-alikes stand in for < and >."""
    plain = shorten(name, 20).replace("<", "＜").replace(">", "＞")
    # A short title would lie level, across its ticks. A padded one runs along its axis.
    return plain.center(10, "\N{NO-BREAK SPACE}")


def _sticks(groups: Sequence[Points]) -> Figure:
    """Each residual, from its point to the plane. None lifts the pen."""
    pen: dict[str, list[float | None]] = {"x": [], "y": [], "z": []}
    for group in groups:
        for x, y, actual, predicted in zip(
            *group.columns, group.actual, group.predicted, strict=True
        ):
            pen["x"] += [x, x, None]
            pen["y"] += [y, y, None]
            pen["z"] += [actual, predicted, None]
    return {**_guide([], [], dash="solid"), **pen, "type": "scatter3d", "opacity": 0.45}
