"""/tree: one decision tree, grown, mapped, overfitted and put to use."""

from pages.settings.tree import TAB
from pages.stage import View
from pages.stage.live import LiveStage
from pages.views.head import tabbed
from pages.views.tree.grow import grow

TABLE = "loan"
VIEWS: dict[str, View] = {
    "grow": grow,
}
OFFLINE = grow


def show(stage: LiveStage) -> None:
    tabbed(stage, TAB, VIEWS)
