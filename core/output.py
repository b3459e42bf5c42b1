"""Files that are written a piece at a time. A small model or table can make a very large one."""

import io
from collections.abc import Iterable

from core.checkpoints import checkpoint
from core.limits import LIMITS, require_bytes_fit


class Output(io.TextIOBase):
    """Text, held as UTF-8. It is counted as it grows, and its writer can be stopped."""

    def __init__(self) -> None:
        self._content = io.BytesIO()

    def write(self, text: str) -> int:
        checkpoint()
        self._content.write(text.encode())
        require_bytes_fit("output_too_large", self._content.tell(), LIMITS.output_bytes)
        return len(text)

    def content(self) -> bytes:
        return self._content.getvalue()


def joined_lines(lines: Iterable[str]) -> str:
    output = Output()
    for line in lines:
        output.write(f"{line}\n")
    return output.content().decode()
