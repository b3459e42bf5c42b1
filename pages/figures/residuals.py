"""A tree's residuals against its predictions: each leaf is one upright line of dots."""

import numpy as np

from core.arrays import Floats
from pages.figures.base import Figure, figure
from pages.text import Translator
from pages.theme import NEUTRAL, PALETTE

MOST_DOTS = 1500


def residual_figure(
    t: Translator, title: str, target: str, predicted: Floats, errors: Floats
) -> Figure:
    shown = np.random.default_rng(0).permutation(len(errors))[:MOST_DOTS]
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": predicted[shown].tolist(),
        "y": errors[shown].tolist(),
        "marker": {"color": PALETTE[1], "opacity": 0.7, "size": 8 if len(shown) < 300 else 4},
        "hovertemplate": "%{x:.4~g}, %{y:.4~g}<extra></extra>",
    }
    reach = 1.1 * float(np.abs(errors[shown]).max()) or 1.0
    zero = {"zeroline": True, "zerolinecolor": NEUTRAL, "range": [-reach, reach]}
    across = t("mistakes.prediction", target=target)
    heading = {
        "text": f"<b>{title}</b>",
        "x": 0,
        "xref": "paper",
        "y": 1,
        "yref": "paper",
        "yanchor": "bottom",
        "showarrow": False,
        "yshift": 8,
    }
    up = t("mistakes.residual")
    return figure([dots], x=across, y=up, yaxis=zero, annotations=[heading], margin={"t": 36})
