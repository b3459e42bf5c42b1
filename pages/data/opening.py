"""Ways to bring one's own table: a file or a paste. Whatever is wrong with it, nothing is lost."""

import math
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from core.errors import InputError
from core.limits import LIMITS, MEGABYTE
from core.tables.defaults import suggested_target
from core.tables.encoding import passed_over_target, target_fault
from core.tables.options import Reading
from core.tables.previews import encoding_previews
from core.tables.reading.workbook import is_workbook
from core.tables.table import Source
from pages.data.settings import REFUSAL, WAITING_FILE, Refusal
from pages.toolkit.settings.tables import OwnTable
from pages.toolkit.stage import Stage
from pages.toolkit.stage.long_work import OutOfTime, Stopped
from pages.toolkit.state.own_tables import read_own, show_own
from pages.toolkit.state.workspace import is_workspace, open_workspace
from pages.toolkit.text.markup import shorten

SLOW_BYTES = MEGABYTE  # a smaller file is read before a message could be
# Another sheet, encoding, separator or header row cannot mend these.
HOPELESS = {"binary_file", "markup_file", "damaged_file", "locked_workbook", "file_too_large"}
HOPELESS |= {"workspace_damaged", "workspace_newer"}
HOPELESS_WORKBOOK = {"workbook_too_large", "too_many_rows", "too_many_columns", "too_many_cells"}


def ask_to_open(stage: Stage, source: Source) -> None:
    """For a widget's callback. The reading is left to the page, which can say that it is busy."""
    stage.store.set(WAITING_FILE, source)


def open_waiting_file(stage: Stage) -> None:
    store = stage.store
    if not (source := stage.get(WAITING_FILE)):
        return
    is_slow = len(source.content) > SLOW_BYTES
    with (
        stage.busy(stage.t("data.reading", name=shorten(source.name))) if is_slow else nullcontext()
    ):
        try:
            if is_workspace(source.content):
                open_workspace(store, source.content)
                stage.notify(stage.t("share.opened"))
            else:
                own = _read(source)
                if stage.get(WAITING_FILE) is not source:  # a later file has overtaken this one
                    return
                show_own(store, own)
            store.reset(REFUSAL)
        except InputError as error:
            hopeless = HOPELESS | HOPELESS_WORKBOOK if is_workbook(source.content) else HOPELESS
            kept = source if source.content and error.code not in hopeless else None
            store.set(REFUSAL, Refusal(source.name, error.with_traceback(None), kept))
        except Stopped:
            pass  # the table that was open stays
        except (OutOfTime, MemoryError):
            store.reset(WAITING_FILE)
            raise
        if stage.get(WAITING_FILE) is source:
            store.reset(WAITING_FILE)


def _read(source: Source) -> OwnTable:
    """The table, unless none of its columns can be predicted."""
    try:
        own = read_own(source)
    except InputError as error:
        # Few encodings are guessed. Any that fits leads to the step where all are compared.
        is_unguessed = error.code == "wrong_encoding" and not source.asked.encoding
        if not (fitting := is_unguessed and encoding_previews(source.content, source.asked)):
            raise
        own = read_own(replace(source, asked=replace(source.asked, encoding=fitting[0].encoding)))
    if fault := target_fault(own.table, suggested_target(own.table)):
        raise passed_over_target(own.table) or fault
    return own


def drop_zone(stage: Stage) -> None:
    t, limit = stage.t, math.ceil(LIMITS.file_bytes / MEGABYTE)
    small_print = t("data.formats", limit=limit), t("data.kept")
    stage.upload("table", t("data.drop"), partial(ask_to_open, stage), *small_print)


def paste_box(stage: Stage) -> None:
    t = stage.t

    def take(pasted: Source) -> None:
        ask_to_open(stage, replace(pasted, asked=Reading(encoding="utf-8")))

    # A new table gives a new key, which closes the box.
    with stage.popover(f"paste-{stage.store.table}", t("data.paste"), "content_paste", width=420):
        stage.ask_text("pasted", t("data.paste_hint"), t("data.read"), take)


def refusal_note(stage: Stage, refusal: Refusal) -> None:
    t = stage.t
    stage.say(
        f"{t('data.refused', name=shorten(refusal.name, 40))} {t.error(refusal.error)}", "error"
    )
    stage.button("dismiss", t("data.dismiss"), partial(stage.store.reset, REFUSAL), quiet=True)
