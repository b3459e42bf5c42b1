"""After an upgrade of Streamlit, this names each selector of ours that no longer matches."""

import re

from tests.browser.driving import ROOT, settle

CSS, SCRIPT = (
    (ROOT / f"pages/toolkit/js/streamlit.{ending}").read_text("utf-8") for ending in ("css", "js")
)
# After a question mark, .stName is a property in the script and no class.
NAME = re.compile(r'\[data-test[^]]*\]|\[class\*="[^"]*"\]|(?<!\?)\.st[A-Z-][\w-]*')
SELECTORS = r"""(css) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    const within = (parent) => [...(parent.cssRules ?? [])].flatMap(
        (rule) => rule.selectorText?.split(/, (?![^(]*\))/) ?? within(rule));
    return within(sheet).map((selector) => selector.replace(/:hover|:focus-\w+|::\w+/g, ""));
}"""
# Some states last for a moment only, so every change of the page is looked at.
WATCH = """(selectors) => {
    window.unmatched = selectors;
    const look = () => { unmatched = unmatched.filter((each) => !document.querySelector(each)); };
    new MutationObserver(look).observe(
        document, {subtree: true, childList: true, attributes: true});
    look();
}"""
EXPORT = "[data-testid=stPopoverButton]:has-text('Export'):visible"
SLOW_SEARCH = "forest?data=concrete&grid_trees=[100,200]&grid_folds=10&forest_seed=731&present=1"
PHONE = {"width": 390, "height": 800}  # where the pages' links move into a sidebar
# Boxes that show only after a failure. Of Streamlit they need a key's class, as many others do.
AFTER_FAILURE = {".st-key-unkept", ".st-key-overview .tl .tl-error"}
# Streamlit's own sign of a long run, which we hide. No step of the tour brings it up.
NOT_REACHED = {*AFTER_FAILURE, '[data-testid="stStatusWidget"]'}
# Links, each with what to click there, that between them show all that is styled.
TOUR = [
    ("?criterion=[", []),
    ("data", ["[data-testid=stPopoverButton]:has-text('Paste'):visible"]),
    ("data?data_tab=pairs", []),
    ("impurity?pile_tab=list&present=1", []),
    ("tree?export=dot", [EXPORT, "[data-testid=stGraphVizChart] .node text >> nth=0"]),
    ("tree?export=rules", [EXPORT]),
    (SLOW_SEARCH, [".st-key-head [role=tab]:has-text('Grid')", ".heatmap button >> nth=0"]),
    ("regression?data=diabetes&reg_picture=plane", []),
    ("compare?present=1", []),
    ("forest?forest_tab=votes", []),
    ("forest?forest_tab=grid", [".st-key-toolbar [data-testid=stPopoverButton]:visible >> nth=0"]),
    ("practice?present=1", []),
    ("practice?practice_tab=worksheet", [EXPORT]),
    ("lessons", []),
    ("lessons?lesson=evaluation&step=9&present=1", []),
]


def test_every_selector_matches_somewhere(visit):
    attributes = [f"[{name}]" for name in re.findall(r'"(data-test[\w-]*)"', SCRIPT)]
    unmatched = None
    for link, clicks in TOUR:
        page = visit(link) if link != "lessons" else visit(link, viewport=PHONE)
        if unmatched is None:
            # A name inside :is() or :not() could be lost unseen, so each is also tried alone.
            whole = filter(NAME.search, page.evaluate(SELECTORS, CSS))
            unmatched = sorted({*whole, *NAME.findall(CSS + SCRIPT), *attributes} - NOT_REACHED)
        page.evaluate(WATCH, unmatched)
        for selector in clicks:
            page.locator(selector).click()
            settle(page)
        page.wait_for_timeout(500)  # for what a popover loads
        unmatched = page.evaluate("unmatched")
    assert not unmatched, "\n".join(unmatched)
