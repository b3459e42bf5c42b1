from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core import InputError, make_dataset
from core.linear.design import learn_design
from core.linear.fit import fit_linear


def dataset(**columns):
    frame = pd.DataFrame(columns)
    return make_dataset(frame, "y", list(frame.drop(columns="y")), "regression")


def test_a_weight_is_a_difference_from_the_named_baseline():
    fit = fit_linear(dataset(town=list("aabbcc"), y=[1, 3, 11, 13, 5, 7]))
    assert [(term.category, term.baseline.category) for term in fit.design.terms] == [
        ("b", "a"),
        ("c", "a"),
    ]
    assert [fit.intercept, *fit.coefficients] == pytest.approx([2, 10, 4])


def test_gaps_and_new_categories_take_the_training_means():
    data = dataset(size=[1, 2, 6, None, 900, None], town=[*"bccc", "a", None], y=range(6))
    design = learn_design(data.take(np.arange(4)))
    # "a" comes first, but only a held-out row has it.
    assert design.terms[1].baseline.category == "b"
    assert design.matrix(data.X)[3:].tolist() == [[3, 1], [900, 0.75], [3, 0.75]]


def test_a_category_that_the_table_never_had_is_not_the_baseline():
    fit = fit_linear(dataset(town=list("aabb"), y=[0, 0, 10, 10]))
    assert fit.predict(pd.DataFrame({"town": ["a", "z"]})) == pytest.approx([0, 5])


def test_columns_with_no_training_value_do_no_harm():
    data = dataset(size=[None, None, 1.0], town=[None, None, "a"], y=[1, 3, 9])
    assert fit_linear(data.take(np.arange(2))).predict_encoded(data.X).tolist() == [2, 2, 2]


def test_a_date_counts_days_from_the_first():
    data = dataset(day=1.7e9 + 86_400 * np.array([4, 0, 1]), y=[18, 10, 12])
    fit = fit_linear(replace(data, features=(replace(data.features[0], is_date=True),)))
    assert [fit.intercept, *fit.coefficients] == pytest.approx([10, 2])


@pytest.mark.parametrize(("first", "second"), [(2, 3000), (600, 700)])
def test_too_many_indicators_are_refused_by_the_widest_column(first, second):
    rows = range(3000)
    data = dataset(a=[f"a{i % first}" for i in rows], b=[f"b{i % second}" for i in rows], y=rows)
    with pytest.raises(InputError) as refusal:
        learn_design(data)
    assert refusal.value.code == "too_many_indicators"
    assert refusal.value.details == {"column": "b", "categories": second, "limit": 1000}
