"""From the settings to every model's cross-validation, the chosen model and its one test."""

from dataclasses import dataclass, replace
from functools import partial

from markupsafe import Markup

from core.arrays import Floats
from core.errors import InputError
from core.evaluation.comparison import Comparison, compare
from core.evaluation.cross_validation import CrossValidation, cross_validate
from core.evaluation.folds import most_folds
from core.evaluation.metrics import Metric
from core.evaluation.models import LinearSettings, fit_model
from core.rows import has_room_for_probabilities
from core.tables.dataset import Dataset
from pages.compare.entries import ENTRIES, model_name
from pages.compare.settings import FOLDS, MODEL, SEED
from pages.prediction.scoring import Scores, baseline_markup, current_metric, scores_of
from pages.toolkit.settings.kinds import Choice, Whole
from pages.toolkit.stage import Stage
from pages.toolkit.stage.base import Progress
from pages.toolkit.state.cache import remember
from pages.toolkit.state.tables import edits_of, study_of
from pages.toolkit.text import LANGUAGES
from pages.toolkit.text.scores import score_label, score_markup, score_text


@dataclass(frozen=True)
class Contest:
    metric: Metric
    settings: dict[str, object]
    baseline: CrossValidation
    results: dict[str, CrossValidation]
    refused: dict[str, InputError]  # the models that cannot learn this table
    comparison: Comparison
    choice: Choice[str]  # MODEL, as it suits these results
    chosen: str


def folds_setting(stage: Stage) -> Whole:
    most = max(FOLDS.low, min(FOLDS.high, most_folds(stage.study.train)))
    return FOLDS.but(default=min(FOLDS.default, most), high=most)


def _untranslated(stage: Stage) -> Dataset:
    """The training rows, such that all languages share the work. Only a typed label can differ."""
    if edits_of(stage.store).cells:
        return stage.study.train
    return study_of(stage.store, LANGUAGES[0]).train


def contest(stage: Stage) -> Contest:
    """On the training rows alone."""
    train, folds, seed = stage.study.train, stage.get(folds_setting(stage)), stage.get(SEED)
    untranslated = _untranslated(stage)

    def validate(settings: object) -> CrossValidation | InputError:
        """A refusal is remembered too, since it may come only after long work."""
        rows = train if isinstance(settings, LinearSettings) else untranslated  # it names columns

        def compute(progress: Progress) -> CrossValidation | InputError:
            try:
                result = cross_validate(rows, settings, folds, seed, progress)
            except InputError as error:  # kept without the frames and their arrays
                return InputError(error.code, **error.details)
            has_room = has_room_for_probabilities(len(train), len(train.classes))
            return result if has_room else result.without_probabilities()

        found = stage.work(("cross-validation", rows, settings, folds, seed), compute)
        return replace(found, data=train) if isinstance(found, CrossValidation) else found

    baseline, metric = validate(None), current_metric(stage)
    if isinstance(baseline, InputError):
        raise InputError(baseline.code, **baseline.details)
    settings = {id: entry(stage) for id, entry in ENTRIES.items()}
    outcomes = {id: validate(own) for id, own in settings.items()}
    results = {id: own for id, own in outcomes.items() if isinstance(own, CrossValidation)}
    refused = {id: own for id, own in outcomes.items() if isinstance(own, InputError)}
    if not results:
        raise InputError(refused["tree"].code, **refused["tree"].details)
    key = ("comparison", train, settings, folds, seed, metric)
    comparison = remember(key, lambda: compare(metric, baseline, results))
    labels = {id: model_name(stage, id) for id in results}
    choice = MODEL.but(default=comparison.best, options=tuple(results), labels=labels)
    return Contest(
        metric, settings, baseline, results, refused, comparison, choice, stage.get(choice)
    )


def out_of_fold_probabilities(stage: Stage, held: Contest) -> Floats:
    """The chosen model's. If there was no room for every model's, it is validated again."""
    if (kept := held.results[held.chosen].probabilities).size:
        return kept
    folds, seed = stage.get(folds_setting(stage)), stage.get(SEED)
    asked = (stage.study.train, held.settings[held.chosen], folds, seed)
    return stage.work(
        ("out of fold", asked), lambda progress: cross_validate(*asked, progress).probabilities
    )


def final_scores(stage: Stage, held: Contest) -> Scores:
    """The chosen model, refitted to all the training rows, on the test rows."""
    train, settings = stage.study.train, held.settings[held.chosen]
    model = stage.work(("model", train, settings), partial(fit_model, train, settings))
    return scores_of(stage, model, ("refitted", settings), training=False)


def key_numbers(stage: Stage, held: Contest, *, is_tested: bool) -> list[Markup]:
    t, metric, own = stage.t, held.metric, held.comparison.models[held.chosen]
    label = t("compare.validation") if is_tested else score_label(t, metric, "validation")
    text, remark = score_text(t, metric, own.mean), model_name(stage, held.chosen)
    validation = score_markup("validation", label, text, own.mean, remark)
    if is_tested:
        return final_scores(stage, held).markup(validation)
    baseline = held.comparison.baseline.mean
    return [
        validation,
        *baseline_markup(stage, metric, stage.study.train, baseline, own.against_baseline),
    ]
