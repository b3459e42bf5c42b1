"""/regression: least squares on several features."""

from pages.settings.regression import TAB
from pages.stage import View
from pages.stage.live import LiveStage
from pages.views.head import head
from pages.views.regression.curves import curves
from pages.views.regression.equation import matrices
from pages.views.regression.fit import fit_tab
from pages.views.regression.model import number_columns, numeric_study, offer_table
from pages.views.regression.predict import predict
from pages.views.regression.weights import weights_tab

TABLE = "diabetes"
VIEWS: dict[str, View] = {
    "fit": fit_tab,
    "weights": weights_tab,
    "equation": matrices,
    "predict": predict,
    "curves": curves,
}


def show(stage: LiveStage) -> None:
    tab = head(stage, TAB, counted=lambda _: numeric_study(stage) if _suits(stage) else stage.study)
    if _suits(stage):
        VIEWS[tab or TAB.default](stage)
    else:
        offer_table(stage, stage.t("error.no_number_column"), TABLE)


def _suits(stage: LiveStage) -> bool:
    return bool(number_columns(stage.study))
