"""Models side by side on the same folds, and which of their differences are within noise."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.evaluation.baseline import Verdict, is_better, score_to_beat
from core.evaluation.cross_validation import CrossValidation
from core.evaluation.intervals import t_quantile
from core.evaluation.metrics import Metric


def noise(differences: Floats) -> float:
    """Half the width of the 95% interval of two models' mean difference over k folds.

    The folds share most of their training rows, so they vary less than fresh samples would.
    Nadeau and Bengio's correction widens the variance from s²/k to s² (1/k + 1/(k − 1)).
    """
    known = differences[~np.isnan(differences)]
    if len(known) < 2:
        return np.inf
    widening = 1 / len(known) + 1 / (len(differences) - 1)
    return t_quantile(len(known) - 1) * float(np.sqrt(widening * known.var(ddof=1)))


def is_clearly_better(metric: Metric, ours: Floats, theirs: Floats) -> bool:
    """By a paired test, since a hard fold is hard for both."""
    handicap = metric.sign * noise(ours - theirs)
    return is_better(metric, float(metric.average(ours)) - handicap, float(metric.average(theirs)))


@dataclass(frozen=True, eq=False)
class Standing:
    scores: Floats  # (folds,) NaN where the metric is undefined
    mean: float
    sd: float
    against_baseline: Verdict
    is_close: bool  # to the best model: within noise of it, or that model itself


@dataclass(frozen=True, eq=False)
class Comparison:
    baseline: Standing
    models: dict[str, Standing]
    best: str  # of equals, the first


def comparable_scores(metric: Metric, baseline: CrossValidation, result: CrossValidation) -> Floats:
    """A fold without the rare class has an F1 for some models only. It then counts for none."""
    return np.where(np.isnan(baseline.fold_scores(metric)), np.nan, result.fold_scores(metric))


def compare(
    metric: Metric, baseline: CrossValidation, results: Mapping[str, CrossValidation]
) -> Comparison:
    floor = baseline.fold_scores(metric)
    scores = {name: comparable_scores(metric, baseline, result) for name, result in results.items()}
    best = max(scores, key=lambda name: metric.sign * float(metric.average(scores[name])))

    def standing(result: CrossValidation, own: Floats) -> Standing:
        mean, y = float(metric.average(own)), result.data.y
        bars = [
            score_to_beat(metric, score, y[rows], result.predicted[rows])
            for score, rows in zip(floor, result.folds, strict=True)
        ]
        verdict: Verdict = "better" if is_clearly_better(metric, own, np.array(bars)) else "unclear"
        if not is_better(metric, mean, float(metric.average(floor))):
            verdict = "undefined" if np.isnan(mean) else "no_better"
        is_close = not is_clearly_better(metric, scores[best], own)
        known = own[~np.isnan(own)]
        sd = float(known.std(ddof=1)) if len(known) > 1 else np.nan
        return Standing(own, mean, sd, verdict, is_close)

    models = {name: standing(results[name], own) for name, own in scores.items()}
    return Comparison(standing(baseline, floor), models, best)
