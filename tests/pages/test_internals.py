"""Streamlit's private names, which an upgrade may change. docs/architecture.md lists them."""

import re
from dataclasses import fields

from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.testing.v1 import AppTest

from tests.pages.test_text import ROOT


def test_a_run_still_says_whether_back_or_forward_started_it():
    assert "is_history_navigation" in {field.name for field in fields(ScriptRunContext)}, (
        "came_by_back_or_forward() in pages/toolkit/internals.py needs another source"
    )


def test_no_other_file_looks_inside_streamlit():
    inside = re.compile(r"^\s*(from|import) streamlit\.|\bst\._", re.MULTILINE)
    files = [ROOT / "app.py", *(ROOT / "pages").rglob("*.py")]
    found = [file.name for file in files if inside.search(file.read_text("utf-8"))]
    assert found == ["internals.py"]


def test_a_look_at_the_session_still_ends_an_unwanted_run():
    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        from pages.toolkit.internals import end_run_if_unwanted

        steps = st.session_state["steps"] = []
        get_script_run_ctx().script_requests.request_stop()
        steps.append("asked")
        end_run_if_unwanted()
        steps.append("went on")

    assert AppTest.from_function(script).run().session_state["steps"] == ["asked"]


def test_a_session_forgets_widgets_that_have_left_and_those_on_show_still_call_back():
    def script():
        import streamlit as st

        from pages.toolkit.internals import forget_stale_widgets

        forget_stale_widgets()
        clicks = st.session_state.setdefault("clicks", [])
        st.button("Go", on_click=lambda: clicks.append("go"))
        st.toggle("New each time", key=f"toggle-{len(clicks)}")

    app = AppTest.from_function(script).run()
    for _ in range(10):
        app.button[0].click().run()
    assert app.session_state["clicks"] == ["go"] * 10
    known = app.session_state._state._state._new_widget_state.widget_metadata
    assert {id.rsplit("-")[-1] for id in known if "toggle" in id} == {"9", "10"}
