"""The controls in the top corner of every page."""

from collections.abc import Sequence
from typing import Any

from pages.toolkit.settings.app import LANGUAGE, PRESENTING
from pages.toolkit.stage.live import LiveStage


def corner(stage: LiveStage, group: str, topics: Sequence[str]) -> None:
    """`topics` are the pages in the menu's `group`."""
    place = {"group": group, "topics": topics}
    data = {"language": stage.t.language, "presenting": stage.presenting, **place}
    stage.picture("chrome", data, writes=[PRESENTING])
    stage.control(PRESENTING)
    if not stage.presenting:
        stage.control(LANGUAGE, label=False)


def undo_buttons(stage: LiveStage) -> None:
    """Drawn after the page, whose run may have added a step."""
    history = stage.visit.history

    def go_to(steps: Any) -> None:
        if type(steps) is int:
            history.go_to(steps)

    data = {"past": len(history.past), "future": len(history.future)}
    stage.picture("undo", {**data, "texts": stage.t.group("undo")}, actions={"steps": go_to})
