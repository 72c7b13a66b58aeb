"""Full-width characters and words for "no data".

Every pattern in this package is a string that RE2 accepts too, so that whole columns can be read on Arrow's kernels.
"""

import re

NO_DATA = r"(?i)^(?:暂无[^0-9|/ ]*|未知|不详|待定|无|null|none|nan|n/a|[-—–/]*)$"

_HALF_WIDTH = {code: code - 0xFEE0 for code in range(ord("！"), ord("～") + 1)} | {ord("−"): ord("-")}
_no_data = re.compile(NO_DATA).match


def plain(text: str | None) -> str | None:
    """The text with half-width characters and single spaces, or None if it only says that there is no data."""
    if text is None:
        return None
    text = " ".join(text.translate(_HALF_WIDTH).split())
    return None if _no_data(text) else text


def tidy(text: str | None) -> str | None:
    """The text with its white space collapsed. None if it is blank."""
    return " ".join((text or "").split()) or None


def counted(number: int, noun: str) -> str:
    """ "1 row", "2,000 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
