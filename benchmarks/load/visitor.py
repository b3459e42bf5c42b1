"""A visitor with no browser. It speaks Streamlit's own protocol, and works the real widgets."""

import asyncio
import itertools
import json
import random
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlencode, urlparse

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

WIDGETS = ("button_group", "selectbox", "checkbox", "number_input", "button")
MOST_SENDINGS = 10  # of one file, for one action
_serials = itertools.count(1)


@dataclass(frozen=True)
class Widget:
    kind: str
    id: str
    proto: Any  # for one of our components, its data

    def at_random(self, chance: random.Random) -> WidgetState:
        """A value that a learner could give it."""
        state, proto = WidgetState(id=self.id), self.proto
        match self.kind:
            case "setting":
                return self.message(position=chance.randrange(len(proto["options"])))
            case "tabs":
                return self.message(**{proto["id"]: chance.choice(proto["options"])[0]})
            case "selectbox":
                state.string_value = chance.choice(proto.options)
            case "button_group":
                state.string_array_value.data.append(chance.choice(proto.options).content)
            case "checkbox":
                state.bool_value = not (proto.value if proto.set_value else proto.default)
            case "number_input":
                steps = min(100, round((proto.max - proto.min) / proto.step))
                state.double_value = proto.min + proto.step * chance.randint(0, steps)
        return state

    def message(self, **changes: object) -> WidgetState:
        """What js/live.js sends for a component."""
        sent = {"serial": next(_serials), "changes": changes}
        return WidgetState(id=self.id, json_value=json.dumps({"sent": sent}))


class Visitor:
    def __init__(self, address: str, connection: ClientConnection) -> None:
        self.address, self.connection = urlparse(address), connection
        self.page, self.query = "", ""
        self.widgets: list[Widget] = []
        self.largest_answer = 0
        self.last_answer = b""
        self.table = ""  # the id of its own
        self._files: dict[str, bytes] = {}
        self._cached: dict[str, ForwardMsg] = {}  # a browser is not sent a large message twice

    async def open(self, page: str, **settings: object) -> float:
        """Go to a page as the Back button does, which reads the address anew."""
        self.page, self.query = page, urlencode(settings)
        return await self.act(by_address=True)

    def widget(self, name: str) -> Widget:
        return next(widget for widget in self.widgets if name in widget.id)

    def shows(self, kind: str) -> bool:
        return any(widget.kind == kind for widget in self.widgets)

    async def upload(self, content: bytes, name: str) -> None:
        """On /data. If the file is taken, the last column is confirmed as its target."""
        await self.open("data")
        await self.send_file("table", content, name)
        if self.shows("target"):
            question = self.widget("picture-target")
            await self.act(question.message(confirm=len(question.proto["columns"]) - 1))
            self.table = parse_qs(self.query)["data"][0]

    async def send_file(self, box: str, content: bytes, name: str) -> None:
        self._files[key := secrets.token_hex(16)] = content
        await self._put(key)
        await self.act(self.widget(f"upload-{box}").message(file={"key": key, "name": name}))

    async def preview(self, slider: Widget, position: int) -> tuple[float, bool]:
        """Ask as a held slider does. Gives the seconds taken, and whether pictures came."""
        question = {"token": slider.proto["token"], "id": slider.proto["id"], "position": position}
        start = time.perf_counter()
        status = await self._request("POST", "treeline-preview", json.dumps(question).encode())
        assert status in (200, 503), status  # the second: this view waits for the release
        return time.perf_counter() - start, status == 200

    async def act(self, *states: WidgetState, by_address: bool = False) -> float:
        """Send new values of widgets, and give the seconds until the whole answer is here."""
        start = time.perf_counter()
        await self.send(*states, by_address=by_address)
        for _ in range(MOST_SENDINGS):
            await self._receive()
            if not (self.shows("keeper") and (wanted := self.widget("keeper").proto["wanted"])):
                return time.perf_counter() - start
            await self._put(wanted)
            await self.send()
        raise AssertionError("the server keeps asking for the file")

    async def send(self, *states: WidgetState, by_address: bool = False) -> None:
        """Without waiting for the answer."""
        request = BackMsg()
        rerun = request.rerun_script
        rerun.page_name, rerun.query_string = self.page, self.query
        rerun.is_history_navigation = by_address
        rerun.context_info.url = f"http://127.0.0.1/{self.page}"
        rerun.widget_states.widgets.extend(states)
        rerun.cached_message_hashes.extend(self._cached)
        await self.connection.send(request.SerializeToString())

    async def drain(self, quiet_seconds: float = 3) -> None:
        """Take in the answers to `send`, until the server has fallen silent."""
        with suppress(TimeoutError):
            while True:
                message = await asyncio.wait_for(self.connection.recv(decode=False), quiet_seconds)
                self._is_last(ForwardMsg.FromString(message))

    async def _receive(self) -> None:
        received = [await self.connection.recv(decode=False)]
        while not self._is_last(ForwardMsg.FromString(received[-1])):
            received.append(await self.connection.recv(decode=False))
        self.last_answer = b"".join(received)
        self.largest_answer = max(self.largest_answer, len(self.last_answer))

    async def _put(self, key: str) -> None:
        header = f"Treeline-File: {key}"
        assert await self._request("PUT", "treeline-files", self._files[key], header) == 204

    async def _request(self, method: str, route: str, body: bytes, *headers: str) -> int:
        reader, writer = await asyncio.open_connection(self.address.hostname, self.address.port)
        lines = [f"{method} /{route} HTTP/1.1", f"Host: {self.address.netloc}", *headers]
        lines += [f"Content-Length: {len(body)}", "Connection: close", "\r\n"]
        writer.write("\r\n".join(lines).encode() + body)
        answer = await reader.read()
        writer.close()
        return int(answer[9:12] or 0)

    def _is_last(self, message: ForwardMsg) -> bool:
        if message.metadata.cacheable:
            self._cached[message.hash] = message
        message = self._cached.get(message.ref_hash, message)
        match message.WhichOneof("type"):
            case "new_session":
                self.widgets = []
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "delta":
                self._take(message.delta)
            case "script_finished":
                return message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return False

    def _take(self, delta: Any) -> None:
        block, kind = delta.add_block, delta.new_element.WhichOneof("type")
        if block.HasField("popover"):
            self.widgets.append(Widget("popover", block.popover.id, block.popover))
        elif kind == "exception":
            raise AssertionError(f"an exception on /{self.page}?{self.query}")
        elif kind == "bidi_component":
            proto = delta.new_element.bidi_component
            if proto.bytes:
                about, data = proto.bytes.split(b"\n")
                name = json.loads(about)["component"]
            else:
                name, data = "keeper", json.loads(proto.json or proto.mixed.json)["json"]
            is_read = name in ("keeper", "setting", "tabs", "target")  # parsing costs the cores
            self.widgets.append(Widget(name, proto.id, is_read and json.loads(data)))
        elif kind in WIDGETS and not (proto := getattr(delta.new_element, kind)).disabled:
            self.widgets.append(Widget(kind, proto.id, proto))


@asynccontextmanager
async def visitor_at(address: str) -> AsyncIterator[Visitor]:
    url = f"{address.replace('http', 'ws')}/_stcore/stream"
    options: dict[str, Any] = {"max_size": None, "max_queue": None, "ping_interval": None}
    async with connect(url, proxy=None, open_timeout=60, **options) as connection:
        yield Visitor(address, connection)
