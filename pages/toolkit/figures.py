"""What every 3-D figure shares. Figures are plain dicts in Plotly's schema: quick to build."""

from collections.abc import Mapping, Sequence
from typing import Any

from pages.toolkit.theme import PALETTE

Figure = dict[str, Any]
# Plotly's tips are in English alone.
CHART_CONFIG = {"displayModeBar": False, "responsive": True, "showTips": False}
FONT_PIXELS, PRESENTING_FONT_PIXELS = 14, 20


def figure(traces: Sequence[Mapping[str, Any]], **layout: Any) -> Figure:
    return {"data": list(traces), "layout": layout}


def finish(made: Mapping[str, Any], presenting: bool) -> Figure:
    """Give a figure the app's look, at the size of type that the room needs."""
    font = {"size": PRESENTING_FONT_PIXELS if presenting else FONT_PIXELS}
    lettering = {"tickfont": font, "title": {"font": font}}
    look = {
        "template": {"layout": {}},
        "colorway": PALETTE,
        "font": font,
        "hoverlabel": {"font": font},
        "margin": {"l": 8, "r": 16, "t": 8, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": font},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "scene": dict.fromkeys(("xaxis", "yaxis", "zaxis"), lettering),
    }
    return {"data": made["data"], "layout": _merged(look, made["layout"])}


def _merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        nested = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _merged(under[key], value) if nested else value
    return merged
