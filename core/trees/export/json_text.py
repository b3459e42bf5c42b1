"""`Tree.to_dict` as JSON, a node to a line."""

import json
from collections.abc import Iterator
from typing import Any

from core.output import joined_lines
from core.trees.tree import Tree

DEEPEST_INDENT = 30


def write_json(tree: Tree) -> str:
    return joined_lines(_lines(tree))


def _lines(tree: Tree) -> Iterator[str]:
    """With a stack of its own, since `json.dumps` recurses and a tree can be too deep."""
    waiting: list[tuple[dict[str, Any] | None, int, str]] = [(tree.to_dict(), 0, "")]
    while waiting:
        node, depth, comma = waiting.pop()
        indent = "  " * min(depth, DEEPEST_INDENT)
        if node is None:
            yield f"{indent}]}}{comma}"
            continue
        children = node.pop("children")
        line = indent + json.dumps({**node, "children": []}, ensure_ascii=False)
        yield line.removesuffix("]}") if children else line + comma
        if children:
            waiting.append((None, depth, comma))
            waiting += [(c, depth + 1, "," if at else "") for at, c in enumerate(children[::-1])]
