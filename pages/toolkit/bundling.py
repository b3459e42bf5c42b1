"""A quick run's messages leave together, since the browser redraws the page for each batch."""

import asyncio
from collections import deque
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.toolkit.internals import starts_or_ends_run

HELD_SECONDS = 0.15  # a slower run shows what it has so far


class Bundling:
    """Middleware."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.app(scope, receive, _Outbox(send).add if scope["type"] == "websocket" else send)


class _Outbox:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._held: deque[Message] = deque()
        self._sending = asyncio.Lock()
        self._timer: asyncio.Task[None] | None = None

    async def add(self, message: Message) -> None:
        async with self._sending:  # a slow connection holds the sender back, as it would without us
            self._held.append(message)
            if not message.get("bytes") or starts_or_ends_run(message["bytes"]):
                if self._timer:
                    self._timer.cancel()
                await self._release()
            elif not self._timer:
                self._timer = asyncio.create_task(self._release_later())

    async def _release_later(self) -> None:
        await asyncio.sleep(HELD_SECONDS)
        async with self._sending:
            with suppress(OSError, RuntimeError):  # it has closed, which Streamlit is told too
                await self._release()

    async def _release(self) -> None:
        self._timer = None
        while self._held:
            await self._send(self._held.popleft())
