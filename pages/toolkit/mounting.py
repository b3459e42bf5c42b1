"""Puts a browser component on a Streamlit page."""

import itertools
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any

import streamlit as st

from core.limits import LIMITS, require_bytes_fit
from pages.toolkit.serving import as_json, module_of, modules_folder

# Streamlit's own script is found under the app's root, wherever that is, and ours beside it.
# No top-level await: WebKit fails when two components import such a module at once (bug 242740).
_LOADER = """
const script = document.querySelector('script[src*="static/js/"]').src;
const url = new URL("../../{folder}/toolkit/js/{name}.js", script);
const live = import(url);
export default async (call) => (await live).connect(call);
"""
_runs = itertools.count()


@cache
def _renderer(name: str) -> Callable[..., Any]:
    loader = _LOADER.format(folder=modules_folder(), name=name)
    return st.components.v2.component(f"treeline_{name}", js=loader, isolate_styles=False)


def mount(
    component: str,
    data: Mapping[str, Any],
    key: str,
    writes: Collection[str],
    actions: Collection[str],
    about: Mapping[str, Any],
    on_send: Callable[[], None],
) -> None:
    """`about` holds the rest of what js/live.js is told."""
    text = as_json(data)
    require_bytes_fit("picture_too_large", len(text), LIMITS.picture_bytes)
    message = {
        "component": component,
        "module": module_of(component),
        "identity": " ".join([key, *sorted(writes)]),
        "accepts": [*writes, *actions],
        **about,
    }
    # As bytes, since Streamlit would search a dict for tables, and encode the data twice more.
    lines = f"{as_json(message)}\n{text}".encode()
    _renderer("live")(key=key, data=lines, on_sent_change=on_send)


def mount_keeper(data: Mapping[str, Any], on_message: Callable[[dict[str, Any]], None]) -> None:
    """Its messages are large, so each is a trigger, which later runs do not send again."""

    def receive() -> None:
        if isinstance(message := st.session_state["keeper"].get("said"), dict):
            on_message(message)

    # The number makes each run's data new, so the browser answers even if a message was lost.
    message = {"json": as_json(data), "run": next(_runs)}
    _renderer("keeper")(key="keeper", data=message, on_said_change=receive)
