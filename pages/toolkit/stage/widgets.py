"""The Streamlit widget that each kind of setting gets."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from pages.toolkit.settings.kinds import Choice, Flag, Number, Pick, Picks, Setting, Whole, Words
from pages.toolkit.state import session
from pages.toolkit.text import Translator
from pages.toolkit.text.markup import as_markdown
from pages.toolkit.text.names import abridged, short_names

MENU_WIDTH = 180
FIELD_WIDTH = 156  # any narrower, and a presented field loses its − and + buttons
LONGEST_OPTION = 60


def option_label(t: Translator, setting: Setting[Any], option: Any) -> str:
    if option in (labels := getattr(setting, "labels", None) or {}):
        return str(labels[option])
    if (key := f"setting.{setting.id}.{setting.write(option)}") in t:
        return t(key)
    return t("app.no_limit") if option is None else t.format_field(option, "")


def slider_options(setting: Setting[Any]) -> Sequence[Any]:
    """The stops of a setting's slider, if it has one. That is a component of ours."""
    match setting:
        case Choice(look="slider") if len(setting.options) > 1:
            return setting.options
        case Whole(look="slider") | Number(look="slider") if setting.low < setting.high:
            count = round((setting.high - setting.low) / setting.step) + 1
            return [round(setting.low + at * setting.step, 12) for at in range(count)]
    return ()


def draw_widget(
    t: Translator,
    setting: Setting[Any],
    value: Any,
    take: Callable[[Any], None],
    key: str,
    label: bool,
    in_popover: bool,
) -> None:
    """The store holds the value. The widget is set from it, and writes back when it changes."""
    help_key = f"setting.{setting.id}.help"
    common: dict[str, Any] = {
        "label": as_markdown(t(f"setting.{setting.id}.label")),
        "help": as_markdown(t(help_key)) if help_key in t and label else None,
        "label_visibility": "visible" if label else "collapsed",
    }

    def bind(
        initial: str, shown: Any, read: Any = lambda chosen: chosen, labels: Any = ()
    ) -> dict[str, Any]:
        """`initial` is the widget's name for the value that it starts with."""
        # The browser reports the label that was chosen, so new labels need a new widget.
        widget = f"{key}-{hash(tuple(labels)) % 2**32:x}" if labels else key
        widget = session.renewed_key(widget, shown) if in_popover else widget

        def write_back(reported: Any) -> None:
            if setting.accepts(chosen := read(reported)):
                take(chosen)

        bound = {**common, "key": widget, "on_change": session.callback(widget, write_back)}
        return bound if session.correct_widget(widget, shown) else {**bound, initial: shown}

    match setting:
        case Flag():
            st.toggle(**bind("value", value))
        case Choice():
            names = _distinct([option_label(t, setting, option) for option in setting.options])
            _draw_choice(setting.look, setting.options, names, value, bind)
        case Pick():
            labels = setting.labels or {}
            _draw_choice("menu", [*labels], _distinct([*labels.values()]), value, bind)
        case Picks():
            labels = setting.labels or {}
            named = dict(zip(labels, _distinct([*labels.values()]), strict=True))
            arguments = bind("default", [at for at in value if at in named], labels=named.items())
            arguments |= {"options": list(named), "format_func": named.get}
            st.multiselect(**arguments, placeholder=t("app.choose"))
        case Whole() | Number():
            kind = int if isinstance(setting, Whole) else float
            low, high, step = kind(setting.low), kind(setting.high), kind(setting.step)
            arguments = bind("value", min(max(low, kind(value)), high), labels=(low, high, step))
            arguments |= {"min_value": low, "max_value": high, "step": step}
            st.number_input(**arguments, width=FIELD_WIDTH, format="%g" if kind is float else None)
        case Words():
            st.text_input(**bind("value", value), max_chars=setting.longest)
        case _:
            raise TypeError(f"{setting.id} has no widget")


def _draw_choice(
    look: str,
    options: Sequence[Any],
    names: list[str],
    value: Any,
    bind: Callable[..., dict[str, Any]],
) -> None:
    """Widgets hold an option's position, since to them None means "nothing chosen"."""
    position = options.index(value) if value in options else 0
    arguments = bind("index" if look == "menu" else "default", position, options.__getitem__, names)
    arguments["options"] = range(len(names))
    if look == "menu":
        st.selectbox(**arguments, format_func=names.__getitem__, width=MENU_WIDTH)
        return
    arguments["format_func"] = lambda position: as_markdown(names[position])
    st.segmented_control(**arguments, required=True)


def _distinct(names: list[str]) -> list[str]:
    """Labels that differ within a menu's width, as Streamlit needs them to."""
    return short_names(abridged(names), LONGEST_OPTION)
