"""Treeline's entry point: `streamlit run app.py`."""

import gc
import os
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pages.toolkit.admission import Admission
from pages.toolkit.bundling import Bundling
from pages.toolkit.downloads import DOWNLOAD_ROUTE
from pages.toolkit.serving import COMPONENT_ROUTE

# Arrow reads this as it loads. Its own allocator would reserve a gigabyte at a stroke, and keep
# what it frees from the heap that everything else shares.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
# After each product of matrices, OpenBLAS's other threads would spin on cores that the pages need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The app is imported inside these functions, so that the server answers while pandas and Numba
# load. Both go in by one module: two threads that import a package from different ends deadlock.


def main() -> None:
    from pages.server import show_page

    show_page()


async def exchange_file(request: Request) -> Response:
    from pages.server import exchange

    return await exchange(request)


async def preview(request: Request) -> Response:
    from pages.server import answer

    return await answer(request)


def prepare() -> None:
    gc.disable()  # importing and compiling would set off many collections, which free little
    try:
        from pages.server import prepare_process, sweep_for_ever

        prepare_process()
    finally:
        gc.freeze()  # what is loaded by now stays for good: later collections need not look at it
        # A full collection stops every run for a moment, so it is left to memory.give_back.
        # Young ones are rare too, since a run that lives through two waits for a full one.
        gc.set_threshold(10_000, 10, 1000)
        gc.enable()
    sweep_for_ever()


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    threading.Thread(target=prepare, daemon=True).start()
    yield


FILE_ROUTE = Route("/{base:path}treeline-files", exchange_file, methods=["GET", "PUT"])
PREVIEW_ROUTE = Route("/{base:path}treeline-preview", preview, methods=["POST"])
app = st.App(
    main,
    lifespan=lifespan,
    middleware=[Middleware(Admission), Middleware(Bundling)],
    routes=[FILE_ROUTE, PREVIEW_ROUTE, DOWNLOAD_ROUTE, COMPONENT_ROUTE],
)
