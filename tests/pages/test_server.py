import asyncio
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.requests import Request

from core.limits import PUBLIC_LIMITS, Limits, limits_from_environment
from pages import launch
from pages.health import health_address
from pages.toolkit.admission import Admission
from pages.toolkit.state import files
from tests.pages.driving import open_page, pictures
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
    monkeypatch.setattr(launch.runpy, "run_module", lambda name, run_name: None)
    launch.main()
    assert ("--server.address=0.0.0.0" in sys.argv) == bool(switch)
    assert sys.argv[-1] == "--server.port=9000"
    assert limits_from_environment() == limits
    monkeypatch.setenv("TREELINE_MAX_ROWS", "77")
    assert limits_from_environment().rows == 77


def exchanged(method, key, content=b""):
    async def receive():
        return {"type": "http.request", "body": content}

    headers = [(b"treeline-file", key.encode()), (b"content-length", b"%d" % len(content))]
    scope = {"type": "http", "method": method, "headers": headers}
    with ThreadPoolExecutor() as apart:  # Playwright may hold this thread's event loop
        return apart.submit(asyncio.run, files.exchange(Request(scope, receive))).result()


def test_a_large_upload_never_reaches_the_disk_and_only_its_key_gets_it_back(monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("written to disk"))
    content = b"1,2\n" * 1_000_000
    assert exchanged("PUT", "a" * 32, content).status_code == 204
    assert exchanged("GET", "a" * 32).body == content
    assert exchanged("GET", "b" * 32).status_code == 404
    assert exchanged("PUT", "a", content).status_code == 400


def test_an_upload_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(files, "LARGEST_UPLOAD", 10)
    assert exchanged("PUT", "c" * 32, b"1,2\n" * 3).status_code == 413
    assert files.get("c" * 32) is None


@pytest.mark.parametrize(
    "words", ["FILE --server.port 9000", "--server.port 9000 FILE", "--server.port=9000 FILE"]
)
def test_the_command_starts_on_a_file(monkeypatch, tmp_path, words):
    (file := tmp_path / "marks.csv").write_text("hours,mark\n1,52\n2,55\n3,70\n")
    monkeypatch.setenv(launch.START_FILE, "")  # so that it is removed afterwards
    monkeypatch.setattr(
        sys, "argv", ["treeline", *(w.replace("FILE", str(file)) for w in words.split())]
    )
    monkeypatch.setattr(launch.runpy, "run_module", lambda name, run_name: None)
    launch.main()
    assert sys.argv[3:] == words.replace("FILE", "").split()
    assert pictures(open_page("tree"))["tree"]["target"] == "mark"
    assert open_page("tree", data="wine").session_state["store"].table == "wine"


@pytest.mark.parametrize(("switch", "reason"), [("", "no file"), ("1", "every visitor")])
def test_the_command_refuses_a_missing_file_and_a_public_one(monkeypatch, switch, reason):
    monkeypatch.setenv("TREELINE_PUBLIC", switch)
    monkeypatch.setattr(sys, "argv", ["treeline", "absent.csv"])
    with pytest.raises(SystemExit, match=reason):
        launch.main()


@pytest.mark.parametrize(
    ("flags", "variables", "place"),
    [
        ("", {}, "8501"),
        ("", {"PORT": "9000", "BASE_URL_PATH": "course/"}, "9000/course"),
        ("--server.port 80 --server.baseUrlPath=/a/b", {"PORT": "9000"}, "80/a/b"),
    ],
)
def test_the_health_check_follows_the_port_and_the_base_path(flags, variables, place):
    command = ["python", "-m", "pages.launch", *flags.split(), ""]
    environment = {f"STREAMLIT_SERVER_{name}": value for name, value in variables.items()}
    assert health_address(command, environment) == f"http://127.0.0.1:{place}/_stcore/health"


def test_a_session_past_the_limit_is_turned_away_until_another_ends(monkeypatch):
    monkeypatch.setattr(Admission, "has_room", lambda count: count < 1)
    told = []

    async def tell(message):
        told.append(message["type"])

    async def session(scope, receive, send):
        told.append(scope["name"])
        if scope["name"] == "first":
            await door({"type": "websocket", "name": "second"}, None, tell)
            await door({"type": "http", "name": "a file"}, None, tell)

    door = Admission(session)
    with ThreadPoolExecutor() as apart:
        for name in ("first", "third"):
            apart.submit(
                asyncio.run, door({"type": "websocket", "name": name}, None, tell)
            ).result()
    assert told == ["first", "websocket.close", "a file", "third"]
