"""Default choices, held-out rows, the built-in tables, edits and downloads."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

import core
from core.tables.catalogue import CATALOGUE, Variant, load
from core.tables.editing import Edits, edited
from core.tables.study import Choices, make_study, validation_split
from core.tables.summary import summarise
from core.tables.writing import to_csv
from tests.core.tables.files import contents, read


def passengers():
    random, rows = np.random.default_rng(0), 200
    sex = random.choice(["female", "male"], rows)
    frame = {
        "PassengerId": range(1, rows + 1),
        "Survived": ((sex == "female") ^ (random.random(rows) < 0.2)).astype(int),
        "Name": [f"Passenger, No. {at}" for at in range(rows)],
        "Sex": sex,
        "Age": random.integers(1, 80, rows),
        "Ticket": [f"T {at * 3 // 4}" for at in range(rows)],
        "Cabin": [f"C{at}" if at % 4 == 0 else None for at in range(rows)],
        "Ship": "one",
        "Blank": None,
    }
    return read(pd.DataFrame(frame).to_csv(index=False))


def test_what_teaches_nothing_is_left_out_and_can_be_taken_back():
    data = make_study(passengers(), Choices()).train
    assert (data.target, data.task, data.feature_names) == (
        "Survived",
        "classification",
        ["Sex", "Age"],
    )
    assert core.fit_tree(data, core.TreeSettings(max_depth=3)).to_dict()["feature"] == "Sex"
    assert make_study(passengers(), Choices(features=(0, 2))).data.feature_names == [
        "PassengerId",
        "Name",
    ]


def test_a_small_table_keeps_columns_whose_values_all_differ():
    data = make_study(read(to_csv(load("loan", "zh").frame)), Choices()).data
    assert (data.target, data.feature_names) == ("是否贷款", ["职业", "年龄", "收入", "学历"])


@pytest.mark.parametrize(
    ("text", "target", "task"),
    [
        ("x,price\n1,2.5\n2,3\n4,7\n", "price", "regression"),
        ("label,x\n0,2.5\n1,3\n1,7\n", "label", "classification"),
        ("x,ok,Remarks\n1,y,seen\n2,n,seen\n4,y,late\n", "ok", "classification"),
        ("x,ok,who\n1,y,Al\n2,n,Bo\n4,y,Cy\n", "ok", "classification"),
        ("x,sales,day\n1,3,2020-01-01\n2,9,2020-01-02\n4,7,2020-01-03\n", "sales", "regression"),
    ],
)
def test_default_target(text, target, task):
    data = make_study(read(text), Choices()).data
    assert (data.target, data.task) == (target, task)


def test_rows_with_no_target_are_dropped_and_counted():
    study = make_study(read("x,y\n1,a\n2,\n3,b\n4,?\n5,a\n"), Choices())
    assert (study.data.rows.tolist(), study.notes[0].details["count"]) == ([0, 2, 4], 2)


def test_held_out_rows_are_apart_seeded_and_keep_each_class_share():
    first, again, other = (make_study(load("iris"), Choices(seed=seed)) for seed in (1, 1, 2))
    assert sorted([*first.train.rows, *first.test.rows]) == list(range(150))
    assert np.bincount(first.test.y.astype(int)).tolist() == [10, 10, 10]
    assert first.test.rows.tolist() == again.test.rows.tolist() != other.test.rows.tolist()
    assert make_study(load("iris"), Choices(test_share=0)).test is None


def test_cuts_kinds_and_orders():
    assert make_study(load("loan"), Choices()).data.X[:, 1:].T.tolist() == [
        [1, 1, 1, 0, 0, 0],  # age ≥ 35
        [0, 0, 0, 1, 0, 1],  # income ≥ 10000
        [1, 0, 0, 1, 1, 1],  # education ≥ high school
    ]
    table = read("size,y\nlow,a\nhigh,b\nmid,a\nlow,b\n")  # codes: high, low, mid
    ordered = Choices(kinds=((0, "ordered"),), orders=((0, (1, 2, 0)),))
    assert make_study(table, ordered).data.X[:, 0].tolist() == [0, 2, 1, 0]


@pytest.mark.parametrize("id", CATALOGUE)
def test_a_built_in_table_is_the_same_in_both_languages(id):
    english, chinese = (
        make_study(load(id, language), Choices()).train for language in ("en", "zh")
    )
    np.testing.assert_array_equal(english.X, chinese.X)
    np.testing.assert_array_equal(english.y, chinese.y)


def test_the_published_tables_match_scikit_learn():
    loaded = datasets.load_wine(), datasets.load_iris(), datasets.load_diabetes(scaled=False)
    for id, theirs in zip(("wine", "iris", "diabetes"), loaded, strict=True):
        data = make_study(load(id), Choices()).data
        np.testing.assert_array_equal(data.X, theirs.data)
        np.testing.assert_array_equal(data.y, theirs.target)


def test_generated_tables_follow_size_noise_and_seed():
    rings = load("circles", "en", Variant(size=50, noise=0, derived=("squares",))).frame
    assert rings["x² + y²"].tolist() == pytest.approx([1, 0.25] * 25, abs=0.005)
    assert not load("moons", "en", Variant(seed=1)).frame.equals(load("moons").frame)


def test_edits_leave_the_original_and_its_codes_alone():
    table = read("n,day,y\n1,2020-01-01,b\n2,2020-01-02,c\n3,2020-01-03,b\n")
    before = contents(table)
    cells = ((0, 0, 1.5), (0, 2, 1), (2, 1, None), (3, 1, 86_400), (3, 2, " a "))
    changed = edited(table, Edits(cells, added=1, deleted=(1,)))
    assert contents(changed) == {
        "n": [1.5, 3, None],
        "day": [pd.Timestamp("2020-01-01"), None, pd.Timestamp("1970-01-02")],
        "y": ["c", "b", "a"],
    }
    assert changed.frame["y"].cat.categories.tolist() == ["b", "c", "a"]
    assert contents(table) == before
    assert changed.digest != table.digest


def test_edits_that_do_not_suit_the_table_are_passed_over():
    cells = ((99, 1, 1), (0, 99, 1), (0, 1, "text"), (0, 0, 99))
    assert contents(edited(load("loan"), Edits(cells, deleted=(99,)))) == contents(load("loan"))


def test_summaries():
    cells = load("penguins").frame["body mass (g)"]
    summary = summarise(cells)
    assert (summary.missing, summary.low, summary.high) == (2, 2700, 6300)
    assert summary.counts == np.histogram(cells.dropna(), 16)[0].tolist()
    summary = summarise(load("penguins").frame["island"])
    assert (summary.labels, summary.counts) == (["Biscoe", "Dream", "Torgersen"], [168, 124, 52])


def test_a_download_opens_in_excel_and_runs_no_formula():
    content = to_csv(pd.DataFrame({"=1+1": ["@SUM(1)", "-", "中文"], "n": [-1, 2, 3]}))
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert rows == [["'=1+1", "n"], ["'@SUM(1)", "-1"], ["-", "2"], ["中文", "3"]]


def test_rows_can_be_named_on_a_table_of_any_size():
    study = make_study(load("loan"), Choices(held_rows=(1, 4, 99)))
    assert (study.train.rows.tolist(), study.test.rows.tolist()) == ([0, 2, 3, 5], [1, 4])
    assert validation_split(study) == (study.train, study.test, None)
    assert make_study(load("loan"), Choices(held_rows=tuple(range(6)))).test is None


def test_a_column_that_marks_the_held_out_rows_is_no_feature():
    table = load("penguins")
    column = table.frame.columns.get_loc("island")
    study = make_study(table, Choices(held_column=(column, 1)))
    assert study.test.rows.tolist() == np.flatnonzero(table.frame["island"] == "Dream").tolist()
    assert "island" not in study.data.feature_names


def test_drawn_validation_rows_are_neither_training_nor_test_rows():
    study = make_study(load("wine"), Choices())
    train, validation, test = validation_split(study)
    assert (len(train), len(validation), test) == (94, 48, study.test)
    assert sorted([*train.rows, *validation.rows]) == study.train.rows.tolist()


@pytest.mark.parametrize("cells", [[True, False, True], [0.5, 1.5, 0.5], [1, 2, 1]])
def test_categories_and_classes_are_plain_python_values(cells):
    """An exported rule or a JSON file would otherwise write them as text, or fail."""
    frame = pd.DataFrame({"flag": [True, False, False], "y": cells})
    data = core.make_dataset(frame, "y", features=["flag"], task="classification")
    assert {type(value) for value in data.features[0].categories} == {bool}
    assert {type(value) for value in data.classes} == {type(cells[0])}
