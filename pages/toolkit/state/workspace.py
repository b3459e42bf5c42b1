"""A visitor's table and every setting, as one JSON file. docs/keeping.md describes the format."""

import base64
import json
import re
import zlib
from contextlib import suppress
from typing import Any

from core.errors import InputError
from core.limits import LIMITS, require_bytes_fit
from core.tables.table import Source
from pages.toolkit.settings import declared
from pages.toolkit.settings.app import LANGUAGE, PERSONAL
from pages.toolkit.settings.kinds import is_position, is_text
from pages.toolkit.settings.tables import (
    DATA,
    FEATURES,
    FILE,
    OWN,
    OWN_TABLE,
    TARGET,
    TASK,
    OwnTable,
    is_reading,
)
from pages.toolkit.state import migrations
from pages.toolkit.state.cache import computing
from pages.toolkit.state.own_tables import (
    as_reading,
    is_heavy_to_read,
    own_table,
    read_own,
    show_own,
)
from pages.toolkit.state.store import Store
from pages.toolkit.state.tables import study_of, table_of

FORMAT = 2
IN_LINK = "workspace"  # its name in an address
FILE_NAME = "treeline-workspace.json"
MOST_VALUES = 2_000_000  # an edited cell takes four


def save_workspace(store: Store) -> str:
    """An own table is saved only while it is on show, so it is never sent on unawares."""
    store = store.copy()
    own = own_table(store)
    saved: dict[str, Any] = {"app": "treeline", "format": FORMAT}
    if own and (file := store.get(FILE)):
        content = pack(own.source.content)
        saved["table"] = {"name": file["name"], "reading": file["reading"], "content": content}
    saved["settings"] = saved_settings(store)
    return json.dumps(saved, ensure_ascii=False, indent=1)


def saved_settings(store: Store) -> dict[str, Any]:
    """An own table's choices are written as they took effect, since the defaults may change."""
    own = own_table(store)
    settings = {**store.values, DATA.id: OWN if own else store.table}
    if own:
        with suppress(InputError):
            choices = study_of(store, LANGUAGE.default).choices
            settings |= {TARGET.id: choices.target, FEATURES.id: list(choices.features or ())}
            settings[TASK.id] = choices.task
    return {id: value for id, value in settings.items() if _is_saved(id, value)}


def _is_saved(id: str, value: Any) -> bool:
    return declared()[id].in_link and id not in PERSONAL and declared()[id].accepts(value)


def is_workspace(content: bytes) -> bool:
    """Whether a file means to be one, damaged or not."""
    is_object = re.match(rb"(\xef\xbb\xbf)?\s*\{", content)
    return bool(is_object and re.search(rb'"app"\s*:\s*"treeline"', content))


def open_workspace(store: Store, content: bytes, id: str | None = None) -> None:
    """Take on the file's table and settings; or raise InputError, and change nothing."""
    with computing(("workspace", hash(content)), is_heavy=is_heavy_to_read(content)):
        saved = _parse(content)
    # A setting that Treeline no longer has is passed over.
    values = {id: v for id, v in saved["settings"].items() if id in declared()}
    _require(DATA.id in values and all(declared()[id].accepts(v) for id, v in values.items()))
    values = {id: value for id, value in values.items() if _is_saved(id, value)}
    own = _own_table(saved) if values[DATA.id] not in DATA.options else None
    # Choices that leave nothing to learn still open.
    table_of(trial := Store({**values, OWN_TABLE.id: own}), LANGUAGE.default)
    if saved["format"] == 1:
        choices = migrations.format_1_choices(trial) if own else {}
        values = migrations.FORMAT_1_DEFAULTS | choices | values
        values = migrations.format_1_regression(Store({**values, OWN_TABLE.id: own})) | values

    if own:
        show_own(store, own, id)
    else:
        store.start_afresh(values[DATA.id])
    staying = {*PERSONAL, DATA.id, FILE.id, OWN_TABLE.id}
    store.values = values | {id: v for id, v in store.values.items() if id in staying}


def _require(holds: object) -> None:
    if not holds:
        raise InputError("workspace_damaged")


def _parse(content: bytes) -> dict[str, Any]:
    # Counted first, since the two letters of an empty list become 64 bytes.
    _require(sum(map(content.count, b"[{,")) <= MOST_VALUES)
    try:
        saved: dict[str, Any] = json.loads(content)
    except (ValueError, RecursionError):
        raise InputError("workspace_damaged") from None
    _require(isinstance(saved, dict) and saved.get("app") == "treeline")
    _require(is_position(saved.get("format")) and saved["format"] >= 1)
    if saved["format"] > FORMAT:
        raise InputError("workspace_newer", found=saved["format"], known=FORMAT)
    _require(isinstance(saved.get("settings"), dict))
    return saved


def _own_table(saved: dict[str, Any]) -> OwnTable:
    table = saved.get("table")
    _require(isinstance(table, dict) and is_text(table.get("name")))
    assert table
    options = table.get("reading")
    is_old = saved["format"] == 1 and isinstance(options, dict)
    options = migrations.format_1_options(options) if is_old else options
    _require(is_reading(options))
    source = Source(unpack(table.get("content")), table["name"], as_reading(options))
    if is_old:
        with computing(
            ("format 1", hash(source.content)), is_heavy=is_heavy_to_read(source.content)
        ):
            source = migrations.format_1_source(source)
    return read_own(source)


def as_link(store: Store) -> str:
    """A workspace in the letters that an address allows."""
    return (
        base64.urlsafe_b64encode(zlib.compress(save_workspace(store).encode(), 9))
        .decode()
        .rstrip("=")
    )


def from_link(text: str) -> bytes:
    return unpack(text.translate(str.maketrans("-_", "+/")) + "==")


def pack(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content, 1)).decode()


def unpack(packed: Any) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.b64decode(packed), LIMITS.file_bytes + 1)
    except (ValueError, TypeError, zlib.error):
        raise InputError("workspace_damaged") from None
    require_bytes_fit("file_too_large", len(content), LIMITS.file_bytes)
    _require(unpacker.eof)  # and so its checksum was right
    return content
