"""A process's memory, by the kernel's own count. Linux only."""

import re
import resource
from pathlib import Path


def megabytes(pid: int, field: str = "VmRSS") -> int:
    """Resident now or, for VmHWM, at its peak."""
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) // 1024 if found else 0


def forget_peak(pid: int) -> None:
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def cap_memory(pid: int, cap: int) -> None:
    """From now on the kernel refuses the process more than `cap` MB of allocated memory."""
    resource.prlimit(pid, resource.RLIMIT_DATA, (cap * 2**20, cap * 2**20))


def join_cgroup(folder: Path | None, pid: int) -> None:
    """The group's limit then counts the process and its children, as a container's would."""
    if folder:
        (folder / "cgroup.procs").write_text(str(pid))
