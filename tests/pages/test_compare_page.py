import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import core
from core.tables.catalogue import load
from core.tables.study import Choices, make_study
from core.tables.table import Source
from pages.compare.contest import contest
from pages.compare.entries import ENTRIES, parameters
from pages.compare.report import report_file
from pages.compare.screen import VIEWS
from pages.compare.settings import MODEL, TAB
from pages.compare.tables import scores_csv
from pages.forest.model import forest_settings
from pages.lessons.files import load_lesson
from pages.prediction.batch import predict_file
from pages.prediction.settings import METRIC, NEW_ROWS
from pages.toolkit.stage.offline import OfflineStage
from pages.toolkit.state.store import Store
from tests.pages.driving import change, go_to, markup, open_page, pictures, run, send, text, upload
from tests.pages.test_walk import assert_readable

QUICK = {"forest_trees": 5}


def stage_of(language="en", **values):
    return OfflineStage(Store(QUICK | values), language)


def test_every_model_can_be_chosen_and_has_its_settings_worded():
    assert tuple(ENTRIES) == MODEL.options
    stage = stage_of(data="iris", alpha="best")
    for entry in ENTRIES.values():
        assert all(f"report.parameter.{name}" in stage.t for name in parameters(entry(stage)))


@pytest.mark.parametrize("edits", [{}, {"cells": [[row, 0, "sunny"] for row in range(2, 9)]}])
def test_the_languages_share_their_work_and_keep_their_own_labels(edits):
    for language in ("en", "zh"):
        stage = stage_of(language, data="tennis", edits=edits)
        held = contest(stage)
        for id, result in held.results.items():
            expected = core.cross_validate(stage.study.train, held.settings[id]).predictions
            pd.testing.assert_frame_equal(result.predictions, expected)


def test_a_model_has_the_settings_from_its_own_page():
    stage = stage_of(
        data="titanic", forest_depth=2, compare_folds=3, compare_seed=7, class_weight=True
    )
    train = make_study(load("titanic"), Choices()).train
    settings = replace(forest_settings(stage), n_estimators=5, max_depth=2, class_weight="balanced")
    expected = core.cross_validate(train, settings, 3, 7).scores
    saved = pd.read_csv(io.BytesIO(scores_csv(stage, contest(stage))))
    assert saved[saved.model == "Random forest"][list(expected)].to_numpy() == pytest.approx(
        expected.to_numpy()
    )


@pytest.mark.parametrize(
    ("title", "is_noise"), [("Within noise", True), ("A real difference", False)]
)
def test_the_lesson_calls_noise_what_the_page_does(title, is_noise):
    (step,) = (step for step in load_lesson("evaluation").steps if step.title["en"] == title)
    models = contest(OfflineStage(step.store(), "en")).comparison.models
    assert [models[id].is_close for id in ("linear", "tree")] == [is_noise, is_noise]


def test_the_test_rows_wait_for_the_button_and_a_second_use_is_called_out():
    app = open_page("compare", **QUICK)
    assert 'data-name="test"' not in markup(app)
    app.button(key="page-compare_test").click()
    assert "95% interval" in text(run(app))
    assert pictures(app)["comparison"]["caveats"] == []
    other = "tree" if pictures(app)["comparison"]["chosen"] != "tree" else "linear"
    assert 'data-name="test"' not in markup(send(app, "comparison", compare_model=other))
    app.button(key="page-compare_test").click()
    assert "more than one model" in pictures(run(app))["comparison"]["caveats"][0]


def test_a_rare_class_changes_the_default_metric_and_the_choice_follows_the_user():
    app = open_page("compare", data="thyroid", **QUICK)
    assert "Validation balanced accuracy" in text(app)
    assert "Only 4.8% of rows are “hypothyroid”" in text(app)
    assert "Test AUC" in text(go_to(change(app, METRIC, "roc_auc"), "tree"))


def test_a_predicted_file_has_each_classs_probability_and_ends_in_the_prediction():
    class Saving(OfflineStage):
        def download(self, name, label, file_name, make):
            self.saved = pd.read_csv(io.BytesIO(make()))

    stage = Saving(Store({"data": "iris"}), "en")
    rows = stage.study.table.frame.iloc[[0, 70, 140], :4]
    written = rows.assign(p_setosa="mine").to_csv(index=False) + "wide,1,1,1,mine\n"
    stage.controls = None
    stage.store.set(NEW_ROWS, (Source(written.encode(), "new.csv"), written))
    forest = core.fit_forest(stage.study.train, core.ForestSettings(7))
    predict_file(stage, stage.study, forest, "seven trees")
    added = stage.saved.iloc[:, 5:]
    assert list(added)[:3] == ["p_setosa_", "p_versicolor", "p_virginica"]
    assert added.iloc[:3, :3].to_numpy() == pytest.approx(forest.predict_proba(rows))
    assert added.iloc[:3, 3].tolist() == forest.predict(rows).tolist()
    assert added.iloc[3].isna().all()


def test_a_cell_lists_its_rows_with_their_own_values():
    app = open_page("compare", data="iris", compare_tab="threshold", positive=1, **QUICK)
    drawn = pictures(send(app, "threshold", threshold=0.9, threshold_cell="fn"))["threshold"]
    assert drawn["list"]["count"] == drawn["at"]["fn"][90] > 0
    frame = load("iris").frame
    for row, probability, name, first, *_ in drawn["list"]["rows"]:
        assert float(probability) <= 0.9
        assert (name, float(first)) == ("versicolor", frame.iloc[int(row) - 1, 0])


@pytest.mark.parametrize("metric", ["accuracy", "f1", "roc_auc", "mae"])
@pytest.mark.parametrize("table", ["loan", "plant", "health", "purchase", "penguins"])
def test_small_and_gappy_tables_draw_every_tab(table, metric):
    for view in VIEWS.values():
        stage = stage_of("zh", data=table, metric=metric, alpha="best")
        view(stage)
        assert stage.components
        assert "nan" not in stage.markup().striptags()


def test_the_report_of_an_own_table_is_whole_and_keeps_its_text_as_text():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"id": range(60), "<i>x</i>": rng.normal(size=60).round(2), "same": 1})
    frame["label"] = [*rng.choice(["</script>", "=1+1"], 59), None]
    app = upload(open_page("data"), frame.to_csv(index=False))
    assert_readable(change(go_to(app, "compare"), TAB, "report"))
    saved = report_file(OfflineStage(app.session_state["store"], "en"))
    body = saved.partition("<body>")[2]
    for said in ("id (", "same (", "95% interval", "Split seed: 0", "Trees: 100", "&lt;i&gt;x"):
        assert said in body
    assert "<i>x" not in body
    assert body.count("</script>") == 2
    assert not any(outside in body for outside in (' src="', ' href="'))
