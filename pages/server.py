"""The running app: its pages, and what its process does once, in the background, as it starts."""

import threading
import time
from importlib import import_module

from core import engine
from core.limits import LIMITS
from pages.data.gallery import cards_by_section
from pages.frame.navigation import show_page
from pages.toolkit.admission import Admission
from pages.toolkit.stage.preview import answer
from pages.toolkit.state import cache, files, memory, working_set
from pages.toolkit.state.files import exchange
from pages.toolkit.text import LANGUAGES

__all__ = ["answer", "exchange", "prepare_process", "show_page", "sweep_for_ever"]
SECONDS_FOR_FIRST_PAGE = 3
SECONDS_BETWEEN_SWEEPS = 30


def prepare_process() -> None:
    Admission.has_room = lambda count: count < LIMITS.sessions and not memory.is_full()
    memory.share_one_heap()
    engine.load()
    import_module("scipy.optimize")  # or the first logistic regression would wait for it
    threading.Thread(target=prepare_built_in_tables, daemon=True).start()
    threading.Thread(target=memory.refuse_large_allocations, daemon=True).start()


def prepare_built_in_tables() -> None:
    """The gallery reads them all. Whoever has started the app gets the first page before that."""
    time.sleep(SECONDS_FOR_FIRST_PAGE)
    for language in LANGUAGES:
        cards_by_section(language)


def sweep_for_ever() -> None:
    """Free what has lain idle too long. On a quiet server no request would."""
    while True:
        time.sleep(SECONDS_BETWEEN_SWEEPS)
        files.expire()
        cache.expire()
        working_set.evict()
        memory.give_back()
