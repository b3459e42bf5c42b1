"""Ways to take a page elsewhere: its link, a saved workspace, an offline copy."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from core.errors import InputError
from core.tables.table import Source
from pages.frame.settings import WORKSPACE_FAULT
from pages.lessons.settings import LESSON, is_own_lesson
from pages.toolkit.settings.app import LANGUAGE
from pages.toolkit.settings.tables import DATA, LINKED_TABLE, is_own
from pages.toolkit.stage.live import LiveStage
from pages.toolkit.stage.uploading import in_next_run
from pages.toolkit.state.own_tables import own_table, own_titles
from pages.toolkit.state.workspace import (
    FILE_NAME,
    IN_LINK,
    as_link,
    open_workspace,
    save_workspace,
)
from pages.toolkit.text.markup import shorten

WIDTH = 400
LONGEST_LINKED_WORKSPACE = 7000  # web servers refuse an address of about 8,000 characters
LARGEST_LINKED_FILE = 500_000  # a larger one is not worth compressing to find out


def share_menu(stage: LiveStage) -> None:
    """Drawn after the page, since the link holds whatever the page has read."""
    t, store = stage.t, stage.store
    fault = stage.get(WORKSPACE_FAULT)
    store.reset(WORKSPACE_FAULT)

    def open_file(source: Source) -> None:
        try:
            open_workspace(store, source.content)
        except InputError as error:
            store.set(WORKSPACE_FAULT, t.error(error))
        else:
            stage.visit.is_undoable = True
            stage.visit.tell(t("share.opened"))

    def contents() -> None:
        _link(stage)
        with stage.box("workspace", row=True, vertical_alignment="top"):
            stage.download("workspace", t("share.save"), FILE_NAME, partial(save_workspace, store))
            stage.upload("workspace", t("share.open"), in_next_run(open_file))
        if fault:
            store.set(WORKSPACE_FAULT, fault)
            stage.say(fault, "error")
        _what_is_saved(stage)

    stage.panel("share", t("share.label"), None, WIDTH, contents)


def _link(stage: LiveStage) -> None:
    store, link = stage.store, stage.store.link()
    if DATA.id in store.used:  # or the page would open on the reader's own latest table
        link = {**link, DATA.id: store.table}
    if is_own(link.get(DATA.id)):
        link = _with_table(stage) or link
    elif is_own_lesson(link.get(LESSON.id)):
        stage.say(stage.t("share.own_lesson"), "warning")
    elif not store.fits_link():
        stage.say(stage.t("share.too_long"), "warning")
    else:
        stage.say(stage.t("share.link"))
    stage.code(f"{st.context.url}?{urlencode(link)}")


def _with_table(stage: LiveStage) -> dict[str, str] | None:
    """A link that holds the visitor's table, if that is small and they have asked for one."""
    store, t = stage.store, stage.t
    own = own_table(store.copy())
    is_small = own and len(own.source.content) <= LARGEST_LINKED_FILE
    if not is_small or len(packed := as_link(store)) > LONGEST_LINKED_WORKSPACE:
        stage.say(t("share.own_table"), "warning")
    elif stage.get(LINKED_TABLE) == store.shown:
        stage.say(t("share.table_inside"), "warning")
        return {IN_LINK: packed, LANGUAGE.id: t.language}
    else:
        stage.say(t("share.no_table"), "warning")
        stage.button(
            "link_table", t("share.add_table"), partial(store.set, LINKED_TABLE, store.shown)
        )
    return None


def _what_is_saved(stage: LiveStage) -> None:
    titles = {id: shorten(title, 40) for id, title in own_titles(stage.store).items()}
    if held := titles.pop(stage.store.shown, None):
        stage.say(stage.t("share.holds", name=held))
    if titles:
        stage.say(stage.t("share.leaves_out", names=list(titles.values())), "warning")
