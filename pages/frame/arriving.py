"""The start of a run: the page's own table, the address, and the file that Treeline began with."""

import hashlib
import os
from pathlib import Path
from types import ModuleType

import streamlit as st

from core.errors import InputError
from core.tables.table import Source
from pages.launch import START_FILE
from pages.toolkit.internals import end_run_if_unwanted
from pages.toolkit.keeping import leave_unknown_table
from pages.toolkit.settings.app import LANGUAGE
from pages.toolkit.settings.tables import OWN
from pages.toolkit.state import session
from pages.toolkit.state.keeper import Arrival, Keeper
from pages.toolkit.state.own_tables import read_own, show_own
from pages.toolkit.state.session import Visit
from pages.toolkit.state.store import Store, names_a_view, opening_table
from pages.toolkit.state.working_set import Watcher, WorkingSet, running
from pages.toolkit.state.workspace import IN_LINK, from_link, is_workspace, open_workspace
from pages.toolkit.text import Translator


class _BeforeThePage(Watcher):
    """There is nowhere yet to show progress, but the work still ends when its visitor leaves."""

    def report_wait(self, ahead: int) -> None:
        end_run_if_unwanted()

    def check(self) -> None:
        end_run_if_unwanted()


def arrive(visit: Visit, page: str, screen: ModuleType, link: dict[str, str] | None) -> None:
    """`link` is the address, if it is new."""
    store, damaged, linked = visit.store, [], Store()
    linked.read_link(link or {})  # its choices are about the table that its own tab opens on
    if table := opening_table(screen, store if link is None else linked):
        store.open_page(table)
    if link is not None and visit.keeper is None:
        damaged = store.read_link(link)
        has_file = not names_a_view(link) and (_open_linked(visit, link) or _open_start_file(visit))
        visit.history.skip()
        visit.keeper = Keeper(store, visit.history, Arrival(page, link, bool(table), has_file))
        if has_file and page == "home" and not link:
            st.switch_page(visit.pages["data"])
    elif link is not None:
        damaged = session.go_back_to(link, page, bool(table))
    if table := opening_table(screen, store):
        store.open_page(table)
    if damaged:
        visit.notice = Translator(store.get(LANGUAGE))("app.damaged_link", names=damaged)
    leave_unknown_table(visit)


def _open_linked(visit: Visit, link: dict[str, str]) -> bool:
    """The workspace that a link holds, if its sender asked for that."""
    if IN_LINK not in link:
        return False
    try:
        with running(WorkingSet(lambda: None), _BeforeThePage()):
            open_workspace(visit.store, from_link(link[IN_LINK]), _id_of(link[IN_LINK].encode()))
    except InputError:
        visit.notice = Translator(visit.store.get(LANGUAGE))("share.cut_short")
        return False
    return True


def _id_of(content: bytes) -> str:
    """The same file is the same table each time, so that the work on it comes back."""
    return f"{OWN}-{hashlib.sha256(content).hexdigest()[:16]}"


def _open_start_file(visit: Visit) -> bool:
    if START_FILE not in os.environ:
        return False
    file, t = Path(os.environ[START_FILE]), Translator(visit.store.get(LANGUAGE))
    try:
        content = file.read_bytes()
        id = _id_of(os.fsencode(file) + content)
        if is_workspace(content):
            open_workspace(visit.store, content, id)
        else:
            show_own(visit.store, read_own(Source(content, file.name)), id)
    except (OSError, InputError) as error:
        reason = t.error(error) if isinstance(error, InputError) else t("upload.unreadable")
        visit.notice = f"{t('data.refused', name=file.name)} {reason}"
        return False
    return True
