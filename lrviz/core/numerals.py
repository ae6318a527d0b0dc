"""Numbers as people read and type them."""

import math
import re
import unicodedata
from collections.abc import Sequence

from lrviz.core.basics import InputError
from lrviz.i18n import _

LARGEST_VALUE = 1e50
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)


def plain(text: str) -> str:
    """`text` without outer spaces, full-width characters or typographic minus signs."""
    return unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-").strip()


def parse_number(text: str) -> float:
    """Read 0.5, 0,5, 50% or 1e-3, whatever the locale."""
    written = plain(text).replace(",", ".").replace("。", ".").replace("—", "-")
    written, divisor = (written[:-1].rstrip(), 100) if written.endswith("%") else (written, 1)
    if not _NUMBER.fullmatch(written):
        raise InputError(_("“{text}” is not a number.").format(text=text.strip()))
    if abs(float(written)) > LARGEST_VALUE:
        raise InputError(_("{text} is past the limit of ±1e50.").format(text=text.strip()))
    return float(written) / divisor


def parse_whole(text: str) -> int:
    """Read 1000, 1,000, 1.000, 1 000 or 1e3."""
    written = plain(text)
    if re.fullmatch(r"[1-9]\d{0,2}([,._ ]\d{3})+", written):
        written = re.sub(r"\D", "", written)
    value = parse_number(written)
    if not value.is_integer():
        raise InputError(_("{text} is not a whole number.").format(text=text.strip()))
    return int(value)


def parse_numbers(text: str) -> tuple[float, ...]:
    """Read a list such as `45,85`, `(45, 85)` or, with decimal commas, `4,5; 8,5`."""
    written = plain(text).replace("、", ",").strip("()[]【】 ")
    if ";" in written:
        separator = ";"
    elif re.search(r"[\d%],?\s+[^,\s%]", written):
        separator = r",?\s+"
    else:
        separator = ","
    return tuple(parse_number(part) for part in re.split(separator, written))


def parse_point(text: str) -> tuple[float, float]:
    point = parse_numbers(text)
    if len(point) != 2:
        raise InputError(_("“{text}” is not two numbers, such as 45,85.").format(text=text))
    return point[0], point[1]


def number(value: float, digits: int = 6) -> str:
    """`value` to so many significant digits, with a true minus sign."""
    text = f"{value + 0.0:.{digits}g}"
    return re.sub(r"e\+?(-?)0*", r"e\1", text).replace("-", "−")


def glance(value: float, all_digits: bool = False) -> str:
    """A figure to read at a glance: four digits or, if they are asked for, six. Up to a million it has no exponent."""
    if all_digits:
        return number(value)
    if 9999.5 <= abs(value) < 999_999.5:
        return number(round(value))
    return number(value, 4 if 1 <= abs(value) < 9999.5 else 3)


def round_ticks(low: float, high: float, most: int) -> list[tuple[float, str]]:
    """Round values that cut a span into at most so many parts, each with its text."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    spacing = next(power * factor for factor in (1, 2, 5, 10, 20) if (high - low) / (power * factor) <= most)
    values = [count * spacing for count in range(math.ceil(low / spacing), math.floor(high / spacing) + 1)]
    return list(zip(values, tick_texts(values, spacing), strict=True))


def tick_texts(values: Sequence[float], spacing: float) -> list[str]:
    """An axis's numbers in one notation, with the digits that tell neighbours apart."""
    last = math.floor(math.log10(spacing) + 1e-9)  # the power of ten of the last digit that matters
    if abs(spacing / 10.0**last - round(spacing / 10.0**last)) > 1e-6:  # such as 2.5
        last -= 1
    largest = max([spacing, *map(abs, values)])
    first = math.floor(math.log10(largest) + 1e-9)
    power = first if first < -4 or (first > 5 and last > 2) else 0
    decimals, ending = max(0, power - last), f"e{power}" if power else ""
    texts = ("0" if abs(value) < spacing / 1e3 else f"{value / 10.0**power:.{decimals}f}{ending}" for value in values)
    return [text.replace("-", "−") for text in texts]


def percent(share: float) -> str:
    """A share to a tenth of a percent, never rounded to all or nothing."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def chance(probability: float) -> str:
    """A probability to three decimals, never rounded to certainty."""
    if probability < 0.0005:
        return "<0.001"
    return ">0.999" if probability >= 0.9995 else f"{probability:.3f}"


def subscript(whole: int) -> str:
    return str(whole).translate(str.maketrans("-0123456789", "₋₀₁₂₃₄₅₆₇₈₉"))


def superscript(whole: int) -> str:
    return str(whole).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def exact(value: float) -> str:
    """The shortest text that reads back as `value`."""
    return repr(float(value) + 0.0).removesuffix(".0")


def digits_to_resolve(value: float, resolution: float) -> int:
    """The significant digits that tell `value` from a neighbour `resolution` away."""
    return min(17, max(1, math.floor(math.log10(max(abs(value) / resolution, 1))) + 2))
