"""Runs the app under AppTest, as a visitor who follows a link."""

import itertools
import json
from html import unescape

from streamlit import config
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from core.tables.table import Source
from pages.data.settings import WAITING_FILE

_serials = itertools.count(1)


def open_page(page, **query):
    config.set_option("client.showErrorDetails", "full")  # hidden from visitors, wanted here
    app = AppTest.from_string("from app import main\nmain()", default_timeout=180)
    app.query_params.update({name: str(value) for name, value in query.items()})
    return go_to(app, page)


def go_to(app, page):
    app._page_hash = calc_hash(page)  # AppTest's own switch_page knows only pages that are files
    return run(app)


def run(app, widgets=None):
    app._run(widgets) if widgets else app.run()
    assert not app.exception, [(error.message, error.stack_trace) for error in app.exception]
    return app


def change(app, setting, value):
    """Change a setting as its widget or its component would."""
    app.session_state["store"].set(setting, value)
    return run(app)


def send(app, component, **changes):
    """Send a message as a component would. AppTest has no public way to."""
    protos = (element.proto for element in app.get("bidi_component"))
    id = next(p.id for p in protos if p.id.endswith(f"picture-{component}"))
    widgets = app._tree.get_widget_states()
    message = {"sent": {"serial": next(_serials), "changes": changes}}
    widgets.widgets.add(id=id, json_value=json.dumps(message))
    return run(app, widgets)


def upload(app, content, name="sales.csv"):
    """Open a file on /data, as its upload box would."""
    return change(app, WAITING_FILE, Source(content.encode(), name))


def markup(app):
    return "\n".join(e.proto.body for e in app.get("html") if not e.proto.body.startswith("<style"))


def text(app):
    """The words on the page, without their tags."""
    return unescape(" ".join(part.rpartition(">")[2] for part in markup(app).split("<")))


def drawing(sent):
    """A picture's data, without the token that is its session's own."""
    return {key: value for key, value in json.loads(sent).items() if key != "token"}


def sent_to_components(app):
    """Each component's name, and its data as JSON."""
    for element in app.get("bidi_component"):
        if element.proto.component_name == "treeline_live":
            about, data = element.proto.bytes.split(b"\n")
            yield json.loads(about)["component"], data.decode()


def pictures(app):
    """The data sent to each browser component, by the component's name."""
    return {
        name: drawing(data)
        for name, data in sent_to_components(app)
        if name not in ("undo", "setting", "tabs")
    }
