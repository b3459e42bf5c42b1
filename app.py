"""Treeline's entry point: `streamlit run app.py`."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from pages.components.serving import COMPONENT_ROUTE


def main() -> None:
    # Imported here, so that the server answers while pandas and Numba are still loading.
    from pages.screens.frame import show_page

    show_page()


def prepare() -> None:
    from pages.server import prepare_process

    prepare_process()


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    threading.Thread(target=prepare, daemon=True).start()
    yield


app = st.App(main, lifespan=lifespan, routes=[COMPONENT_ROUTE])
