"""Which explanations travel with the picture. The browser asks for the others as it needs them."""

from typing import Any

from core.errors import InputError
from core.trees.explain import explain
from core.trees.grown import Grown
from core.trees.stumps import try_split
from pages.toolkit.stage import Stage
from pages.toolkit.state import scheduler
from pages.toolkit.state.cache import cached, remember
from pages.tree.explanation import explanation_data, rows_table
from pages.tree.model import as_split
from pages.tree.per_node import per_node
from pages.tree.questions import Questions
from pages.tree.settings import ViewState
from pages.tree.working import detail_data

# A tree within both limits brings every node's explanation, so that stepping needs no answer.
SMALL_NODES, SMALL_CELLS = 25, 10_000
# Within this many cells it also brings every candidate's arithmetic, and every node's rows.
TINY_CELLS = 100
# On a crowded server it brings only what is on show.
# An offline file cannot ask. It brings everything for its first nodes, up to so many candidates.
OFFLINE_CANDIDATES = 600

explanation = cached(explain)


def panel_data(
    stage: Stage, grown: Grown, words: Questions, state: ViewState, nodes: list[int], focus: int
) -> dict[str, Any]:
    """`nodes` are those of the picture, in the order in which they appear."""
    cells, part = grown.data.X.size, stage.get(state.part)
    is_small = len(grown.tree) <= SMALL_NODES and cells <= SMALL_CELLS
    is_hurried = stage.answers and scheduler.is_crowded()
    complete = nodes if is_small and cells <= TINY_CELLS and not is_hurried else []
    if not stage.answers:
        asking = [node for node in nodes if grown.tree.impurity[node]]
        left_out = set(asking[max(1, OFFLINE_CANDIDATES // len(grown.data.features)) :])
        complete = [node for node in nodes if node not in left_out]
    why = {
        node: _node_data(grown, words, node, node in complete)
        for node in sorted({focus, *complete})
    }
    # No step stops at a leaf. The candidates of a mixed one can wait until nodes are being chosen.
    tree, is_choosing = grown.tree, stage.store.is_chosen(state.node)
    for node in nodes if is_small else ():
        can_wait = tree.n_children[node] == 0 and tree.impurity[node] > 0 and not is_choosing
        if not (node in why or can_wait or scheduler.is_crowded()):
            why[node] = _node_data(grown, words, node, False)
    # Arithmetic is the larger half of the work, so other nodes bring theirs only while it is open.
    ahead = () if is_hurried else {focus, *complete}
    for node in why if part in ("working", "threshold") else ahead:
        why[node] = {**why[node], "details": _details(grown, words, node, node in complete)}
    if part == "rows":
        rows = remember(("rows", grown, words, focus), lambda: rows_table(grown, words, focus))
        why[focus] = {**why[focus], "rows": rows}
    tried = stage.get(state.tried)
    detail = remember(
        ("tried", grown, words, focus, tried), lambda: _tried(grown, words, focus, tried)
    )
    detail = detail and {**detail, "node": focus}
    return {"why": why, "tried": tried if detail else None, "detail": detail, "part": part}


@per_node
def _node_data(grown: Grown, words: Questions, node: int, complete: bool) -> dict[str, Any]:
    return {
        **explanation_data(grown, words, node, explanation(grown, node)),
        "details": {},
        "rows": rows_table(grown, words, node) if complete else None,
    }


@per_node
def _details(grown: Grown, words: Questions, node: int, complete: bool) -> dict[int, Any]:
    why = explanation(grown, node)
    candidates = {c.split.feature: c for c in why.ranked[: None if complete else 1]}
    if why.made:
        candidates[why.made.split.feature] = why.made
    return {at: detail_data(grown, words, node, c) for at, c in candidates.items()}


def _tried(grown: Grown, words: Questions, node: int, tried: list[Any] | None) -> Any:
    """The detail of the split being tried, unless it does not suit this node."""
    if tried is None:
        return None
    if len(tried) == 1:
        ranked = explanation(grown, node).ranked
        best = next((c for c in ranked if c.split.feature == tried[0]), None)
        return best and detail_data(grown, words, node, best)
    try:
        return detail_data(grown, words, node, try_split(grown.node(node), as_split(*tried)))
    except InputError:
        return None
