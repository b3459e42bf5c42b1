"""What the picture draws for each node. Its types are in components/tree/types.js."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.arrays import Floats
from core.trees.grown import Grown
from core.trees.tree import Tree
from pages.toolkit.state.cache import cached
from pages.toolkit.text.markup import shorten
from pages.toolkit.text.names import LONGEST_END
from pages.toolkit.text.numbers import fixed, number
from pages.tree.distribution import Distribution, distribution
from pages.tree.per_node import per_node
from pages.tree.questions import Questions, labels
from pages.tree.scale import scale_of

PLACES = 3  # of a share of a small picture's width

_distribution = cached(distribution)


@per_node
def card(grown: Grown, words: Questions, node: int) -> dict[str, Any]:
    tree, t = grown.tree, words.t
    parent = int(tree.parent[node])
    distinct = int(tree.distinct_rows[node])
    rows = int(tree.rows[node]) if is_drawn(grown) else distinct
    impurity = float(tree.impurity[node])
    result = {
        "rows": rows,
        "weight": tree.rows[node],
        "rowsText": t("tree.rows", rows=rows),
        "impurity": fixed(impurity) if tree.classes and impurity else number(impurity),
        "prediction": prediction_text(tree, node),
        "counts": tree.counts[node],
        "code": int(tree.value[node]) if tree.classes else 0,
        "branches": int(tree.n_children[node]),
    }
    if not tree.classes:
        result["level"] = scale_of(grown.data.y).place(tree.value[[node]])[0].round(PLACES)
    if is_drawn(grown):
        result["rowsText"] = t("tree.draws", draws=rows)
        result["drawn"] = t("tree.drawn", draws=rows, rows=distinct)
    if node and (above := tree.split(parent)):
        branch = node - int(tree.first_child[parent])
        # A long answer is cut short, but never its word on missing values.
        answer = words.answer(replace(above, saw_missing=False), branch)
        result["answer"] = [answer, words.answer(above, branch).removeprefix(answer)]
        result["rule"] = words.condition(above, branch)
    if split := tree.split(node):
        order = words.order(split)
        drawing = distribution(grown, node, split, order)
        result |= {"name": words.name(split), "test": words.test(split) + t("question.mark")}
        result["feature"] = split.feature
        result["fullName"] = shorten(tree.features[split.feature].name, LONGEST_END)
        result["distribution"] = distribution_data(drawing, tree.value[tree.children(node)][order])
        if grown.allowed:
            result["tries"] = [words.names[at] for at in sorted(grown.allowed(node))]
    return result


def is_drawn(grown: Grown) -> bool:
    """Whether the weights are a forest's draws, and not boosting's or those of balanced classes."""
    return grown.weights is not None and not is_weighted(grown.tree)


def is_weighted(tree: Tree) -> bool:
    return bool(tree.rows.dtype.kind == "f")


def prediction_text(tree: Tree, node: int) -> str:
    value = float(tree.value[node])
    if tree.classes:
        return labels(tree.classes)[int(value)]
    # Means that are close together, such as years, get the digits that tell them apart.
    spread = float(np.sqrt(tree.impurity[0]))
    extra = int(np.log10(abs(value) / spread)) if abs(value) > spread > 0 else 0
    return number(value if abs(value) > spread * 1e-12 else 0, min(15, 4 + extra))


def distribution_data(drawing: Distribution, means: Floats) -> dict[str, Any]:
    return {
        "bars": drawing.bars.round(PLACES),
        "counts": drawing.counts,
        "dots": drawing.dots.round(PLACES),
        "cuts": np.round(drawing.cuts, PLACES),
        "means": branch_means(drawing, means),
    }


def branch_means(drawing: Distribution, means: Floats) -> Floats:
    """The heights of the branches' predictions, which a picture of classes does not draw."""
    has_means = len(drawing.dots) and len(means) == len(drawing.cuts) + 1
    return drawing.target.place(means).round(PLACES) if has_means else np.empty(0)


def trace(grown: Grown, words: Questions, row: Floats) -> dict[str, Any]:
    """A row's path, with its own value in each node that asks."""
    path, marks = grown.tree.path(row), {}
    for node in path:
        if split := grown.tree.split(node):
            axis = _distribution(grown, node, split, words.order(split)).axis
            place = axis.place(row[[split.feature]])[0]
            marks[node] = {
                "at": None if np.isnan(place) else place,
                "text": words.t(
                    "tree.own_value", value=words.value(split.feature, row[split.feature])
                ),
            }
    return {"path": path, "marks": marks}
