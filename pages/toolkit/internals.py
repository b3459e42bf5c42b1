"""All the Python that relies on what Streamlit does not promise. docs/architecture.md lists it."""

import streamlit as st
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner import get_script_run_ctx


def came_by_back_or_forward() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def end_run_if_unwanted() -> None:
    """Raises if the run was replaced, or its visitor left: Streamlit looks on any use of this."""
    st.session_state.get("visit")


def forget_stale_widgets() -> None:
    """Streamlit drops the value of a widget that has left the page, but never its metadata."""
    if context := get_script_run_ctx():
        state = context.session_state._state
        widgets = state._new_widget_state
        for id in widgets.widget_metadata.keys() - widgets.states.keys() - state._old_state.keys():
            widgets.widget_metadata.pop(id, None)


def starts_or_ends_run(sent: bytes) -> bool:
    """Of one of the server's messages to the browser."""
    return bool(ForwardMsg.FromString(sent).HasField("session_status_changed"))
