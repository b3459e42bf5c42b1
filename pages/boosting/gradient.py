"""Gradient boosting, a round at a time: the residuals, the tree fitted to them, and the new sum."""

import math
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.boosting.fit import Booster
from core.boosting.losses import LogLoss
from core.boosting.model import BoostedTrees
from core.trees.tree import Tree
from pages.boosting.scene import Panel, Scene, around_zero
from pages.boosting.worked import Run, leaf_list, leaf_rules, show_run
from pages.impurity.formulas import mean_formula
from pages.toolkit.registry import lesson_view
from pages.toolkit.stage import Stage
from pages.toolkit.text import Translator
from pages.toolkit.text.formula import formula, fraction, join, result, sub, var
from pages.toolkit.text.markup import tag
from pages.toolkit.text.numbers import fixed, number
from pages.tree.questions import Questions, labels
from pages.tree.scale import Scale, scale_of


@lesson_view("boosting.gradient")
def gradient(stage: Stage) -> None:
    show_run(stage, "gradient", _work)


@dataclass(frozen=True, eq=False)
class Pictures:
    """Of one output: the target itself, or the probability of one class."""

    scene: Scene
    model: BoostedTrees
    targets: Floats  # of the drawn rows
    code: int  # of that class
    scale: Scale
    residual_scale: Scale  # both hold for the whole run, so that the residuals are seen to shrink

    def fit_of(self, scores: Floats) -> Floats:
        model = self.model
        return model.probabilities_from(scores)[:, self.code] if model.classes else scores[0]

    def sum_so_far(self, count: int, scores: Floats, grid_scores: Floats) -> Panel:
        scene, t, fit = self.scene, self.scene.t, self.fit_of(scores[:, self.scene.drawn])
        if scene.is_plane:
            ground = scene.across(self.model.predictions_from(grid_scores))
            title = t("boosting.gradient.sizes")
            return self._sized(self.targets - fit) | {"title": title, "ground": ground}
        name = str(scene.train.target)
        if self.model.classes:
            name = t("boosting.gradient.probability", name=labels(self.model.classes)[self.code])
        panel = scene.against(name, self.scale, self.targets)
        panel["title"] = t(f"boosting.gradient.{'so_far' if count else 'no_trees'}", trees=count)
        panel["ends"] = scene.share(self.scale.place(fit))
        along = self.fit_of(grid_scores) if scene.is_whole else np.full(len(scene.grid), fit[0])
        return panel | self._fit(self.scale, fit, along if scene.is_whole or not count else None)

    def residuals(self, residuals: Floats) -> Panel:
        scene, own = self.scene, residuals[self.scene.drawn]
        if scene.is_plane:
            return self._sized(own) | {"title": scene.t("boosting.gradient.residuals")}
        name = "r = y − p" if self.model.classes else "r = y − f"
        zeros = scene.share(self.residual_scale.place(np.zeros(len(own))))
        title = scene.t("boosting.gradient.residuals")
        sticks = {"title": title, "ends": zeros, "hasZero": True}
        return scene.against(name, self.residual_scale, own) | sticks

    def fitted_tree(self, count: int, residuals: Floats, tree: Tree, means: Floats) -> Panel:
        """`means` are the leaves' mean residuals: what the tree fitted, before any Newton step."""
        scene, panel = self.scene, self.residuals(residuals)
        along = means[tree.leaves(scene.grid)] if scene.shows_all_of(tree) else None
        if scene.is_plane and along is not None:
            title = scene.t("boosting.gradient.pushes", round=count)
            return panel | {"title": title, "ground": scene.across(1.0 * (along > 0))}
        panel |= {"title": scene.t("boosting.gradient.tree", round=count), "cuts": scene.cuts(tree)}
        return panel | self._fit(self.residual_scale, means[tree.leaves(scene.rows.X)], along)

    def _sized(self, residuals: Floats) -> Panel:
        return self.scene.axes | {"sizes": self.scene.share(6 * np.abs(residuals))}

    def _fit(self, scale: Scale, by_row: Floats, along: Floats | None) -> Panel:
        """A curve where the axis tells all, and otherwise a dash for each row."""
        scene = self.scene
        panel = {} if along is None else {"curve": scene.across(scale.place(along))}
        if along is None or scene.shared[scene.axes["x"]]["missing"]:
            panel["dashes"] = scene.share(scale.place(by_row))
        return panel


def _pictures(scene: Scene, booster: Booster, model: BoostedTrees, output: int) -> Pictures:
    targets, code = (
        booster.loss.targets[output, scene.drawn].astype(np.float64),
        1 if len(model.start) == 1 else output,
    )
    if model.classes:
        return Pictures(scene, model, targets, code, Scale(0, 1).padded(), Scale(-1, 1).padded())
    fits = np.concatenate(list(model.staged_scores(scene.rows.X)))
    scale = scale_of(np.append(fits, targets)).padded()
    return Pictures(scene, model, targets, code, scale, around_zero(targets - fits))


def _work(t: Translator, booster: Booster, model: BoostedTrees, output: int) -> Run:
    train, loss, texts = booster.data, booster.loss, t.group("boosting.gradient")
    scene, words = Scene(t, train, can_be_plane=len(train.classes) == 2), Questions(t, train)
    pictures, staged_grid = (
        _pictures(scene, booster, model, output),
        model.staged_scores(scene.grid),
    )
    places = max(0, 4 - math.floor(math.log10(pictures.residual_scale.high)))
    run = Run(scene, texts["table"], "r", texts[f"left.{train.task}"], places=places)
    grid_scores = next(staged_grid)
    rounds = booster.gradient()
    for count in range(1, model.n_rounds + 1):
        done = next(rounds)
        tree, residuals = done.trees[output], done.residuals[output].copy()
        scene.turn_to(tree)
        before = pictures.sum_so_far(count - 1, done.scores, grid_scores)
        if count == 1:
            start, left = pictures.residuals(residuals), loss.value(done.scores)
            run.add_step(t("boosting.worked.start"), before, start, left)
            run.add_working([tag("p", texts["constant"]), *_start(booster, output)])
        leaves = tree.leaves(train.X)
        sums = np.bincount(leaves, booster.weights * residuals, len(tree)).astype(np.float64)
        fitted = pictures.fitted_tree(count, residuals, tree, sums / tree.rows)
        run.add_step(t("boosting.gradient.fit", round=count), before, fitted, run.left[-1])
        grid_scores, left = next(staged_grid), loss.value(done.next_scores)
        after = pictures.sum_so_far(count, done.next_scores, grid_scores)
        after["ghost"] = before.get("curve") if "curve" in after else None
        falling = formula(f"{run.left_name}:", _loss(run.left[-1]), join("→ ", result(_loss(left))))
        run.add_step(t("boosting.gradient.add", round=count), after, fitted, left)
        run.columns.append((residuals[scene.drawn], None))
        below = loss.newton_sums(tree, leaves, residuals)[1] if isinstance(loss, LogLoss) else None
        run.add_working(_leaves(words, tree, sums, below), [_sum(t, model, count), falling])
        scores = done.next_scores
        del done  # with many classes its arrays are large, and the next round needs the room
    run.columns.append((loss.residuals(scores)[output, scene.drawn], None))
    return run


def _loss(value: float) -> str:
    return fixed(value, 4) if 0.01 <= value < 100 else number(value)


def _start(booster: Booster, output: int) -> list[Markup]:
    data, loss, name = booster.data, booster.loss, sub(var("f"), 0)
    if not data.classes:
        return [mean_formula(data.y, name=name, most=4), formula(var("r"), "= y −", name)]
    own, every = float(loss.targets[output] @ booster.weights), float(booster.weights.sum())
    share = fraction(number(own), number(every))
    if len(data.classes) > 2:
        return [formula(var("p"), join("= ", share), join("= ", result(number(own / every))))]
    odds = join("= ln ", fraction(number(own), number(every - own)))
    start = formula(name, odds, join("= ", result(number(loss.start[0]))))
    return [start, formula(var("p"), join("= ", share), f"= {number(own / every)}")]


def _leaves(words: Questions, tree: Tree, sums: Floats, curvature: Floats | None) -> list[Markup]:
    """Σ r over the leaf's rows, or for log loss over Σ p (1 − p)."""
    n_classes, is_newton = len(words.data.classes), curvature is not None
    below = tree.rows if curvature is None else curvature
    factor = f"{n_classes - 1}/{n_classes} × " if n_classes > 2 else ""
    rounding = 1e-12 * np.sqrt(tree.impurity[0]) * tree.rows[0]

    def worked(leaf: int) -> Markup:
        above, step = (sums[leaf], tree.value[leaf]) if abs(sums[leaf]) > rounding else (0, 0)
        quotient = f"{factor}{number(above)} ÷ {number(float(below[leaf]))} = "
        return join(quotient, result(number(step)))

    how = words.t(f"boosting.gradient.leaf_{'newton' if is_newton else 'mean'}")
    leaves = [(rule, worked(leaf)) for leaf, rule in leaf_rules(words, tree)]
    return [tag("p", how, css="tl-small"), leaf_list(leaves)]


def _sum(t: Translator, model: BoostedTrees, count: int) -> Markup:
    tree = sub(t("boosting.gradient.tree_symbol"), count)
    added = join("+ ", number(model.settings.learning_rate), " × ", tree)
    return formula(sub(var("f"), count), join("= ", sub(var("f"), count - 1)), added)
