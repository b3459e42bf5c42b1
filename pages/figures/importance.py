"""Features ranked by their importance, for a tree or a forest."""

from collections.abc import Callable, Sequence

import numpy as np

from core.arrays import Floats
from pages.figures.base import Figure, figure
from pages.text import Translator
from pages.text.markup import as_plotly
from pages.text.numbers import fixed
from pages.theme import ACCENT, NEUTRAL

MOST_BARS = 13
FEWEST_SLOTS = 6  # so that two features do not get two enormous bars


def importance_figure(
    t: Translator,
    names: Sequence[str],
    values: Floats,
    title: str,
    *,
    spread: Floats | None = None,
    lit: Sequence[int] | None = None,
    write: Callable[[float], str] = fixed,
) -> Figure:
    """The largest values, first. If `lit` names some features, the others are grey."""
    order = np.argsort(-values, kind="stable")[:MOST_BARS].tolist()
    places = list(range(len(order)))
    shown = values[order]
    reach = np.zeros(len(order)) if spread is None else spread[order]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": shown.tolist(),
        "y": places,
        "marker": {"color": [ACCENT if lit is None or at in lit else NEUTRAL for at in order]},
        "error_x": {"array": reach.tolist(), "visible": spread is not None, "color": NEUTRAL},
        "hovertext": [as_plotly(names[at], 80) for at in order],
        "hoverinfo": "text",
    }
    ends = np.maximum(shown + reach, 0)
    labels = {
        "type": "scatter",
        "mode": "text",
        "x": ends.tolist(),
        "y": places,
        "text": [f" {write(value)}" for value in shown],
        "textposition": "middle right",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    if len(order) < len(names):
        title = t("importance.top", title=title, shown=len(order), count=len(names))
    low, high = min(0.0, float((shown - reach).min())), float(ends.max()) or 1.0
    return figure(
        [bars, labels],
        x=title,
        showlegend=False,
        xaxis={"range": [low, high + 0.2 * (high - low)], "showticklabels": False},
        yaxis={
            "range": [max(len(order), FEWEST_SLOTS) - 0.5, -0.5],
            "tickvals": places,
            "ticktext": [as_plotly(names[at], 24) for at in order],
            "showgrid": False,
        },
    )
