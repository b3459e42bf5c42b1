"""Every limit on size and work, in one place.

`TREELINE_PUBLIC=1` chooses the lower limits of a public demo. `TREELINE_MAX_<NAME>` sets a single
one, as in `TREELINE_MAX_ROWS=50000`.
"""

import os
from dataclasses import dataclass, fields, replace

from core.errors import InputError

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    file_bytes: int = 200 * MEGABYTE
    unpacked_bytes: int = 400 * MEGABYTE  # of a workbook: its zip unpacked, and its cells' text
    rows: int = 2_000_000
    columns: int = 1_000
    cells: int = 50_000_000
    classes: int = 100
    work: int = 2_000_000_000  # trees x rows x columns, for one forest or one whole search
    output_bytes: int = 2**60  # of a file that is made to be downloaded
    picture_bytes: int = 2**60  # of one picture's data
    cache_bytes: int = 1024 * MEGABYTE
    resident_bytes: int = 2**60  # past this, the process frees what it can for a heavy job
    memory_bytes: int = 2**60  # work that would take the process past this is refused
    sessions: int = 2**60  # open at a time
    seconds: int = 2**60  # that one heavy job may take
    jobs: int = 4  # heavy ones at a time, in the whole process
    workers: int = min(4, os.cpu_count() or 1)  # threads that one request may use


PUBLIC_LIMITS = Limits(
    file_bytes=10 * MEGABYTE,
    unpacked_bytes=50 * MEGABYTE,
    rows=100_000,
    columns=200,
    cells=2_000_000,
    work=100_000_000,
    output_bytes=64 * MEGABYTE,
    picture_bytes=8 * MEGABYTE,
    cache_bytes=128 * MEGABYTE,
    resident_bytes=550 * MEGABYTE,
    memory_bytes=1000 * MEGABYTE,
    sessions=500,
    seconds=120,
    jobs=1,
    workers=1,
)


def limits_from_environment() -> Limits:
    variables = {limit.name: f"TREELINE_MAX_{limit.name.upper()}" for limit in fields(Limits)}
    chosen = {name: int(os.environ[key]) for name, key in variables.items() if key in os.environ}
    is_public = os.environ.get("TREELINE_PUBLIC") == "1"
    return replace(PUBLIC_LIMITS if is_public else Limits(), **chosen)


LIMITS = limits_from_environment()


def require_bytes_fit(code: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(code, limit=limit // MEGABYTE)
