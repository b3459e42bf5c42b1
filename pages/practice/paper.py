"""A class's worksheets as one file to print, and their key as another or as a table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd
from markupsafe import Markup

from core.practice.exercise import Exercise
from core.practice.generate import make_worksheets, private_worksheet
from core.tables.writing import to_csv
from pages.practice.questions import question_data, question_text
from pages.practice.solutions import answer_text, solution
from pages.toolkit.document import document, joined
from pages.toolkit.stage import Progress
from pages.toolkit.text import Translator
from pages.toolkit.text.markup import tag


@dataclass(frozen=True)
class Order:
    """What a lecturer asks for."""

    kinds: tuple[str, ...]
    each: int
    seed: int
    names: tuple[str, ...]  # of the variants
    has_students: bool = False  # or else those names are letters
    passphrase: str = ""


@dataclass(frozen=True)
class Variant:
    name: str
    prefix: str  # of its questions' numbers
    exercises: Sequence[Exercise]
    numbers: Sequence[int] = ()  # on the Practice page, if the exercises are there


def variants_of(order: Order, progress: Progress = lambda *_: None) -> Iterator[Variant]:
    kinds, each, seed, count = order.kinds, order.each, order.seed, len(order.names)
    is_private = order.passphrase or order.has_students
    public = [] if is_private else make_worksheets(kinds, each, count, seed)
    for at, name in enumerate(order.names):
        progress(at, count)
        prefix = f"{at + 1}." if order.has_students else name
        if is_private:
            yield Variant(
                name, prefix, private_worksheet(kinds, each, seed, order.passphrase, name)
            )
        else:
            numbers, exercises = zip(*public[at], strict=True)
            yield Variant(name, prefix, exercises, numbers)


def printable(t: Translator, part: str, order: Order, progress: Progress = lambda *_: None) -> str:
    """One HTML file that needs nothing else. Each variant starts on a new page."""
    sheets = (SHEETS[part](t, order, variant) for variant in variants_of(order, progress))
    button = tag("button", t("worksheet.print"), css="tl-button tl-primary", onclick="print()")
    title = f"{t(f'worksheet.{part}')} {order.seed}"
    return document(
        title, t.language, "practice-paper tl-light", tag("main", button, joined(sheets), css="tl")
    )


def key_table(t: Translator, order: Order, progress: Progress = lambda *_: None) -> bytes:
    """A row for each variant, and a column for each question."""
    kinds = (kind for kind in order.kinds for _ in range(order.each))
    header = [f"{place}. {topic_name(t, kind)}" for place, kind in enumerate(kinds, start=1)]

    def answer(exercise: Exercise) -> str | float:
        value = exercise.answer
        return answer_text(t, exercise, value) if exercise.options else round(value, 4) + 0  # no −0

    variants = variants_of(order, progress)
    rows = [[variant.name, *map(answer, variant.exercises)] for variant in variants]
    first = t("worksheet.name" if order.has_students else "worksheet.variant")
    return to_csv(pd.DataFrame(rows, columns=[first, *header]))


def questions_sheet(t: Translator, order: Order, variant: Variant) -> Markup:
    def question(place: int, exercise: Exercise) -> Markup:
        asked = tag("p", tag("b", f"{variant.prefix}{place}. "), question_text(t, exercise))
        data = tag("div", question_data(t, exercise), css="practice-given")
        work = tag("div", data, _blank(t("worksheet.answer")))
        return tag("section", asked, work, css="practice-question")

    blanks = ["date"] if order.has_students else ["name", "date"]
    head = [_title(t, "questions", order, variant), *(_blank(t(f"worksheet.{b}")) for b in blanks)]
    questions = (question(place, e) for place, e in enumerate(variant.exercises, start=1))
    return _sheet(head, [tag("p", t("worksheet.rule"), css="tl-small"), *questions])


def key_sheet(t: Translator, order: Order, variant: Variant) -> Markup:
    """The answers in one strip for marking, then each one worked, with what its slips give."""
    answers, worked = [], []
    for at, exercise in enumerate(variant.exercises):
        label, kind = f"{variant.prefix}{at + 1}", topic_name(t, exercise.kind)
        answer = tag("b", answer_text(t, exercise, exercise.answer))
        answers.append(tag("li", f"({label}) ", answer))
        name = f"{label}. {kind}"
        if variant.numbers:
            name = t("worksheet.exercise", place=label, kind=kind, number=str(variant.numbers[at]))
        slips = [t("worksheet.slips")]
        for slip, value in exercise.slips.items():
            gives, called = answer_text(t, exercise, value), t(f"practice.slip.{slip}.name")
            slips.append(t("worksheet.slip", value=gives, name=called))
        remark = tag("p", *(tag("span", words) for words in slips), css="tl-small tl-row")
        worked.append(tag("section", tag("h3", name), solution(t, exercise), remark))
    strip = tag("ol", *answers, css="practice-answers")
    return _sheet([_title(t, "key", order, variant)], [strip, *worked])


def _sheet(head: Sequence[Markup], body: Sequence[Markup]) -> Markup:
    """A table, since a printer repeats a table's head on every page.

    Safari's does not, so each question's number tells the variant as well.
    """
    top = tag("thead", tag("tr", tag("td", tag("header", *head))))
    rows = tag("tbody", *(tag("tr", tag("td", part)) for part in body))
    return tag("table", top, rows, css="practice-sheet", role="presentation")


SHEETS = {"questions": questions_sheet, "key": key_sheet}


def topic_name(t: Translator, kind: str) -> str:
    return t(f"setting.exercise.{kind}")


def _title(t: Translator, part: str, order: Order, variant: Variant) -> Markup:
    key = "worksheet.title_for" if order.has_students else "worksheet.title"
    return tag(
        "h2", t(key, part=t(f"worksheet.{part}"), seed=str(order.seed), variant=variant.name)
    )


def _blank(label: str) -> Markup:
    return tag("span", label, css="practice-blank")
