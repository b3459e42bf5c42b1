"""tests/js/format.test.mjs holds JavaScript to the same table of cases."""

import json
import math
from collections import namedtuple
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from pages.toolkit.serving import as_json
from pages.toolkit.text import Translator
from pages.toolkit.text.numbers import fixed, number, percent
from pages.toolkit.text.scores import score_text

CASES = json.loads((Path(__file__).parents[1] / "js/formats.json").read_text("utf-8"))
FORMATS = {
    "number": number,
    "fixed": fixed,
    "percent": percent,
    "score": partial(score_text, Translator("en")),
    "fill": lambda text, details: Translator("en").format(text, **details),
}


@pytest.mark.parametrize("name", CASES)
def test_the_tables_cases(name):
    assert [[given, FORMATS[name](*given)] for given, _ in CASES[name]] == CASES[name]


@pytest.mark.parametrize("write", [number, fixed, percent])
def test_what_is_no_number_is_a_dash(write):
    assert {write(math.nan), write(math.inf), write(-math.inf)} == {"–"}


def test_an_undefined_r_squared_is_said_in_words_and_sent_as_null():
    assert score_text(Translator("zh"), "regression", math.nan) == "无定义"
    assert as_json({"NaN": np.array([0.5, math.nan])}) == '{"NaN":[0.5,null]}'
    assert as_json([math.inf]) == "[null]"  # which is drawn as the same dash


def test_any_array_or_tuple_is_sent_as_a_list():
    pair = namedtuple("pair", "low high")(np.int64(1), np.float64(0.1))
    data = {7: np.arange(6).reshape(2, 3).T, "pair": pair, "names": np.array(["甲", "<b>"])}
    expected = {"7": [[0, 3], [1, 4], [2, 5]], "pair": [1, 0.1], "names": ["甲", "<b>"]}
    assert json.loads(as_json(data)) == expected


def test_rounding_is_half_up_on_the_exact_value():
    chance, school = np.random.default_rng(0), Context(prec=60, rounding=ROUND_HALF_UP)
    ties = chance.integers(-(10**6), 10**6, 500) / 2.0 ** chance.integers(0, 6, 500)
    others = chance.normal(size=500) * 10.0 ** chance.integers(-4, 15, 500)
    for value in [*ties, *others, 9999.5, 9999.49, 999.5, -0.0004]:
        for places in range(5):
            expected = Decimal(value).quantize(Decimal(10) ** -places, context=school)
            written = fixed(value, places)
            assert Decimal(written.replace("−", "-").replace(",", "")) == expected
            assert ("," in written) == (abs(expected) >= 10_000)
            assert written.startswith("−") == (expected < 0)
