"""Numbering the distinct values of a column of text, in the bytes where Arrow keeps it.

Arrow can do this too, but takes several times as long over a few short labels, which is most of
the time that it takes to encode a table.
"""

import numpy as np
import pyarrow as pa

from core.arrays import Array
from core.engine.jit import inline, kernel
from core.engine.seeding import GOLDEN
from core.engine.spans import borrowed
from core.engine.vectors import load_word

MOST_LABELS, TABLE_BITS = 2000, 13
WORD = 8  # bytes
SPREAD = GOLDEN.astype(np.int64)

_FIELDS = ["length", "head", "middle", "tail", "row"]  # the middle is a hash, and 0 for most
LABEL = np.dtype((np.record, np.dtype([(name, np.int64) for name in _FIELDS], align=True)))


def number_labels(text: pa.Array) -> tuple[Array, list[int]] | None:
    """Each cell's number, and the first row with each number. None if Arrow had better do it."""
    validity, offsets, letters = text.buffers()
    if text.type != pa.large_string() or not len(text) or letters is None or len(letters) < WORD:
        return None
    numbers, labels = np.empty(len(text), np.intp), np.empty(MOST_LABELS, LABEL)
    starts = _as_array(offsets)[8 * text.offset :][: 8 * len(text) + 8].view(np.int64)
    cells = (_as_array(letters), starts, _as_array(validity or b""), text.offset)
    with np.errstate(over="ignore"):  # uncompiled, the hash's wrap-around would warn
        count = _number_labels(*cells, np.zeros(1 << TABLE_BITS, np.int16), labels, numbers)
    return (numbers, labels["row"][:count].tolist()) if count else None


def _as_array(buffer: pa.Buffer) -> Array:
    """In the one form that the kernel is compiled for."""
    return np.frombuffer(memoryview(buffer).toreadonly(), np.uint8)


@kernel
def _number_labels(
    letters: Array,
    starts: Array,
    validity: Array,
    first_bit: int,
    table: Array,
    labels: Array,
    numbers: Array,
) -> int:
    """`table` is a hash table of numbers plus one. Gives how many there are, or 0 if too many."""
    letters, starts, validity, table = borrowed((letters, starts, validity, table))
    (labels, numbers), count = borrowed((labels, numbers)), 0
    for row in range(len(numbers)):
        start, length, bit = int(starts[row]), int(starts[row + 1] - starts[row]), first_bit + row
        is_known = int(validity[bit >> 3]) >> (bit & 7) & 1 if len(validity) else 1
        length *= is_known
        head = _first_bytes(letters, start, min(length, WORD))
        tail = _first_bytes(letters, start + max(length - WORD, 0), min(length, WORD))
        middle = np.int64(0)
        for at in range(start + WORD, start + length - WORD, WORD):
            middle = _mixed(middle ^ load_word(letters, at))
        length += is_known - 1  # so that a missing cell is not empty text
        at = int(_mixed(_mixed(head + length + middle) ^ tail)) & len(table) - 1
        while table[at]:
            known = labels[table[at] - 1]
            differs = known.length ^ length | known.head ^ head | known.tail ^ tail
            if not differs | known.middle ^ middle and _same_middle(
                letters, start, starts[known.row], length
            ):
                break
            at = (at + 1) & len(table) - 1
        if not table[at]:
            if count == len(labels):
                return 0
            new, count = labels[count], count + 1
            new.length, new.head, new.middle, new.tail, new.row = length, head, middle, tail, row
            table[at] = count
        numbers[row] = table[at] - 1
    return count


@inline
def _first_bytes(letters: Array, start: int, count: int) -> np.int64:
    """Up to eight bytes as one number, without reading past the end."""
    at = min(start, len(letters) - WORD)
    word = load_word(letters, at) >> (8 * (start - at) & 63)
    return word & ~(np.int64(-1) << 4 * count << 4 * count)  # one shift cannot be as far as 64


@inline
def _mixed(number: np.int64) -> np.int64:
    """A hash whose low bits depend on all of the number's."""
    product = number * SPREAD
    return product ^ product >> 64 - TABLE_BITS


@inline
def _same_middle(letters: Array, first: int, second: int, length: int) -> bool:
    differs = np.int64(0)
    for at in range(WORD, length - WORD, WORD):
        differs |= load_word(letters, first + at) ^ load_word(letters, second + at)
    return not differs
