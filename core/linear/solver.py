"""Least squares without forming XᵀX, whose rounding would cost half of the digits.

X = QR shrinks any number of rows to one small triangle R with the same least-squares solution.
The singular values of R then say which combinations of columns the rows can tell apart.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.errors import InputError

ROUNDING = 1e-13  # less than this share of a number is rounding: a few hundred machine epsilons
EXACT = 1e-14  # a result this small, beside the numbers that gave it, is written as 0
NEARLY = 0.03  # a mix of unit-length columns that is shorter than this nearly cancels out
BLOCK_ROWS = 1024  # a block of this many rows stays in the processor's cache

Group = tuple[int, ...]
Progress = Callable[[int, int], None]  # (rows done, rows)


@dataclass(frozen=True, eq=False)
class Solution:
    weights: Floats  # (columns,) the smallest of all that fit best
    free: Floats  # (columns, any) adding a mix of these to the weights changes no fitted value
    constant: Group  # columns with nothing left in them once their offset is taken off
    repeats: tuple[Group, ...]  # in each group, any one column follows from the others
    near_repeats: tuple[Group, ...]


def triangle(
    X: Floats, y: Floats, x_offsets: Floats, y_offset: float, progress: Progress | None = None
) -> Floats:
    """The R of [X − x_offsets | y − y_offset] = QR: (columns + 1, columns + 1)."""
    size = X.shape[1] + 1
    step = max(BLOCK_ROWS, 8 * size)
    R = np.zeros((size, size))
    for start in range(0, len(y), step):
        rows = slice(start, start + step)
        block = np.empty((size + len(y[rows]), size), order="F")
        # The triangle of the rows so far stands in for them all.
        block[-size:] = R
        np.subtract(X[rows], x_offsets, out=block[:-size, :-1])
        np.subtract(y[rows], y_offset, out=block[:-size, -1])
        R = np.asarray(np.linalg.qr(block, mode="r"))
        if progress:
            progress(start, len(y))
    if not np.all(np.abs(R) < 1e150):  # their squares, which every loss adds up, would overflow
        raise InputError("numbers_too_large")
    return R


def solve(R: Floats, target: Floats, offset_lengths: Floats) -> Solution:
    """The weights that bring R @ weights closest to `target`.

    `offset_lengths` is the length of what centring took off each column. Cells were rounded before
    that, so a column far from zero holds fewer good digits than its centred values suggest.
    """
    lengths = np.hypot.reduce(R, axis=0, initial=0.0)
    rounding = ROUNDING * np.hypot(lengths, offset_lengths)
    varying, constant = np.flatnonzero(lengths > rounding), np.flatnonzero(lengths <= rounding)
    lengths, rounding = lengths[varying], rounding[varying]

    # At unit length, a column's units no longer decide whether it counts.
    U, singular, Vt = np.linalg.svd(R[:, varying] / lengths, full_matrices=False)
    kept = singular > np.linalg.norm(Vt * (rounding / lengths), axis=1)
    weights = np.zeros(R.shape[1])
    weights[varying] = Vt[kept].T @ (U[:, kept].T @ target / singular[kept]) / lengths

    free = [np.eye(len(weights))[:, constant]]
    repeats = _linked(Vt[~kept], _blur(singular, kept))
    for group in repeats:
        # Slide along the directions that change nothing, to the smallest weights in real units.
        _, share, basis = np.linalg.svd(Vt[~kept][:, group], full_matrices=False)
        columns, basis = varying[group], basis[share > 0.5]
        directions = np.zeros((len(weights), len(basis)))
        directions[columns] = (basis / lengths[group]).T
        slide = np.linalg.lstsq(directions[columns], weights[columns])[0]
        weights -= directions @ slide
        free.append(directions)

    weights[varying[np.abs(weights[varying]) * lengths < EXACT * np.linalg.norm(target)]] = 0
    near_repeats = _linked(Vt[kept & (singular < NEARLY)], 0.02)
    return Solution(
        weights,
        np.hstack(free),
        tuple(constant.tolist()),
        tuple(tuple(varying[group].tolist()) for group in repeats),
        tuple(tuple(varying[group].tolist()) for group in near_repeats),
    )


def _blur(singular: Floats, kept: Bools) -> float:
    """How far rounding can have turned the dropped directions towards unrelated columns."""
    noise = max(singular[~kept].max(initial=0), np.finfo(float).eps * singular.max(initial=0))
    return float(min(10 * noise / singular[kept].min(initial=np.inf), 1e-3))


def _linked(directions: Floats, least: float) -> list[Ints]:
    """Groups of columns that take part in the same `directions` (any, columns)."""
    links = np.abs(directions.T @ directions) > least
    waiting = np.count_nonzero(links, axis=0) > 0
    groups = []
    while waiting.any():
        group = np.arange(len(waiting)) == waiting.argmax()
        while (reached := links[group].any(axis=0) & ~group).any():
            group |= reached
        waiting &= ~group
        groups.append(np.flatnonzero(group))
    return groups
