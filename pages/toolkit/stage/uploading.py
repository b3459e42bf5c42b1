"""Asking a visitor for a file, and reading it in a run."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import streamlit as st

from core.limits import LIMITS
from core.tables.table import Source
from pages.toolkit.settings.kinds import is_text, record_of
from pages.toolkit.stage.base import Box, Stage
from pages.toolkit.stage.long_work import Stopped
from pages.toolkit.state import files, session
from pages.toolkit.state.cache import computing
from pages.toolkit.state.own_tables import is_heavy_to_read

OnFile = Callable[[Source], None]


def ask_for_file(stage: Stage, name: str, on_file: OnFile, asking: dict[str, Any]) -> None:
    """`asking` holds the words of components/upload."""

    def take(sent: Any) -> None:
        is_file = record_of(key=is_text, name=is_text)(sent)
        if is_file and (content := files.get(sent["key"])) is not None:
            on_file(Source(content, sent["name"], key=sent["key"]))
        else:  # other uploads have pushed it out already
            stage.notify(stage.t("upload.crowded"))

    if stage.shows(name):
        limits = {"largest": LIMITS.file_bytes, "largestWorkspace": files.LARGEST_UPLOAD}
        data = {**asking, "texts": stage.t.group("upload"), **limits}
        stage.picture("upload", data, actions={"file": take}, name=f"-{name}", main=False)


def in_next_run(read: OnFile) -> OnFile:
    """For `Stage.upload`. A callback could neither show its place in line nor be stopped."""
    return lambda source: setattr(session.visit(), "unread", (read, source))


def read_unread_file(guard: Box) -> None:
    """For the start of a run. One that is cut short leaves the file to the next."""
    visit = session.visit()
    if unread := visit.unread:
        read, source = unread
        with guard, suppress(Stopped):
            with computing(("file", source.key), is_heavy=is_heavy_to_read(source.content)):
                read(source)
            visit.unread = None
            st.rerun()
        visit.unread = None
