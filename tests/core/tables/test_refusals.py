import contextlib
import io
import sys
import zipfile
from dataclasses import replace
from functools import partial

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.load.tables import old_shared_texts, repeated_text, shared_texts
from core import InputError, fit_linear, make_dataset, read_table
from core.limits import LIMITS
from core.tables.reading.workbook import read_workbook
from core.tables.study import Choices, make_study
from pages.toolkit.text import LANGUAGES, Translator
from tests.core.tables.files import read, workbook


def refusal(content, target=None, **reading):
    with pytest.raises(InputError) as raised:
        make_study(read(content, **reading), Choices(target=target))
    for language in LANGUAGES:
        assert Translator(language).error(raised.value)
    return raised.value.code


BAD = [
    ("empty_file", b""),
    ("empty_file", " \n\n"),
    ("empty_file", workbook(Blank=[])),
    ("binary_file", b"\x89PNG\r\n\x1a\n" + bytes(range(256))),
    ("markup_file", "<html><table><tr><td>1,2</td></tr></table></html>"),
    ("markup_file", '[{"a": 1, "b": 2},\n{"a": 3, "b": 4},\n{"a": 5, "b": 6}]'),
    ("markup_file", '<svg width="9">\n<path d="M 1,2 3,4"/>\n<path d="M 5,6 7,8"/>\n</svg>'),
    ("markup_file", '<!-- drawn, by hand -->\n<svg d="1,2">\n<g d="3,4"/></svg>'),
    (
        "relational_attribute",
        "@relation r\n@attribute bag relational\n@attribute f real\n@end bag\n"
        "@attribute c {a,b}\n@data\n'1\\n2',a\n'3',b\n",
    ),
    ("one_class", "a,b\n1,2.5\n2,2.5\n"),
    ("damaged_file", workbook(Cut=[[1, 2]])[:900]),
    ("header_only", "a,b\n"),
    ("one_column", "a\n1\n2\n"),
    ("one_row", "a,b\n1,2\n"),
    ("infinity", "a,b\n1,2\ninf,3\n"),
    ("unclosed_quote", 'a,b\n1,x\n2,"y\n3,x\n4,y\n'),
    ("row_too_long", "a,b\n1,x\n2,y,z\n3,x\n4,y\n"),
    ("one_class", "a,b\n1,x\n2,x\n"),
    ("too_many_classes", "a,b\n" + "".join(f"{at % 7},name {at}\n" for at in range(300))),
    ("no_features", "a,b\nz,x\nz,y\n"),
]


@pytest.mark.parametrize(("code", "content"), BAD, ids=[code for code, _ in BAD])
def test_bad_input_is_refused_by_its_cause(code, content):
    assert refusal(content, target=1) == code


def test_wrong_arguments():
    table = read("ab,y\n1,2\n3,5\n")
    for cause, call in (
        ("wrong type", lambda: read_table("ab,y", "a.csv")),
        ("wrong type", lambda: make_dataset("a.csv", "y")),
        ("wrong type", lambda: make_dataset(table, "y", features="ab")),
        ("wrong type", lambda: fit_linear(table.frame)),
        ("repeated names", lambda: make_dataset(table, "y", features=["ab", "ab"])),
    ):
        with pytest.raises(InputError, match=cause):
            call()


def test_wrong_options():
    assert refusal("a,b\n1,é\n2,e\n".encode("cp1252"), encoding="utf-8") == "wrong_encoding"
    assert refusal("a,b\n1,2\n3,4\n", encoding="zip") == "wrong_encoding"
    assert refusal("a,b\n1,2\n3,4\n", header_row=9) == "no_such_header"


@pytest.mark.parametrize(
    ("limit", "size", "code"),
    [
        ("rows", 200, "too_many_rows"),
        ("columns", 3, "too_many_columns"),
        ("cells", 600, "too_many_cells"),
        ("file_bytes", 1204 + 2, "file_too_large"),
    ],
)
def test_each_limit_is_exact(monkeypatch, limit, size, code):
    text = "aa,b,c\n" + "1,2,x\n3,4,y\n" * 99 + "1,2,x\n3,4,y"
    for allowed in (size, size - 1):
        for module in ("grid", "read"):
            lowered = replace(LIMITS, **{limit: allowed})
            monkeypatch.setattr(f"core.tables.reading.{module}.LIMITS", lowered)
        if allowed == size:
            assert read(text).frame.shape == (200, 3)
    assert refusal(text) == code


def test_a_workbook_is_refused_before_it_is_loaded(monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ALL1000000"] = "near", "far"
    book.save(far := io.BytesIO())
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 200_000)
    monkeypatch.setattr("core.tables.reading.workbook.Popen", None)
    monkeypatch.setattr(
        "core.tables.reading.workbook.LIMITS", replace(LIMITS, unpacked_bytes=10**5)
    )
    assert refusal(far.getvalue()) == "too_many_cells"
    assert refusal(packed.getvalue()) == "workbook_too_large"


def test_a_text_that_a_workbook_stores_once_counts_for_each_of_its_cells(monkeypatch):
    monkeypatch.setattr(
        "core.tables.reading.workbook.LIMITS", replace(LIMITS, unpacked_bytes=10**5)
    )
    assert len(read(shared_texts(1000, rows=40)).frame) == 40
    monkeypatch.setattr("core.tables.reading.workbook.Popen", None)
    assert refusal(shared_texts(1000, rows=60)) == "workbook_too_large"


def test_an_old_workbooks_text_is_counted_too(monkeypatch):
    assert (
        read_workbook(old_shared_texts(1000, 100, 2), None)[0].columns[1].to_pylist()
        == ["w" * 1000] * 100
    )
    monkeypatch.setattr(
        "core.tables.reading.workbook.LIMITS", replace(LIMITS, unpacked_bytes=10**5)
    )
    assert refusal(old_shared_texts(1000, 100, 2)) == "workbook_too_large"


@pytest.mark.skipif(sys.platform != "linux", reason="no other system enforces the cap")
@pytest.mark.parametrize("make", [partial(old_shared_texts, 8000, 5000, 10), repeated_text])
def test_a_workbook_that_expands_as_it_loads_takes_only_its_loader_down(monkeypatch, make):
    monkeypatch.setattr(
        "core.tables.reading.workbook.LIMITS", replace(LIMITS, unpacked_bytes=10**7)
    )
    assert refusal(make()) == "workbook_too_large"


def test_text_that_is_filled_in_is_counted(monkeypatch):
    label = "w" * 1000
    sparse = (
        f"@relation r\n@attribute a {{{label},b}}\n@attribute x real\n@data\n" + "{1 2}\n" * 200
    )
    book = openpyxl.Workbook()
    for row in [["note", "x"], [label, 1], *([None, at] for at in range(200))]:
        book.active.append(row)
    book.active.merge_cells("A2:A200")
    book.save(merged := io.BytesIO())
    assert [len(read(file).frame) for file in (sparse, merged.getvalue())] == [200, 201]
    monkeypatch.setattr("core.tables.reading.grid.LIMITS", replace(LIMITS, unpacked_bytes=10**5))
    assert refusal(sparse) == refusal(merged.getvalue()) == "text_too_large"


CELLS = [
    "",
    "1",
    "2.5",
    "1,5",
    "007",
    "-",
    "NA",
    "a",
    "A",
    "是",
    '"',
    "3/4/2020",
    "$3",
    "1e999",
    "#",
]


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=7), st.sampled_from(",;\t "))
def test_any_text_gives_a_study_or_a_refusal(rows, separator):
    with contextlib.suppress(InputError):
        table = read("\n".join(map(separator.join, rows)))
        assert all(map(Translator("zh").note, table.notes))
        assert len(make_study(table, Choices()).train) >= 2
