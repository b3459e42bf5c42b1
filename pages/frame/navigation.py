"""What surrounds every page: navigation, language, the stylesheet and the link."""

from contextlib import closing
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

import streamlit as st

from core import engine
from pages.frame.arriving import arrive
from pages.frame.corner import corner, undo_buttons
from pages.frame.exporting import export_menu
from pages.frame.notices import end_action, show_notices
from pages.frame.sharing import share_menu
from pages.lessons.exploring import way_back
from pages.toolkit.downloads import pending_downloads
from pages.toolkit.internals import forget_stale_widgets
from pages.toolkit.keeping import keep_in_browser
from pages.toolkit.serving import stylesheet
from pages.toolkit.settings.app import LANGUAGE, PRESENTING
from pages.toolkit.stage.live import LiveStage
from pages.toolkit.stage.long_work import LongWork
from pages.toolkit.stage.uploading import read_unread_file
from pages.toolkit.state import scheduler, session
from pages.toolkit.state.working_set import running
from pages.toolkit.text import Translator
from pages.toolkit.text.markup import tag

GROUPS = {  # Streamlit puts the pages with no group first, and the stylesheet moves Compare
    "": ("home", "data", "compare"),
    "trees": ("impurity", "tree", "forest", "boosting"),
    "regression": ("line", "regression"),
    "classroom": ("lessons", "practice"),
}
PAGES = [name for names in GROUPS.values() for name in names]
SCREENS: dict[str, ModuleType] = {name: import_module(f"pages.{name}.screen") for name in PAGES}
ICON = (Path(__file__).parent / "components/chrome/icon.svg").read_text("utf-8")


@scheduler.scheduled()
def show_page() -> None:
    scheduler.give_way()
    visit, link = session.visit(), session.new_link()
    forget_stale_widgets()
    store = visit.store
    store.used, visit.is_waiting, visit.awaited = set(), False, None
    if not visit.holds_notice:
        visit.notice = None
    if visit.keeper is None and (st.context.locale or "").startswith("zh"):
        store.set(LANGUAGE, "zh")
    if link and LANGUAGE.id in link:  # the navigation needs it before the page is known
        store.read_link({LANGUAGE.id: link[LANGUAGE.id]})
    store.set(LANGUAGE, language := store.get(LANGUAGE))  # a link then opens in this language
    t = Translator(language)
    visit.pages = {
        name: st.Page(
            partial(_show_screen, name, link),
            title=t(f"page.{name}"),
            url_path=name,
            default=name == "home",
        )
        for name in SCREENS
    }
    st.logo(ICON, size="medium")
    menus = {
        group and t(f"group.{group}"): [visit.pages[name] for name in names]
        for group, names in GROUPS.items()
    }
    page = st.navigation(menus, position="top")
    st.set_page_config(f"{page.title} · Treeline", ICON, layout="wide")
    wanted, visit.next_page = visit.next_page, None
    if wanted and visit.pages[wanted].title != page.title:
        st.switch_page(visit.pages[wanted])
    page.run()


def _show_screen(name: str, link: dict[str, str] | None) -> None:
    visit, screen = session.visit(), SCREENS[name]
    store = visit.store
    arrive(visit, name, screen, link)
    if visit.page is None:  # for the first paint; then chrome.js has linked to it
        st.html(f"<style>{stylesheet()}</style>")
    status = st.container(key="status").empty()
    stage = LiveStage(store, store.get(LANGUAGE), status=status, presenting=store.get(PRESENTING))
    with running(visit.held, LongWork(visit, stage.t, status)), closing(stage):
        read_unread_file(stage.guard())
        _draw(stage, name, screen)
    session.answer_late()


def _draw(stage: LiveStage, name: str, screen: ModuleType) -> None:
    visit, status = stage.visit, stage.status
    top = stage.box("corner", row=True, width="content")
    with top:
        undo = stage.box("undo", width="content")
        way_back(stage, name)
        corner(stage, *next((group, names) for group, names in GROUPS.items() if name in names))
    waiting = engine.is_loading()
    if waiting:
        status.html(tag("div", tag("p", stage.t("app.compiling"), css="tl-note"), css="tl tl-late"))
    with stage.box(f"screen-{name}"), stage.guard():
        screen.show(stage)
        export_menu(stage, name)
    if waiting:
        status.empty()
    end_action(stage)
    with undo:
        undo_buttons(stage)
    if not stage.presenting:
        with top:
            share_menu(stage)
    keep_in_browser(visit, name)
    show_notices(stage)
    if tokens := pending_downloads():
        stage.picture("download", {"tokens": tokens})
    session.write_link(name)
    visit.holds_notice = False
