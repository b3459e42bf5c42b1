"""/forest: why a random forest works, and how to tune one."""

from pages.settings.forest import TAB
from pages.stage import View
from pages.stage.live import LiveStage
from pages.views.forest.features import features
from pages.views.forest.grid import grid
from pages.views.forest.samples import samples
from pages.views.forest.tune import tune
from pages.views.forest.votes import votes
from pages.views.head import tabbed

TABLE = "wine"
VIEWS: dict[str, View] = {
    "tune": tune,
    "samples": samples,
    "votes": votes,
    "grid": grid,
    "features": features,
}


def show(stage: LiveStage) -> None:
    tabbed(stage, TAB, VIEWS)
