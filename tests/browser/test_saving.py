"""Any view saves as SVG and PNG, with its title and legend."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image


def save(page, kind):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Save as {kind}").click()
    return download.value.path().read_bytes()


@pytest.mark.parametrize(
    ("path", "words"),
    [("line?data=plant", {"temperature", "MSE"}), ("impurity?pile_tab=balls", {"Gini", "0.4444"})],
)
def test_a_view_saves_as_it_looks(visit, path, words):
    page = visit(f"{path}&lang=en")
    picture, title = page.locator("[data-role=picture]"), page.locator(".tl-headline")
    on_screen = Image.open(io.BytesIO(picture.screenshot())).convert("L")
    headline, corner, box = (
        title.locator("h2").inner_text(),
        title.bounding_box(),
        picture.bounding_box(),
    )
    page.get_by_role("button", name="Export").click()
    file = save(page, "SVG")
    assert {headline, *words} <= {text.strip() for text in ElementTree.fromstring(file).itertext()}
    assert not re.search(rb"foreignObject|class=|var\(|color\(|NaN", file)

    left, top = box["x"] - corner["x"] + 16, box["y"] - corner["y"] + 16
    place = [3 * edge for edge in (left, top, left + box["width"], top + box["height"])]
    saved = Image.open(io.BytesIO(save(page, "PNG"))).convert("L").crop(place)
    small = [np.ravel(image.resize((40, 20), Image.BOX)) for image in (saved, on_screen)]
    assert np.corrcoef(small)[0, 1] > 0.7  # the buttons are left out


def test_a_saved_plane_keeps_its_sharp_cells_and_marks_a_note_that_is_cut(visit):
    page = visit("forest?data=loan&lang=en", viewport={"width": 1100, "height": 768})
    page.get_by_role("button", name="Export").click()
    drawing = ElementTree.fromstring(save(page, "SVG"))
    assert "pixelated" in drawing.find(".//{*}image").get("style")
    note = page.locator("[data-role=plane-note]")
    assert note.inner_text() in " ".join(" ".join(drawing.itertext()).split())  # which wraps
    note.evaluate("note => (note.style.whiteSpace = 'nowrap')")
    drawing = ElementTree.fromstring(save(page, "SVG"))
    assert next(text for text in drawing.itertext() if text.startswith("Refit")).endswith("…")
