"""Numbers as Chinese pages write them: 1,234人评价, 1.2万, －３.５%."""

import math
import re
from decimal import Decimal

from scrapers.values.text import plain

POWERS = {"万亿": 12, "千亿": 11, "百亿": 10, "亿": 8, "千万": 7, "百万": 6, "万": 4, "千": 3}
DIGITS = r"(?:[0-9]+(?:,[0-9]+)*(?:\.[0-9]+)?|\.[0-9]+)"
NUMBER = (
    r"(?:[A-Za-z][-.]|(?P<sign>[-+])[¥￥$]?)?"  # the marks in "TOP-10" and "No.1" are not part of the number
    rf"(?P<digits>{DIGITS})(?:[eE](?P<exponent>[-+]?[0-9]{{1,3}})\b)?"
    rf"(?: ?(?:千[米克瓦卡]|(?P<scale>{'|'.join(POWERS)})(?P<more>[0-9])?))?"
)
MASKED = r"^[^0-9]*(?:[0-9][0-9,.]*\*+(?:[^0-9*]|$)|[0-9][0-9,.]*\*\*|\*\*|\*[^0-9]*$)"
GROUPED = r"^[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?$"

_number = re.compile(NUMBER, re.ASCII).search
_masked = re.compile(MASKED).match
_grouped = re.compile(GROUPED).match
_plain_count = re.compile(r"([0-9]+)(?:[人条个次部套篇年][\u4e00-\u9fff]*)?").fullmatch  # the usual case, read quickly
_PROSE_COMMA = re.compile("，(?![０-９])")


def to_int(text: str | None) -> int | None:
    """The first number in the text, which must be whole. None for no data and for masked values such as 8**万."""
    if text is not None and (count := _plain_count(text)):
        return int(count[1])
    number = _first_number(text)
    if number is None:
        return None
    if number != int(number):
        raise ValueError(f"{text!r} is not a whole number")
    return int(number)


def to_float(text: str | None) -> float | None:
    """The first number in the text. None for no data and for masked values such as 8**万."""
    number = text if text is not None and text.replace(".", "", 1).isdecimal() else _first_number(text)
    if number is None:
        return None
    if math.isinf(value := float(number)):
        raise ValueError(f"{text!r} is too large a number")
    return value


def _first_number(text: str | None) -> Decimal | None:
    # A full-width comma groups only full-width digits: "9，100人" holds two numbers.
    words = plain(text and _PROSE_COMMA.sub(" ", text))
    if words is None or ("*" in words and _masked(words)):
        return None
    found = _number(words)
    if found is None:
        raise ValueError(f"{text!r} holds no number")
    digits = found["digits"]
    if found["more"] or ("," in digits and not _grouped(digits)):
        raise ValueError(f"{text!r} cannot be read as one number")
    power = int(found["exponent"] or 0) + POWERS.get(found["scale"], 0)
    return Decimal(f"{found['sign'] or ''}{digits.replace(',', '')}e{power}")
