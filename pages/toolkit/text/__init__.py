"""Everything that the app says, in English and Chinese.

Each topic has `en.toml` and `zh.toml`, with the same keys. A text is plain, never markup. In
`{rows:row|rows}` the number chooses the word that follows it.
"""

import string
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from core.errors import InputError, Note
from pages.toolkit.text.numbers import number

LANGUAGES = ("en", "zh")
LIST_ITEMS_SHOWN = 8


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def texts(language: str) -> dict[str, str]:
    files = sorted(Path(__file__).parents[2].glob(f"*/{language}.toml"))
    return dict(pair for file in files for pair in _flatten(tomllib.loads(file.read_text("utf-8"))))


class Translator(string.Formatter):
    """`t("key", rows=6)` is that text in one language, with its numbers written for people."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._texts = texts(language)

    def __call__(self, key: str, /, **details: Any) -> str:
        text = self._texts[key]
        return self.vformat(text, (), details) if "{" in text else text

    def __contains__(self, key: str) -> bool:
        return key in self._texts

    def group(self, prefix: str) -> dict[str, str]:
        """The texts under a prefix with their blanks unfilled, for a component to fill."""
        return _group(self.language, f"{prefix}.")

    def error(self, error: InputError) -> str:
        return self(f"error.{error.code}", **error.details)

    def note(self, note: Note) -> str:
        return self(f"note.{note.code}", **note.details)

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return f"{number(value)} {one if value == 1 else many}"
        if isinstance(value, list | tuple):
            items = [self.format_field(item, format_spec) for item in value[:LIST_ITEMS_SHOWN]]
            return self("comma").join(items + ["…"] * (len(value) > LIST_ITEMS_SHOWN))
        if not format_spec and isinstance(value, int | float) and not isinstance(value, bool):
            return number(value)
        return format(value, format_spec)


@cache
def _group(language: str, prefix: str) -> dict[str, str]:
    every = texts(language)
    return {key.removeprefix(prefix): every[key] for key in every if key.startswith(prefix)}
