"""A process's memory, by the kernel's own count. Linux only."""

import re
import resource
from pathlib import Path

STACK_MEGABYTES = 8


def megabytes(pid: int, field: str = "VmRSS") -> int:
    """Resident now or, for VmHWM, at its peak."""
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) // 1024 if found else 0


def forget_peak(pid: int) -> None:
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def cap_memory(pid: int, cap: int, threads: int) -> None:
    """From now on the kernel refuses any allocation that would take the process past `cap` MB.

    RLIMIT_DATA also counts what is allocated and never touched. So it allows for all that the
    process has reserved so far, and for the stacks of so many more threads.
    """
    untouched = megabytes(pid, "VmData") - megabytes(pid) + threads * STACK_MEGABYTES
    resource.prlimit(pid, resource.RLIMIT_DATA, ((cap + untouched) * 2**20,) * 2)
