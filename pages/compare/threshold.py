"""Threshold: how it trades one error for the other. For a numeric target, the residuals."""

from typing import Any

import numpy as np

from core.arrays import Ints
from core.evaluation.cross_validation import CrossValidation
from core.evaluation.metrics import rarest_class
from core.evaluation.thresholds import Confusion, OneAgainstRest, one_against_rest
from pages.compare.contest import Contest, contest, key_numbers, out_of_fold_probabilities
from pages.compare.entries import model_name
from pages.compare.models import fold_controls, place_for_choice
from pages.compare.settings import CELL, POSITIVE, THRESHOLD
from pages.compare.tables import table_downloads
from pages.data.cells import texts_of
from pages.prediction.scoring import class_name, metric_control
from pages.toolkit.registry import lesson_view
from pages.toolkit.settings.kinds import Pick
from pages.toolkit.stage import Stage
from pages.toolkit.text.names import abridged, short_names
from pages.toolkit.text.numbers import fixed

STEPS = round(1 / THRESHOLD.step)
ROWS_DRAWN, CURVE_POINTS = 3000, 400
ROWS_LISTED, COLUMNS_LISTED, NAME_ROOM = 50, 30, 16


def positive_setting(stage: Stage) -> Pick:
    data = stage.study.data
    labels = {
        at: stage.t("compare.positive", name=str(name)) for at, name in enumerate(data.classes)
    }
    return POSITIVE.but(default=rarest_class(data), labels=labels)


def threshold_step(stage: Stage) -> int:
    return round(stage.get(THRESHOLD) * STEPS)


def ranked_rows(stage: Stage, held: Contest) -> OneAgainstRest:
    probabilities = out_of_fold_probabilities(stage, held)
    return one_against_rest(probabilities, stage.study.train.y, stage.get(positive_setting(stage)))


@lesson_view("compare.threshold")
def threshold(stage: Stage, only: str | None = None) -> None:
    """A slide has room beside the dots for `only` the "numbers", or the "curves"."""
    t, has_classes = stage.t, bool(stage.study.data.classes)
    with stage.toolbar():
        first = place_for_choice(stage)
        if has_classes:
            stage.control(positive_setting(stage), label=False)
        with stage.popover("compare_more"):
            metric_control(stage)
            fold_controls(stage)
    held = contest(stage)
    with first:
        stage.control(held.choice, label=False)
    stage.export(lambda: table_downloads(stage, held))
    part = "threshold" if has_classes else "residuals"
    scores = key_numbers(stage, held, is_tested=False)
    stage.headline(t(f"compare.{part}.headline"), t(f"compare.{part}.hint"), *scores)
    draw_out_of_fold(stage, held, can_list=stage.answers and stage.full, only=only)


@lesson_view("compare.confusion")
def confusion_view(stage: Stage) -> None:
    threshold(stage, "numbers")


@lesson_view("compare.curves")
def curves_view(stage: Stage) -> None:
    threshold(stage, "curves")


def draw_out_of_fold(
    stage: Stage, held: Contest, *, can_list: bool, only: str | None = None
) -> None:
    if stage.study.data.classes:
        _draw_threshold(stage, held, can_list, only)
    else:
        _draw_residuals(stage, held.results[held.chosen])


def _draw_threshold(stage: Stage, held: Contest, can_list: bool, only: str | None) -> None:
    t, train = stage.t, stage.study.train
    ranked, positive = ranked_rows(stage, held), stage.get(positive_setting(stage))
    names, cell = short_names(train.classes, NAME_ROOM), stage.get(CELL) if can_list else None
    rest = 1 - positive if len(names) == 2 else None
    data = {
        "lanes": [
            {"code": code, "name": t("compare.rest") if code is None else names[code]}
            for code in (positive, rest)
        ],
        "at": _measures(ranked.confusion(np.arange(STEPS + 1) / STEPS)),
        "curve": _measures(ranked.curve(CURVE_POINTS)),
        "auc": ranked.ranking.roc_auc,
        "averagePrecision": ranked.ranking.average_precision,
        "step": threshold_step(stage),
        "axis": t(
            "compare.probability",
            name=class_name(train, positive),
            model=model_name(stage, held.chosen),
        ),
        "ids": {"threshold": THRESHOLD.id, "cell": CELL.id if can_list else None},
        "only": only,
        "cell": cell,
        "list": cell
        and _listed(stage, ranked, ranked.rows_in(cell, threshold_step(stage) / STEPS)),
        "texts": t.group("threshold"),
    }
    stage.picture("threshold", data, writes=[THRESHOLD, CELL])


def _measures(confusion: Confusion) -> dict[str, Any]:
    ratios = {"precision": confusion.precision, "recall": confusion.recall, "f1": confusion.f1}
    return {**confusion._asdict(), **ratios, "fpr": confusion.false_positive_rate}


def _listed(stage: Stage, ranked: OneAgainstRest, positions: Ints) -> dict[str, Any]:
    """The first of these rows, with their values as the table has them."""
    t, study, shown = stage.t, stage.study, positions[:ROWS_LISTED]
    columns = [feature.column for feature in study.train.features[:COLUMNS_LISTED]]
    if len(study.data.classes) > 2:
        columns.insert(0, study.choices.target or 0)
    cells = study.table.frame.iloc[study.train.rows[shown], columns]
    written = [
        [str(row + 1) for row in study.train.rows[shown]],
        [fixed(probability) for probability in ranked.probability[shown]],
        *(texts_of(own) for _, own in cells.items()),
    ]
    head = [t("new_rows.row"), t("new_rows.probability"), *abridged(cells.columns, NAME_ROOM)]
    return {"head": head, "rows": list(zip(*written, strict=True)), "count": len(positions)}


def _draw_residuals(stage: Stage, result: CrossValidation) -> None:
    t, drawn = stage.t, np.random.default_rng(0).permutation(len(result.data))[:ROWS_DRAWN]
    actual, predicted = result.data.y[drawn], result.predicted[drawn]
    name = t("compare.out_of_fold")
    if len(drawn) < len(result.data):
        name += f" · {t('compare.sample', drawn=len(drawn), rows=len(result.data))}"
    group = {"part": "validation", "name": name, "row": result.data.rows[drawn] + 1, "x": []}
    group |= {"actual": actual, "predicted": predicted, "residual": actual - predicted}
    panels = [
        {
            "axes": axes,
            "titles": [t(f"compare.residuals.{axis}") for axis in axes],
            "alt": t(f"compare.residuals.alt_{axes[1]}"),
            "slope": slope,
            "intercept": 0,
        }
        for axes, slope in ((("actual", "predicted"), 1), (("predicted", "residual"), 0))
    ]
    hover = t.group("compare.residuals")["hover"]
    stage.picture("fitted", {"groups": [group], "panels": panels, "hover": hover})
