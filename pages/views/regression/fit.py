"""The fitted equation, how well it does, and what it looks like."""

import math

from markupsafe import Markup

from core.scores import mean_squared_error, r_squared
from pages.figures.regression import (
    Points,
    fitted_line,
    fitted_plane,
    points_of,
    predicted_against_actual,
    residuals_against_predicted,
)
from pages.settings.regression import FIT_PICTURE, INTERCEPT, PLANE_FIRST, PLANE_SECOND
from pages.stage import Stage
from pages.state.cache import cached
from pages.text import Translator
from pages.text.markup import table, tag
from pages.text.numbers import fixed, number
from pages.views.regression.model import (
    Model,
    chosen_model,
    features_setting,
    model_controls,
    model_of,
    number_features,
    numeric_study,
    offer_table,
    parts,
    sample_note,
    samples,
    target_setting,
)
from pages.views.regression.wording import conventions, equation, hint_or_trouble, term_name


def fit_tab(stage: Stage) -> None:
    (plane if stage.get(FIT_PICTURE) == "plane" else errors)(stage)


def errors(stage: Stage) -> None:
    """The equation and its scores, beside predicted against actual and the residuals."""
    t = stage.t
    with stage.toolbar():
        stage.control(FIT_PICTURE)
        model_controls(stage)
    model = chosen_model(stage)
    hint_or_trouble(stage, model.fit, t("reg.hint.errors"))
    stage.html(equation(t, model))
    left, middle, right = stage.columns(3, 4, 4)
    with left:
        stage.html(_summary(stage, model))
    groups = _points(model)
    with middle:
        figure = predicted_against_actual(t, groups)
        stage.chart("reg-predicted", figure, t("reg.alt.predicted"), "most")
    with right:
        figure = residuals_against_predicted(t, groups)
        stage.chart("reg-residuals", figure, t("reg.alt.residuals"), "most")


def plane(stage: Stage) -> None:
    """The plane that two features fit by themselves; with only one feature, its line."""
    t, study = stage.t, numeric_study(stage)
    used = stage.get(features_setting(study))
    # The features in use come first, so that a model of two opens on its own plane.
    names = dict(sorted(number_features(study).items(), key=lambda pair: pair[0] not in used))
    with stage.toolbar():
        stage.control(FIT_PICTURE)
        stage.control(target_setting(stage))
        columns = []
        for axis in (PLANE_FIRST, PLANE_SECOND)[: len(names)]:
            columns.append(stage.control(axis.but(default=next(iter(names)), labels=names)))
            names = {column: name for column, name in names.items() if column not in columns}
        stage.control(INTERCEPT)
    if not columns:
        offer_table(stage, t("reg.no_number_feature"), "diabetes")
        return
    model = model_of(stage, study, columns)
    shape, draw = ("plane", fitted_plane) if len(columns) == 2 else ("line", fitted_line)
    hint_or_trouble(stage, model.fit, t(f"reg.hint.{shape}"))
    left, right = stage.columns(3, 8)
    with left:
        stage.html(equation(t, model), _summary(stage, model))
    with right:
        axes = [*(term_name(t, term) for term in model.fit.design.terms), str(study.data.target)]
        stage.chart(f"reg-{shape}", draw(t, _points(model), model.fit, axes), t(f"reg.alt.{shape}"))


@cached
def _points(model: Model) -> list[Points]:
    return [points_of(part, model.fit, data) for part, data in samples(model.study).items()]


@cached
def scores_of(model: Model) -> dict[str, tuple[float, float]]:
    """The MSE and R² of all the training rows, and of all the test rows."""
    scores = {}
    for part, data in parts(model.study).items():
        predicted = data.y - model.fit.residuals_on(data)
        scores[part] = mean_squared_error(data.y, predicted), r_squared(data.y, predicted)
    return scores


def _summary(stage: Stage, model: Model) -> Markup:
    t = stage.t
    asides = [conventions(t, model), sample_note(t, model.study)]
    if stage.full and not stage.presenting:
        asides.insert(0, tag("p", t("reg.scores_meaning"), css="tl-small"))
    return tag("div", _score_table(t, scores_of(model)), *asides, css="weights-scores tl-card")


def _score_table(t: Translator, scores: dict[str, tuple[float, float]]) -> Markup:
    rows = [
        [t("reg.mse"), *(number(mse) for mse, _ in scores.values())],
        [t("reg.rmse"), *(number(math.sqrt(mse)) for mse, _ in scores.values())],
        ["R²", *(fixed(r2) if r2 > -10 else number(r2) for _, r2 in scores.values())],
    ]
    header = [t("reg.score"), *(t(f"reg.part.{part}") for part in scores)]
    return table(header, rows, label=t("reg.score"))
