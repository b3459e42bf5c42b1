"""The built-in tables, each with its story and a small picture."""

from functools import cache
from typing import Any

import numpy as np

from core.tables.catalogue import CATALOGUE, Entry, load
from core.tables.dataset import Dataset
from core.tables.scatter import sample, scatter, unit_interval
from core.tables.study import SMALLEST_TO_HOLD_OUT, Choices, make_study
from pages.data.features import ranking
from pages.data.settings import TAB
from pages.toolkit.registry import lesson_view
from pages.toolkit.settings.tables import DATA
from pages.toolkit.stage import Stage
from pages.toolkit.state.cache import cached
from pages.toolkit.text import Translator

POINTS_DRAWN = 1000
TILES = 8  # along each side of the picture of a table of labels


@lesson_view("tables.gallery.gallery")
def gallery(stage: Stage) -> None:
    stage.rows_note = ""
    stage.headline(stage.t("gallery.title"), stage.t("gallery.hint"))
    data = {"sections": cards_by_section(stage.t.language), "chosen": stage.store.table}
    stage.picture("gallery", data, writes=[DATA, TAB])


@cache
def cards_by_section(language: str) -> list[dict[str, Any]]:
    t = Translator(language)
    sections: dict[str, list[dict[str, Any]]] = {"small": [], "real": [], "generated": []}
    for entry in CATALOGUE.values():
        study = make_study(load(entry.id, language), Choices(cuts=()))
        data = study.data
        small = len(data) < SMALLEST_TO_HOLD_OUT
        section = "generated" if entry.generated else "small" if small else "real"
        if section == "real":
            data = data.select(ranking(study).order[:2])
        sections[section].append(_card(entry, data, t))
    return [{"title": t(f"gallery.{name}"), "cards": cards} for name, cards in sections.items()]


def _card(entry: Entry, data: Dataset, t: Translator) -> dict[str, Any]:
    return {
        "id": entry.id,
        "title": entry.title[t.language],
        "story": entry.story[t.language],
        "facts": t("gallery.facts", rows=len(data), task=t(f"setting.task.{entry.task}")),
        "picture": thumbnail_of(data),
    }


@cached
def thumbnail_of(data: Dataset) -> dict[str, Any]:
    """Points in the unit square with their classes, or tiles for a small table of classes."""
    data = sample(data, POINTS_DRAWN)
    classes = data.y.astype(np.int64) if data.classes else None
    if (
        data.classes
        and len(data) < SMALLEST_TO_HOLD_OUT
        and any(f.categories for f in data.features)
    ):
        return {"tiles": np.nan_to_num(unit_interval(data.X[:TILES, :TILES])), "classes": classes}
    axes = scatter(data, 0, 1 if data.classes else len(data.features), TILES)
    points = unit_interval(np.column_stack([axis.values + axis.offsets for axis in axes])).round(3)
    known = ~np.isnan(points).any(axis=1)
    return {"points": points[known], "classes": None if classes is None else classes[known]}
