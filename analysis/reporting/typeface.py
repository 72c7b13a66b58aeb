"""The bundled Chinese font, and text made fit for it."""

import re
import unicodedata
from functools import cache

import uharfbuzz
from matplotlib import font_manager
from noto_cjk_sans_otc import FONT_PATH

FAMILY = "Noto Sans CJK SC"
_FACE = 2  # its place in the font collection

# Lines break between Latin words or Chinese characters, but never before punctuation.
_UNBREAKABLE = re.compile(r"[（《“]*(?:\(. = \S+|. = [-.\d]+|[!-~²¥]+|.)[，。、：；）》”]* *")


@cache
def register() -> None:
    """Make the font known to matplotlib, for this process only."""
    font_manager.fontManager.addfont(str(FONT_PATH))


def web_font(text: str) -> bytes:
    """The glyphs of this text as an OpenType file, for readers whose computer has no Chinese font."""
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(set(map(ord, text)))
    wanted.layout_feature_tag_set.clear()
    return bytes(uharfbuzz.subset(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(FONT_PATH), _FACE), wanted).blob.data)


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
