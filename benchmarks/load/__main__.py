"""A class on one public server, on loopback: the time that answers take, and its memory."""

import argparse
import asyncio
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from benchmarks.engine.tables import classes
from benchmarks.load.memory import megabytes
from benchmarks.load.visitor import Visitor, Widget, visitor_at
from core.limits import PUBLIC_LIMITS
from core.tables.catalogue import CATALOGUE
from tests.browser.driving import serve

PAGES = ["data", "impurity", "tree", "tree", "forest", "forest", "boosting", "compare", "line"]
PAGES += ["regression", "practice"]
CONTROLS = ("setting", "tabs", "selectbox", "button_group", "checkbox", "number_input")
HOLDING_ONE_IN = 4  # of the learners drag their sliders; the others click on the track
HELD_SECONDS, SECONDS_PER_STOP = 2.0, 0.1
PAUSE = 5.0  # seconds between one learner's actions
PRIVATE = "private_column"  # a name in the analyst's table, which no learner may ever be sent
TREES, FOLDS, COLUMNS = 500, 3, 20


@dataclass
class Record:
    until: float
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    searches: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    previews: list[float] = field(default_factory=list)
    declined: int = 0  # of those, left until the release
    leaks: int = 0

    @property
    def is_running(self) -> bool:
        return time.monotonic() < self.until


async def learner(address: str, seed: int, pages: list[str], record: Record) -> None:
    """Works a control chosen at random; one time in six, goes to another page and table."""
    chance = random.Random(seed)
    await asyncio.sleep(chance.uniform(0, PAUSE))
    async with visitor_at(address) as visitor:
        while record.is_running:
            next_action = time.monotonic() + PAUSE * chance.uniform(0.8, 1.2)
            controls = [
                widget
                for widget in visitor.widgets
                if widget.kind in CONTROLS and "page-present" not in widget.id
            ]
            if controls and chance.random() > 1 / 6:
                control = chance.choice(controls)
                if control.kind == "setting" and seed % HOLDING_ONE_IN == 0:
                    await hold(visitor, control, chance, record)
                taken = await visitor.act(control.at_random(chance))
            else:
                taken = await visitor.open(chance.choice(pages), data=chance.choice([*CATALOGUE]))
            record.seconds[visitor.page].append(taken)
            record.leaks += PRIVATE.encode() in visitor.last_answer
            await asyncio.sleep(next_action - time.monotonic())


async def hold(visitor: Visitor, slider: Widget, chance: random.Random, record: Record) -> None:
    """Drags a slider from stop to stop. As in a browser, one question is in flight at a time."""
    position, last = slider.proto["position"], len(slider.proto["options"]) - 1
    release, step = time.monotonic() + HELD_SECONDS, chance.choice((-1, 1))
    while last and time.monotonic() < release:
        step = step if 0 <= position + step <= last else -step
        taken, is_drawn = await visitor.preview(slider, position := position + step)
        record.previews.append(taken)
        record.declined += not is_drawn
        await asyncio.sleep(SECONDS_PER_STOP - taken)


async def analyst(address: str, record: Record) -> None:
    """Uploads a table, and runs the largest search allowed on it, again and again."""
    rows_in_a_fit = PUBLIC_LIMITS.work // (TREES * FOLDS * COLUMNS)
    rows = int(rows_in_a_fit * FOLDS / (FOLDS - 1) / 0.8) - 5
    table = classes(rows).round(4).rename(columns={"x0": PRIVATE}).to_csv(index=False)
    async with visitor_at(address) as visitor:
        await visitor.upload(table.encode(), "private.csv")
        assert PRIVATE.encode() in visitor.last_answer
        while record.is_running:
            search = {"grid_trees": [TREES], "grid_depth": "[5,10,0]", "grid_folds": FOLDS}
            seed = len(record.searches)
            taken = await visitor.open(
                "forest", data=visitor.table, forest_tab="grid", forest_seed=seed, **search
            )
            assert visitor.shows("heatmap"), "the search was refused"
            record.searches.append(taken)


async def watch_memory(pid: int, record: Record) -> None:
    while record.is_running:
        await asyncio.sleep(min(60, record.until - time.monotonic()))
        record.megabytes.append(megabytes(pid))


async def hold_class(
    address: str, pid: int, learners: int, pages: list[str], minutes: float
) -> Record:
    record = Record(until=0)
    async with visitor_at(address) as lecturer:  # who opens each page before the class
        for page in pages:
            await lecturer.open(page)
    record.until = time.monotonic() + 60 * minutes
    everyone = asyncio.gather(
        *(learner(address, seed, pages, record) for seed in range(learners)),
        analyst(address, record),
        watch_memory(pid, record),
    )
    await asyncio.wait_for(everyone, 60 * minutes + 120)
    return record


def report(record: Record) -> None:
    print("| Page | Answers | Median, ms | 95th percentile | Slowest |\n|---|---|---|---|---|")
    every = [taken for seconds in record.seconds.values() for taken in seconds]
    held = [("held sliders", record.previews)] if record.previews else []
    for page, seconds in [*sorted(record.seconds.items()), ("all", every), *held]:
        figures = " | ".join(f"{1000 * s:.0f}" for s in np.percentile(seconds, [50, 95, 100]))
        print(f"| {page} | {len(seconds)} | {figures} |")
    print(f"\nSearches: {len(record.searches)}, median {np.median(record.searches):.1f} s")
    print(f"Stops of held sliders that were not drawn: {record.declined}")
    print(f"Answers with another visitor's data: {record.leaks}")
    print("Server memory each minute, MB:", *(f"{size:.0f}" for size in record.megabytes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=50)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--pages", nargs="+", choices=sorted(set(PAGES)), default=PAGES)
    asked = parser.parse_args()
    with serve(TREELINE_PUBLIC="1") as (address, server):
        lesson = hold_class(address, server.pid, asked.learners, asked.pages, asked.minutes)
        report(asyncio.run(lesson))
        print(f"At its peak: {megabytes(server.pid, 'VmHWM')}")


if __name__ == "__main__":
    main()
