"""The Stage: all that a view is given, and all that it can do."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Literal, TypeVar

from markupsafe import Markup

from core.checkpoints import checkpoint
from core.tables.study import Study
from core.tables.table import Source
from pages.toolkit.settings.kinds import Choice, Setting
from pages.toolkit.state.cache import remember
from pages.toolkit.state.store import Store
from pages.toolkit.state.tables import study_of
from pages.toolkit.text import Translator
from pages.toolkit.text.markup import tag

T = TypeVar("T")
Box = AbstractContextManager[Any]
Progress = Callable[[int, int], None]  # (done, total); it raises if the visitor has moved on
Actions = Mapping[str, Callable[[Any], None]]
Tone = Literal["hint", "note", "warning", "error"]


class Stage(ABC):
    """A view reads its settings from here and draws here, so that one view serves everywhere.

    On a full page `controls` is None and everything shows. In a lesson it names the few settings
    and buttons that the step needs. Offline it is empty. Every label is plain text.

    Whatever needs a running page does nothing here, and is carried out by LiveStage.
    """

    answers = False  # whether Python is there to answer what a picture sends

    def __init__(
        self,
        store: Store,
        language: str,
        *,
        controls: Collection[str] | None = None,
        presenting: bool = False,
    ) -> None:
        self.store = store
        self.t = Translator(language)
        self.controls = controls
        self.presenting = presenting
        self.rows_note = ""  # which rows train, for the line under the headline
        self.title = ""  # the headline
        self.asked: set[str] = set()  # the names of the controls that the view could show
        self._study: Study | None = None
        self._blocks: Counter[str] = Counter()

    @property
    def study(self) -> Study:
        """The table on show, encoded, with its training and test rows."""
        # Not a cached_property, whose lock in Python 3.11 would queue every visitor behind one.
        if self._study is None:
            self._study = study_of(self.store, self.t.language)
        return self._study

    @property
    def full(self) -> bool:
        """Whether this is a full page: the only place for uploads, exports and long asides."""
        return self.controls is None

    def shows(self, name: str) -> bool:
        self.asked.add(name)
        return self.controls is None or name in self.controls

    def get(self, setting: Setting[T]) -> T:
        return self.store.get(setting)

    def say(self, text: str, tone: Tone = "hint") -> None:
        """A hint says what to try; a lesson leaves hints out, since it has words of its own."""
        if tone != "hint" or self.full:
            role = {"role": "alert"} if tone == "error" else {}
            self.html(tag("p", text, css=f"tl-{tone}", **role))

    def show(self, view: "View") -> None:
        """Draw the view that sliders, Export and an offline copy are to run again."""
        view(self)

    def headline(self, title: str, hint: str, *scores: Markup) -> None:
        """What the view teaches, what to try, and its key numbers. A lesson has its own words."""
        self.title = title
        if self.full:
            lines = (
                tag("h2", title),
                tag("p", *scores, css="tl-scores"),
                tag("p", hint, css="tl-hint"),
                tag("p", self.rows_note, css="tl-small"),
            )
            self.html(tag("header", *lines, css="tl-headline"))

    def export(self, contents: Callable[[], None]) -> None:
        """Add to the page's Export menu. `contents` draws there, only while it is open."""

    def block_name(self, markup: Markup) -> str:
        """Tells a piece of HTML from the view's others, whatever numbers it holds."""
        first = re.match(r'<(\w+)(?:[^>]* class="([^" ]*))?', markup)
        kind = "-".join(first.groups("")) if first else ""
        self._blocks[kind] += 1
        return f"{kind}{self._blocks[kind]}"

    def control(
        self, setting: Setting[T], *, label: bool = True, on: Callable[[T], None] | None = None
    ) -> T:
        """Draw the setting's widget, if it shows here, and give its value.

        `on` is called with a new value, in place of storing it.
        """
        return self.get(setting)

    def follow(self, setting: Setting[Any], options: Sequence[Any]) -> str | None:
        """For a slider inside a picture: the token with which js/preview.js runs the view again."""
        return None

    def button(
        self,
        name: str,
        label: str,
        on_click: Callable[[], object],
        *,
        icon: str | None = None,
        primary: bool = False,
        quiet: bool = False,
        disabled: bool = False,
    ) -> None:
        """A button, if `name` shows here. `icon` is the name of a Material symbol."""

    def download(
        self, name: str, label: str, file_name: str, make: Callable[[], bytes | str]
    ) -> None:
        """A download button, if `name` shows here. `make` runs only on a click."""

    def upload(
        self, name: str, label: str, on_file: Callable[[Source], None], *small_print: str
    ) -> None:
        """Asks for a file, if `name` shows here: a button or, with small print, a drop zone."""

    def ask_text(
        self, name: str, label: str, button: str, on_text: Callable[[Source], None]
    ) -> None:
        """A box for long text. Its button sends it as a file in UTF-8, which waits its turn."""

    def tabs(self, setting: Choice[str]) -> str:
        """A row of tabs. The caller draws the open one beneath, so only that one computes."""
        return self.get(setting)

    def link(self, page: str, label: str, icon: str | None = None) -> None:
        """A way to another page that keeps the visitor's session."""

    def go(self, page: str) -> None:
        """For a callback: open another page."""

    def code(self, text: str, language: str | None = None, height: int | None = None) -> None:
        """Text with a button that copies it."""

    def graph(self, dot: str, alt: str) -> None:
        """A graph in Graphviz's language, drawn."""

    def image(self, svg: str, alt: str) -> None:
        """A drawing of our own, as wide as its box."""

    def notify(self, text: str) -> None:
        """A note that floats over the page until the next action."""

    def busy(self, text: str) -> Box:
        """A note that floats over the page while the block runs."""
        return nullcontext()

    def box(self, name: str, *, row: bool = False, **layout: Any) -> Box:
        """A column or a row that the stylesheet can find by name. `layout` is st.container's."""
        return nullcontext()

    def toolbar(self) -> Box:
        """A row of controls. On a page, a view's first one stands beside the tabs."""
        return nullcontext()

    def reserve_toolbar(self) -> None:
        """For a page's head: the place of that first row."""

    def popover(
        self, name: str, label: str | None = None, icon: str = "tune", width: int | None = None
    ) -> Box:
        """Controls behind "More". A lesson shows those that it names in the open."""
        return nullcontext()

    def panel(
        self, name: str, label: str, icon: str | None, width: int, view: Callable[[], None]
    ) -> None:
        """A popover on a full page, whose `view` runs only while it is open."""

    def work(self, key: Any, compute: Callable[[Progress], T]) -> T:
        """Long work, cached under `key`. A live page shows its progress and can stop it."""
        return remember(key, lambda: compute(lambda *_: checkpoint()))

    @abstractmethod
    def columns(self, *weights: float) -> Sequence[Box]:
        """Boxes side by side; a phone stacks them."""

    @abstractmethod
    def html(self, *parts: Markup) -> None:
        """Markup from pages.toolkit.text.markup or pages.toolkit.text.formula."""

    @abstractmethod
    def chart(self, name: str, figure: Mapping[str, Any], alt: str) -> None:
        """A Plotly figure, as made by pages.toolkit.figures.figure. A view has one at most."""

    @abstractmethod
    def picture(
        self,
        component: str,
        data: Mapping[str, Any],
        *,
        writes: Sequence[Setting[Any]] = (),
        actions: Actions | None = None,
        name: str = "",
        main: bool | None = None,
    ) -> None:
        """A browser component. It may send new values for the settings in `writes`.

        What Python must interpret, such as typed text, is sent as `{"action:tag": payload}`, and
        `actions[action]` is called with the payload. The tag keeps one message from replacing
        another. A message may arrive twice. An InputError is shown to the visitor.

        `name` tells apart two pictures of one component on the same page. A view's main picture
        is its first, unless `main` says otherwise.
        """


View = Callable[[Stage], None]
