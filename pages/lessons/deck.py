"""One HTML file that needs no server: a whole lesson, or one view of a page."""

from collections.abc import Iterator

from markupsafe import Markup

from pages.lessons.lesson import Lesson, Step
from pages.lessons.narration import narration
from pages.lessons.slides import SlideStage, slide_view
from pages.line.settings import STEP as DESCENT_STEP
from pages.toolkit.document import document, joined, module_scripts
from pages.toolkit.serving import as_json
from pages.toolkit.stage import Progress, Stage, View
from pages.toolkit.text import Translator
from pages.toolkit.text.markup import tag
from pages.tree.settings import STEP as TREE_STEP


def lesson_deck(lesson: Lesson, language: str, progress: Progress = lambda *_: None) -> str:
    def slides() -> Iterator[Markup]:
        for number, step in enumerate(lesson.steps, start=1):
            progress(number - 1, len(lesson.steps))
            head = step_head(step.title[language], number, len(lesson.steps))
            yield slide(head + narration(step, language, offline=True), _view(step, language))

    pager = as_json({"texts": Translator(language).group("lesson")})
    main = tag("main", tag("nav", css="tl", data_pager=pager), joined(slides()))
    return document(lesson.title[language], language, "tl-presenting", main, *_scripts(main))


def page_deck(title: str, view: View, stage: Stage) -> str:
    language = stage.t.language
    drawn = slide_view(view, stage.store, language, presenting=False)
    main = tag("main", slide(tag("h1", title, css="lesson-title"), joined([drawn])))
    return document(title, language, "", main, *_scripts(main))


def step_head(title: str, number: int, steps: int) -> Markup:
    """The number is drawn with the title, so the two cannot disagree. The pager reads it here."""
    position = tag("span", f"{number} / {steps}", data_step=number, data_steps=steps)
    return tag("header", tag("h1", title, css="lesson-title"), position, css="lesson-head")


def slide(words: Markup, view: Markup) -> Markup:
    return tag("section", tag("div", words, css="tl"), view, css="deck-slide", hidden="")


def _view(step: Step, language: str) -> Markup:
    start = step.store()
    end = start.copy()
    view = slide_view(step.draw, start, language, step.controls)
    # Paper has no Play button, so it shows the tree grown and the descent finished.
    end.reset(TREE_STEP)
    if step.view.startswith("line.descent"):
        end.set(DESCENT_STEP, DESCENT_STEP.high)
    if end.values == start.values:
        return view
    ended = SlideStage(end, language, presenting=True).draw(step.draw).markup()
    return tag("div", view, css="deck-screen") + tag("div", ended, css="deck-paper")


def _scripts(main: Markup) -> Iterator[Markup]:
    if 'data-figure="' in main:  # Plotly is several megabytes, and few decks need it
        from plotly.offline import get_plotlyjs

        yield tag("script", Markup(get_plotlyjs()))
    yield from module_scripts("lessons/components/deck/deck.js")
