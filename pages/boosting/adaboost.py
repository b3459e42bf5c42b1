"""AdaBoost, a round at a time: the tree and its mistakes, e and α, and the new weights."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice

import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.boosting.adaboost import AdaBoostRound, classes_present, margins
from core.boosting.fit import Booster
from core.boosting.model import BoostedTrees
from core.tables.catalogue import CATALOGUE
from pages.boosting.scene import Panel, Scene, around_zero
from pages.boosting.settings import TAB
from pages.boosting.worked import Run, leaf_list, leaf_rules, show_run
from pages.toolkit.registry import lesson_view
from pages.toolkit.settings.tables import DATA
from pages.toolkit.stage import Stage
from pages.toolkit.text import Translator
from pages.toolkit.text.formula import formula, fraction, join, result, sub, var
from pages.toolkit.text.markup import class_label, tag
from pages.toolkit.text.numbers import fixed, number
from pages.tree.questions import Questions, labels

BOOK_TABLE = "ten_labels"
MOST_TERMS = 3
RULES = {
    rows: join(var("w"), f" × exp({sign}", var("α"), ") ÷ ", var("Z"))
    for rows, sign in (("wrong", ""), ("right", "−"))
}


@lesson_view("boosting.adaboost")
def adaboost(stage: Stage) -> None:
    if stage.study.train.classes:
        show_run(stage, "adaboost", _work)
        return
    t, store = stage.t, stage.store
    stage.say(t("error.adaboost_needs_classes"), "note")
    with stage.box("boosting-ways", row=True):
        other_tab = partial(store.set, TAB, "gradient")
        stage.button("use_gradient", t("boosting.use_gradient"), other_tab, primary=True)
        label = t("boosting.open", title=CATALOGUE[BOOK_TABLE].title[t.language])
        stage.button("open_labels", label, partial(store.set, DATA, BOOK_TABLE))


def _work(t: Translator, booster: Booster, model: BoostedTrees, _: int) -> Run:
    train, texts = booster.data, t.group("boosting.adaboost")
    scene = Scene(t, train, can_be_plane=True)
    run = Run(scene, texts["table"], "w", texts["left"], places=max(4, len(str(len(train))) + 1))
    grid = scene.grid if scene.is_whole else scene.grid[:1]  # or else no vote is drawn across it
    staged, staged_grid = model.staged_scores(train.X), model.staged_scores(grid)
    votes, grid_votes, words = next(staged), next(staged_grid), Questions(t, train)

    def weighted(title: str, weights: Floats) -> Panel:
        sizes = scene.share(weights[scene.drawn] * len(train))
        return scene.by_class() | {"title": title, "sizes": sizes}

    for count, done in enumerate(booster.adaboost(), start=1):
        scene.turn_to(done.tree)
        if count == 1:
            start, undecided = weighted(texts["first"], done.weights), _vote(scene, model, votes)
            outvoted = int((model.predictions_from(votes) != train.y).sum())
            run.add_step(t("boosting.worked.start"), start, undecided, outvoted)
            run.add_working(_start(t, booster))
        if done.ending != "useless":
            votes, grid_votes = next(staged), next(staged_grid)
        vote = _vote(scene, model, votes, grid_votes)
        outvoted = int((model.predictions_from(votes) != train.y).sum())
        cut = {"ringed": scene.share(done.wrong[scene.drawn]), "cuts": scene.cuts(done.tree)}
        if scene.shows_all_of(done.tree):
            cut["ground"] = scene.across(done.tree.predict_encoded(scene.grid))
        title = t("boosting.adaboost.tree", round=count, wrong=int(done.wrong.sum()))
        fitted = weighted(title, done.weights) | cut
        run.add_step(t("boosting.adaboost.fit", round=count), fitted, vote, outvoted)
        run.columns.append((done.weights[scene.drawn], done.wrong[scene.drawn]))
        fitting = [_leaves(words, done), error_formula(done.weights[done.wrong], count)]
        if done.ending:
            ending = tag("p", t(f"boosting.{done.ending}", round=count), css="tl-note")
            run.add_working([*fitting, ending])
            return run
        swollen = weighted(t("boosting.adaboost.swollen", round=count), done.next_weights) | cut
        run.add_step(t("boosting.adaboost.reweight", round=count), swollen, vote, outvoted)
        rate, n_classes = model.settings.learning_rate, classes_present(train)
        fitting.append(alpha_formula(done.error, done.alpha, count, rate, n_classes))
        run.add_working(fitting, _reweighting(t, done))
    run.columns.append((done.next_weights[scene.drawn], None))
    return run


def _vote(
    scene: Scene, model: BoostedTrees, votes: Floats, grid_votes: Floats | None = None
) -> Panel:
    """The weighted vote so far: across the plane, or else as each row's height."""
    t, rows, own = scene.t, scene.rows, votes[:, scene.drawn]
    is_wrong = model.predictions_from(votes) != scene.train.y
    panel: Panel = {"title": t("boosting.adaboost.no_vote")}
    if grid_votes is not None and model.trees:
        panel["title"] = t("boosting.adaboost.vote", wrong=int(is_wrong.sum()))
        panel["ringed"] = scene.share(is_wrong[scene.drawn])
        if scene.is_whole:
            panel["ground"] = scene.across(model.predictions_from(grid_votes))
    if scene.is_plane:
        return panel | scene.axes
    if len(votes) > 2:
        title, heights = t("boosting.adaboost.margin"), margins(own, rows.y)
    else:
        title, heights = t("boosting.adaboost.sum", name=labels(rows.classes)[1]), own[1] - own[0]
    scale = around_zero(np.append(heights, 1.25 * heights))
    if len(votes) == 2 and scene.is_whole:
        along = np.zeros(len(scene.grid)) if grid_votes is None else grid_votes[1] - grid_votes[0]
        panel["curve"] = scene.across(scale.place(along))
    return panel | scene.against(title, scale, heights) | {"hasZero": True}


def _start(t: Translator, booster: Booster) -> list[Markup]:
    if booster.settings.class_weight:
        return [tag("p", t("boosting.adaboost.balanced"))]
    n_rows = len(booster.data)
    share = join("= ", fraction(1, n_rows)), join("= ", result(number(1 / n_rows)))
    return [tag("p", t("boosting.adaboost.equal")), formula(sub(var("w"), 1), *share)]


def _leaves(words: Questions, done: AdaBoostRound) -> Markup:
    classes, codes = labels(done.tree.classes), done.tree.value.astype(np.int64).tolist()
    rules = leaf_rules(words, done.tree)
    return leaf_list([(rule, class_label(codes[at], classes[codes[at]])) for at, rule in rules])


def error_formula(wrong_weights: Floats, index: object = "") -> Markup:
    """e = 3 × 0.07143 = 0.2143. Equal weights are gathered, and a long sum loses its middle."""
    weights, counts = np.unique(wrong_weights, return_counts=True)
    falling = list(zip(weights.tolist(), counts.tolist(), strict=True))[::-1]

    def as_terms(pairs: list[tuple[float, int]]) -> Iterator[str]:
        for weight, equals in groupby(pairs, lambda pair: number(pair[0])):
            times = sum(count for _, count in equals)
            yield weight if times == 1 else f"{times} × {weight}"

    terms = list(islice(as_terms(falling), MOST_TERMS + 1))
    if len(terms) > MOST_TERMS:
        terms = [terms[0], "…", next(as_terms(falling[::-1]))]
    steps = [f"{'+' if at else '='} {term}" for at, term in enumerate(terms)]
    return formula(sub(var("e"), index), *steps, join("= ", result(_four(wrong_weights.sum()))))


def alpha_formula(
    error: float, alpha: float, index: object = "", rate: float = 1, n_classes: int = 2
) -> Markup:
    logarithm = join("ln ", fraction(f"1 − {_four(error)}", _four(error)))
    if n_classes > 2:
        logarithm = join("[", logarithm, f" + ln({n_classes} − 1)]")
    factor = "" if rate == 1 else f"{number(rate)} × "
    worked = join("= ", factor, fraction(1, 2), " ", logarithm)
    return formula(sub(var("α"), index), worked, join("= ", result(_four(alpha))))


def normaliser_formula(done: AdaBoostRound) -> Markup:
    """The misclassified rows' weight times exp(α), and the others' times exp(−α)."""
    up, down = math.exp(done.alpha), math.exp(-done.alpha)
    terms = f"= {_four(done.error)} × {number(up)}", f"+ {_four(1 - done.error)} × {number(down)}"
    return formula(var("Z"), *terms, f"= {number(done.normaliser)}")


def _reweighting(t: Translator, done: AdaBoostRound) -> list[Markup]:
    lines = [normaliser_formula(done)]
    for rows, power in (("wrong", done.alpha), ("right", -done.alpha)):
        scaled = join("= ", var("w"), " × ", result(number(math.exp(power) / done.normaliser)))
        lines.append(formula(tag("small", t(f"boosting.adaboost.{rows}")), RULES[rows], scaled))
    return lines


def _four(value: float) -> str:
    """Four decimals, as the books give, unless that would lose the number."""
    return fixed(value, 4) if value >= 0.01 else number(value)
