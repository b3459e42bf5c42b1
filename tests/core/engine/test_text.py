"""The engine numbers a column's labels as a dictionary would."""

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core import engine

# Labels that differ in one byte at any place, or only in their length.
ALIKE = st.builds(
    lambda before, odd, after: "a" * before + odd + "a" * after,
    st.integers(0, 20),
    st.sampled_from(["", "b", "\0", "é"]),
    st.integers(0, 20),
)


@pytest.fixture(scope="module", autouse=True)
def _loaded():
    engine.load()


@given(st.lists(ALIKE | st.text(max_size=9) | st.none(), min_size=1), st.integers(0, 11), st.data())
def test_equal_cells_and_no_others_share_a_number(labels, skipped, data):
    cells = data.draw(st.lists(st.sampled_from(labels), min_size=1, max_size=80))
    text = pa.array(["long enough"] + ["x"] * skipped + cells, pa.large_string())[1 + skipped :]
    numbers, first_rows = engine.number_labels(text)
    distinct = list(dict.fromkeys(cells))
    assert numbers.tolist() == [distinct.index(cell) for cell in cells]
    assert first_rows == [cells.index(cell) for cell in distinct]


@pytest.mark.parametrize("count", [1, 3, 400, 3000])
def test_columns_of_too_few_bytes_or_too_many_labels_are_encoded_alike(count):
    labels = [str(number) for number in range(count)]
    frame = pd.DataFrame({"x": [*labels, None, labels[0]], "y": 1.0})
    data = core.make_dataset(frame, "y", ["x"], "regression")
    categories = data.features[0].categories
    assert categories == tuple(sorted(labels))
    assert [categories[int(code)] for code in data.X[:count, 0]] == labels
    assert pd.isna(data.X[count, 0])
    assert data.X[-1, 0] == data.X[0, 0]


@pytest.mark.parametrize(
    "values", [["b", "a", None, float("nan")], [2, 1.5, 2.0], [True, "a", 3], [7, None, 1000]]
)
def test_cells_that_share_their_objects_are_encoded_like_any_others(monkeypatch, values):
    frame = pd.DataFrame({"x": pd.Series(values * 500, dtype=object), "y": 1.0})
    data = core.make_dataset(frame, "y", ["x"], "regression")
    monkeypatch.setattr("core.tables.encoding.shared_objects", lambda _: None)
    expected = core.make_dataset(frame, "y", ["x"], "regression")
    assert repr(data.features) == repr(expected.features)
    assert data.X.tobytes() == expected.X.tobytes()
