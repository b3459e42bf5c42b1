"""/tree: one decision tree, grown, mapped, overfitted and put to use."""

from pages.data.head import tabbed
from pages.toolkit.stage import Stage, View
from pages.toolkit.state.store import Store
from pages.tree.grow import grow
from pages.tree.overfitting import overfitting
from pages.tree.predict import predict
from pages.tree.regions import regions
from pages.tree.settings import OVERFIT, TAB
from pages.tree.validated import BOOK_TABLE

VIEWS: dict[str, View] = {
    "grow": grow,
    "regions": regions,
    "overfitting": overfitting,
    "predict": predict,
}


def _opening_table(store: Store) -> str:
    if store.get(TAB) != "overfitting":
        return "loan"
    tables = {"pre": BOOK_TABLE, "post": BOOK_TABLE, "nudge": "wine"}
    return tables.get(store.get(OVERFIT), "diabetes")


TABLE = _opening_table


def show(stage: Stage) -> None:
    tabbed(stage, TAB, VIEWS)
