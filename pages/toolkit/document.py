"""An HTML file that carries the app's stylesheet, and so needs no server."""

import base64
import posixpath
import re
from collections.abc import Iterable

from markupsafe import Markup

from core.limits import LIMITS, require_bytes_fit
from pages.toolkit.serving import as_json, modules, stylesheet
from pages.toolkit.text.markup import tag

_DOCUMENT = Markup("""<!doctype html>
<html lang="{}" class="deck {}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} · Treeline</title><style>{}</style></head>{}</html>""")


def document(title: str, language: str, css: str, *body: Markup) -> str:
    return str(_DOCUMENT.format(language, css, title, Markup(stylesheet()), tag("body", *body)))


def joined(parts: Iterable[Markup], most: int | None = None) -> Markup:
    """Counted as they come. A letter takes two bytes in each copy that a document needs."""
    kept, size = [], 0
    for part in parts:
        kept.append(part)
        size += len(part)
        require_bytes_fit("output_too_large", size, most or LIMITS.output_bytes // 2)
    return Markup().join(kept)


def module_scripts(entry: str) -> list[Markup]:
    """For a document with components: every module, and the start of the one at this path."""
    return [
        tag("script", Markup(as_json({"imports": _import_map()})), type="importmap"),
        tag("script", Markup(f'import "treeline/{entry}";'), type="module"),
    ]


def _import_map() -> dict[str, str]:
    """Every module as a data URL. Such a module has no folder, so its imports are given names."""
    imports = {}
    for path, text in modules().items():
        named = text
        for relative in set(re.findall(r'from "(\.[^"]+)"', text)):
            name = posixpath.normpath(f"treeline/{path}/../{relative}")
            named = named.replace(f'from "{relative}"', f'from "{name}"')
        encoded = base64.b64encode(named.encode()).decode()
        imports[f"treeline/{path}"] = f"data:text/javascript;charset=utf-8;base64,{encoded}"
    return imports
