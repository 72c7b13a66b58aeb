"""The text of a file that a person saved."""

import math
from pathlib import Path

from charset_normalizer import CharsetMatch, from_path

from scrapers.errors import InputError

_ENCODINGS = ["utf_8", "gb18030", "utf_16"]


def recognise(path: Path) -> CharsetMatch:
    """A file's bytes and encoding. Reads what Windows saves: UTF-8 with or without its mark, GBK, or UTF-16."""
    readings = from_path(path, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    reading = min(readings, key=lambda one: one.encoding != "utf_8", default=None)  # however odd its characters are
    if reading is None:
        raise InputError(f"{path} is not text in UTF-8, GBK or UTF-16. Save it as UTF-8.")
    return reading


def read_text(path: Path) -> str:
    """A file's text."""
    return str(recognise(path))
