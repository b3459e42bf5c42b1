"""/data under AppTest. Dropping files and typing in cells are in tests/browser."""

import numpy as np
import pytest

from core.tables.table import Source
from pages.data.cells import written
from pages.data.kinds import kinds
from pages.data.settings import WAITING_FILE
from pages.data.sheet import sheet
from pages.toolkit.settings import tables as settings
from pages.toolkit.stage.offline import OfflineStage
from pages.toolkit.state.own_tables import own_titles, read_own, show_own
from pages.toolkit.state.store import Store
from pages.toolkit.state.tables import study_of
from pages.tree.settings import HAND_STEPS
from tests.pages.driving import change, go_to, open_page, pictures, run, send, text, upload

SALES = 'region,price,sold\nEU,"1,234",yes\nNA,"2,345",no\nAS,"3,456",yes\nEU,"4,567",no\n'


def shown(app):
    return {column["name"]: column["cells"] for column in pictures(app)["sheet"]["columns"]}


def asked(app):
    """The names that the step offers as the target, and the one selected."""
    step = pictures(app)["target"]
    names = [column["name"] for column in step["columns"]]
    return names, names[step["candidate"]]


def accept(app):
    return send(app, "target", confirm=pictures(app)["target"]["candidate"])


def notes(app):
    return " ".join(note["text"] for note in pictures(app).get("notes", {"notes": []})["notes"])


def take_offer(app, label, columns=None):
    offers = (note.get("offer", {}) for note in pictures(app)["notes"]["notes"])
    offer = next(offer for offer in offers if offer.get("label") == label)
    columns = columns or [position for position, _ in offer["columns"]]
    return send(app, "notes", **{offer["action"]: [offer.get("option"), columns]})


def study(app):
    return study_of(app.session_state["store"], "en")


def test_a_new_table_asks_once_what_to_predict():
    app = upload(open_page("data"), "id,price,rooms\n1,10.5,2\n2,20,3\n3,15,5\n")
    assert asked(app) == (["id", "price", "rooms"], "price")
    assert "id (row numbers)" in notes(app)
    assert asked(send(app, "target", select=2))[1] == "rooms"
    assert "Predicting “rooms”" in text(accept(app))
    assert "target" not in pictures(go_to(go_to(app, "tree"), "data"))


def test_accepting_the_suggestion_late_keeps_the_work_done_with_it():
    app = change(upload(open_page("data"), SALES), HAND_STEPS, [[0, 1, 2000, []]])
    assert accept(app).session_state["store"].get(HAND_STEPS) == [[0, 1, 2000, []]]


@pytest.mark.parametrize("name", ["label", "passed", "zzz"])
def test_a_target_of_one_class_is_refused_whatever_its_name(name):
    app = upload(open_page("data"), f"a,b,{name}\n1,2,x\n2,5,x\n")
    reason = f"Every row of “{name}” is “x”"
    assert asked(app)[1] == "b"
    assert reason in notes(app)
    step = pictures(accept(send(app, "target", select=2)))["target"]
    assert step["refused"]
    assert reason in step["verdict"]


@pytest.mark.parametrize("target", [1, 2])
def test_a_feature_that_gives_the_target_away_is_left_out_in_one_click(target):
    rows = (f"{n * 7 % 11},{np.log(100 + n * n)},{100 + n * n}" for n in range(60))
    app = upload(open_page("data"), "age,LogSalary,Salary\n" + "\n".join(rows))
    assert "alone predicts" in notes(send(app, "target", select=target))
    accept(take_offer(app, "Leave it out"))
    assert (study(app).choices.target, study(app).choices.features) == (target, (0,))
    assert "alone predicts" in notes(change(app, settings.FEATURES, [0, 1, 2]))


@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        ("cp932", "身長,体重"),
        ("cp949", "나이,결과"),
        ("cp1251", "Рост,Вес"),
        ("cp1250", "Výška,Třída"),
    ],
)
def test_an_encoding_is_chosen_by_sight(encoding, header):
    content = f"{header}\n1.5,3\n2.5,8\n4,9\n".encode(encoding)
    app = change(open_page("data"), WAITING_FILE, Source(content, "old.csv"))
    samples = {s["text"]: s["encoding"] for s in pictures(app)["encodings"]["samples"]}
    send(app, "encodings", encoding=samples[header.replace(",", " · ")])
    assert asked(app)[0] == header.split(",")
    assert len(own_titles(app.session_state["store"])) == 1


def test_a_doubt_is_told_and_the_other_reading_is_one_click_away_and_back():
    app = change(upload(open_page("data"), SALES), settings.TARGET, 0)
    assert "In “price”, 1,234 is read as 1234. It could also mean 1.234." in notes(app)
    assert shown(take_offer(app, "Read the comma as the decimal mark"))["price"][0] == "1.234"
    assert "Predicting “region”" in text(app)  # choices outlive a second reading
    assert shown(take_offer(app, "Back to the first reading"))["price"][0] == "1234"


def test_many_like_doubts_are_told_together():
    rows = ["a,b,c,d,e,y", *(",".join([f'"{n},234"'] * 5 + [str(n % 2)]) for n in (1, 2, 3))]
    app = accept(upload(open_page("data"), "\n".join(rows)))
    assert "Likewise in 4 more: b, c, d, e." in notes(app)
    found = shown(take_offer(app, "Read the comma as the decimal mark", [1]))
    assert (found["a"][0], found["b"][0]) == ("1234", "1.234")


@pytest.mark.parametrize(
    ("content", "language", "message"),
    [("a,b\n", "zh", "只有表头"), ("a,label\n1.5,x\n2,x\n", "en", "nothing to tell apart")],
)
def test_a_bad_file_leaves_the_table(content, language, message):
    app = upload(accept(upload(open_page("data", lang=language), SALES)), content)
    assert message in text(app)
    assert list(shown(app)) == ["region", "price", "sold"]


def test_a_refused_file_can_be_read_in_another_way():
    app = upload(open_page("data"), "size cm;kind\n1,5,2;a\n2;b\n3;a\n4;b\n")
    next(menu for menu in app.selectbox if menu.label == "Separator").set_value(4)  # bars
    assert "Only one column" in text(run(app))
    next(menu for menu in app.selectbox if menu.label == "Separator").set_value(2)  # semicolons
    assert asked(run(app))[0] == ["size cm", "kind"]


def test_an_edit_that_cannot_be_read_changes_nothing():
    app = send(open_page("data"), "sheet", cell=[0, 1, "1,5"])
    assert "“abc” is not one" in text(send(app, "sheet", cell=[0, 1, "abc"]))
    assert app.session_state["store"].get(settings.EDITS) == {"cells": [[0, 1, 1.5]]}


def test_a_choice_that_leaves_nothing_to_learn_is_taken_back_with_all_it_reset():
    app = change(open_page("data"), HAND_STEPS, [[0, 1, 0.5, []]])
    change(app, settings.EDITS, {"deleted": [0, 4]})
    assert "taken back" in text(app)
    assert len(shown(app)["age"]) == 6
    assert app.session_state["store"].get(HAND_STEPS) == [[0, 1, 0.5, []]]


def test_a_link_to_somebodys_own_table_says_so():
    app = open_page("data", data="own", target=1)
    assert "not kept in this browser" in text(app)
    assert "Predicting “takes a loan”" in text(app)


def test_a_link_carries_edits_and_derived_columns_follow_them():
    app = open_page("data", data="xor", add_sum=1, size=10, edits='{"cells":[[0,0,2],[0,1,3]]}')
    assert (shown(app)["x + y"][0], len(shown(app)["x"])) == ("5.000", 10)


def test_choices_that_do_not_suit_the_table_are_passed_over():
    values = {"target": 99, "task": "regression", "features": [99], "kinds": [[0, "continuous"]]}
    assert study_of(Store(values), "en").data.X.tolist() == study_of(Store(), "en").data.X.tolist()


def test_loan_opens_with_the_classroom_cuts():
    cuts = [
        [f.cut for f in study_of(Store({"free": free}), "en").data.features]
        for free in (False, True)
    ]
    assert cuts == [[None, 35, 10000, "high school"], [None] * 4]


def test_the_same_file_under_another_name_shares_nothing_through_the_cache():
    for name in ("mine.csv", "yours.csv"):
        show_own(store := Store(), read_own(Source(SALES.encode(), name)))
        assert study_of(store, "en").table.name == name


@pytest.mark.parametrize(("table", "task"), [("loan", "classification"), ("plant", "regression")])
def test_the_lesson_views_need_no_server(table, task):
    stage = OfflineStage(Store({"data": table}), "en")
    sheet(stage)
    kinds(stage)
    assert stage.components == {"sheet", "columns"}
    assert f"the task is {task}" in stage.markup()


def test_a_constant_x_opens_and_is_named_on_each_page():
    app = upload(open_page("data"), "x,y\n1,2.5\n1,3.5\n1,4\n", "flat.csv")
    assert "The only feature, “x”" in notes(app)
    assert "Constant, like the intercept" in text(go_to(app, "regression"))


@pytest.mark.parametrize(
    ("numbers", "texts"),
    [
        ([1999, 100_234, -5500], ["1999", "100234", "−5500"]),
        ([116.4081474, 39.9, np.nan], ["116.4081474", "39.9000000", None]),
        ([2 / 3, 0.5, 1e-20 / 3, 1e300], ["0.66666666…", "0.5", "3.33333333…e−21", "1e+300"]),
    ],
)
def test_the_preview_adds_no_separator_and_marks_digits_that_it_leaves_out(numbers, texts):
    assert written(np.array(numbers, dtype=float), False) == texts
