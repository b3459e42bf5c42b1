import asyncio

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from pages.toolkit import bundling
from pages.toolkit.bundling import Bundling


def delta(text):
    message = ForwardMsg()
    message.delta.new_element.html.body = text
    return {"type": "websocket.send", "bytes": message.SerializeToString()}


def status(is_running):
    message = ForwardMsg()
    message.session_status_changed.script_is_running = is_running
    return {"type": "websocket.send", "bytes": message.SerializeToString()}


def serve(app):
    """`app` is given a way to send, and what has reached the browser."""
    arrived = []

    async def send(message):
        await asyncio.sleep(0)
        arrived.append(message)

    wrapped = Bundling(lambda scope, receive, send: app(send, arrived))
    asyncio.run(asyncio.wait_for(wrapped({"type": "websocket"}, None, send), 30))


def test_a_quick_runs_messages_wait_for_its_end(monkeypatch):
    monkeypatch.setattr(bundling, "HELD_SECONDS", 3600)
    run = [{"type": "websocket.accept"}, status(True), delta("a"), delta("b"), status(False)]

    async def app(send, arrived):
        for message, count in zip(run, [1, 2, 2, 2, 5], strict=True):
            await send(message)
            assert arrived == run[:count]

    serve(app)


def test_a_slow_runs_messages_leave_without_it_and_in_order(monkeypatch):
    monkeypatch.setattr(bundling, "HELD_SECONDS", 0)
    run = [delta(str(number)) for number in range(50)]

    async def app(send, arrived):
        for number, message in enumerate(run):
            await send(message)
            for _ in range(number % 4):
                await asyncio.sleep(0)
        while len(arrived) < len(run):
            await asyncio.sleep(0)
        assert arrived == run

    serve(app)
