"""The best split of one node, over its features."""

from typing import NamedTuple

from core.trees.kernels.categories import Grouping, Runs, best_grouping
from core.trees.kernels.chance import next_feature
from core.trees.kernels.compiled import inline
from core.trees.kernels.lines import TALLIED, Lines, Ranking, shelf, tally, value_row
from core.trees.kernels.nodes import ABOVE_ALL, GROUPS, ORDER, TIE, Array, Node
from core.trees.kernels.sides import Sums, Whole, purity
from core.trees.kernels.thresholds import NOTHING, best_cut, threshold_after


class Choice(NamedTuple):
    """How features are compared."""

    by_ratio: bool
    multiway: bool
    shuffled: bool  # if not, they are tried from the first to the last
    n_tried: int
    order: Array  # (features,) room for the shuffle


@inline
def find_split(
    ranking: Ranking,
    space: Lines,
    sums: Sums,
    runs: Runs,
    choice: Choice,
    whole: Whole,
    node: Node,
    start: int,
    key: int,
    routes: Array,
) -> float:
    """Write the best split into the node and return its gain, or NOTHING if there is none.

    A feature must beat those before it by more than the tolerance, so ties go to the earliest.
    """
    end = start + node.distinct_rows
    unsplit = purity(sums, whole.rows, whole.sum)
    best_purity, best_score = NOTHING, NOTHING
    for place in range(len(choice.order)):
        choice.order[place] = place
    for place in range(len(choice.order)):
        if place >= choice.n_tried and best_purity > NOTHING:
            break
        feature = next_feature(key, choice.order, place) if choice.shuffled else place
        line = space.lines[shelf(ranking.line_of[feature], node.depth), start:end]
        if ranking.line_of[feature] == TALLIED:
            line = space.spare[: tally(line, ranking, feature, space, sums.weights, sums.amounts)]
        if value_row(line[0]) == value_row(line[-1]):
            continue

        is_nominal, column = ranking.questions[feature] == GROUPS, ranking.columns[feature]
        if is_nominal:
            grouping = best_grouping(sums, whole, line, runs, choice.multiway)
            found, size_terms = grouping.purity, grouping.size_terms
        else:
            to_beat = NOTHING if choice.by_ratio else best_purity + whole.tolerance
            cut = best_cut(sums, whole, line, to_beat)
            found = cut.purity
            size_terms = sums.terms[cut.left_rows] + sums.terms[whole.rows - cut.left_rows]
        if found == NOTHING:
            continue
        score, margin = found, whole.tolerance
        if choice.by_ratio:
            information = sums.terms[whole.rows] - size_terms
            score, margin = (found - unsplit) / information, TIE * whole.impurity
        if score <= best_score + margin:
            continue

        best_purity, best_score = found, score
        node.feature, node.question, node.n_routes = feature, ranking.questions[feature], 0
        if is_nominal:
            _record_grouping(node, grouping, line, runs, column, routes)
        else:
            node.n_children, node.missing_branch = 2, cut.missing_branch
            node.threshold = threshold_after(line, cut.at, column)
    if best_purity == NOTHING:
        return NOTHING
    return (best_purity - unsplit) * whole.unit if best_purity - unsplit > whole.tolerance else 0.0


@inline
def _record_grouping(
    node: Node, grouping: Grouping, line: Array, runs: Runs, column: Array, routes: Array
) -> None:
    highest = 0
    for run in range(grouping.n_categories):
        routes[run].code = int(column[value_row(line[runs.starts[run]])])
        routes[run].branch = runs.branches[run]
        highest = max(highest, runs.branches[run])
    node.n_children, node.missing_branch = grouping.n_branches, runs.branches[grouping.n_categories]
    if highest:
        node.n_routes, node.threshold = grouping.n_categories, 0
    else:  # every category on one side: the question is only whether the value is missing
        node.question, node.threshold = ORDER, ABOVE_ALL
