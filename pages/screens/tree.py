"""/tree: one decision tree, grown, mapped, overfitted and put to use."""

from pages.settings.tree import TAB
from pages.stage import View
from pages.stage.live import LiveStage
from pages.views.head import tabbed
from pages.views.tree.grow import grow
from pages.views.tree.overfitting import overfitting
from pages.views.tree.predict import predict
from pages.views.tree.regions import regions

TABLE = "loan"
VIEWS: dict[str, View] = {
    "grow": grow,
    "regions": regions,
    "overfitting": overfitting,
    "predict": predict,
}
OFFLINE = grow


def show(stage: LiveStage) -> None:
    tabbed(stage, TAB, VIEWS)
