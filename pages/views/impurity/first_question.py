"""Before any formula: a table, and the questions that a tree asks of it."""

from pages.stage import Stage
from pages.views.tables.sheet import sheet
from pages.views.tree.grow import growing


def rows_and_tree(stage: Stage) -> None:
    """A small table beside its tree, which follows every edit of a cell."""
    rows, tree = stage.columns(1.15, 1)
    with rows:
        sheet(stage)
    with tree:
        growing(stage)
