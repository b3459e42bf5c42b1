"""From the settings to the table on show. A choice that does not suit it is passed over."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from core.arrays import Ints
from core.tables.catalogue import CATALOGUE, Variant, load, with_derived
from core.tables.columns import is_quantitative
from core.tables.defaults import suggested_target
from core.tables.editing import Edits, edited
from core.tables.study import Choices, Study, make_study
from core.tables.table import Table
from pages.toolkit.settings import tables as settings
from pages.toolkit.settings.kinds import Setting
from pages.toolkit.state.cache import cached
from pages.toolkit.state.own_tables import LARGE_TABLE, own_table
from pages.toolkit.state.store import Store
from pages.toolkit.state.working_set import current_run

T = TypeVar("T")
_study = cached(make_study)
_edited = cached(edited)
_with_derived = cached(with_derived)
_target = cached(suggested_target)


def study_of(store: Store, language: str) -> Study:
    table = table_of(store, language)
    study = _study(table, choices_of(store, table))
    if run := current_run.get():  # trees and votes hold a number for each row and class
        run.is_heavy |= len(study.data) * len(study.data.classes) > LARGE_TABLE
    return study


def table_of(store: Store, language: str) -> Table:
    """The table on show, with its edits and derived columns."""
    table, edits = original_of(store, language), edits_of(store)
    if edits != Edits():
        table = _edited(table, edits)
    entry = CATALOGUE.get(store.table)
    if entry and entry.takes_derived:
        return _with_derived(table, tuple(key for key, on in settings.ADD.items() if store.get(on)))
    return table


def original_of(store: Store, language: str) -> Table:
    if own := own_table(store):
        return own.table
    variant = Variant(
        size=_chosen(store, settings.SIZE),
        noise=_chosen(store, settings.NOISE),
        seed=store.get(settings.SHAPE_SEED),
        part=store.get(settings.PART),
    )
    return load(store.table, language, variant)


def edits_of(store: Store) -> Edits:
    patch = store.get(settings.EDITS)
    cells = tuple((row, column, value) for row, column, value in patch.get("cells", ()))
    return Edits(cells, patch.get("added", 0), tuple(patch.get("deleted", ())))


def choices_of(store: Store, table: Table) -> Choices:
    width = table.frame.shape[1]

    def has_numbers(column: int) -> bool:
        return column < width and is_quantitative(table.frame.iloc[:, column])

    target = _chosen(store, settings.TARGET)
    if target is None or target >= width:
        target = _default_target(store, table)
    features = [at for at in _chosen(store, settings.FEATURES) or () if at < width and at != target]
    cuts = () if store.get(settings.FREE) else cuts_of(store, table)
    column, code = store.get(settings.HELD_COLUMN) or (width, 0)
    choices = Choices(
        target=target,
        task=_chosen(store, settings.TASK),
        features=tuple(features) or None,
        kinds=tuple(
            (column, kind)
            for column, kind in store.get(settings.KINDS)
            if kind != "continuous" or has_numbers(column)
        ),
        orders=tuple((column, tuple(codes)) for column, codes in store.get(settings.ORDERS)),
        cuts=cuts,
        test_share=store.get(settings.HELD_OUT) / 100,
        seed=store.get(settings.SPLIT_SEED),
        held_column=(column, code) if column < width and column != target else None,
        held_rows=rows_now(store, table, store.get(settings.HELD_ROWS)),
    )
    return choices if not choices.task or has_numbers(target) else replace(choices, task=None)


def original_rows(store: Store, table: Table) -> Ints:
    """The place that each row of the edited table had before any was deleted."""
    deleted, height = edits_of(store).deleted, len(table.frame)
    return np.setdiff1d(np.arange(height + len(deleted)), deleted)[:height]


def rows_now(store: Store, table: Table, original: Sequence[int]) -> tuple[int, ...]:
    """The reverse, for those of these rows that are still there."""
    if not original:
        return ()
    return tuple(np.flatnonzero(np.isin(original_rows(store, table), original)).tolist())


def cuts_of(store: Store, table: Table) -> tuple[tuple[int, float], ...]:
    """The fixed cuts, whether or not free thresholds have set them aside."""
    chosen = store.get(settings.CUTS)
    if chosen is None:
        return table.defaults.cuts or ()
    return tuple((column, float(cut)) for column, cut in chosen)


def _default_target(store: Store, table: Table) -> int:
    """Judged before any edit, so that typing in a cell never changes what is predicted."""
    own = own_table(store)
    return _target(own.table if own else table)


def _chosen(store: Store, setting: Setting[T]) -> T | None:
    value = store.get(setting)
    return value if store.is_chosen(setting) else None
