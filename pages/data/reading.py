"""The controls that read a visitor's file in another way: sheet, encoding, separator, header."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from typing import Any

from core.tables.dataset import digest_of
from core.tables.options import LEGACY_ENCODINGS, NO_HEADER, SEPARATORS, Reading
from core.tables.previews import Preview, encoding_previews
from core.tables.reading.workbook import is_workbook, load_sheet
from core.tables.table import Source, Table
from pages.data.opening import ask_to_open
from pages.toolkit.settings.kinds import Choice
from pages.toolkit.settings.tables import OwnTable
from pages.toolkit.stage import Stage
from pages.toolkit.state.cache import cached, remember

ENCODINGS = {"utf-8": "UTF-8", "utf-16": "UTF-16", **LEGACY_ENCODINGS}
SEPARATOR_NAMES = ("comma", "semicolon", "tab", "bar", "spaces", "wide_spaces", "chinese_comma")
HEADER_ROWS = 100


def reading_menu(stage: Stage, source: Source, table: Table | None) -> None:
    """`table` is None for a file that was refused."""
    t, menu = stage.t, partial(_menu, stage, source, table)
    with stage.popover("reading", t("reading.title"), "tune"):
        if not is_workbook(source.content):
            separators = (t(f"reading.{name}") for name in SEPARATOR_NAMES)
            menu("encoding", ENCODINGS)
            menu("separator", dict(zip(SEPARATORS, separators, strict=True)))
        rows = {row: t("reading.row", row=row) for row in range(1, HEADER_ROWS + 1)}
        menu("header_row", {NO_HEADER: t("reading.no_header"), **rows})
        menu("data_row", rows)


def sheet_menu(stage: Stage, source: Source, table: Table | None) -> None:
    if is_workbook(source.content):
        names = table.sheets if table else _sheet_names(source.content)
        if len(names) > 1:
            _menu(stage, source, table, "sheet", {name: name for name in names})


def _sheet_names(content: bytes) -> tuple[str, ...]:
    key = ("sheets", digest_of(content))
    return remember(key, lambda: (*load_sheet(content).hidden,), is_heavy=True)


def encoding_choice(stage: Stage, own: OwnTable) -> bool:
    """The header as each encoding reads it. Tells whether there was a choice to show."""
    order = {name: at for at, name in enumerate(ENCODINGS)}  # so that a click moves no sample
    samples = [
        {
            "encoding": preview.encoding,
            "title": ENCODINGS.get(preview.encoding, preview.encoding.upper()),
            # Plain ASCII reads the same in every encoding.
            "text": " · ".join(filterfalse(str.isascii, preview.header + preview.cells))[:100],
            "chosen": preview.encoding == own.table.reading.encoding,
        }
        for preview in sorted(_previews(own), key=lambda preview: order.get(preview.encoding, -1))
    ]
    if len(samples) > 1:
        actions = {"encoding": partial(_read_again, stage, own.source, "encoding")}
        data = {"samples": samples, "texts": stage.t.group("reading")}
        stage.picture("encodings", data, actions=actions)
    return len(samples) > 1


@cached
def _previews(own: OwnTable) -> list[Preview]:
    return encoding_previews(own.source.content, own.table.reading)


def _menu(
    stage: Stage, source: Source, table: Table | None, part: str, names: Mapping[Any, str]
) -> None:
    t, asked = stage.t, getattr(source.asked, part)
    automatic = t("reading.automatic")
    if asked is None and table and (found := getattr(table.reading, part)) is not None:
        automatic = t("reading.found", found=names.get(found, str(found).upper()))
    names = {None: automatic, **names}
    # The file holds this choice, so the setting is never stored, and its default is the value.
    setting = Choice(f"read_{part}", asked if asked in names else None, tuple(names), "menu", names)
    stage.control(setting, on=partial(_read_again, stage, source, part))


def _read_again(stage: Stage, source: Source, part: str, value: Any) -> None:
    # Columns may move, so what was said about them lapses. So does another sheet's header row.
    start = Reading() if part == "sheet" else replace(source.asked, parse_options=())
    if part == "header_row":
        start = replace(start, data_row=None)
    ask_to_open(stage, replace(source, asked=replace(start, **{part: value})))
