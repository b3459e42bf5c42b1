"""The Stage of a running page."""

from bisect import bisect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from markupsafe import Markup

from core.errors import InputError
from core.limits import LIMITS
from core.tables.table import Source
from pages.toolkit.downloads import download_button
from pages.toolkit.figures import CHART_CONFIG, finish
from pages.toolkit.mounting import mount
from pages.toolkit.settings.kinds import Choice, Setting, is_position
from pages.toolkit.stage.base import Actions, Box, Progress, Stage, View
from pages.toolkit.stage.long_work import OutOfTime, Stopped
from pages.toolkit.stage.preview import MOST_CELLS
from pages.toolkit.stage.uploading import ask_for_file
from pages.toolkit.stage.widgets import draw_widget, option_label, slider_options
from pages.toolkit.state import session
from pages.toolkit.state.cache import computing, remember
from pages.toolkit.state.own_tables import TableMissing
from pages.toolkit.state.store import Store
from pages.toolkit.state.working_set import current_run
from pages.toolkit.text.markup import as_markdown, tag

T = TypeVar("T")


class LiveStage(Stage):
    answers = True

    def __init__(
        self,
        store: Store,
        language: str,
        *,
        status: Any,  # the st.empty() where progress shows
        controls: Collection[str] | None = None,
        presenting: bool = False,
        prefix: str = "page",
    ) -> None:
        super().__init__(store, language, controls=controls, presenting=presenting)
        self.visit = session.visit()
        self.status = status
        self.prefix = prefix
        self.has_widgets = False  # a lesson leaves room for them
        self.head_toolbar: Box | None = None
        self.view: View | None = None
        self.exports: list[Callable[[], None]] = []
        self._has_drawn = False  # anything of the view's, so a later toolbar stays in its place
        self._is_in_view = self._lacks_main = self._in_popover = False
        self._sliders: dict[str, tuple[Setting[Any], Sequence[Any]]] = {}

    def key(self, name: str) -> str:
        """A widget's key: its own for each step of a lesson."""
        return f"{self.prefix}-{name}"

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Bad input and stopped work end a view with a message, and leave the page standing."""
        try:
            yield
        except InputError as error:
            self.say(self.t.error(error), "error")
        except MemoryError:
            self.say(self.t("app.out_of_memory"), "error")
        except OutOfTime:
            self.say(self.t("app.out_of_time", seconds=LIMITS.seconds), "error")
        except Stopped:
            self.say(self.t("app.stopped"), "note")
            st.button(self.t("app.resume"), on_click=setattr, args=(self.visit, "stopped", None))
        except TableMissing as missing:
            self.visit.is_waiting, self.visit.awaited = True, missing.file
            if self.visit.failure:
                self.say(self.visit.failure, "error")
                st.button(
                    self.t("keep.retry"), on_click=setattr, args=(self.visit, "failure", None)
                )
            else:
                self.html(tag("p", self.t("keep.opening"), css="tl-hint", aria_busy="true"))

    def notify(self, text: str) -> None:
        self.visit.tell(text)

    @contextmanager
    def busy(self, text: str) -> Iterator[None]:
        with self.status.container():
            self.say(text, "note")
        yield
        self.status.empty()

    def control(
        self, setting: Setting[T], *, label: bool = True, on: Callable[[T], None] | None = None
    ) -> T:
        value = self.get(setting)
        if self.shows(setting.id):
            self.has_widgets = True
            take = on or partial(self.store.set, setting)
            if options := slider_options(setting):
                self._slider(setting, options, value, take)
            else:
                draw_widget(
                    self.t, setting, value, take, self.key(setting.id), label, self._in_popover
                )
        return value

    def _slider(
        self, setting: Setting[Any], options: Sequence[Any], value: Any, take: Callable[[Any], None]
    ) -> None:
        def choose(position: Any) -> None:
            if is_position(position) and position < len(options):
                take(options[position])

        t, key = self.t, f"setting.{setting.id}"
        # A link may hold a number between two stops.
        position = options.index(value) if value in options else bisect(options, value) - 1
        names = [option_label(t, setting, option) for option in options]
        names[position] = option_label(t, setting, value)
        data = {
            "id": setting.id,
            "label": t(f"{key}.label"),
            "help": t(f"{key}.help") if f"{key}.help" in t else None,
            "options": names,
            "position": position,
            "token": self.follow(setting, options),
        }
        actions = {"position": choose}
        self.picture("setting", data, actions=actions, name=f"-{setting.id}", main=False)

    def follow(self, setting: Setting[Any], options: Sequence[Any]) -> str | None:
        self._sliders[setting.id] = setting, options
        return self.visit.preview.token

    def show(self, view: View) -> None:
        self.view, self._has_drawn, self._lacks_main = view, False, True
        self._is_in_view = True
        try:
            view(self)
        finally:  # a slider can also lead back from a value that was refused
            is_small = self._study is None or self._study.data.X.size <= MOST_CELLS
            is_small &= not ((run := current_run.get()) and run.is_heavy)
            self.visit.preview.scene = (self, view) if is_small else None
            self.visit.preview.sliders, self._lacks_main = self._sliders, False
            self._is_in_view = False

    def export(self, contents: Callable[[], None]) -> None:
        self.exports.append(contents)

    def close(self) -> None:
        """The exports refer to the stage, and that cycle would keep its results in memory."""
        self.exports.clear()

    def tabs(self, setting: Choice[str]) -> str:
        t, opened = self.t, self.get(setting)
        options = [(id, option_label(t, setting, id)) for id in setting.options]
        label = t(f"setting.{setting.id}.label")
        data = {"id": setting.id, "label": label, "options": options, "opened": opened}
        self.picture("tabs", data, writes=[setting], main=False)
        return opened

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
        if self.shows(name):
            self.has_widgets = True
            st.button(
                as_markdown(label),
                key=self.key(name),
                on_click=session.callback(self.key(name), lambda _: on_click()),
                icon=icon and f":material/{icon}:",
                type="primary" if primary else "tertiary" if quiet else "secondary",
                disabled=disabled,
            )

    def download(
        self, name: str, label: str, file_name: str, make: Callable[[], bytes | str]
    ) -> None:
        if self.shows(name):
            self.has_widgets = True
            watched = partial(self._make_file, name, make)
            try:
                download_button(self.key(name), as_markdown(label), file_name, watched)
            except Stopped:
                self.visit.stopped = None  # another click starts it again
            except OutOfTime:
                self.visit.stopped = None
                raise

    def _make_file(self, name: str, make: Callable[[], bytes | str]) -> bytes | str:
        with computing(("download", name)):
            return make()

    def upload(
        self, name: str, label: str, on_file: Callable[[Source], None], *small_print: str
    ) -> None:
        ask_for_file(self, name, on_file, {"label": label, "lines": small_print})

    def ask_text(
        self, name: str, label: str, button: str, on_text: Callable[[Source], None]
    ) -> None:
        ask_for_file(self, name, on_text, {"label": label, "lines": [], "button": button})

    def link(self, page: str, label: str, icon: str | None = None) -> None:
        target = self.visit.pages[page]
        st.page_link(target, label=as_markdown(label), icon=icon and f":material/{icon}:")

    def go(self, page: str) -> None:
        self.visit.next_page = page

    def code(self, text: str, language: str | None = None, height: int | None = None) -> None:
        st.code(text, language, wrap_lines=height is None, height=height or "content")

    def graph(self, dot: str, alt: str) -> None:
        st.container(key="dot-preview").graphviz_chart(dot, alt=alt)

    def image(self, svg: str, alt: str) -> None:
        st.image(svg, width="stretch", alt=alt)

    def style(self, css: str) -> None:
        st.html(f"<style>{css}</style>")

    def box(self, name: str, *, row: bool = False, **layout: Any) -> Box:
        if row:
            layout = {"horizontal": True, "vertical_alignment": "center", **layout}
        return st.container(key=name, **layout)

    def toolbar(self) -> Box:
        is_first, self._has_drawn = not self._has_drawn, True
        if is_first and self.head_toolbar:
            return self.head_toolbar
        return st.container(horizontal=True, vertical_alignment="bottom", gap="small")

    def reserve_toolbar(self) -> None:
        self.head_toolbar = self.box("toolbar", row=True, horizontal_alignment="right", gap="small")

    @contextmanager
    def popover(
        self, name: str, label: str | None = None, icon: str = "tune", width: int | None = None
    ) -> Iterator[None]:
        if not self.full:
            yield
            return
        label = as_markdown(label or self.t("app.more"))
        popover = st.popover(label, icon=f":material/{icon}:", key=self.key(name))
        outer, self._in_popover = self._in_popover, True
        try:
            with popover.container(width=width) if width else popover:
                yield
        finally:
            self._in_popover = outer

    def panel(
        self, name: str, label: str, icon: str | None, width: int, view: Callable[[], None]
    ) -> None:
        if not self.full:
            return
        look: dict[str, Any] = {"icon": f":material/{icon}:"} if icon else {"size": "small"}
        popover = st.popover(as_markdown(label), key=self.key(name), on_change="rerun", **look)
        if popover.open:
            with popover, st.container(width=width), self.guard():
                view()

    def columns(self, *weights: float) -> Sequence[Box]:
        return st.columns(weights, gap="medium")

    def html(self, *parts: Markup) -> None:
        markup, self._has_drawn = Markup().join(parts), True
        name = {"data_block": self.block_name(markup)} if self._is_in_view else {}
        st.html(tag("div", markup, css="tl", **name))

    def chart(self, name: str, figure: Mapping[str, Any], alt: str) -> None:
        import plotly.graph_objects as go  # a tenth of a second that most pages never need

        # Plotly's own check of a figure costs more than the rest of a rerun. The tests make it.
        unchecked = go.Figure(finish(figure, self.presenting), _validate=False)
        # The stylesheet finds this box by its key, and fits its height to the window.
        with st.container(key="chart"), st.container(height=400, border=False):
            st.plotly_chart(
                unchecked, key=self.key(name), height="stretch", config=CHART_CONFIG, alt=alt
            )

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
        is_main = self._lacks_main and main is not False
        self._lacks_main &= not is_main
        key = self.key(f"picture-{component}{name}")
        allowed = {setting.id: setting for setting in writes}

        def take_changes(state: Any) -> None:
            for id, value in state["sent"]["changes"].items():
                if action := (actions or {}).get(id.partition(":")[0]):
                    try:
                        action(value)
                    except InputError as error:
                        self.notify(f"{self.t.error(error)} {self.t('app.unchanged')}")
                elif id in allowed and allowed[id].accepts(value):
                    self.store.set(allowed[id], value)
                elif id in allowed and value is None:
                    self.store.reset(allowed[id])

        sent = (session.widget_value(key) or {}).get("sent") or {}
        about = {"name": component + name, "isMain": is_main, "seen": sent.get("serial", 0)}
        mount(
            component, data, key, allowed, actions or {}, about, session.callback(key, take_changes)
        )

    def work(self, key: Any, compute: Callable[[Progress], T]) -> T:
        run = current_run.get()
        assert run
        return remember(key, lambda: compute(run.watcher.progress))
