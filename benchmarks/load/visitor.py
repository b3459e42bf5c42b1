"""A visitor with no browser. It speaks Streamlit's own protocol, and works the real widgets."""

import random
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection

WIDGETS = ("slider", "button_group", "selectbox", "checkbox", "number_input", "text_area", "button")


@dataclass(frozen=True)
class Widget:
    kind: str
    id: str
    proto: Any  # for tabs, their labels

    def at_random(self, chance: random.Random) -> WidgetState:
        """A value that a learner could give it."""
        state, proto = WidgetState(id=self.id), self.proto
        match self.kind:
            case "tabs":
                state.string_value = chance.choice(proto)
            case "selectbox":
                state.string_value = chance.choice(proto.options)
            case "button_group":
                state.string_array_value.data.append(chance.choice(proto.options).content)
            case "checkbox":
                state.bool_value = not (proto.value if proto.set_value else proto.default)
            case "slider" if proto.options:
                state.string_array_value.data.append(chance.choice(proto.options))
            case "slider":
                state.double_array_value.data.append(self._on_scale(chance))
            case "number_input":
                state.double_value = self._on_scale(chance)
        return state

    def _on_scale(self, chance: random.Random) -> float:
        steps = min(100, round((self.proto.max - self.proto.min) / self.proto.step))
        return float(self.proto.min + self.proto.step * chance.randint(0, steps))


class Visitor:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self.page, self.query = "", ""
        self.widgets: list[Widget] = []
        self.exceptions = 0
        self.last_answer = b""
        self._cached: set[str] = set()  # a browser keeps large messages, and is not sent them again

    async def open(self, page: str, **settings: object) -> float:
        """Go to a page as the Back button does, which reads the address anew."""
        self.page, self.query = page, urlencode(settings)
        return await self.act(by_address=True)

    def widget(self, name: str) -> Widget:
        return next(widget for widget in self.widgets if name in widget.id)

    async def act(self, *states: WidgetState, by_address: bool = False) -> float:
        """Send new values of widgets, and give the seconds until the whole answer is here."""
        request = BackMsg()
        rerun = request.rerun_script
        rerun.page_name, rerun.query_string = self.page, self.query
        rerun.is_history_navigation = by_address
        rerun.context_info.url = f"http://127.0.0.1/{self.page}"
        rerun.widget_states.widgets.extend(states)
        rerun.cached_message_hashes.extend(self._cached)
        start, received = time.perf_counter(), []
        await self.connection.send(request.SerializeToString())
        while True:
            received.append(await self.connection.recv(decode=False))
            if self._is_last(ForwardMsg.FromString(received[-1])):
                self.last_answer = b"".join(received)
                return time.perf_counter() - start

    def _is_last(self, message: ForwardMsg) -> bool:
        if message.metadata.cacheable:
            self._cached.add(message.hash)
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
        if block.HasField("tab_container"):
            self.widgets.append(Widget("tabs", block.tab_container.id, []))
        elif block.HasField("tab"):
            tabs = next(widget for widget in reversed(self.widgets) if widget.kind == "tabs")
            tabs.proto.append(block.tab.label)
        elif kind == "exception":
            self.exceptions += 1
        elif kind in WIDGETS and not (proto := getattr(delta.new_element, kind)).disabled:
            self.widgets.append(Widget(kind, proto.id, proto))
