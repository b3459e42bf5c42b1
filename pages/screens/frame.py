"""What surrounds every page: navigation, language, the stylesheet and the link."""

from functools import partial
from pathlib import Path
from types import ModuleType

import streamlit as st

from pages.classroom.sharing import share_menu
from pages.components.serving import stylesheet
from pages.screens import data, forest, home, impurity, lessons, line, practice, regression, tree
from pages.settings.app import LANGUAGE, PRESENTING
from pages.settings.tables import DATA
from pages.stage.live import LiveStage
from pages.state import session
from pages.state.engine import compiling
from pages.text import Translator
from pages.text.markup import tag
from pages.views.corner import corner

SCREENS: dict[str, ModuleType] = {
    screen.__name__.rpartition(".")[2]: screen
    for screen in (home, data, impurity, tree, forest, line, regression, lessons, practice)
}
ICON = Path(__file__).parents[1] / "components/chrome/icon.svg"


def show_page() -> None:
    damaged = session.open_link()
    store = session.own_store()
    t = Translator(store.get(LANGUAGE))
    pages = {
        name: st.Page(
            partial(_show_screen, name, damaged),
            title=t(f"page.{name}"),
            url_path=name,
            default=name == "home",
        )
        for name in SCREENS
    }
    session.keep("pages", pages)
    st.logo(ICON.read_text("utf-8"), size="medium")
    page = st.navigation(list(pages.values()), position="top")
    st.set_page_config(f"{page.title} · Treeline", ICON.read_text("utf-8"), layout="wide")
    page.run()


def _show_screen(name: str, damaged: list[str]) -> None:
    store = session.own_store()
    screen = SCREENS[name]
    store.page_table = getattr(screen, "TABLE", DATA.default)
    if session.recall("screen") is None:  # for the first paint; then chrome.js has linked to it
        st.html(f"<style>{stylesheet()}</style>")
    status = st.container(key="status").empty()
    stage = LiveStage(store, store.get(LANGUAGE), status=status, presenting=store.get(PRESENTING))
    top = st.container(key="corner", horizontal=True, vertical_alignment="center", width="content")
    with top:
        corner(stage)
    if damaged:
        stage.notify(stage.t("app.damaged_link", names=damaged))
    waiting = compiling.is_set() and not damaged
    if waiting:
        status.html(tag("div", tag("p", stage.t("app.compiling"), css="tl-note"), css="tl tl-late"))
    with st.container(key=f"screen-{name}"), stage.guard():
        screen.show(stage)
    if waiting:
        status.empty()
    if not stage.presenting:
        with top:
            share_menu(stage, name, getattr(screen, "OFFLINE", None))
    session.keep("screen", name)
    session.write_link()
