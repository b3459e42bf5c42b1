"""The process's memory by the system's own count, which the cache's sizes only estimate."""

import ctypes
import gc
import mmap
import os
import platform
import sys
import time

from cachetools.func import ttl_cache

from core.limits import LIMITS, Limits

TIGHT, FULL = 0.7, 0.88  # shares of the limit
SECONDS_BETWEEN_READINGS = 0.05
UNFELT_SECONDS, SECONDS_BETWEEN_FELT_COLLECTIONS = 0.1, 300
M_ARENA_MAX = -8  # see mallopt(3)
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_statm = os.open("/proc/self/statm", os.O_RDONLY) if sys.platform == "linux" else None
_next_collection = 0.0


def share_one_heap() -> None:
    """Every run is a new thread, and glibc would give each a heap that no other can reuse."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)


@ttl_cache(ttl=SECONDS_BETWEEN_READINGS)
def _in_use() -> tuple[int, int]:
    """The bytes that are resident, and those that are allocated, touched or not.

    Every checkpoint asks, and a thread that reads a file must then wait for the GIL again.
    """
    pages = os.pread(_statm, 200, 0).split() if _statm is not None else [b"0"] * 6
    return int(pages[1]) * mmap.PAGESIZE, int(pages[5]) * mmap.PAGESIZE


def resident() -> int:
    return _in_use()[0]


def is_short() -> bool:
    return resident() > LIMITS.resident_bytes


def has_swollen(since: int) -> bool:
    """Whether memory is tight, and half of the room that was left at `since` bytes has gone.

    Being tight is not enough: a large class keeps it so for as long as the lesson lasts.
    """
    half_way = (since + LIMITS.memory_bytes * FULL) / 2
    return resident() > max(LIMITS.memory_bytes * TIGHT, half_way)


def is_full() -> bool:
    """With room left for the step that work takes from one checkpoint to the next."""
    return resident() > LIMITS.memory_bytes * FULL


def refuse_large_allocations() -> None:
    """One that is larger than the whole limit raises MemoryError, and the process lives on.

    It is no tighter because the kernel counts what is allocated and never touched, such as each
    new thread's stack, and some libraries abort when they are refused. It never returns on a
    public host, since the allowance must move with what is in use.
    """
    if sys.platform != "linux" or LIMITS.memory_bytes == Limits().memory_bytes:
        return
    import resource

    while True:
        allowed = _in_use()[1] + LIMITS.memory_bytes
        ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if ceiling != resource.RLIM_INFINITY:
            allowed = min(allowed, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (allowed, ceiling))
        time.sleep(SECONDS_BETWEEN_READINGS)


def give_back(*, at_any_cost: bool = False) -> None:
    """Left to themselves, the allocators would keep what has been freed."""
    global _next_collection
    if (began := time.monotonic()) > _next_collection or at_any_cost:
        gc.collect()  # a cycle, such as an exception's, can keep large arrays alive
        # That stops every run, for longer the more sessions there are, and a crowd then queues up.
        was_felt = time.monotonic() - began > UNFELT_SECONDS
        _next_collection = began + was_felt * SECONDS_BETWEEN_FELT_COLLECTIONS
    if _glibc:
        _glibc.malloc_trim(0)
    _in_use.cache_clear()
