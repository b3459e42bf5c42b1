"""The hardest things that visitors can do within the limits. host.py runs and measures them."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.load import tables
from benchmarks.load.visitor import Visitor, visitor_at

VISITORS, CHANGES, SESSIONS = 30, 20, 490
PAGES = ("data", "tree", "forest", "boosting", "compare", "line", "regression")
# Beyond each tab as it opens: the views that do the most work.
SUB_VIEWS = (
    "tree?tree_tab=regions&tree_depth=none",
    "tree?tree_tab=overfitting&overfit=post&tree_depth=none",
    "tree?tree_tab=overfitting&overfit=pruning&tree_depth=none",
    "tree?tree_tab=overfitting&overfit=nudge&tree_depth=none",
    "forest?forest_tab=samples&sample_view=tree",
    "forest?forest_tab=votes&votes_view=regions",
    "boosting?boosting_tab=tune&boost_method=adaboost",
    "forest?forest_tab=tune&metric=roc_auc",
)
ENDLESS = (
    "tree?tree_tab=overfitting&overfit=pruning&tree_depth=none&metric=roc_auc",
    "forest?forest_tab=grid&grid_folds=6",
    "forest?forest_tab=features&features_view=selection&selection_rows=none",
    "boosting?boosting_tab=adaboost&worked_rounds=50",
    "compare?compare_tab=models",
)
Case = Callable[[Visitor], Awaitable[str]]  # it gives a remark


async def _open(visitor: Visitor, page: str, picture: str, **settings: object) -> str:
    taken = await visitor.open(page, **{"data": visitor.table, **settings})
    _require_memory_sufficed(visitor)
    assert visitor.shows(picture), f"/{page} shows no {picture}"
    return f"Answered in {taken:.1f} s"


def _go_to(visitor: Visitor, view: str) -> None:
    visitor.page, query = view.split("?")
    visitor.query = f"data={visitor.table}&{query}"


def _require_memory_sufficed(visitor: Visitor) -> None:
    assert b"needs more memory" not in visitor.last_answer, "refused for lack of memory"


async def _download(visitor: Visitor, button: str) -> float:
    """From the Export menu."""
    menu = WidgetState(id=visitor.widget("page-export").id, bool_value=True)
    await visitor.act(menu)
    taken = await visitor.act(menu, WidgetState(id=visitor.widget(button).id, trigger_value=True))
    assert visitor.shows("download"), f"{button} gave no file"
    return taken


@asynccontextmanager
async def _crowd(beside: Visitor, size: int = VISITORS) -> AsyncIterator[list[Visitor]]:
    async with AsyncExitStack() as stack:
        address = beside.address.geturl()
        yield [await stack.enter_async_context(visitor_at(address)) for _ in range(size)]


async def _meanwhile(bystander: Visitor, work: Awaitable[object]) -> str:
    working, waits = asyncio.ensure_future(work), list[float]()
    while not (await asyncio.wait([working], timeout=1))[0]:
        waits.append(await bystander.open("tree", data="iris", tree_depth=1 + len(waits) % 5))
    await working
    median, slowest = 1000 * sorted(waits)[len(waits) // 2], 1000 * max(waits)
    return f"A light control meanwhile: median {median:.0f} ms, slowest {slowest:.0f} ms"


async def uploads(bystander: Visitor) -> str:
    """30 visitors each upload 9.8 MB, then open /tree together"""
    content = tables.noise(2)

    async def work(visitors: list[Visitor]) -> None:
        await asyncio.gather(*(v.upload(content, f"{at}.csv") for at, v in enumerate(visitors)))
        await asyncio.gather(*(_open(visitor, "tree", "tree") for visitor in visitors))

    async with _crowd(bystander) as crowd:
        return await _meanwhile(bystander, work(crowd))


async def forests(bystander: Visitor) -> str:
    """30 visitors together each grow their own 500 trees on 5,000 noisy built-in rows"""
    asked = {"data": "noisy_moons", "size": 5000, "noise": 1, "forest_trees": 500}
    async with _crowd(bystander) as crowd:
        opening = (
            _open(visitor, "forest", "treewall", **asked, forest_seed=seed)
            for seed, visitor in enumerate(crowd)
        )
        return await _meanwhile(bystander, asyncio.gather(*opening))


async def idle(visitor: Visitor) -> str:
    """490 visitors each open a tree of their own, and stay"""
    async with _crowd(visitor, SESSIONS) as crowd:
        for seed, other in enumerate(crowd):
            await _open(other, "tree", "tree", data="wine", split_seed=seed)
        await visitor.upload(tables.noise(100), "classes.csv")
        return "Then a tree with 100 classes. " + await _open(visitor, "tree", "tree")


async def regions(visitor: Visitor) -> str:
    """Regions on text axes with 20,000 and 2,000 values"""
    await visitor.upload(tables.many_categories(), "shops.csv")
    settings = {"features": "[0,1]", "tree_tab": "regions", "tree_depth": "none"}
    return await _open(visitor, "tree", "regions", **settings)


async def workbook(visitor: Visitor) -> str:
    """Workbooks whose cells share texts of up to 10,000 letters: XLSX, XLS and ODS"""
    files = tables.shared_texts(10_000), tables.old_shared_texts(8000, 60_000, 10)
    for content in (*files, tables.repeated_text()):
        await visitor.upload(content, "long")
        assert b"unpacks to more than" in visitor.last_answer
    await visitor.upload(tables.shared_texts(240), "short.xlsx")
    assert visitor.table
    return "Refused; with 48 MB of text, read"


async def changes(visitor: Visitor) -> str:
    """20 quick changes of depth and criterion on 100,000 x 20 with 100 classes"""
    await visitor.upload(tables.noise(100), "classes.csv")
    await _open(visitor, "tree", "tree")
    for change in range(CHANGES):
        criterion = ("gini", "entropy", "gain_ratio")[change % 3]
        visitor.query = f"data={visitor.table}&criterion={criterion}&tree_depth={20 - change % 7}"
        await visitor.send(by_address=True)
        await asyncio.sleep(0.3)
    await visitor.drain()
    return "Then no limit. " + await _open(visitor, "tree", "tree", tree_depth="none")


async def grid(visitor: Visitor) -> str:
    """A grid of 23 depths by 3 sizes on that table"""
    await visitor.upload(tables.noise(100), "classes.csv")
    picks = {"grid_depth": [*range(21), 25, 30], "grid_trees": [5, 10, 20]}
    return await _open(visitor, "forest", "heatmap", forest_tab="grid", **picks)


async def alternating(visitor: Visitor) -> str:
    """One tree on 100,000 rows of alternating labels, and its offline copy"""
    await visitor.upload(tables.alternating(), "turns.csv")
    taken = await visitor.open("tree", data=visitor.table, features="[0]", tree_depth="none")
    assert b"hundreds of levels deep" in visitor.last_answer
    await visitor.upload(tables.alternating(14_000), "fewer.csv")
    remark = await _open(visitor, "tree", "tree", features="[0]", tree_depth="none", held_out=0)
    copying = await _download(visitor, "offline")
    assert b"Working" in visitor.last_answer, "the copy showed no progress"
    return (
        f"Refused in {taken:.1f} s. On 14,000 rows: {remark.lower()}, the copy in {copying:.1f} s"
    )


async def selection(visitor: Visitor) -> str:
    """Keep the top k, on all rows with 100 classes"""
    await visitor.upload(tables.noise(100), "classes.csv")
    settings = {"forest_tab": "features", "features_view": "selection", "selection_rows": "none"}
    return await _open(visitor, "forest", "selection", **settings)


async def workspace(visitor: Visitor) -> str:
    """A 14 MB workspace of empty lists"""
    await visitor.upload(tables.empty_lists(), "lists.json")
    assert b"tl-error" in visitor.last_answer
    return "Refused"


async def worksheets(visitor: Visitor) -> str:
    """The worked key to 500 students' worksheets"""
    await visitor.open("practice", practice_tab="worksheet", sheet_public=1)
    await visitor.send_file("sheet_students", b"Student\n" * 500, "class")
    return f"Made in {await _download(visitor, 'sheet_key'):.1f} s"


async def leaving(visitor: Visitor) -> str:
    """Five long jobs on 100 classes, each left after five seconds"""
    content, waits = tables.noise(100), []
    for at, view in enumerate(ENDLESS):
        async with _crowd(visitor, 1) as (other,):
            await other.upload(content, "classes.csv")
            _go_to(other, view)
            await other.send(by_address=True)
            await asyncio.sleep(5)
        start = time.monotonic()
        await visitor.upload(tables.shared_texts(5, 50), f"{at}.xlsx")  # which needs a turn
        waits.append(time.monotonic() - start)
    return f"The next job was done within {max(waits):.1f} s"


async def _every_tab(visitor: Visitor, **settings: object) -> str:
    seconds = {}
    for page in PAGES:
        seconds[page] = await visitor.open(page, data=visitor.table, **settings)
        _require_memory_sufficed(visitor)
        tabs = next((widget for widget in visitor.widgets if widget.kind == "tabs"), None)
        for id, label in tabs.proto["options"][1:] if tabs else ():
            assert tabs
            taken = await visitor.act(tabs.message(**{tabs.proto["id"]: id}))
            seconds[f"{page}, {label}"] = taken
            _require_memory_sufficed(visitor)
    for view in SUB_VIEWS:
        _go_to(visitor, view)
        seconds[view] = await visitor.act(by_address=True)
        _require_memory_sufficed(visitor)
    slowest = max(seconds, key=seconds.__getitem__)
    return f"Slowest: /{slowest}, {seconds[slowest]:.1f} s"


async def tabs_categories(visitor: Visitor) -> str:
    """Every tab on the table of 20,000 categories"""
    await visitor.upload(tables.many_categories(), "shops.csv")
    return await _every_tab(visitor, features="[0,1]")


async def tabs_classes(visitor: Visitor) -> str:
    """Every tab on the table of 100 classes"""
    await visitor.upload(tables.noise(100), "classes.csv")
    return await _every_tab(visitor)


async def tabs_narrow(visitor: Visitor) -> str:
    """Every tab on 100,000 x 3 with 100 classes, where gradient boosting is allowed"""
    await visitor.upload(tables.noise(100, columns=3), "narrow.csv")
    return await _every_tab(visitor)


async def tabs_wide(visitor: Visitor) -> str:
    """Every tab on 10,000 x 200 with 100 classes"""
    await visitor.upload(tables.noise(100, 10_000, 200), "wide.csv")
    return await _every_tab(visitor)


async def aligned(visitor: Visitor) -> str:
    """Local limits: space-aligned text with blanks, 500 x 1,000"""
    await visitor.upload(tables.aligned(), "aligned.txt")
    assert visitor.table
    return "Read"


async def largest(visitor: Visitor) -> str:
    """Local limits: five clicks on 2,000,000 x 25"""
    await visitor.upload(tables.noise(2, 2_000_000, 25, digits=1), "largest.csv")
    first = await _open(visitor, "tree", "tree")
    clicks = [await visitor.act() for _ in range(5)]
    return f"{first}; the slowest click in {max(clicks):.2f} s"


PUBLIC: list[Case] = [
    *(uploads, regions, workbook, changes, grid, alternating, selection, workspace),
    *(forests, worksheets, leaving, tabs_categories, tabs_classes, tabs_narrow),
    *(tabs_wide, idle),
]
LOCAL: list[Case] = [aligned, largest]
