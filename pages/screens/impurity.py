"""How mixed a pile is, and how much parting it helps."""

from pages.settings.impurity import TAB
from pages.stage.live import LiveStage
from pages.views.head import tabbed
from pages.views.impurity.one_pile import pile_of_balls, typed_list
from pages.views.impurity.two_piles import split_balls, split_numbers

VIEWS = {"balls": pile_of_balls, "list": typed_list, "split": split_balls, "numbers": split_numbers}


def show(stage: LiveStage) -> None:
    tabbed(stage, TAB, VIEWS, table=False)
