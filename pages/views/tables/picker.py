"""The menu of tables at the head of every page."""

from core.tables.catalogue import CATALOGUE
from pages.settings.tables import DATA
from pages.stage import Stage


def table_picker(stage: Stage) -> None:
    titles = {id: entry.title[stage.t.language] for id, entry in CATALOGUE.items()}
    menu = DATA.but(default=stage.store.table, options=tuple(titles), labels=titles)
    stage.control(menu, label=False)
