"""What a small table can blow up into is bounded: pictures, files, and numbers by row and class."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import core
from core.checkpoints import watched_by
from core.limits import LIMITS
from core.tables.table import Source
from core.tables.writing import to_csv
from core.trees import explain
from core.trees.export.json_text import write_json
from core.trees.export.rules import write_rules
from core.trees.grown import Grown
from pages.lessons import deck
from pages.lessons.files import load_lesson
from pages.prediction.settings import NEW_ROWS
from pages.toolkit.settings.tables import FEATURES, TARGET
from pages.toolkit.state import cache
from pages.toolkit.text import Translator
from pages.tree.dot import write_dot
from tests.pages.driving import change, go_to, open_page, pictures, run, text, upload

random = np.random.default_rng(0)
NOISE = pd.DataFrame({"x": random.random(300), "y": random.choice(list("abcd"), 300)})
NOISE.loc[::7, "x"] = np.nan
DATA = core.make_dataset(NOISE, "y")
WRITERS = {
    "csv": lambda tree: to_csv(NOISE),
    "json": write_json,
    "rules": lambda tree: write_rules(tree, Translator("en").group("script")),
}


def lower(monkeypatch, module, **limits):
    monkeypatch.setattr(f"{module}.LIMITS", replace(LIMITS, **limits))


@pytest.mark.parametrize("kind", WRITERS)
def test_a_file_is_counted_as_it_is_written(monkeypatch, kind):
    lower(monkeypatch, "core.output", output_bytes=1000)
    with pytest.raises(core.InputError, match="output too large"):
        WRITERS[kind](core.fit_tree(DATA))


@pytest.mark.parametrize(
    "write", [*WRITERS.values(), lambda tree: write_dot(Translator("en"), tree, DATA)]
)
def test_a_writer_passes_a_checkpoint_for_each_node_or_row(write):
    tree, passed = core.fit_tree(DATA), []
    with watched_by(lambda: passed.append(1)):
        write(tree)
    assert len(passed) >= min(len(tree), len(NOISE))


def test_a_deck_is_counted_as_its_slides_come(monkeypatch):
    lower(monkeypatch, "pages.toolkit.document", output_bytes=2000)
    steps = []
    with pytest.raises(core.InputError, match="output too large"):
        deck.lesson_deck(load_lesson("impurity"), "en", lambda done, _: steps.append(done))
    assert steps == [0]


def test_a_picture_past_the_limit_is_not_sent(monkeypatch):
    lower(monkeypatch, "pages.toolkit.mounting", picture_bytes=10_000)
    app = open_page("tree", data="wine")
    assert "tree" not in pictures(app)
    assert "The picture would need more" in text(app)


def test_long_labels_do_not_swell_a_picture():
    long = NOISE.assign(y=NOISE["y"] * 2000).rename(columns={"x": "x" * 2000})
    app = change(
        change(upload(open_page("data"), long.to_csv(index=False)), TARGET, 1), FEATURES, [0]
    )
    cards = pictures(go_to(app, "tree"))["tree"]["cards"]
    assert max(len(value) for card in cards for value in card.values() if type(value) is str) < 300


def test_a_sweep_in_blocks_is_the_sweep_at_once(monkeypatch):
    root = Grown(core.fit_tree(DATA), DATA).node(0)
    whole = explain.sweep(root, 0)
    monkeypatch.setattr(explain, "COUNTS_AT_ONCE", 50)
    parted = explain.sweep(root, 0)
    for name in ("thresholds", "rows", "impurity", "gain", "missing_branch"):
        assert getattr(parted, name).tolist() == getattr(whole, name).tolist()
    is_left = (NOISE["x"] <= whole.thresholds[40]) | NOISE["x"].isna() & (
        whole.missing_branch[40] == 0
    )
    assert parted.values(np.array([3, 40]))[1, 0].tolist() == [*NOISE[is_left].groupby("y").size()]


def test_without_room_for_probabilities_a_comparison_says_the_same(monkeypatch):
    asked = {"data": "iris", "metric": "roc_auc", "compare_tab": "threshold", "forest_trees": 5}
    roomy = open_page("compare", **asked)
    cache._results.clear()
    lower(monkeypatch, "core.rows", cells=10)
    tight = open_page("compare", **asked)
    results = [value for value, _ in tight.session_state["visit"].held.results.values()]
    cache._results.clear()
    assert {each.probabilities.size for each in results if hasattr(each, "fold_of")} == {0}
    assert (text(tight), pictures(tight)) == (text(roomy), pictures(roomy))


def test_without_room_a_predicted_file_has_the_highest_probability_alone(monkeypatch):
    lower(monkeypatch, "core.rows", cells=10)
    app = change(upload(open_page("data"), NOISE.to_csv(index=False)), TARGET, 1)
    app.session_state["store"].values["tree_tab"] = "predict"
    change(go_to(app, "tree"), NEW_ROWS, (Source(b"x\n0.1\n0.5\n0.9\n", "new.csv"), "tight"))
    app.button("page-predictions").click()
    (file,) = run(app).session_state["visit"].downloads.values()
    written = pd.read_csv(io.BytesIO(file.content))
    assert "predicted class alone" in text(app)
    assert written.columns.tolist()[:2] == ["x", "p_predicted"]
    assert written["p_predicted"].between(1 / len(DATA.classes), 1).all()
