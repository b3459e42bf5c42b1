"""A view where no Python runs. Each value of a small control is drawn beforehand."""

import itertools
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from markupsafe import Markup

from core.checkpoints import checkpoint
from core.errors import InputError
from pages.toolkit.document import joined
from pages.toolkit.serving import as_json, module_of
from pages.toolkit.settings.kinds import Choice, Flag, Pick, Setting
from pages.toolkit.stage import View
from pages.toolkit.stage.offline import OfflineStage
from pages.toolkit.stage.preview import MOST_CELLS
from pages.toolkit.stage.widgets import option_label, slider_options
from pages.toolkit.state.store import Store
from pages.toolkit.text.markup import tag

T = TypeVar("T")
TOKEN = "deck"  # js/preview.js then asks the deck, and not the server
MOST_DRAWINGS = 48  # of one slide
MOST_BYTES = 8_000_000  # of them all
MOST_BUTTONS = 5  # more options take a menu


@dataclass(frozen=True)
class Control:
    id: str
    label: str
    names: Sequence[str] = ()  # of its options. A button or a field has none
    position: int = 0
    choose: Callable[[int], None] = lambda position: None
    look: str = "buttons"  # or "menu", "slider", "switch", or "picture" for one inside a picture


class SlideStage(OfflineStage):
    """Notes the controls that the view has. `live` names those that will work."""

    def __init__(
        self, store: Store, language: str, presenting: bool, live: Collection[str] = ()
    ) -> None:
        super().__init__(store, language, presenting=presenting)
        self.live = live
        self.offered: dict[str, Control] = {}
        self._is_still = False

    def control(
        self, setting: Setting[T], *, label: bool = True, on: Callable[[T], None] | None = None
    ) -> T:
        options, look = slider_options(setting), "slider"
        if isinstance(setting, Flag):
            options, look = (False, True), "switch"
        elif not options and isinstance(setting, Choice | Pick):
            options = setting.options if isinstance(setting, Choice) else list(setting.labels or ())
            look = "buttons" if len(options) <= MOST_BUTTONS else "menu"
        self._offer(setting, self.t(f"setting.{setting.id}.label"), options, look, on)
        return self.get(setting)

    def follow(self, setting: Setting[Any], options: Sequence[Any]) -> str | None:
        self._offer(setting, "", options, "picture", None)
        self._is_still = setting.id not in self.live
        return None if self._is_still else TOKEN

    def _offer(
        self, setting: Setting[Any], label: str, options: Sequence[Any], look: str, on: Any
    ) -> None:
        take, value = on or partial(self.store.set, setting), self.get(setting)
        if len(options) > MOST_DRAWINGS:
            options = ()
        elif options and value not in options and look != "picture":
            options = sorted([*options, value])  # a link may hold a number between two stops
        names = [option_label(self.t, setting, option) for option in options]
        position = options.index(value) if value in options else -1
        control = Control(setting.id, label, names, position, lambda at: take(options[at]), look)
        self.offered[f"picture:{setting.id}" if look == "picture" else setting.id] = control

    def button(self, name: str, label: str, *_: Any, **__: Any) -> None:
        self.offered[name] = Control(name, label)

    def download(self, name: str, label: str, *_: Any, **__: Any) -> None:
        self.offered[name] = Control(name, label)

    def picture(self, component: str, data: Mapping[str, Any], **_: Any) -> None:
        # A slider that moved its own picture alone would contradict the rest of the slide.
        still, self._is_still = ({"inert": ""} if self._is_still else {}), False
        self.add(tag("div", data_component=module_of(component), data_json=as_json(data), **still))

    def draw(self, view: View) -> "SlideStage":
        try:
            view(self)
        except InputError as error:
            self.say(self.t.error(error), "error")
        return self

    def workable(self, shown: Collection[str]) -> list[Control]:
        """The sliders inside pictures, and as many of the controls on show as a slide can hold."""
        if self._study is not None and self._study.data.X.size > MOST_CELLS:
            return []
        inside = [control for control in self.offered.values() if control.look == "picture"]
        room = min(MOST_DRAWINGS, MOST_BYTES // len(self.markup()))
        chosen: dict[str, Control] = {}
        for control in (*inside, *(self.offered[id] for id in shown if id in self.offered)):
            count = math.prod(len(each.names) for each in (*chosen.values(), control))
            if len(control.names) > 1 and count <= room:
                chosen.setdefault(control.id, control)
        return list(chosen.values())


def slide_view(
    view: View, store: Store, language: str, shown: Collection[str] = (), presenting: bool = True
) -> Markup:
    """The controls that work, the view as it opens, and the view at each of their other values."""
    probe = SlideStage(store.copy(), language, presenting).draw(view)
    if controls := probe.workable(shown):
        with suppress(InputError):  # some of its drawings are far larger than the first
            return _with_controls(view, store, probe, controls)
    return tag("div", probe.markup(), css="deck-view")


def _with_controls(view: View, store: Store, probe: SlideStage, controls: list[Control]) -> Markup:
    language, presenting = probe.t.language, probe.presenting
    live, opening = [control.id for control in controls], dict(store.values)

    def drawn(positions: Sequence[int]) -> Markup:
        checkpoint()
        probe.store.values = dict(opening)  # each control's callback writes to the probe's store
        for control, position in zip(controls, positions, strict=True):
            if position != control.position:
                control.choose(position)
        return SlideStage(probe.store.copy(), language, presenting, live).draw(view).markup()

    first = [control.position for control in controls]
    drawings = (
        tag("template", drawn(positions), data_at=",".join(map(str, positions)))
        for positions in itertools.product(*(range(len(control.names)) for control in controls))
    )
    positions = as_json(dict(zip(live, first, strict=True)))
    return toolbar(controls) + tag(
        "div", drawn(first), joined(drawings, 2 * MOST_BYTES), css="deck-view", data_at=positions
    )


def toolbar(controls: Sequence[Control]) -> Markup:
    widgets = [_widget(control) for control in controls if control.look != "picture"]
    return tag("div", *widgets, css="tl tl-row deck-controls") if widgets else Markup()


def _widget(control: Control) -> Markup:
    id, label, names = control.id, control.label, control.names
    if not names:
        return tag("span", label, css="tl-button")
    if control.look == "slider":
        data = {"id": id, "label": label, "options": names, "position": control.position}
        about = as_json({**data, "token": TOKEN})
        return tag("div", data_component=module_of("setting"), data_json=about)
    if control.look == "switch":
        state = {"checked": ""} if control.position else {}
        return tag("label", tag("input", type="checkbox", data_id=id, **state), label)
    if control.look == "menu":
        options = (
            tag("option", name, **({"selected": ""} if at == control.position else {}))
            for at, name in enumerate(names)
        )
        return tag("label", label, tag("select", *options, css="tl-field", data_id=id))
    buttons = (_button(name, id, at, at == control.position) for at, name in enumerate(names))
    return tag("div", *buttons, css="tl-row", role="group", aria_label=label)


def _button(label: str, id: str, position: int, is_chosen: bool) -> Markup:
    pressed = str(is_chosen).lower()
    return tag("button", label, css="tl-button", data_id=id, value=position, aria_pressed=pressed)
