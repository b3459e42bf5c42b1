"""Worksheets for a class: a variant for each student, and their key."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.errors import InputError
from core.tables.table import Source
from pages.practice.paper import SHEETS, Order, key_table, printable, topic_name, variants_of
from pages.practice.settings import (
    KINDS,
    MOST_STUDENTS,
    PASSPHRASE,
    SHEET_EACH,
    SHEET_KINDS,
    SHEET_PUBLIC,
    SHEET_SEED,
    SHEET_VARIANTS,
    STUDENTS,
    VARIANT_NAMES,
)
from pages.practice.students import read_students
from pages.toolkit.registry import lesson_view
from pages.toolkit.stage import Stage
from pages.toolkit.state.cache import remember
from pages.toolkit.text.markup import tag

LONGEST_LIST = 1_000_000  # bytes, which already hold more names than a class may have


@lesson_view("practice.worksheet.worksheet")
def worksheet(stage: Stage) -> None:
    t, order = stage.t, _order(stage)
    is_ready = bool(order.passphrase) or stage.get(SHEET_PUBLIC)
    hint = "no_passphrase" if not is_ready else "hint" if order.passphrase else "public"
    stage.headline(t("worksheet.headline"), t(f"worksheet.{hint}", variants=len(order.names)))
    if not order.kinds:
        stage.say(t("worksheet.no_kinds"), "note")
        return
    if not stage.full:
        _downloads(stage, order)
    elif is_ready:
        stage.export(partial(_downloads, stage, order))
    else:
        stage.export(partial(stage.say, t("worksheet.no_passphrase"), "note"))
    shown = replace(order, names=order.names[:1])  # the first variant depends on no other
    first = remember((worksheet, shown), lambda: next(variants_of(shown)))
    for place, part in zip(stage.columns(1, 1), SHEETS, strict=True):
        with place:
            group = {"tabindex": 0, "role": "group", "aria_label": t(f"worksheet.{part}")}
            sheet = remember((part, shown, t.language), partial(SHEETS[part], t, shown, first))
            stage.html(tag("div", sheet, css="tl-scroll practice-preview", **group))


def _order(stage: Stage) -> Order:
    t, students = stage.t, stage.get(STUDENTS)
    topics = SHEET_KINDS.but(labels={at: topic_name(t, kind) for at, kind in enumerate(KINDS)})
    with stage.toolbar():
        if stage.full:
            _class_list(stage, students)
        passphrase = " ".join(stage.control(PASSPHRASE).split())
        with stage.popover("sheet_topics", t("setting.sheet_kinds.label"), "checklist", 420):
            kinds = tuple(KINDS[at] for at in sorted(stage.control(topics)))
            each = stage.control(SHEET_EACH)
        with stage.popover("sheet_more", width=300):
            names = students or VARIANT_NAMES[: stage.control(SHEET_VARIANTS)]
            seed = stage.control(SHEET_SEED)
            stage.control(SHEET_PUBLIC)
    return Order(kinds, each, seed, tuple(names), bool(students), passphrase)


def _class_list(stage: Stage, students: list[str]) -> None:
    t = stage.t

    def take(pasted: Source) -> None:
        try:
            if names := read_students(pasted.content[:LONGEST_LIST].decode(errors="replace")):
                stage.store.set(STUDENTS, names)
        except InputError as error:
            stage.notify(f"{t.error(error)} {t('app.unchanged')}")

    label = t("worksheet.class_of", students=len(students)) if students else t("worksheet.class")
    with stage.popover("sheet_class", label, "groups", 380):
        if students:
            stage.say(t("worksheet.listed", names=students), "note")
            stage.button("sheet_clear", t("worksheet.clear"), partial(stage.store.reset, STUDENTS))
        hint = t("worksheet.paste", most=MOST_STUDENTS)
        stage.ask_text("sheet_students", hint, t("worksheet.use"), take)


def _downloads(stage: Stage, order: Order) -> None:
    t = stage.t
    files: dict[str, Callable[..., str | bytes]] = {
        "questions": partial(printable, t, "questions", order),
        "key": partial(printable, t, "key", order),
        "csv": partial(key_table, t, order),
    }
    with stage.box("sheet-files", row=True):
        for part, write in files.items():
            ending = f"key-{t.language}.csv" if part == "csv" else f"{part}-{t.language}.html"
            make = partial(stage.work, (worksheet, part, order, t.language), write)
            name = f"treeline-worksheet-{order.seed}-{ending}"
            stage.download(f"sheet_{part}", t(f"worksheet.download.{part}"), name, make)
