"""Puts a browser component on a Streamlit page."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from pages.components.serving import as_json, modules_folder

# Streamlit's own script is found under the app's root, wherever that is, and ours beside it.
_LOADER = f"""
const script = document.querySelector('script[src*="static/js/"]').src;
export default (await import(new URL("../../{modules_folder()}/shared/live.js", script))).connect;
"""


def mount(
    component: str, data: Mapping[str, Any], key: str, seen: int, on_send: Callable[[], None]
) -> None:
    """`seen` is the serial number of the browser's last message that `data` takes account of."""
    # Registered on each use: the registry belongs to the runtime, which tests start anew.
    renderer = st.components.v2.component("treeline", js=_LOADER, isolate_styles=False)
    message = {"component": component, "json": as_json(data), "seen": seen}
    renderer(key=key, data=message, on_sent_change=on_send)
