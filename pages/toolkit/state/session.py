"""One visitor's session, and the address that mirrors it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from core.tables.table import Source
from pages.toolkit.downloads import Download, own_downloads
from pages.toolkit.internals import came_by_back_or_forward
from pages.toolkit.settings import declared
from pages.toolkit.settings.app import LANGUAGE
from pages.toolkit.settings.kinds import Transient
from pages.toolkit.settings.tables import DATA, OWN_TABLE
from pages.toolkit.stage.preview import Preview
from pages.toolkit.state.cache import size_of
from pages.toolkit.state.files import SMALL_UPLOAD
from pages.toolkit.state.history import History
from pages.toolkit.state.keeper import Keeper
from pages.toolkit.state.store import Store
from pages.toolkit.state.working_set import WorkingSet, current_run
from pages.toolkit.text import Translator


@dataclass
class Visit:
    store: Store
    history: History
    downloads: dict[str, Download | None] = field(default_factory=dict)
    preview: Preview = field(default_factory=Preview)
    keeper: Keeper | None = None  # from the first page on
    pages: dict[str, Any] = field(default_factory=dict)  # Streamlit's, by name
    page: str | None = None  # that of the last run to finish
    link: dict[str, str] = field(default_factory=dict)  # and its link
    next_page: str | None = None  # where a callback has asked to go
    notice: str | None = None  # floats over the page until the next action
    holds_notice: bool = False  # the coming run is no such action
    is_undoable: bool = False  # the action under way, even if it changes no work
    is_waiting: bool = False  # for the browser to send the table on show
    awaited: dict[str, Any] | None = None  # or this file, such as a lesson's
    failure: str | None = None  # why it could not
    warned: set[str] = field(default_factory=set)  # tables known not to be kept by the browser
    renewals: Counter[str] = field(default_factory=Counter)  # how often each widget was replaced
    stopped: Any = None  # the key of the work that the visitor stopped

    unread: tuple[Callable[[Source], None], Source] | None = None  # a file, and what is to read it

    # Actions whose callbacks the session had let go of: each widget's key, and its value.
    unanswered: list[tuple[str, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.held = WorkingSet(self._drop_table, self._drop_files, self._file_bytes)

    def _drop_table(self) -> None:
        self.store.values = {id: v for id, v in self.store.values.items() if id != OWN_TABLE.id}
        self.preview.scene = None

    def _large_files(self) -> dict[str, int]:
        """The bytes of each setting that holds one, such as a file to predict."""
        sizes = {
            id: size_of(value)
            for id, value in [*self.store.values.items()]
            if id != OWN_TABLE.id and isinstance(declared()[id], Transient)
        }
        return {id: size for id, size in sizes.items() if size > SMALL_UPLOAD}

    def _file_bytes(self) -> int:
        own = self.store.values.get(OWN_TABLE.id)
        contents = [file.content for file in [*self.downloads.values()] if file]
        contents += [own.source.content] if own else []
        contents += [unread[1].content] if (unread := self.unread) else []
        return sum(map(len, contents)) + sum(self._large_files().values())

    def _drop_files(self) -> None:
        self.downloads.clear()
        unread, self.unread = self.unread, None
        if large := self._large_files():
            self.store.values = {id: v for id, v in self.store.values.items() if id not in large}
        if unread or any(getattr(declared()[id], "is_only_copy", False) for id in large):
            self.tell(Translator(self.store.values.get(LANGUAGE.id, "en"))("upload.let_go"))

    def tell(self, notice: str) -> None:
        """A notice for this run or, from a callback, for the run that follows it."""
        self.notice, self.holds_notice = notice, True


def visit() -> Visit:
    current: Visit | None = st.session_state.get("visit")
    if current is None:
        store = st.session_state.setdefault("store", Store())
        current = st.session_state["visit"] = Visit(store, History(store), own_downloads())
    return current


def callback(key: str, act: Callable[[Any], object]) -> Callable[[], None]:
    """For a widget: calls `act` with its value. Streamlit would keep `act` itself for good."""
    if run := current_run.get():
        run.callbacks[key] = run.held.callbacks[key] = act
    else:
        visit().held.callbacks[key] = act
    return partial(_call_back, key)


def _call_back(key: str) -> None:
    current = visit()
    if act := current.held.callbacks.get(key):
        act(widget_value(key))
    else:
        current.unanswered.append((key, widget_value(key)))


def answer_late() -> None:
    """For the end of a run, which has made the callbacks anew."""
    current = visit()
    if current.unanswered and not current.is_waiting:
        actions, current.unanswered = current.unanswered, []
        for key, value in actions:
            current.held.callbacks.get(key, lambda _: None)(value)
        st.rerun()


def widget_value(key: str) -> Any:
    return st.session_state.get(key)


def correct_widget(key: str, value: object) -> bool:
    """Set a widget that holds another value, and tell whether it did.

    A widget that is set is drawn again in the browser, even if it had that value.
    """
    if is_wrong := _holds_other(key, value):
        st.session_state[key] = value
    return is_wrong


def renewed_key(key: str, value: object) -> str:
    """For a widget in a popover: a new key, and so a new widget, if it holds another value.

    While the popover is closed, the browser misses a correction, and goes on sending the old value.
    """
    current = visit()
    if not current.unanswered:  # such an action must find its widget
        current.renewals[key] += _holds_other(f"{key}-{current.renewals[key]}", value)
    return f"{key}-{current.renewals[key]}"


def _holds_other(key: str, value: object) -> bool:
    return bool(st.session_state.get(key, value) != value)


def new_link() -> dict[str, str] | None:
    """The address on arrival, and on Back or Forward.

    Other runs ignore it: after quick clicks the browser still sends an older address.
    """
    is_new = visit().keeper is None or (came_by_back_or_forward() and st.query_params)
    return st.query_params.to_dict() if is_new else None


def go_back_to(link: dict[str, str], page: str, has_table: bool) -> list[str]:
    """Each table keeps its own choices. On the same one, Back undoes the page's last change."""
    current = visit()
    store, left = current.store, current.store.shown
    if DATA.accepts(link.get(DATA.id)):
        store.set(DATA, link[DATA.id])
    elif has_table:
        store.release_table()
    if (current.page, left) == (page, store.shown):
        for id in current.link.keys() - {DATA.id}:
            store.values.pop(id, None)
    return store.read_link(link)


def write_link(page: str) -> None:
    current = visit()
    is_first = current.page is None
    current.page, current.link = page, current.store.link()
    # The first run leaves the address alone, since js/streamlit.js must be there to see it change.
    if not is_first and current.link != st.query_params.to_dict():
        st.query_params.from_dict(current.link)
