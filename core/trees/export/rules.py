"""A tree as if/else rules: a Python function that needs no library."""

import math
from collections.abc import Iterator
from typing import Any

from core.output import joined_lines
from core.script import Words, comment
from core.tables.dataset import Feature
from core.trees.split import Split
from core.trees.tree import Tree

INDENT = "    "
DEEPEST = 24  # Python limits indentation, so deeper branches go on in functions of their own
LONGEST_ELIF_CHAIN = 50  # and it nests each elif inside the last
HELPERS = """


def none_as_nan(row):
    return {name: float("nan") if value is None else value for name, value in row.items()}


def is_missing(value):
    return value != value
"""


def write_rules(tree: Tree, words: Words) -> str:
    """`predict(row)` takes a dict of the table's own values, by feature name."""
    return joined_lines(_functions(tree, words)).removesuffix("\n") + HELPERS


def _functions(tree: Tree, words: Words) -> Iterator[str]:
    yield from comment(words["rules"])
    if any(feature.is_date for feature in tree.features):
        yield from comment(words["rules_dates"])
    yield from ["", "", "def predict(row):", f"{INDENT}row = none_as_nan(row)"]
    starts = [0]
    for start in starts:  # which grows as branches run too deep
        if start:
            yield from ["", "", f"def node_{start}(row):"]
        yield from _rules(tree, start, 1, starts)


def _rules(tree: Tree, node: int, level: int, starts: list[int]) -> Iterator[str]:
    indent, split = INDENT * level, tree.split(node)
    if split is None:
        value = float(tree.value[node])
        answer = _literal(tree.classes[int(value)]) if tree.classes else repr(value)
        yield f"{indent}return {answer}  # n = {tree.distinct_rows[node]}"
    elif level > DEEPEST:
        starts.append(node)
        yield f"{indent}return node_{node}(row)"
    else:
        tests, otherwise = _tests(tree.features[split.feature], split)
        children = tree.children(node)
        for place, (branch, test) in enumerate(tests.items()):
            keyword = "elif" if place and len(tests) <= LONGEST_ELIF_CHAIN else "if"
            yield f"{indent}{keyword} {test}:"
            yield from _rules(tree, children[branch], level + 1, starts)
        yield f"{indent}else:"
        yield from _rules(tree, children[otherwise], level + 1, starts)


def _tests(feature: Feature, split: Split) -> tuple[dict[int, str], int]:
    """A test for each branch but one, and that one: it takes whatever fails them all."""
    cell = f"row[{_literal(feature.name)}]"
    if split.kind == "missing":
        return {1: f"is_missing({cell})"}, 0
    if feature.kind == "continuous" or (feature.cut is not None and not feature.order):
        signs = ("<=", ">") if feature.cut is None else ("<", ">=")
        edge = split.threshold if feature.cut is None else feature.cut
        # Any comparison with nan is false, so a missing value falls to the else.
        otherwise = split.missing_branch or 0
        return {1 - otherwise: f"{cell} {signs[1 - otherwise]} {float(edge or 0)!r}"}, otherwise
    tests = {}
    for branch, codes in enumerate(split.groups):
        if branch == split.unseen_branch:
            continue
        labels = [_literal(label) for code in codes for label in _labels(feature, code)]
        ways = [f"{cell} == {labels[0]}"] if len(labels) == 1 else []
        ways += [f"{cell} in ({', '.join(labels)})"] if len(labels) > 1 else []
        ways += [f"is_missing({cell})"] if branch == split.missing_branch else []
        tests[branch] = " or ".join(ways)
    return tests, split.unseen_branch


def _labels(feature: Feature, code: int) -> tuple[Any, ...]:
    """The table's values behind a code: under a cut, all those on one side of it."""
    if feature.cut is None:
        return (feature.categories[code],)
    cut = feature.order.index(feature.cut)
    return feature.order[cut:] if code else feature.order[:cut]


def _literal(value: Any) -> str:
    is_plain = type(value) in (str, int, bool) or (type(value) is float and math.isfinite(value))
    return repr(value if is_plain else str(value))
