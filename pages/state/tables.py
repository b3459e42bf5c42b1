"""From the settings to the table on show."""

from core.tables.catalogue import load
from core.tables.study import Choices, Study, make_study
from pages.settings.tables import TARGET
from pages.state.cache import cached
from pages.state.store import Store

_study = cached(make_study)


def study_of(store: Store, language: str) -> Study:
    target = store.get(TARGET)
    choices = Choices(target=target if store.is_chosen(TARGET) else None)
    return _study(load(store.table, language), choices)
