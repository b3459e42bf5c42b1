"""The controls in the top corner of every page."""

import streamlit as st

from pages.settings.app import LANGUAGE, PRESENTING
from pages.stage.live import LiveStage
from pages.text.markup import tag


def corner(stage: LiveStage) -> None:
    stage.picture("chrome", {"language": stage.t.language}, writes=[PRESENTING])
    stage.control(PRESENTING)
    if stage.presenting:
        st.html(tag("span", css="tl-presenting"))  # the stylesheet looks for this
    else:
        stage.control(LANGUAGE, label=False)
