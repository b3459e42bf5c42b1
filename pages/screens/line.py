"""/line: drag a line through two columns, and watch its loss."""

from pages.settings.line import TAB as TAB
from pages.stage import Stage
from pages.stage.live import LiveStage
from pages.views.head import head
from pages.views.line.board import TABLE as TABLE
from pages.views.line.descent import descent_view
from pages.views.line.fitting import errors_view, fit_view, predict_view

VIEWS = {"fit": fit_view, "errors": errors_view, "predict": predict_view, "descent": descent_view}


def open_tab(stage: Stage) -> None:
    VIEWS[stage.get(TAB)](stage)


OFFLINE = open_tab


def show(stage: LiveStage) -> None:
    head(stage, TAB, rows=stage.t("line.rows"))
    open_tab(stage)
