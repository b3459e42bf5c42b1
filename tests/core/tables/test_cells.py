"""What one column's cells are taken to mean."""

from datetime import datetime

import pytest

from core.tables.options import Reading
from tests.core.tables.files import read, values


def column(cells, name="a", parse_options=()):
    lines = (f'"{cell}",{at % 2}' for at, cell in enumerate(cells.split("|")))
    table = read("\n".join([f"{name},b", *lines]), parse_options=parse_options)
    return values(table.frame[name]), table.notes


@pytest.mark.parametrize(
    ("cells", "meaning"),
    [
        ("1,234.5|12|1,000,000", [1234.5, 12, 1e6]),
        ("1.234,5|0,25|7", [1234.5, 0.25, 7]),
        ("1 234,5|2 000|3", [1234.5, 2000, 3]),
        ("$1,200.00|($300.00)|-$2.50", [1200, -300, -2.5]),
        ("12,5 €|3 €|4,25 €", [12.5, 3, 4.25]),
        ("￥30|45元|7", [30, 45, 7]),
        ("12%|0.5%|100%", [12, 0.5, 100]),
        ("0.125|13%|0.5", [0.125, 0.13, 0.5]),
        ("１２|３．５|－４", [12, 3.5, -4]),
        ("1.5E+03|2e-3|+4", [1500, 0.002, 4]),
        ("89平米|100平米|70平米", [89, 100, 70]),
        ("1.2万|8000|3万", [12000, 8000, 30000]),
        ("800|9500|1.2万|300|4000", [800, 9500, 12000, 300, 4000]),
        ("1.2万元|8000元|3万元", [12000, 8000, 30000]),
        ("120|95|130万|110", [120, 95, 130, 110]),
        ("5万以下|5-10万|10万|10万以上", ["5万以下", "5-10万", "10万", "10万以上"]),
        ("120万|95|130万", [120, 95, 130]),
        ("120¹|130|140|150", [None, 130, 140, 150]),
        (" $1.50 | $-   | $(3.00)", [1.5, 0, -3]),
        ("12,-|3,50 €|-   5,00 €", [12, 3.5, -5]),
        ("1,5|#NV|#VALEUR!|2", [1.5, None, None, 2]),
        ("3/14/55|3/15/49", [datetime(1955, 3, 14), datetime(2049, 3, 15)]),
        ("3. Mrz 20|4 août 2020", [datetime(2020, 3, 3), datetime(2020, 8, 4)]),
        ("1||?|NA|n/a|-|#DIV/0!|2", [1, *[None] * 6, 2]),
        ("x||?|n/a|y", ["x", None, None, None, "y"]),
        ("None|Some|Full", ["None", "Some", "Full"]),
        ("+|-|-", ["+", "-", "-"]),
        ("007|010|123", ["007", "010", "123"]),
        ("110101199003071234|110101199003071235", ["110101199003071234", "110101199003071235"]),
        ("10-19|20-29|5-9", ["10-19", "20-29", "5-9"]),
        ("1|2|3+|3+|1", ["1", "2", "3+", "3+", "1"]),
        ("Yes|Yes|yes|No", ["Yes", "Yes", "Yes", "No"]),
        ("m|M|m", ["m", "M", "m"]),
        ("8:30|17:45||26:00", [8.5, 17.75, None, 26]),
        ("0:00:36|1 day, 2:00:00|0 days 01:30:00", [0.01, 26, 1.5]),
        ("59:30|1:02:10|1:05:00", ["59:30", "1:02:10", "1:05:00"]),
        ("2:1|0:3|1:1", ["2:1", "0:3", "1:1"]),
        ("20210305T000000|20210306T143000Z", [datetime(2021, 3, 5), datetime(2021, 3, 6, 14, 30)]),
        ("2019.1/4|2019.4/4", [datetime(2019, 1, 1), datetime(2019, 10, 1)]),
        (
            "2019Q2|2019-q3|2020年第四季度",
            [datetime(2019, 4, 1), datetime(2019, 7, 1), datetime(2020, 10, 1)],
        ),
        ("2019/1/4|2019/2/4", [datetime(2019, 1, 4), datetime(2019, 2, 4)]),
        ("AA|Aa|aa", ["AA", "Aa", "aa"]),
    ],
)
def test_cells(cells, meaning):
    assert column(cells)[0] == meaning


@pytest.mark.parametrize(
    "cells",
    [
        "2020-04-03|2020-04-13",
        "2020/4/3|2020/4/13",
        "2020年4月3日|2020年4月13日",
        "03.04.2020|13.04.2020",
        "3/4/2020|13/4/2020",
        "4/3/20|4/13/20",
        "3-Apr-20|13-Apr-20",
        "April 3rd, 2020|Monday, April 13, 2020",
        "2020年4月3日 星期五|2020/4/13 上午 12:00:00",
        "3. April 2020|13 avr. 2020",
        "20200403|20200413",
        "4/3/2020 12:00 AM|4/13/2020 0:00",
        "2020-04-03T02:00:00+02:00|2020-04-13T00:00:00Z",
    ],
)
def test_dates(cells):
    assert column(cells, "date")[0] == [datetime(2020, 4, 3), datetime(2020, 4, 13)]


def test_times_of_day():
    moments = [datetime(2020, 4, 13, 14, 5), datetime(2020, 4, 14, 9, 0, 30), None]
    assert column("13/4/2020 2:05 PM|14/4/2020 9:00:30|")[0] == moments
    assert column("2020/4/13 下午 2:05|2020年4月14日9时00分30秒|")[0] == moments


def test_a_spreadsheets_count_of_days_is_pointed_out():
    assert [note.code for note in column("44201|44210", "Order date")[1]] == ["serial_dates"]
    assert not column("44201|44210", "monthly pay")[1]


def test_october_is_not_january():
    assert [day.month for day in column("2020.1|2020.10", "月份")[0]] == [1, 10]


@pytest.mark.parametrize(
    ("cells", "assumed", "other"),
    [
        ("1,234|2,345", 1234, 1.234),
        ("03/04/2020|05/06/2020", datetime(2020, 3, 4), datetime(2020, 4, 3)),
        ("20/03/14|20/03/15", datetime(2014, 3, 20), datetime(2020, 3, 14)),
        ("NA|EU|AS", "NA", None),
        ("NA|low|high", None, "NA"),
        ("about 5|1|2|3", None, "about 5"),
        ("007|008", "007", 7),
        ("8:30|9:15", 8.5, "8:30"),
        ("YES|yes|yes", "yes", "YES"),
        ("M|m|m", "M", "m"),
    ],
)
def test_an_ambiguous_column_is_named_and_can_be_read_the_other_way(cells, assumed, other):
    found, (note,) = column(cells)
    assert (found[0], note.details["column"]) == (assumed, "a")
    parse_options = (
        Reading().with_option(note.details["position"], note.details["other"]).parse_options
    )
    assert column(cells, parse_options=parse_options)[0][0] == other


def test_a_parse_option_replaces_only_those_it_excludes():
    reading = Reading().with_option(0, "text").with_option(0, "na_label").with_option(1, "text")
    assert set(reading.with_option(0, "number").parse_options) == {
        (0, "number"),
        (0, "na_label"),
        (1, "text"),
    }
