"""The values of the settings: a learner's own, or those of one step of a lesson."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from types import ModuleType
from typing import Any, TypeVar
from urllib.parse import urlencode

from pages.toolkit.settings import declared, followers
from pages.toolkit.settings.app import PERSONAL
from pages.toolkit.settings.kinds import Setting, Transient
from pages.toolkit.settings.tables import DATA, DATASET, EDITS, FILE, is_own

T = TypeVar("T")
# Every value as JSON, under "<table>/<setting>", or "/<setting>" if it holds for all tables.
Snapshot = dict[str, str]
DOCUMENT = "document:"  # in a snapshot, this and a document's id stand in the table's place
LONGEST_LINK = 4000  # web servers refuse an address of about 8,000 characters
SHORT_VALUE = 40  # these go into a link first, so one long value cannot crowd them out


class Store:
    def __init__(self, values: Mapping[str, Any] | None = None) -> None:
        self.values = dict(values or {})  # only what was chosen; the rest is at its default
        self.other_tables: dict[str, dict[str, Any]] = {}  # the choices about each, by its id
        # Work that belongs to no table or page, such as a lesson, so no link sets it aside.
        self.documents: dict[str, dict[str, Any]] = {}
        self.used: set[str] = set()  # what the page on show has read, and so its link must carry
        self._page_table = DATA.default

    @property
    def table(self) -> str:
        """The id of the table on show, for a view: the page's link will name it."""
        self.used.add(DATA.id)
        return self.shown

    @property
    def shown(self) -> str:
        """The same, for the frame."""
        table: str = self.values.get(DATA.id, self._page_table)
        return table

    def get(self, setting: Setting[T]) -> T:
        """The chosen value, or the default if it does not suit the table on show."""
        self.used.add(setting.id)
        value: T = self.values.get(setting.id, setting.default)
        return value if self.is_chosen(setting) else setting.default

    def is_chosen(self, setting: Setting[Any]) -> bool:
        return setting.id in self.values and setting.accepts(self.values[setting.id])

    def set(self, setting: Setting[T], value: T) -> None:
        if setting.id == DATA.id:
            with self._changing_table():
                self.values[DATA.id] = value
        elif setting.id not in self.values or self.values[setting.id] != value:
            if setting.id in DATASET:  # whoever shapes a table wants it on the other pages too
                self.values[DATA.id] = self.shown
            self.reset(setting)
            self.values[setting.id] = value

    def reset(self, setting: Setting[Any]) -> None:
        """Back to the default, along with every setting that follows this one."""
        for id in (setting.id, *followers(setting.id)):
            self.values.pop(id, None)

    def open_page(self, table: str) -> None:
        """Until a table is chosen, each page opens on its own."""
        with self._changing_table():
            self._page_table = table

    def release_table(self) -> None:
        """As if no table had been chosen. The choices about it are kept."""
        with self._changing_table():
            self.values.pop(DATA.id, None)

    @contextmanager
    def _changing_table(self) -> Iterator[None]:
        """Work on one table is put aside, and is there again on the way back."""
        left = self.shown
        yield
        if self.shown != left:
            own = {id: self.values.pop(id) for id in followers(DATA.id) if id in self.values}
            self.other_tables[left] = _lasting(own)
            self.values |= self.other_tables.pop(self.shown, {})

    def start_afresh(self, table: str) -> None:
        """Show a table with none of the choices made about it."""
        self.set(DATA, table)
        for id in followers(DATA.id) - {FILE.id}:
            self.values.pop(id, None)

    def forget(self, table: str) -> None:
        if table == self.shown:
            self.release_table()
        self.other_tables.pop(table, None)

    def adopt(self, other: "Store", page_table: str | None) -> None:
        """Take on all that another store has read or chosen, for a page that opens on a table."""
        had_chosen = DATA.id in self.values
        if page_table:
            self.open_page(page_table)
            self.start_afresh(other.shown)
        skipped = set() if page_table else {DATA.id, *followers(DATA.id)}
        for id in other.used - skipped - {DATA.id}:
            self.values.pop(id, None)
        self.values |= {id: v for id, v in other.values.items() if id not in skipped}
        if other.shown == page_table and not had_chosen:  # the other pages keep their own tables
            self.release_table()

    def copy(self) -> "Store":
        """The same values, for work whose reading must not add to this page's link."""
        twin = copy(self)
        twin.values, twin.other_tables, twin.used = dict(self.values), {}, set()
        return twin

    def snapshot(self) -> Snapshot:
        per_table = followers(DATA.id)
        tables = {**self.other_tables, self.shown: _lasting(self.values)}
        documents = {DOCUMENT + id: values for id, values in self.documents.items()}
        return {
            f"{scope if id in per_table or scope in documents else ''}/{id}": json.dumps(value)
            for scope, values in (tables | documents).items()
            for id, value in values.items()
        }

    def restore(self, snapshot: Mapping[str, str | None]) -> None:
        """Hold these values and no others. Any that a setting does not accept is passed over."""
        tables: dict[str, dict[str, Any]] = {}
        for key, text in snapshot.items():
            table, _, id = key.partition("/")
            with suppress(KeyError, ValueError, RecursionError):
                if text is not None and declared()[id].accepts(value := json.loads(text)):
                    tables.setdefault(table, {})[id] = value
        left, before = self.shown, self.values
        self.values = tables.pop("", {})
        self.values |= tables.pop(self.shown, {})
        documents = [scope for scope in tables if scope.startswith(DOCUMENT)]
        self.documents = {scope.removeprefix(DOCUMENT): tables.pop(scope) for scope in documents}
        self.other_tables = tables
        if self.shown == left:
            self.values |= {id: before[id] for id in before.keys() - _lasting(before).keys()}

    def link(self) -> dict[str, str]:
        """The query that restores the page on show, as far as a link can."""
        link, room = {}, LONGEST_LINK
        written = {setting.id: setting.write(self.values[setting.id]) for setting in self._linked()}
        for id, text in sorted(written.items(), key=lambda pair: len(pair[1]) > SHORT_VALUE):
            length = len(urlencode({id: text})) + 1
            if length <= room:
                link[id], room = text, room - length
        return link

    def fits_link(self) -> bool:
        return len(self.link()) == len(self._linked())

    def _linked(self) -> list[Setting[Any]]:
        # An address reaches logs and other people, so the cells of an own table stay out of it.
        ids = self.used - {EDITS.id} if is_own(self.shown) else self.used
        chosen = ids & self.values.keys()
        return [setting for id, setting in declared().items() if id in chosen and setting.in_link]

    def read_link(self, query: Mapping[str, str]) -> list[str]:
        """Take in a link's settings, and name those that could not be read."""
        values, damaged = {}, []
        for id, text in query.items():
            setting = declared().get(id)
            if setting is None or not setting.in_link:
                continue  # mail and chat programs add parameters of their own
            with suppress(ValueError, RecursionError):
                if setting.accepts(value := setting.read(text)):
                    values[id] = value
            if id not in values:
                damaged.append(id)
        if DATA.id in values:
            self.set(DATA, values[DATA.id])
        self.values |= values
        return damaged


def opening_table(screen: ModuleType, store: Store) -> str | None:
    """The table that a page opens on: its `TABLE`, an id or a function from the store to one."""
    table = getattr(screen, "TABLE", None)
    id: str | None = table(store.copy()) if callable(table) else table
    return id


def names_a_view(query: Mapping[str, str]) -> bool:
    """Whether a link asks for more than a page in a language."""
    return any(id in declared() and id not in PERSONAL for id in query)


def _lasting(values: Mapping[str, Any]) -> dict[str, Any]:
    return {id: v for id, v in values.items() if not isinstance(declared()[id], Transient)}
