"""Facts about a whole tree: its size, its scores and what it predicts."""

from core.trees.grown import Grown
from core.trees.tree import Tree
from pages.stage import Stage
from pages.text.numbers import fixed, number, percent
from pages.text.questions import Questions
from pages.views.forest.features import current_selection, kept_count
from pages.views.predicting import chosen_row
from pages.views.tree.cards import prediction_text
from pages.views.tree.pruned import pruned
from pages.views.tree.scores import score_texts
from pages.views.tree.sizes import depth_scores


def _tree(stage: Stage) -> Tree:
    """Pruned only if the step sets `alpha`."""
    return pruned(stage).tree


def leaves(stage: Stage) -> int:
    return _tree(stage).n_leaves


def first_question(stage: Stage) -> str:
    words, split = Questions(stage.t, stage.study.data), _tree(stage).split(0)
    assert split
    return words.name(split) + words.test(split)


def rows_at(stage: Stage, node: int) -> int:
    return int(_tree(stage).rows[node])


def impurity_at(stage: Stage, node: int) -> str:
    return number(_tree(stage).impurity[node])


def says(stage: Stage, node: int) -> str:
    return prediction_text(_tree(stage), node)


def targets_at(stage: Stage, node: int) -> list[float]:
    train = stage.study.train
    return sorted(train.y[_tree(stage).rows_at(node, train.X)].tolist())


def impurity_left(stage: Stage) -> str:
    chosen = pruned(stage)
    return fixed(chosen.path.impurities[chosen.index], 4)


def training_score(stage: Stage) -> str:
    return score_texts(stage.study, Grown(_tree(stage), stage.study.train))[0]


def test_score(stage: Stage) -> str:
    return score_texts(stage.study, Grown(_tree(stage), stage.study.train))[1]


def best_depth(stage: Stage) -> int:
    """On the test rows."""
    return max(depth_scores(stage), key=lambda each: each.test).depth


def best_depths_score(stage: Stage) -> str:
    return fixed(max(each.test for each in depth_scores(stage)))


def prediction(stage: Stage) -> str:
    tree = _tree(stage)
    return prediction_text(tree, tree.path(chosen_row(stage, stage.study).x)[-1])


def features_asked(stage: Stage) -> int:
    tree = _tree(stage)
    return len(set(tree.feature[tree.path(chosen_row(stage, stage.study).x)[:-1]]))


def selection_score(stage: Stage) -> str:
    """The test accuracy of a logistic regression on the features that are kept."""
    selection = current_selection(stage)
    return percent(selection.test[selection.counts.index(kept_count(stage, selection))])
