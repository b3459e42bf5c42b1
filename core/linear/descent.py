"""Gradient descent on one line: step against the slope of the loss, again and again."""

import math
from dataclasses import dataclass
from typing import Literal

from core.linear.line import LARGEST, Line, LineFit, Loss, Scaling

MOST_STEPS = 500
CLOSE = 1e-4  # a loss within this share of the least has arrived
RUNAWAY = 1e4  # a loss this many times the first has made its point
FEWEST_TO_DIVERGE = 6  # steps, so that there is something to watch

Outcome = Literal["settled", "slow", "bouncing", "diverged"]


@dataclass(frozen=True)
class Descent:
    lines: tuple[Line, ...]  # the start, then one for each step, in the table's own units
    gradients: tuple[tuple[float, float], ...]  # at each of those, for the scaled w and b
    outcome: Outcome


def scaling_for(fit: LineFit, scaled: bool) -> Scaling:
    return fit.standardising() if scaled else Scaling()


def rate_limit(fit: LineFit, scaled: bool) -> float:
    """Above this learning rate, each step lands higher on the far side of the valley."""
    loss = scaling_for(fit, scaled).loss(fit.loss)
    return 1 / ((_steepest(loss) if fit.has_intercept else loss.mean_square_x) or 1.0)


def _steepest(loss: Loss) -> float:
    """The larger eigenvalue of XᵀX / n, which is half the loss's sharpest curvature."""
    square = loss.mean_square_x
    return (square + 1) / 2 + math.hypot((square - 1) / 2, loss.mean_x)


def descend(fit: LineFit, start: Line, rate: float, scaled: bool = False) -> Descent:
    scaling = scaling_for(fit, scaled)
    loss, line = scaling.loss(fit.loss), scaling.line(start)
    first = loss.of(line)
    # An exact fit has no loss to take a share of, so the scatter of y stands in.
    goal = fit.mse + CLOSE * max(fit.mse, CLOSE * (loss.spread_y**2 or loss.mean_y**2 or 1.0))

    lines, gradients = [start], [loss.gradient(line)]
    while loss.of(line) > goal and len(lines) <= MOST_STEPS:
        by_w, by_b = gradients[-1]
        line = Line(line.w - rate * by_w, line.b - rate * by_b if fit.has_intercept else 0.0)
        if max(map(abs, line)) > LARGEST**1.5:
            break
        lines.append(scaling.undo(line))
        gradients.append(loss.gradient(line))
        if len(lines) > FEWEST_TO_DIVERGE and loss.of(line) > RUNAWAY * first:
            break

    arrived = loss.of(scaling.line(lines[-1])) <= goal
    outcome = "settled" if arrived else _why_not(rate, rate_limit(fit, scaled))
    return Descent(tuple(lines), tuple(gradients), outcome)


def _why_not(rate: float, limit: float) -> Outcome:
    if math.isclose(rate, limit, rel_tol=1e-6):
        return "bouncing"
    return "diverged" if rate > limit else "slow"
