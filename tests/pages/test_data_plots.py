import pytest

from pages.data.settings import PAIR_X, PAIR_Y, TAB
from pages.toolkit.settings.tables import FEATURES, TARGET
from tests.pages.driving import change, open_page, pictures, send, text, upload


def test_features_come_in_the_order_of_their_gain_and_open_enlarged():
    app = open_page("data", data="applicants", data_tab="features")
    panels = pictures(app)["against"]["panels"]
    assert [(panel["name"], panel["gain"]) for panel in panels[:2]] == [
        ("owns a house", "0.420"),
        ("has a job", "0.324"),
    ]
    pair = pictures(send(app, "against", data_x=3, data_y=4, data_tab="pairs"))["pairs"]
    assert pair["x"]["lanes"] == ["fair", "good", "very good"]
    assert pair["y"]["title"] == "loan granted"


def test_a_fixed_cut_hides_no_value():
    panels = pictures(open_page("data", data="loan", data_tab="features"))["against"]["panels"]
    ages = next(panel["x"]["values"] for panel in panels if panel["name"] == "age")
    assert ages == [36, 42, 45, 25, 32, 28]


@pytest.mark.parametrize("table", ["titanic", "concrete", "buns"])
def test_a_pair_shows_every_training_row_once_gaps_too(table):
    app = open_page("data", data=table, data_tab="pairs", data_x=2, data_y=6)
    pair, count = pictures(app)["pairs"], {"titanic": 1047, "concrete": 824, "buns": 2}[table]
    assert len(set(pair["rows"])) == len(pair["groups"]) == count
    assert {len(pair[axis]["values"]) for axis in "xy"} == {count}
    assert {len(column["cells"]) for column in pair["columns"]} == {count}


def test_a_long_wide_table_of_dates_and_many_labels():
    header = ",".join(["day", "<b>kind</b>", *(f"n{at}" for at in range(16)), "y"])
    rows = (
        f"2020-01-{row % 28 + 1:02},<i>{row % 20}," + f"{row % 7}," * 16 + "ab"[row % 5 > 0]
        for row in range(4000)
    )
    app = change(upload(open_page("data"), "\n".join([header, *rows])), TAB, "features")
    assert "sample of 3000 of the 3200" in text(app)
    assert len(pictures(send(app, "against", data_feature=15))["against"]["panels"]) == 3
    pair = pictures(change(change(change(app, TAB, "pairs"), PAIR_X, 0), PAIR_Y, 1))["pairs"]
    assert pair["x"]["isDate"]
    assert min(pair["x"]["values"]) == 1_577_836_800
    assert pair["y"]["lanes"][-1] == "others"
    row = pair["rows"][7] - 1
    cells = [column["cells"][7] for column in pair["columns"]]
    assert cells == [f"2020-01-{row % 28 + 1:02}", f"<i>{row % 20}", "ab"[row % 5 > 0]]


ODD = {
    "constant and empty": "a,b,c,y\n1,,x,p\n1,,z,q\n1,,x,p\n",
    "huge": "a,b,y\n1e308,1e-320,p\n-1e308,0,q\n0,,p\n",
    "dates": "a,b,y\n2020-01-01,2020-01-01 10:00,1.5\n,,2.5\n2021-05-06,2020-01-01,4.1\n",
    "one feature": "a,y\nx,1.5\n,2.5\nz,7.1\n",
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", ODD)
def test_odd_columns_give_every_row_a_place(name):
    app = upload(open_page("data"), ODD[name])
    width = ODD[name].partition("\n")[0].count(",")
    change(change(app, TARGET, width), FEATURES, list(range(width)))
    assert len(pictures(change(app, TAB, "features"))["against"]["panels"]) == width
    pair = pictures(change(app, TAB, "pairs"))["pairs"]
    assert len(pair["groups"]) == 3
    assert None not in pair["x"]["offsets"] + pair["y"]["offsets"]
