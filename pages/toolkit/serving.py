"""The components' files. Modules are served, not inlined, so a rerun does not resend them."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pages.toolkit.theme import css_variables

FOLDER = Path(__file__).parents[1]


@cache
def modules() -> dict[str, str]:
    """The text of every JavaScript module, by its path such as `toolkit/js/dom.js`."""
    files = sorted(FOLDER.rglob("*.js"))
    return {file.relative_to(FOLDER).as_posix(): file.read_text("utf-8") for file in files}


@cache
def module_of(component: str) -> str:
    (path,) = (path for path in modules() if path.endswith(f"/{component}/{component}.js"))
    return path


@cache
def modules_folder() -> str:
    """Its name changes with any file, so a browser may keep the files for good."""
    texts = "".join([stylesheet(), *modules().values()])
    return f"treeline-modules/{hashlib.sha256(texts.encode()).hexdigest()[:12]}"


@cache
def stylesheet() -> str:
    files = sorted(
        FOLDER.rglob("*.css"), key=lambda file: (file.parent.name != "js", file.parts[-2:])
    )
    return "\n".join([css_variables(), *(file.read_text("utf-8") for file in files)])


def as_json(data: Any) -> str:
    """NumPy's arrays are welcome. A number that is not finite, such as an undefined R², is null."""
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    return orjson.dumps(data, _as_list, options).decode()


def _as_list(value: Any) -> Any:
    """For what orjson passes on: a named tuple, or an array that is not contiguous."""
    return list(value) if isinstance(value, tuple) else value.tolist()


async def _serve(request: Request) -> Response:
    file, kept = request.path_params["file"], {"Cache-Control": "max-age=31536000, immutable"}
    if file == "style.css":
        return Response(stylesheet(), media_type="text/css", headers=kept)
    if file == "plotly.js":  # for the preview of a slide
        from plotly.offline import get_plotlyjs

        return Response(get_plotlyjs(), media_type="text/javascript", headers=kept)
    if file == "modules.json":
        return JSONResponse(list(modules()), headers=kept)
    if file in modules():
        return Response(modules()[file], media_type="text/javascript", headers=kept)
    return Response(status_code=404)


# The leading part matches whichever sub-path a host serves the app under.
COMPONENT_ROUTE = Route("/{base:path}treeline-modules/{digest}/{file:path}", _serve)
