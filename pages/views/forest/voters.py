"""How a majority of independent voters fares, beside how this forest does."""

from functools import cache

from core.forests.voters import majority_curve, mean_curve
from pages.settings.forest import VOTER_ACCURACY, VOTERS
from pages.stage import Stage
from pages.views.forest.model import scores_alone, scores_together
from pages.views.forest.wording import score_name


@cache
def _majorities() -> list[list[float]]:
    """For every place of both sliders, so that they need not wait for Python."""
    accuracies = range(VOTER_ACCURACY.low, VOTER_ACCURACY.high + 1)
    return [majority_curve(VOTERS.high, each / 100).round(5).tolist() for each in accuracies]


def draw_voters(stage: Stage) -> None:
    stage.say(stage.t("votes.hint.voters"))
    is_accuracy = bool(stage.study.train.classes)
    real, average = scores_together(stage), float(scores_alone(stage).mean())
    data = {
        "majorities": _majorities(),
        "voters": stage.get(VOTERS),
        "accuracy": stage.get(VOTER_ACCURACY),
        "real": real,
        "average": average,
        "ideal": (majority_curve if is_accuracy else mean_curve)(len(real), average),
        "isAccuracy": is_accuracy,
        "metric": score_name(stage),
        "words": stage.t.group("voters"),
    }
    stage.picture("voters", data, writes=[VOTERS, VOTER_ACCURACY])
