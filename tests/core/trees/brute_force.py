"""Every split of a few rows, tried one by one in plain Python. It shares nothing with `core`."""

import math
from collections import Counter
from itertools import combinations, pairwise

import numpy as np

CLOSE = 1e-8


def impurity(criterion, targets):
    if criterion == "squared_error":
        mean = math.fsum(targets) / len(targets)
        return math.fsum((target - mean) ** 2 for target in targets) / len(targets)
    shares = [count / len(targets) for count in Counter(targets).values()]
    if criterion == "gini":
        return 1 - sum(share**2 for share in shares)
    return -sum(share * math.log2(share) for share in shares)


def gain(criterion, children):
    """`children` holds each child's targets."""
    targets = [target for child in children for target in child]
    loss = sum(len(child) * impurity(criterion, child) for child in children) / len(targets)
    return impurity(criterion, targets) - loss


def gain_ratio(children):
    branches = [branch for branch, child in enumerate(children) for _ in child]
    return gain("entropy", children) / impurity("entropy", branches)


def groupings(values, is_nominal, multiway):
    """Every way to share out the values, with thresholds in rising order."""
    if not is_nominal:
        return [[values[:cut], values[cut:]] for cut in range(1, len(values))]
    if multiway:
        return [[[value] for value in values]] if len(values) > 1 else []
    return [
        [[value for value in values if value not in second], list(second)]
        for size in range(1, len(values))
        for second in combinations(values[1:], size)
    ]


def splits(column, y, is_nominal, settings):
    """Every allowed split on one column, as (groups of values, each child's targets)."""
    targets_of = {value: y[column == value].tolist() for value in column[~np.isnan(column)]}
    missing, values = y[np.isnan(column)].tolist(), sorted(targets_of)
    found = []
    for groups in groupings(values, is_nominal, settings.multiway):
        children = [[target for value in group for target in targets_of[value]] for group in groups]
        for branch in range(len(groups) if missing else 1):
            joined = [child + missing * (at == branch) for at, child in enumerate(children)]
            found.append((groups, joined))
    if not (is_nominal and settings.multiway and len(values) > 1):
        found.append(([values, []], [y[~np.isnan(column)].tolist(), missing]))
    return [split for split in found if min(map(len, split[1])) >= settings.min_samples_leaf]


def best_splits(column, y, is_nominal, settings):
    """The splits on one column that share its highest gain."""
    allowed = splits(column, y, is_nominal, settings)
    gains = [gain(settings.criterion, children) for _, children in allowed]
    highest = max(gains, default=0)
    return [split for split, own in zip(allowed, gains, strict=True) if own >= highest - CLOSE]


def midpoint(groups):
    return next((low[-1] + high[0]) / 2 for low, high in pairwise(groups))


def walk(node, row):
    """The prediction of an exported tree for one row of a frame, read as a person would."""
    while children := node["children"]:
        value = row[node["feature"]]
        if value is None or value != value:
            branch = node["missing_child"]
        elif "threshold" in node:
            branch = int(value > node["threshold"])
        else:
            listed = (at for at, child in enumerate(children) if value in child["categories"])
            branch = next(listed, node["unseen_child"])
        node = children[branch]
    return node["prediction"]
