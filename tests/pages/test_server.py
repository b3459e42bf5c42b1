import asyncio
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.requests import Request

from core.limits import PUBLIC_LIMITS, Limits, limits_from_environment
from pages import launch
from pages.server import prepare_uploads
from tests.pages.test_text import ROOT


def test_by_default_the_app_is_private_and_quiet():
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False
    assert config["client"]["showErrorDetails"] == "none"


@pytest.mark.parametrize(("switch", "limits"), [("", Limits()), ("1", PUBLIC_LIMITS)])
def test_one_switch_listens_outside_and_lowers_the_limits(monkeypatch, switch, limits):
    monkeypatch.setenv("TREELINE_PUBLIC", switch)
    monkeypatch.setattr(sys, "argv", ["treeline", "--server.port=9000"])
    monkeypatch.setattr(launch.cli, "main", lambda prog_name: None)
    launch.main()
    assert ("--server.address=0.0.0.0" in sys.argv) == bool(switch)
    assert sys.argv[-1] == "--server.port=9000"
    assert limits_from_environment() == limits
    monkeypatch.setenv("TREELINE_MAX_ROWS", "77")
    assert limits_from_environment().rows == 77


def test_a_large_upload_never_reaches_the_disk(monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("written to disk"))
    content = b"1,2\n" * 1_000_000
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=x")]}

    async def receive():
        return {"type": "http.request", "body": head + content + b"\r\n--x--\r\n"}

    async def received():
        async with Request(scope, receive).form() as form:
            return await form["file"].read()

    prepare_uploads()
    with ThreadPoolExecutor() as apart:  # Playwright may hold this thread's event loop
        assert apart.submit(asyncio.run, received()).result() == content
