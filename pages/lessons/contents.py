"""The list of lessons: Treeline's, the host's and the visitor's own."""

from collections import Counter
from functools import partial
from typing import Any

from core.tables.table import Source
from pages.lessons.checking import wording
from pages.lessons.files import lesson_files, load_lesson, read_lesson
from pages.lessons.lesson import Fault, Place
from pages.lessons.own import adopt, edit, new_lesson, own_lessons
from pages.lessons.settings import LEFT_OFF, LESSON, STEP
from pages.toolkit.stage.live import LiveStage
from pages.toolkit.stage.uploading import in_next_run
from pages.toolkit.text.markup import tag


def contents(stage: LiveStage) -> None:
    t, store = stage.t, stage.store
    cards: list[dict[str, Any]] = []
    faults = []
    for id in lesson_files():
        try:
            lesson = load_lesson(id)
        except Fault as fault:
            faults.append(fault.told(t))
            continue
        words, pages = (lesson.title, lesson.summary), [step.page for step in lesson.steps]
        cards.append({**_card(stage, id, words, pages), "number": len(cards) + 1})
    for id, kept in own_lessons(store).items():
        words = wording(kept["title"], Place()), wording(kept["summary"], Place())
        cards.append(_card(stage, id, words, [step["page"] for step in kept["step"]]))

    with stage.box("contents"):
        with stage.box("head", row=True):
            lines = tag("h2", t("lesson.headline")), tag("p", t("lesson.hint"), css="tl-hint")
            stage.html(tag("header", *lines, css="lessons-headline"))
            begin = partial(_begin, stage, t("editor.untitled"))
            stage.button("new-lesson", t("editor.new"), begin, icon="add")
            stage.upload("lesson", t("editor.open"), in_next_run(partial(_open, stage)))
        for told in faults:
            stage.say(told, "error")
        actions = {name: partial(_act, stage, name) for name in ("start", "resume", "change")}
        data = {"cards": cards, "texts": t.group("lesson")}
        stage.picture("contents", data, actions=actions)


def _card(stage: LiveStage, id: str, words: Any, pages: list[str]) -> dict[str, Any]:
    title, summary = (each[stage.t.language] for each in words)
    commonest = max(pages, key=Counter(pages).__getitem__, default="")
    return {
        "id": id,
        "title": title or stage.t("editor.untitled"),
        "summary": summary,
        "steps": len(pages),
        "length": stage.t("lesson.length", steps=len(pages)),
        "leftOff": min(_left_off(stage, id), len(pages)),
        "cover": id if id == "impurity" else commonest,  # most of its steps show a tree
    }


def _left_off(stage: LiveStage, id: str) -> int:
    number: int = stage.store.documents.get(id, {}).get(LEFT_OFF.id, 1)
    return number


def _act(stage: LiveStage, action: str, id: Any) -> None:
    store = stage.store
    # A message may arrive twice, and the first has left the list.
    if store.get(LESSON) is not None or id not in [*lesson_files(), *own_lessons(store)]:
        return
    if action == "change":
        edit(store, id if id in own_lessons(store) else adopt(store, load_lesson(id)))
        return
    own = own_lessons(store).get(id)
    steps = len(own["step"] if own else load_lesson(id).steps)
    store.set(LESSON, id)
    store.set(STEP, max(1, min(steps, _left_off(stage, id))) if action == "resume" else 1)


def _begin(stage: LiveStage, title: str) -> None:
    edit(stage.store, new_lesson(stage.store, title))


def _open(stage: LiveStage, source: Source) -> None:
    if stage.store.get(LESSON) is not None:
        return
    try:
        edit(stage.store, adopt(stage.store, read_lesson("", source.name, source.content)))
    except Fault as fault:
        stage.notify(f"{fault.told(stage.t)} {stage.t('app.unchanged')}")
