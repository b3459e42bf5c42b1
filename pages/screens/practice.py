"""Exercises to work by hand, on screen or on paper."""

from pages.settings.practice import TAB
from pages.stage.live import LiveStage
from pages.views.head import tabbed
from pages.views.practice.answering import one_exercise
from pages.views.practice.worksheet import worksheet

VIEWS = {"exercise": one_exercise, "worksheet": worksheet}


def show(stage: LiveStage) -> None:
    tabbed(stage, TAB, VIEWS, table=False)
