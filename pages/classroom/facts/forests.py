"""Facts about the forest on show: its samples, votes, scores, search and features."""

import numpy as np

from core.forests.samples import chance_left_out
from core.forests.voters import majority_curve
from pages.settings.forest import VOTER_ACCURACY, VOTERS
from pages.stage import Stage
from pages.text.numbers import percent
from pages.views.forest import grid
from pages.views.forest.features import impurity_importance
from pages.views.forest.model import current_curves, current_forest, scores_alone, tree_number
from pages.views.forest.tune import single_scores
from pages.views.forest.wording import score_text
from pages.views.predicting import chosen_row, target_text


def trees(stage: Stage) -> int:
    return len(current_forest(stage).trees)


def features_tried(stage: Stage) -> int:
    return current_forest(stage).sampling.n_features


def distinct_rows(stage: Stage) -> int:
    """In the sample of the chosen tree."""
    return int(np.count_nonzero(current_forest(stage).draws(stage.get(tree_number(stage)) - 1)))


def left_out(stage: Stage) -> str:
    forest = current_forest(stage)
    return percent(chance_left_out(forest.n_rows, forest.sampling.n_draws))


def verdict(stage: Stage) -> str:
    row = chosen_row(stage, stage.study).x[np.newaxis]
    return target_text(stage.study.train, current_forest(stage).predict_encoded(row)[0])


def winning_votes(stage: Stage) -> int:
    forest, row = current_forest(stage), chosen_row(stage, stage.study).x[np.newaxis]
    return int(np.count_nonzero(forest.tree_predictions(row) == forest.predict_encoded(row)))


def voters(stage: Stage) -> int:
    return stage.get(VOTERS)


def voter_accuracy(stage: Stage) -> str:
    return percent(stage.get(VOTER_ACCURACY) / 100, 0)


def majority(stage: Stage) -> str:
    return percent(majority_curve(stage.get(VOTERS), stage.get(VOTER_ACCURACY) / 100)[-1])


def score(stage: Stage, rows: str = "test") -> str:
    """`rows` is "test", "out_of_bag" or "training"."""
    return score_text(stage.study.train, getattr(current_curves(stage), rows)[-1])


def single_score(stage: Stage) -> str:
    return score_text(stage.study.train, single_scores(stage)["test"])


def average_score(stage: Stage) -> str:
    return score_text(stage.study.train, scores_alone(stage).mean())


def cells(stage: Stage) -> int:
    return len(grid.current_search(stage).cells)


def folds(stage: Stage) -> int:
    return int(grid.current_search(stage).fold_scores.shape[1])


def best(stage: Stage, parameter: str) -> object:
    return grid.current_search(stage).best_params[parameter]


def best_score(stage: Stage) -> str:
    return score_text(stage.study.train, grid.current_search(stage).best_score)


def rivals(stage: Stage) -> int:
    """How many other cells are within noise of the best."""
    return int(grid.current_search(stage).within_noise.sum()) - 1


def refitted_score(stage: Stage) -> str:
    refitted = grid.refitted_score(stage, grid.current_search(stage))
    return score_text(stage.study.train, np.nan if refitted is None else refitted)


def top_feature(stage: Stage) -> str:
    train = stage.study.train
    return train.feature_names[impurity_importance(stage, train, current_forest(stage)).argmax()]
