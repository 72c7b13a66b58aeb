"""The text of a file that a person saved: UTF-8 with or without its mark, GBK, or UTF-16."""

import math
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from scrapers.errors import InputError

_ENCODINGS = ["utf_8", "gb18030", "utf_16"]


def read_text(path: Path) -> str:
    """The likeliest text of a file with few words, such as a recipe."""
    return str(_readings(path.read_bytes(), path)[0])


def recognise(lines: bytes, path: Path) -> CharsetMatch:
    """The reading of a table's lines. Its values may be any characters, and many of them are never UTF-8 by chance."""
    return min(_readings(lines, path), key=lambda reading: reading.encoding != "utf_8")


def _readings(content: bytes, path: Path) -> list[CharsetMatch]:
    found = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not found:
        raise InputError(f"{path} is not text in UTF-8, GBK or UTF-16. Save it as UTF-8.")
    return list(found)
