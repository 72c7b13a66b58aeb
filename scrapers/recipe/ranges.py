"""`{a..b}` and `{a..b..step}` in a start address."""

import itertools
import math
import re
from collections.abc import Iterator

MOST_PAGES = 1_000_000
_RANGE = re.compile(r"\{\s*(\d{1,18})\s*\.\.\s*(\d{1,18})\s*(?:\.\.\s*(\d{1,18})\s*)?\}")
_NEAR_RANGE = re.compile(r"\{\s*[\w-]*\s*(?:\.\.|…)[^{}]{0,40}\}|\{\d+\s*[-~]\s*\d+\}|\{(?:page|n|i)?\}")


def count(address: str) -> int:
    """How many addresses it stands for. Raises ValueError for a range that is written wrongly."""
    if wrong := _NEAR_RANGE.search(_RANGE.sub("", address)):
        raise ValueError(f"{wrong[0]} is not a range")
    return math.prod(len(_numbers(found)) for found in _RANGE.finditer(address))


def expand(address: str) -> Iterator[str]:
    """The addresses, with the last range running fastest. `{01..12}` keeps its width."""
    found = list(_RANGE.finditer(address))
    widths = [len(one[1]) if one[1].startswith("0") else 0 for one in found]
    between = _RANGE.split(address)[::4]
    for numbers in itertools.product(*map(_numbers, found)):
        filled = (
            f"{number:0{width}}{after}" for number, width, after in zip(numbers, widths, between[1:], strict=True)
        )
        yield between[0] + "".join(filled)


def _numbers(found: re.Match[str]) -> range:
    first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
    if step == 0:
        raise ValueError(f"{found[0]} has a step of 0")
    return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
