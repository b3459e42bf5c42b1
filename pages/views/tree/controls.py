"""The controls that every tab of /tree shares."""

from functools import partial

from pages.settings.tree import (
    BUILDING,
    CRITERION,
    DEPTH,
    LEAF_ROWS,
    LEAST_GAIN,
    LEAVES,
    MULTIWAY,
)
from pages.stage import Stage

# Each preset's criterion, and whether a nominal feature gets one branch per category.
PRESETS = {"id3": ("entropy", True), "c45": ("gain_ratio", True), "cart": ("gini", False)}


def tree_controls(stage: Stage, *, depth: bool = True) -> None:
    """Call inside a toolbar, before the tab's own controls."""
    if stage.study.train.classes:
        stage.control(CRITERION)
    if depth:
        stage.control(DEPTH)


def more_controls(stage: Stage, *, building: bool = False) -> None:
    """Call inside a toolbar, after the tab's own controls.

    A tab that does not offer `building` still shows its switch while it is on, so that nobody
    takes their own tree for the algorithm's.
    """
    if building or stage.get(BUILDING):
        stage.control(BUILDING)
    with stage.popover("tree_more"):
        if stage.study.train.classes:
            _presets(stage)
        for setting in (MULTIWAY, LEAVES, LEAF_ROWS, LEAST_GAIN):
            stage.control(setting)


def _presets(stage: Stage) -> None:
    def adopt(criterion: str, multiway: bool) -> None:
        stage.store.set(CRITERION, criterion)
        stage.store.set(MULTIWAY, multiway)

    if stage.shows("preset_id3"):
        with stage.toolbar():
            for name, values in PRESETS.items():
                is_on = values == (stage.get(CRITERION), stage.get(MULTIWAY))
                label = stage.t(f"preset.{name}")
                stage.button(f"preset_{name}", label, partial(adopt, *values), primary=is_on)
