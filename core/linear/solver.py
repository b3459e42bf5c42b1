"""Least squares without forming XᵀX, whose rounding would cost half of the digits.

X = QR shrinks any number of rows to one small triangle R with the same least-squares solution.
Gram–Schmidt then takes R's columns in order, and sets aside each that the earlier ones explain.
A later column never displaces an earlier one, so adding a column never makes the fit worse.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.checkpoints import checkpoint

EPSILON = float(np.finfo(float).eps)
ROUNDING = 1e-13  # less than this share of a number is rounding: a few hundred machine epsilons
EXACT = 1e-14  # a result this small, beside the numbers that gave it, is written as 0
SAME_FIT = 1e-6  # fitted values that differ by less than this share of the target are the same
NEARLY = 0.03  # a mix of unit-length columns that is shorter than this nearly cancels out
BLOCK_ROWS = 1024  # a block of this many rows stays in the processor's cache

Columns = tuple[int, ...]
Progress = Callable[[int, int], None]  # (rows done, rows)


@dataclass(frozen=True, eq=False)
class Solution:
    weights: Floats  # (columns,) the smallest of all that fit best
    alternative: Floats  # (columns,) others that fit as well; the same, if they are unique
    rank: int
    constant: Columns  # those with nothing left in them once their offset is taken off
    collinear: tuple[Columns, ...]  # in each, the last is a linear combination of the others
    nearly_collinear: tuple[Columns, ...]


def r_factor(
    X: Floats, y: Floats, x_offsets: Floats, y_offset: float, progress: Progress | None = None
) -> Floats:
    """The R of [X − x_offsets | y − y_offset] = QR: (columns + 1, columns + 1)."""
    size = X.shape[1] + 1
    step = max(BLOCK_ROWS, 8 * size)
    R = np.zeros((size, size))
    for start in range(0, len(y), step):
        checkpoint()
        rows = slice(start, start + step)
        block = np.empty((size + len(y[rows]), size), order="F")
        block[-size:] = R  # the triangle of the rows so far stands in for them all
        np.subtract(X[rows], x_offsets, out=block[:-size, :-1])
        np.subtract(y[rows], y_offset, out=block[:-size, -1])
        R = np.asarray(np.linalg.qr(block, mode="r"))
        if progress:
            progress(start, len(y))
    return R


def solve(R: Floats, target: Floats, offset_lengths: Floats) -> Solution:
    """The weights that bring R @ weights closest to `target`.

    `offset_lengths` is the length of what centring took off each column. Cells were rounded before
    that, so a column far from zero holds fewer good digits than its centred values suggest.
    """
    lengths = norm(R)
    sizes = np.hypot(lengths, offset_lengths)
    is_constant = lengths <= ROUNDING * sizes
    Q, kept, null = _gram_schmidt(R * ~is_constant, lengths, sizes)
    weights = np.zeros(len(kept))
    weights[kept] = np.linalg.solve(Q.T @ R[:, kept], Q.T @ target)

    # A null direction is null only up to rounding, and a long move along it does change the fit.
    # The drift is that change for a move of 1, as a share of the change that may be ignored.
    drift = np.maximum(norm(R @ null), EPSILON * norm(null * sizes[:, None]))
    drift /= SAME_FIT * (norm(target) or 1.0)
    involved = (null != 0).astype(float)
    for group in _connected(involved.T @ involved > 0):
        weights += _towards_smallest(weights, null[:, group], drift[group])
    weights[np.abs(weights) * lengths <= EXACT * norm(target)] = 0

    _, singular, Vt = np.linalg.svd(R[:, kept] / lengths[kept], full_matrices=False)
    weak = Vt[singular < NEARLY]
    return Solution(
        weights,
        alternative=weights if kept.all() else _moved(weights, null[:, 0], drift[0]),
        rank=int(kept.sum()),
        constant=_columns(np.flatnonzero(is_constant)),
        collinear=tuple(_columns(np.flatnonzero(mix)) for mix in null.T[~is_constant[~kept]]),
        nearly_collinear=tuple(
            _columns(np.flatnonzero(kept)[group])
            for group in _connected(np.abs(weak.T @ weak) > 0.02)
        ),
    )


def norm(values: Floats) -> Floats:
    """The length of a vector, or of each column. No square is formed, so none overflows."""
    lengths: Floats = np.hypot.reduce(values, axis=0, initial=0.0)
    return lengths


def _gram_schmidt(R: Floats, lengths: Floats, sizes: Floats) -> tuple[Floats, Bools, Floats]:
    """An orthonormal basis Q, which columns it was made from, and a null direction for each other.

    A null direction is a mix of the columns that adds up to nothing but rounding.
    """
    count = R.shape[1]
    Q, mixes = np.zeros((count, len(R))), np.zeros((count, count))  # Q[i] = R @ mixes[i]
    kept, null = np.zeros(count, dtype=np.bool_), []
    for column in range(count):
        rank = int(kept.sum())
        rest, mix = R[:, column].copy(), np.eye(1, count, column)[0]
        for _ in range(2):  # the second pass takes out what rounding left behind in the first
            overlap = Q[:rank] @ rest
            rest -= overlap @ Q[:rank]
            mix -= overlap @ mixes[:rank]
        length, scale = norm(rest), norm(mix * sizes)
        if length > ROUNDING * scale:
            kept[column], Q[rank], mixes[rank] = True, rest / length, mix / length
            continue
        # Rounding also mixes in a trace of unrelated columns, which must not be named or moved.
        trace = 10 * max(length, EPSILON * scale) * np.linalg.norm(mixes[:rank] * lengths, axis=0)
        mix[np.abs(mix) * lengths < np.minimum(trace, 1e-3 * lengths[column])] = 0
        null.append(mix)
    return Q[: kept.sum()].T, kept, np.reshape(null, (len(null), count)).T


def _towards_smallest(weights: Floats, null: Floats, drift: Floats) -> Floats:
    """The move along `null` that makes the weights smallest, with a penalty on its drift."""
    own = np.where(null.any(axis=1), weights, 0.0)
    system = np.vstack([null, np.diag(drift * norm(own))])
    lengths = norm(system)
    steps = np.linalg.lstsq(system / lengths, np.append(-own, np.zeros_like(drift)))[0]
    move: Floats = null @ (steps / lengths)
    return move


def _moved(weights: Floats, direction: Floats, drift: float) -> Floats:
    """About as far along a null direction as the weights are large, if its drift allows."""
    step = (np.abs(weights[direction != 0]).max() or 1.0) / np.abs(direction).max()
    move = direction * step / max(1.0, step * drift)
    return np.where(np.abs(weights + move) > ROUNDING * np.abs(move), weights + move, 0.0)


def _connected(links: Bools) -> list[Ints]:
    """The connected components of a graph, given as a matrix. One with no link is left out."""
    waiting = np.count_nonzero(links, axis=0) > 0
    groups = []
    while waiting.any():
        group = np.arange(len(waiting)) == waiting.argmax()
        while (reached := links[group].any(axis=0) & ~group).any():
            group |= reached
        waiting &= ~group
        groups.append(np.flatnonzero(group))
    return groups


def _columns(positions: Ints) -> Columns:
    return tuple(positions.tolist())
