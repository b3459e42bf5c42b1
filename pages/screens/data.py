"""/data: bring a table, see how it was understood, and choose what to learn from it."""

from pages.settings.tables import TAB
from pages.stage import View
from pages.stage.live import LiveStage
from pages.state.uploads import undo_unusable
from pages.views.head import tabbed
from pages.views.tables.gallery import gallery
from pages.views.tables.kinds import kinds
from pages.views.tables.opening import open_waiting_file
from pages.views.tables.overview import overview

TABLE = "loan"
VIEWS: dict[str, View] = {"table": overview, "columns": kinds, "gallery": gallery}


def show(stage: LiveStage) -> None:
    open_waiting_file(stage)
    if error := undo_unusable(stage.store, stage.t.language):
        stage.notify(f"{stage.t.error(error)} {stage.t('data.undone')}")
    tabbed(stage, TAB, VIEWS)
