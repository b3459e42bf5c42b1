"""Numbers as people read them. js/format.js writes them the same way."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal

NO_NUMBER = "–"
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_HALF_UP = Context(prec=400, rounding=ROUND_HALF_UP)  # as taught at school, and as browsers round


def fixed(value: float, places: int = 3) -> str:
    """A set number of decimals, for columns of impurities and scores. Never −0."""
    if not math.isfinite(value):
        return NO_NUMBER
    if abs(value) >= 1e21:  # where JavaScript, too, stops writing every digit
        return number(value)
    rounded: float | Decimal = float(value)
    if math.ldexp(rounded, places + 1) % 2 == 1:  # a tie, which Python would round to even
        rounded = Decimal(rounded).quantize(Decimal(1).scaleb(-places), context=_HALF_UP)
    text = f"{rounded:z,.{places}f}"
    if len(text.lstrip("-").partition(".")[0]) == len("1,000"):  # so that a year stays a year
        text = text.replace(",", "")
    return text.replace("-", "−")


def number(value: float, digits: int = 4) -> str:
    """About `digits` significant digits; digits before the point are never rounded away."""
    if not math.isfinite(value):
        return NO_NUMBER
    magnitude = math.floor(math.log10(abs(value))) if value else 0
    if not -5 <= magnitude < max(12, digits):
        return _scientific(Context(digits, ROUND_HALF_UP).create_decimal(float(value)))
    return _trimmed(fixed(value, max(0, digits - 1 - magnitude)))


def _scientific(value: Decimal) -> str:
    mantissa, exponent = f"{value:e}".split("e")
    return f"{_trimmed(mantissa).replace('-', '−')}×10{str(int(exponent)).translate(_RAISED)}"


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def exact(value: float) -> str:
    """The fewest digits that read back as this very number, with no separator of thousands."""
    if not math.isfinite(value):
        return NO_NUMBER
    digits = Decimal(repr(float(value))).normalize()
    if -5 <= digits.adjusted() < 16:
        return format(digits, "zf").replace("-", "−")
    return _scientific(digits)


def percent(share: float, places: int = 1) -> str:
    return f"{fixed(100 * share, places)}%" if math.isfinite(share) else NO_NUMBER
