from playwright.sync_api import expect

from tests.browser.driving import go, settle
from tests.core.tables.files import workbook

CONFIRM = "[data-role=target-confirm]"
FRUIT = "重量,颜色,水果\n150,红,苹果\n120,黄,香蕉\n160,绿,苹果\n110,黄,香蕉\n".encode("gbk")


def give(page, content, name):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("[data-testid=stMain] input[type=file]").set_input_files(file)


def upload(page, content, name="fruit.csv"):
    give(page, content, name)
    expect(page.locator(".target")).to_contain_text(name)
    page.locator(CONFIRM).click()
    page.locator(".sheet").wait_for()
    settle(page)


def cell(page, line, column):
    return page.locator(f'.sheet [data-spot="{line} {column}"]')


def choose(page, menu, option):
    page.get_by_role("combobox", name=menu).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def test_an_upload_outlives_a_bad_file_a_page_and_a_language_and_is_private(visit):
    page = visit("data")
    upload(page, FRUIT)
    give(page, b"\x00\x01\x02" * 99, "photo.png")
    expect(page.get_by_role("alert")).to_contain_text("not text or a workbook")
    expect(cell(page, 0, 2)).to_have_text("苹果")
    go(page, "tree")
    expect(page.locator("[data-role=tree-node]").first).to_contain_text("重量")
    page.get_by_text("中文").click()
    page.get_by_role("link", name="数据").click()
    expect(cell(page, 0, 2)).to_have_text("苹果")

    stranger = visit(page.url)
    expect(stranger.locator(".sheet")).to_contain_text("是否贷款")
    assert "苹果" not in stranger.content()
    assert "fruit" not in stranger.content()


def test_a_new_table_asks_what_to_predict_and_enter_accepts(visit):
    page = visit("data")
    rows = "".join(f"{n % 7},{n % 5 / 2},東京,{'はい' if n % 3 else 'いいえ'}\n" for n in range(40))
    give(page, f"年齢,体重,住所,合格\n{rows}".encode("cp932"), "survey.csv")
    page.locator("[data-role=encoding]", has_text="年齢").click()
    expect(page.locator(CONFIRM)).to_have_text("Predict “合格”")
    expect(page.locator(CONFIRM)).to_be_focused()
    expect(page.locator(CONFIRM)).to_be_in_viewport(ratio=1)
    page.get_by_role("radio", name="住所").check()
    expect(page.locator("[data-role=target-verdict]")).to_contain_text("nothing to tell apart")
    expect(page.locator(CONFIRM)).to_be_disabled()
    page.get_by_role("radio", name="体重").check()
    page.keyboard.press("Enter")
    expect(page.locator("[data-role=target]")).to_contain_text("Predicting “体重”")
    expect(page.locator(":focus")).to_have_css("outline-style", "none")  # a box, not a control


def test_a_second_file_overtakes_one_that_is_being_read(visit):
    page = visit("data")
    give(page, b"1 2 3\n4 6 5\n" * 400_000, "slow.txt")
    page.get_by_text("Reading “slow.txt”").wait_for()
    upload(page, FRUIT)
    expect(cell(page, 0, 2)).to_have_text("苹果")


def test_the_menu_leads_to_an_upload_with_a_choice_of_sheet_or_a_paste(visit):
    page = visit("regression")
    choose(page, "Table", "Open your own table…")
    first, second = ([["x", name], [1, 2], [2, 5], [4, 6]] for name in ("height", "weight"))
    upload(page, workbook(Spring=first, Autumn=second), "book.xlsx")
    expect(page.locator("[data-role=target]")).to_contain_text("height")
    choose(page, "Sheet", "Autumn")
    expect(page.locator(CONFIRM)).to_contain_text("weight")

    page.get_by_role("button", name="Paste").click()
    page.locator("textarea").fill("hours\tresult\n1\tfail\n5\tpass\n7\tpass")
    page.get_by_role("button", name="Use this table").click()
    page.get_by_role("button", name="Predict “result”").click()
    expect(cell(page, 1, 1)).to_have_text("pass")


def test_a_users_text_stays_text(visit):
    names = ["<b>a</b>", "$x$", "![](x)", 'a_b & "c"', "=1+1", "长" * 200]
    rows = [names, *([name, "007", "NA", name, name, name] for name in names)]
    page = visit("data")
    upload(page, "\n".join(map("\t".join, rows)).encode(), "<i>![](y).tsv")
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert ",'=1+1," in download.value.path().read_text("utf-8-sig")
    page.keyboard.press("Escape")
    for tab, picture in (("Table", ".sheet"), ("Columns and target", ".columns-box")):
        page.get_by_role("tab", name=tab, exact=True).click()
        for name in names:
            expect(page.locator(picture)).to_contain_text(name)
        assert (
            page.locator(".st-key-screen-data :is(img, .katex, b b, td b:text-is('a'))").count()
            == 0
        )
        assert page.locator("[data-testid=stMain]").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_cells_and_rows_are_edited_and_restored(visit):
    page = visit("data")
    cell(page, 0, 1).click()
    page.keyboard.type("50\n61\n")  # Enter moves down, and typing opens the next cell
    cell(page, 0, 4).click()
    cell(page, 0, 4).locator("select").select_option("New label…")
    page.keyboard.type("maybe\n")
    expect(page.locator("[data-role=target]")).to_contain_text("maybe")
    page.get_by_role("button", name="Delete row 6").click()
    expect(page.locator(".sheet tbody tr")).to_have_count(5)
    page.get_by_role("button", name="Add a row").click()
    expect(page.locator("[data-role=note]")).to_contain_text("1 row has no")
    settle(page)
    page.reload()  # the link holds every edit
    expect(page.locator(".sheet-changed")).to_have_text(["50", "maybe", "61"])
    page.get_by_role("button", name="Back to the original").click()
    expect(cell(page, 0, 1)).to_have_text("36")


def test_typed_numbers_are_read_as_a_files_are_or_refused(visit):
    page = visit("data")
    cell(page, 0, 1).click()
    page.keyboard.type("1,5\n")
    expect(cell(page, 0, 1)).to_have_text("1.5")
    before = cell(page, 1, 1).inner_text()
    page.keyboard.type("abc\n")
    expect(page.locator(".st-key-status")).to_contain_text("“abc” is not one")
    expect(cell(page, 1, 1)).to_have_text(before)

    page = visit("tree?data=wine&tree_tab=predict")
    field = page.locator("[data-role=row-cell]").first
    for typed in ("13,25", "1..3"):
        field.fill(typed)
        field.press("Enter")
        expect(field).to_have_value("13.25")
    expect(page.locator(".st-key-status")).to_contain_text("“1..3” is not one")


def test_the_enter_that_confirms_an_ime_entry_does_not_end_the_edit(visit):
    page = visit("data")
    cell(page, 0, 1).click()
    field = cell(page, 0, 1).locator("input")
    field.fill("４２")
    for chromium_or_safari in ({"isComposing": True}, {"keyCode": 229}):
        field.dispatch_event("keydown", {"key": "Enter", **chromium_or_safari})
        expect(field).to_be_focused()
    field.press("Enter")
    expect(cell(page, 0, 1)).to_have_text("42")


def test_a_table_from_the_gallery_gets_a_kind_an_order_and_a_cut(visit):
    page = visit("data?data_tab=gallery")
    page.locator("[data-table=tennis]").click()
    expect(cell(page, 0, 0)).to_have_text("sunny")
    page.get_by_role("tab", name="Columns and target").click()
    page.get_by_label("temperature: Kind").select_option("Ordered")
    page.get_by_role("button", name="Move “mild” lower").click()
    expect(page.locator(".columns-chip")).to_have_text(["mild", "hot", "cool"])
    page.get_by_label("temperature: Fixed cut").select_option("cool")
    page.get_by_role("checkbox", name="outlook").uncheck()
    expect(page.locator(".columns-unused")).to_contain_text("outlook")
    go(page, "tree")
    expect(page.locator("[data-role=tree-node]").filter(has_text="≥ cool").first).to_be_visible()


def test_a_feature_opens_enlarged_and_zooms_in_and_out(visit):
    page = visit("data?data=loan&data_tab=features")
    page.locator("[data-role=feature]").filter(has_text="income").click()
    far_tick = page.locator(".pairs .tl-axes text").filter(has_text="12,000")
    expect(far_tick).to_be_visible()
    box = page.locator(".pairs-plot").bounding_box()
    page.mouse.move(box["x"] + 100, box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + 400, box["y"] + 300, steps=3)
    page.mouse.up()
    expect(far_tick).to_be_hidden()
    page.locator(".pairs-plot").dblclick()
    expect(far_tick).to_be_visible()


def test_pairs_reads_a_row_as_text_and_zooms_and_hides_a_class(visit):
    page = visit("data")
    rows = (f"{row},{row * row},<i>{'ab'[row % 2]}" for row in range(1, 9))
    upload(page, "\n".join(["<b>width</b>,area,kind", *rows]).encode())
    page.get_by_role("tab", name="Pairs").click()
    plot, tip = page.locator(".pairs-plot"), page.locator(".pairs-tip")
    marks = plot.locator(".tl-dots")
    expect(marks).to_have_count(2)
    count = "paths => paths.map((path) => path.getAttribute('d')).join('').split('M').length - 1"
    assert marks.evaluate_all(count) == 8
    odd, box = marks.last.bounding_box(), plot.bounding_box()
    page.get_by_role("button", name="<i>b").click()
    expect(marks).to_have_count(1)
    even = marks.bounding_box()
    page.mouse.move(even["x"] + even["width"] - 5, even["y"] + 5)
    expect(tip).to_have_text("Row 8<b>width</b> 8area 64kind <i>a")
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, odd["y"] + odd["height"])
    page.mouse.up()
    assert 0 < marks.evaluate_all(count) < 4
    page.get_by_role("button", name="Zoom out").click()
    assert marks.evaluate_all(count) == 4
