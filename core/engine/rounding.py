"""The threshold between two values, as core/trees/thresholds.py rounds it."""

import numpy as np

from core.engine.jit import inline
from core.trees.thresholds import DATE_UNITS, EXACT_DIGITS, LEEWAY, POWERS_OF_TEN, ROUNDED_DIGITS


@inline
def threshold_between(low: float, high: float, is_date: bool) -> float:
    middle, size = low / 2 + high / 2, max(abs(low), abs(high))
    are_whole = (low == np.floor(low)) & (high == np.floor(high))
    if is_date or not are_whole or size >= 10 ** (EXACT_DIGITS - 1):
        leeway, whole_digits = LEEWAY * (high - low), np.floor(np.log10(size)) + 1
        short = _round(middle, EXACT_DIGITS - whole_digits)
        if short != middle and not abs(short - middle) <= 2 * np.spacing(size):
            short = _round(middle, max(ROUNDED_DIGITS - whole_digits, -np.floor(np.log10(leeway))))
        for unit in range(len(DATE_UNITS) if is_date else 0):
            whole = np.rint(middle / DATE_UNITS[unit]) * DATE_UNITS[unit]
            short = whole if abs(whole - middle) <= leeway else short
        middle = short if abs(short - middle) <= leeway else middle
    return (middle if low <= middle < high else low) + 0.0


@inline
def _round(value: float, decimals: float) -> float:
    power = POWERS_OF_TEN[int(min(abs(decimals), len(POWERS_OF_TEN) - 1))]
    return float(np.rint(value * power) / power if decimals > 0 else np.rint(value / power) * power)
