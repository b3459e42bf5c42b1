"""The view on show as it would be at a held slider's value, without the cost of a rerun.

The view runs as it is, on a Stage that only collects what it draws. Nothing is stored: the slider
commits its value on release.
"""

import asyncio
import secrets
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from core.checkpoints import watched_by
from core.errors import InputError
from pages.toolkit.serving import as_json
from pages.toolkit.settings.kinds import Setting, is_position, is_text, record_of
from pages.toolkit.stage.base import Box, Stage, View
from pages.toolkit.state import scheduler
from pages.toolkit.state.own_tables import TableMissing

MOST_CELLS = 200_000  # on a larger table, a slider waits for its release
MOST_SECONDS = 0.5  # and so it does at a value whose work takes longer
DELAY_SECONDS = 0.15  # on a busy server, clicks go first: a slider can still act on release
LONGEST_QUESTION = 500
_answering = asyncio.Semaphore(4)  # more would only share the interpreter, and add up in memory


class TooSlow(Exception):
    """The answer would come too late to follow the pointer."""


@dataclass(eq=False)
class Preview:
    """What one session has on show. Its token is told to that session's browser alone."""

    token: str = field(default_factory=secrets.token_urlsafe)
    scene: tuple[Stage, View] | None = None
    sliders: dict[str, tuple[Setting[Any], Sequence[Any]]] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def __post_init__(self) -> None:
        _by_token[self.token] = self

    def answer(self, id: str, position: int) -> dict[str, Any] | None:
        if not self.scene or id not in self.sliders or position >= len(self.sliders[id][1]):
            return None
        (page, view), (setting, options) = self.scene, self.sliders[id]
        stage = PreviewStage(page)
        stage.store.set(setting, options[position])
        deadline = time.monotonic() + MOST_SECONDS

        def keep_time() -> None:
            scheduler.give_way(deadline)
            if time.monotonic() > deadline:
                raise TooSlow

        try:
            with scheduler.scheduled(DELAY_SECONDS), watched_by(keep_time):
                keep_time()
                view(stage)
        except (InputError, TableMissing, TooSlow, MemoryError):
            return None
        return {"pictures": stage.pictures, "blocks": stage.blocks}


_by_token: WeakValueDictionary[str, Preview] = WeakValueDictionary()


class PreviewStage(Stage):
    answers = True

    def __init__(self, page: Stage) -> None:
        store, language = page.store.copy(), page.t.language
        super().__init__(store, language, controls=page.controls, presenting=page.presenting)
        self.rows_note = page.rows_note
        self.pictures: dict[str, str] = {}
        self.blocks: dict[str, Markup] = {}

    def columns(self, *weights: float) -> Sequence[Box]:
        return [nullcontext() for _ in weights]

    def html(self, *parts: Markup) -> None:
        markup = Markup().join(parts)
        self.blocks[self.block_name(markup)] = markup

    def chart(self, name: str, figure: Mapping[str, Any], alt: str) -> None:
        """Plotly is too slow to follow the pointer."""

    def picture(self, component: str, data: Mapping[str, Any], *, name: str = "", **_: Any) -> None:
        self.pictures[component + name] = as_json(data)


async def answer(request: Request) -> Response:
    if not 0 < int(request.headers.get("content-length", 0)) <= LONGEST_QUESTION:
        return Response(status_code=400)
    try:
        question = await request.json()
    except ValueError:
        return Response(status_code=400)
    is_question = record_of(token=is_text, id=is_text, position=is_position)(question)
    if not is_question or not (preview := _by_token.get(question["token"])):
        return Response(status_code=404)
    if not preview.lock.acquire(blocking=False):  # one at a time for each visitor
        return Response(status_code=429)
    try:
        async with _answering:
            drawn = await run_in_threadpool(preview.answer, question["id"], question["position"])
    finally:
        preview.lock.release()
    return Response(status_code=503) if drawn is None else JSONResponse(drawn)
