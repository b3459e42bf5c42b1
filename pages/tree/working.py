"""One candidate in full: its arithmetic, and the other splits that its feature offers."""

from dataclasses import replace
from typing import Any

import numpy as np
from markupsafe import Markup

from core.trees.explain import sweep, targets_by_branch
from core.trees.grown import Grown
from core.trees.split import Split
from core.trees.stumps import Candidate
from pages.impurity import formulas
from pages.toolkit.text.formula import sub
from pages.toolkit.text.markup import tag
from pages.toolkit.text.names import short_names
from pages.tree.cards import PLACES, distribution_data, is_weighted
from pages.tree.distribution import Axis, Distribution, distribution
from pages.tree.questions import Questions

MOST_CHILDREN = 12
MOST_THRESHOLDS = 150  # a longer sweep is sampled; it has more than the pointer can tell apart


def detail_data(grown: Grown, words: Questions, node: int, candidate: Candidate) -> dict[str, Any]:
    split, feature = candidate.split, grown.data.features[candidate.split.feature]
    order = words.order(split)
    drawing = distribution(grown, node, split, order, own_range=True)
    result = {
        **axis_labels(words, split, drawing.axis),
        "order": order[:MOST_CHILDREN],
        "split": setting_form(split),
        "name": words.name(split),
        "test": words.test(split),
        "gain": candidate.gain,
        "children": _children(words, candidate),
        "working": working(grown, words, node, candidate),
        "distribution": distribution_data(drawing, candidate.stump.value[1:][order]),
    }
    if feature.kind != "nominal":
        result["sweep"] = sweep_data(grown, words, node, split, drawing, MOST_THRESHOLDS)
    return result


def axis_labels(words: Questions, split: Split, axis: Axis) -> dict[str, Any]:
    if axis.slots is None:
        return {"ends": [words.value(split.feature, end, digits=4) for end in axis.scale]}
    slots = [
        {"code": code, "at": round(at, PLACES), "name": words.value(split.feature, code)}
        for code, at in axis.slots.items()
    ]
    return {"slots": slots}


def setting_form(split: Split) -> list[Any]:
    groups = split.groups if split.threshold is None else ()
    return [split.feature, split.threshold, groups]


def working(grown: Grown, words: Questions, node: int, candidate: Candidate) -> Markup:
    """Each child's impurity, their weighted mean, and the gain."""
    t, criterion, stump = words.t, grown.tree.criterion, candidate.stump
    items = stump.counts[1:] if stump.classes else targets_by_branch(grown, node, candidate)
    shown = items[:MOST_CHILDREN]
    answers = short_names((words.answer(candidate.split, at) for at in range(len(shown))), 16)
    lines = []
    for branch, child in enumerate(shown):
        name = sub(formulas.impurity_symbol(t, criterion), answers[branch])
        most = 3 if stump.classes else 2
        if is_weighted(stump) and not stump.classes:
            mean, error = stump.value[branch + 1], stump.impurity[branch + 1]
            lines.append(formulas.weighted_error_formula(t, mean, error, name))
        else:
            lines.append(formulas.impurity_formula(t, criterion, child, name=name, most=most))
    if (more := len(items) - MOST_CHILDREN) > 0:
        lines.append(tag("p", t("why.more_branches", count=more), css="tl-small"))
    lines.append(formulas.loss_formula(t, criterion, stump.rows[1:], stump.impurity[1:]))
    lines.append(formulas.gain_formula(t, criterion, stump.impurity[0], candidate.gain))
    if criterion == "gain_ratio":
        lines.append(formulas.gain_ratio_formulas(t, candidate.gain, stump.rows[1:]))
    return Markup().join(lines)


def _children(words: Questions, candidate: Candidate) -> list[dict[str, Any]]:
    stump = candidate.stump
    return [
        {
            "answer": words.answer(candidate.split, child - 1),
            "rows": stump.rows[child],
            "counts": stump.counts[child],
            "mean": stump.value[child],
            "impurity": stump.impurity[child],
        }
        for child in stump.children(0)[:MOST_CHILDREN]
    ]


def sweep_data(
    grown: Grown, words: Questions, node: int, split: Split, drawing: Distribution, most: int
) -> dict[str, Any] | None:
    swept = sweep(grown.node(node), split.feature)
    if not (count := len(swept.thresholds)):
        return None
    own, places = swept.entry_of(split), drawing.axis.boundaries(swept.thresholds)
    kept = np.arange(count)
    if count > most:
        # Half are spread along the axis and half over the rows, so that neither has gaps.
        shares = np.linspace(0, 1, most // 2)
        along = np.minimum(np.searchsorted(places, shares), count - 1)
        kept = np.unique([*along, *(shares * (count - 1)).astype(int), swept.gain.argmax(), own])
    is_classes = bool(grown.tree.classes)
    values = swept.values(kept)
    means = values[:, words.order(split), 0]  # as they are drawn
    # Missing values change sides along the sweep, and the answers say so.
    splits = [
        replace(swept.split(entry), saw_missing=split.saw_missing, missing_branch=branch)
        for entry, branch in zip(kept.tolist(), swept.missing_branch[kept], strict=True)
    ]
    return {
        "own": int(np.searchsorted(kept, own)),
        "places": places[kept].round(PLACES),
        "thresholds": [each.threshold for each in splits],
        "tests": [words.test(each) for each in splits],
        "answers": [[words.answer(each, 0), words.answer(each, 1)] for each in splits],
        "rows": swept.rows[kept].round(6),
        "counts": values.round(6) if is_classes else None,
        "means": None if is_classes else values[..., 0],
        "heights": None if is_classes else drawing.target.place(means).round(PLACES),
        "impurity": swept.impurity[kept].round(6) if is_classes else swept.impurity[kept],
        "gain": swept.gain[kept].round(8) if is_classes else swept.gain[kept],
    }
