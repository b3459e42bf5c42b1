from playwright.sync_api import expect

from core.practice.generate import make_exercise
from tests.browser.driving import settle


def test_answering_by_keyboard_and_by_mouse(visit):
    page = visit("practice")
    field, verdict = page.get_by_label("Your answer"), page.locator("[data-role=practice-verdict]")
    field.fill(f"{make_exercise('entropy', 1).slips['ln']:.3f}")
    field.press("Enter")
    expect(verdict).to_contain_text("ln for log₂")
    expect(verdict).to_contain_text("Try once more")

    field.fill("0.1")  # left unchecked, it must not be handed in for the next exercise
    page.get_by_role("button", name="Next exercise").click()
    expect(page.get_by_role("spinbutton", name="Exercise")).to_have_value("2")
    settle(page)
    expect(field).to_have_value("")
    expect(verdict).to_have_count(0)

    field.fill(f"{make_exercise('entropy', 2).answer:.2f}")
    page.get_by_role("button", name="Check").click()
    expect(verdict).to_contain_text("Right.")


def test_the_longest_solution_fits_a_projector_and_answers_by_touch(visit):
    page = visit("practice?present=1&exercise=split", has_touch=True)
    page.get_by_role("button", name="sound").tap()
    expect(page.get_by_text("Try once more")).to_be_visible()
    page.get_by_role("button", name="skin").tap()
    expect(page.locator("[data-role=practice-verdict]")).to_contain_text(
        "The best leaves the least"
    )
    solution = page.locator("[data-role=practice-solution]")
    expect(solution.locator("details[open]")).to_contain_text("Split by stem")
    solution.get_by_text("Split by sound").tap()
    expect(solution.locator("details[open]")).to_contain_text("Split by sound")
    expect(solution).to_be_in_viewport(ratio=1)


def test_a_worksheet_and_its_key_open_with_no_server(visit, tmp_path):
    page = visit("practice?practice_tab=worksheet&sheet_kinds=[0,4]&sheet_variants=3")
    page.get_by_label("Passphrase").first.fill("plum tree")
    page.keyboard.press("Enter")
    settle(page)
    page.locator("[data-testid=stPopoverButton]:has-text('Export'):visible").click()
    expect(page.locator(".st-key-capture")).to_have_css("border-top-style", "none")  # it is first
    for name, solutions in (("Worksheets", 0), ("Answer key", 6)):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        download.value.save_as(tmp_path / "sheet.html")
        paper = visit((tmp_path / "sheet.html").as_uri(), offline=True)
        expect(paper.locator("[data-role=practice-solution]")).to_have_count(solutions)
