"""The bundled Chinese font, and text made fit for it."""

import re
import unicodedata
from functools import cache
from io import BytesIO

from fontTools import subset
from fontTools.ttLib import TTFont
from matplotlib import font_manager
from noto_cjk_sans_otc import FONT_PATH

FAMILY = "Noto Sans CJK SC"
_FACE = 2  # its place in the font collection

# Lines break between Latin words or Chinese characters, but never before punctuation.
_UNBREAKABLE = re.compile(r"[（《“]*(?:\(. = \S+|[!-~²¥]+|.)[，。、：；）》”]* *")


@cache
def register() -> None:
    """Make the font known to matplotlib, for this process only."""
    font_manager.fontManager.addfont(str(FONT_PATH))


def web_font(text: str) -> bytes:
    """The glyphs of this text as a WOFF file, for readers whose computer has no Chinese font."""
    subsetter = subset.Subsetter(subset.Options(layout_features=[], drop_tables=["GSUB", "GPOS", "GDEF", "BASE"]))
    subsetter.populate(text=text)
    file = BytesIO()
    with TTFont(str(FONT_PATH), fontNumber=_FACE, recalcBBoxes=False, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file)
    return file.getvalue()


@cache
def _glyphs() -> frozenset[int]:
    return frozenset(font_manager.get_font(str(FONT_PATH)).get_charmap())


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def drawable(text: str) -> str:
    """One line without the characters, such as emoji, that would be drawn as boxes."""
    kept = "".join(character for character in " ".join(text.split()) if ord(character) in _glyphs())
    return kept.strip() or "?"


def shorten(text: str, width: int) -> str:
    """At most `width` Latin letters wide. The middle goes, since sequels and counts differ at the end."""
    text = drawable(text)
    if _width(text) <= width:
        return text
    head, tail = text[:width], text[-6:]
    while _width(f"{head}…{tail}") > width:
        head = head[:-1]
    return f"{head}…{tail}"


def wrap(text: str, width: int) -> str:
    """At most three lines of `width` Latin letters."""
    lines = [""]
    for piece in _UNBREAKABLE.findall(drawable(text)):
        if lines[-1] and _width(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    lines[2:] = ["".join(lines[2:])] if lines[2:] else []
    return "\n".join(shorten(line, width) for line in lines)
