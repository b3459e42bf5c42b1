"""A bound on open sessions, each of which takes some memory however idle it is."""

from collections.abc import Callable
from typing import ClassVar

from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


class Admission:
    """Middleware. A browser that is turned away tries again by itself."""

    # Given how many are open. It is set once the app has loaded, which the server does not await.
    has_room: ClassVar[Callable[[int], bool]] = lambda count: True

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.open = app, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self.app(scope, receive, send)
        if not Admission.has_room(self.open):
            return await WebSocketClose()(scope, receive, send)
        self.open += 1
        try:
            await self.app(scope, receive, send)
        finally:
            self.open -= 1
