"""Runs the hardest cases that the limits allow against a server whose memory is capped.

The server is on loopback. The public cases share one, so each starts with whatever the others have
left. A case fails if the resident peak passes the cap, or if work is refused for lack of memory.
Linux only.
"""

import argparse
import asyncio
import time
from functools import partial
from pathlib import Path

from benchmarks.load.cases import LOCAL, PUBLIC, Case
from benchmarks.load.memory import cap_memory, forget_peak, join_cgroup, megabytes
from benchmarks.load.visitor import visitor_at
from tests.browser.driving import serve

SERVERS = [("1", 1000, PUBLIC), ("0", 6000, LOCAL)]  # TREELINE_PUBLIC, the cap in MB, the cases
ALLOCATED_PER_RESIDENT = 3  # the kernel counts what is never touched too: 8 MB for each thread
MOST_SECONDS = 900  # for one case


async def warm_up(address: str) -> None:
    async with visitor_at(address) as lecturer:
        await lecturer.open("forest")  # which waits for the engine
        await lecturer.open("compare")


async def measure(case: Case, address: str, pid: int, cap: int) -> bool:
    """Prints a row. Tells whether the case passed."""
    forget_peak(pid)
    before, start = megabytes(pid), time.monotonic()
    async with visitor_at(address) as visitor:
        task = asyncio.create_task(asyncio.wait_for(case(visitor), MOST_SECONDS))
        await asyncio.wait([task])
    peak, seconds = megabytes(pid, "VmHWM"), time.monotonic() - start
    failure = task.exception() or ("past the cap" if peak > cap else None)
    remark = f"FAILED on /{visitor.page}?{visitor.query}: {failure!r}" if failure else task.result()
    figures = f"{before} | {peak} | {visitor.largest_answer / 2**20:.1f} | {seconds:.0f}"
    print(f"| `{case.__name__}` | {case.__doc__} | {figures} | {remark} |", flush=True)
    return not failure


def main() -> None:
    names = [case.__name__ for case in (*PUBLIC, *LOCAL)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"all, or some of: {', '.join(names)}")
    parser.add_argument("--cgroup", type=Path, help="a control group for the public server")
    asked = parser.parse_args()
    chosen, failures = asked.cases or names, 0
    if unknown := set(chosen) - set(names):
        parser.error(f"no case is named {min(unknown)}")
    print("| Case | | MB before | Peak, MB | Largest answer, MB | Seconds | |\n" + "|---" * 7 + "|")
    for switch, cap, cases in SERVERS:
        waiting = [case for case in cases if case.__name__ in chosen]
        while waiting:  # a failure is followed by a new server
            confine = partial(join_cgroup, asked.cgroup if cases is PUBLIC else None)
            with serve(on_start=confine, TREELINE_PUBLIC=switch) as (address, server):
                asyncio.run(warm_up(address))
                cap_memory(server.pid, cap * ALLOCATED_PER_RESIDENT)
                has_passed = True
                while waiting and has_passed:
                    has_passed = asyncio.run(measure(waiting.pop(0), address, server.pid, cap))
                failures += not has_passed
    raise SystemExit(failures)


if __name__ == "__main__":
    main()
