"""Ways to take a page elsewhere: its link, a saved workspace, an offline copy."""

from copy import copy
from urllib.parse import urlencode

import streamlit as st

from pages.classroom.deck import page_deck
from pages.settings.tables import OWN
from pages.stage import View
from pages.stage.live import LiveStage
from pages.stage.offline import OfflineStage


def share_menu(stage: LiveStage, page: str, offline_view: View | None) -> None:
    """Drawn after the page, since the link holds whatever the page has read."""
    t = stage.t
    menu = st.popover(t("share.label"), key="share", on_change="rerun", size="small")
    if not menu.open:
        return
    with menu, st.container(width=400), stage.guard():
        _link(stage)
        if offline_view:
            _offline_copy(stage, page, offline_view)


def _link(stage: LiveStage) -> None:
    link = stage.store.link()
    if link.get("data") == OWN:
        stage.say(stage.t("share.own_table"), "warning")
    elif not stage.store.fits_link():
        stage.say(stage.t("share.too_long"), "warning")
    else:
        stage.say(stage.t("share.link"))
    st.code(f"{st.context.url}?{urlencode(link)}", language=None, wrap_lines=True)


def _offline_copy(stage: LiveStage, page: str, view: View) -> None:
    # The file is made on the click, away from the session: hand it all that it needs now.
    store, study = copy(stage.store), stage.study
    store.values, store.used = dict(store.values), set()

    def make() -> str:
        offline = OfflineStage(store, stage.t.language)
        offline.study = study
        return page_deck(f"{stage.t(f'page.{page}')} · {study.table.name}", view, offline)

    stage.download("offline", stage.t("share.offline"), f"treeline-{page}.html", make)
