"""One candidate in full: its arithmetic, and the other splits that its feature offers."""

from typing import Any

import numpy as np
from markupsafe import Markup

from core.arrays import Ints
from core.trees.explain import Sweep, sweep, targets_by_branch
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
        swept = sweep(grown.node(node), split.feature)
        has_any = len(swept.thresholds) > 0
        result["sweep"] = _sweep_in_full(swept, words, split, drawing) if has_any else None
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


def sweep_outline(
    swept: Sweep, words: Questions, split: Split, drawing: Distribution, most: int
) -> tuple[Ints, dict[str, Any]]:
    """About `most` of the sweep's entries, and what it takes to draw their gains."""
    count, is_classes = len(swept.thresholds), bool(words.data.classes)
    own, places = swept.entry_of(split), drawing.axis.boundaries(swept.thresholds)
    kept = np.arange(count)
    if count > most:
        # Half are spread along the axis and half over the rows, so that neither has gaps.
        shares = np.linspace(0, 1, most // 2)
        along = np.minimum(np.searchsorted(places, shares), count - 1)
        by_rows = (shares * (count - 1)).astype(int)
        kept = np.unique(np.concatenate([along, by_rows, [swept.gain.argmax(), own]]))
    means = None if is_classes else swept.values(kept)[:, words.order(split), 0]  # as drawn
    return kept, {
        "own": int(np.searchsorted(kept, own)),
        "places": places[kept].round(PLACES),
        "tests": [words.test(swept.split(entry)) for entry in kept.tolist()],
        "heights": None if means is None else drawing.target.place(means).round(PLACES),
        "gain": swept.gain[kept].round(8) if is_classes else swept.gain[kept],
    }


def _sweep_in_full(
    swept: Sweep, words: Questions, split: Split, drawing: Distribution
) -> dict[str, Any]:
    kept, outline = sweep_outline(swept, words, split, drawing, MOST_THRESHOLDS)
    values, is_classes = swept.values(kept), bool(words.data.classes)
    thresholds = [each if each < np.inf else None for each in swept.thresholds[kept].tolist()]
    # Missing values change sides along the sweep, and the answers say so.
    splits = (
        Split(split.feature, threshold, missing_branch=branch, saw_missing=split.saw_missing)
        for threshold, branch in zip(thresholds, swept.missing_branch[kept].tolist(), strict=True)
    )
    return outline | {
        "thresholds": thresholds,
        "answers": [[words.answer(each, 0), words.answer(each, 1)] for each in splits],
        "rows": swept.rows[kept].round(6),
        "counts": values.round(6) if is_classes else None,
        "means": None if is_classes else values[..., 0],
        "impurity": swept.impurity[kept].round(6) if is_classes else swept.impurity[kept],
    }
