"""Visitors' files, in memory only. The browser keeps each, and sends it again when asked.

A file goes by a random key that only its browser and its session know. The key travels in a header,
so it reaches no link and no log, and another site cannot send it without the browser asking first.
"""

import asyncio
import re
import secrets
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from cachetools import TTLCache
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from core.limits import LIMITS
from pages.toolkit.state import jobs
from pages.toolkit.state.working_set import KEPT_SECONDS

KEY = re.compile(r"[0-9a-f]{32}")
LARGEST_UPLOAD = LIMITS.file_bytes * 3 // 2  # a workspace holds its table in Base64
SMALL_UPLOAD = 500_000  # bytes; such a file waits for no other
UPLOADS_AT_ONCE = 3
SILENT_SECONDS = 60  # after which a sender is taken to have gone
SECONDS_TO_JOIN = 1.5  # for the run that reads a file to join the line of jobs
OVERHEAD = 1024  # so that a flood of empty files fills the cache too

_files: TTLCache[str, bytes] = TTLCache(
    max(LIMITS.cache_bytes // 2, 2 * LARGEST_UPLOAD),
    KEPT_SECONDS,
    getsizeof=lambda content: len(content) + OVERHEAD,
)
_lock = threading.Lock()
_receiving = asyncio.Semaphore(UPLOADS_AT_ONCE)
_free_from = [0.0] * UPLOADS_AT_ONCE  # a time for each place that is not in use


def get(key: str) -> bytes | None:
    with _lock:
        return _files.get(key)


def put(key: str, content: bytes) -> None:
    with _lock:
        _files[key] = content


def drop(key: str) -> None:
    with _lock:
        _files.pop(key, None)


def clear() -> None:
    with _lock:
        _files.clear()


def expire() -> None:
    with _lock:
        _files.expire()


def key_for(content: bytes) -> str:
    """The key under which these very bytes arrived; a new one if they came in no upload."""
    with _lock:
        key = next((key for key, kept in _files.items() if kept is content), None)
    return key or secrets.token_hex(16)


@asynccontextmanager
async def _turn_to_send() -> AsyncIterator[None]:
    """A large file waits in its browser, not here, until the jobs before it are nearly through."""
    async with _receiving:
        free_from = _free_from.pop(0)
        try:
            await asyncio.sleep(free_from - time.monotonic())
            ahead = jobs.in_line()
            while jobs.is_crowded(ahead):
                await asyncio.sleep(jobs.SECONDS_BETWEEN_REPORTS)
            del ahead
            yield
        finally:
            _free_from.append(time.monotonic() + SECONDS_TO_JOIN)


async def exchange(request: Request) -> Response:
    """PUT takes a file. GET gives the browser one that it never sent, such as a pasted table."""
    key = request.headers.get("Treeline-File", "")
    if not KEY.fullmatch(key):
        return Response(status_code=400)
    if request.method != "PUT":
        content = get(key)
        status = 404 if content is None else 200
        return Response(content, status, {"Cache-Control": "no-store"}, "application/octet-stream")
    is_small = int(request.headers.get("content-length", LARGEST_UPLOAD)) <= SMALL_UPLOAD
    received, turn = bytearray(), nullcontext() if is_small else _turn_to_send()
    try:
        async with turn, asyncio.timeout(SILENT_SECONDS) as patience:
            async for chunk in request.stream():
                patience.reschedule(asyncio.get_running_loop().time() + SILENT_SECONDS)
                received += chunk
                if len(received) > LARGEST_UPLOAD:
                    return Response(status_code=413)
    except (ClientDisconnect, TimeoutError):
        return Response(status_code=400)
    put(key, bytes(received))
    return Response(status_code=204)
