"""What a page is like, apart from its data. A cheap way is trusted only on pages like those that it was proven on."""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache

from scrapers.engine.harvest import Harvest
from scrapers.engine.markup import Node

Traits = set[object]

_CODE_TYPE = re.compile(r"|module|.*(java|ecma)script.*", re.I)
_LITERAL = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|\d[\w.]*+""")
_LITERAL_LIST = re.compile(r"0(?:,\s*+0)++")
_ATTRIBUTE = re.compile(r' (class="[^"]*+|[\w-]++(?==))', re.ASCII)
_DIGITS = re.compile(r"\d+")


def traits_of(harvest: Harvest) -> Traits:
    """A page's scripts, the fields that its rows lack, and the markup that a script could act on."""
    if harvest.traits is not None:
        return harvest.traits
    scripts = set(_scripts((harvest.served or harvest.page).html))
    traits: Traits = {*scripts, *_gaps(harvest)}
    if harvest.drew:
        traits.add("needs layout")
    request = harvest.page.request
    if harvest.way == "http" and scripts and request and request.render:
        markup = "".join([item.raw.html or "" for item in harvest.page.html.all(request.render.items)])
        traits.update(map(_without_numbers, set(_ATTRIBUTE.findall(markup))))
    return traits


def note_traits(harvest: Harvest) -> None:
    """Work out the traits where the page is parsed already, if the ladder is likely to ask for them."""
    request = harvest.page.request
    if (
        request
        and request.render
        and (harvest.way != "http" or harvest.is_scripted or not request.render.only_if_scripted)
    ):
        harvest.traits = traits_of(harvest)


def _scripts(document: Node) -> Iterator[object]:
    for script in document.all("script"):
        if source := script.attr("src"):
            yield "script", source.partition("?")[0]
        elif _CODE_TYPE.fullmatch(script.attr("type") or ""):
            # Tokens and page numbers are literals. What is left is the code.
            yield "code", zlib.crc32(_LITERAL_LIST.sub("0,0", _LITERAL.sub("0", script.raw.text())).encode())


def _gaps(harvest: Harvest) -> Iterator[object]:
    for column, values in enumerate(zip(*harvest.rows, strict=True)):
        if gaps := values.count(None):
            yield "some lack", column
            if gaps == len(values):
                yield "all lack", column
        elif len(values) > 2 and values.count(values[0]) == len(values):
            yield "all equal", column  # as when a script has yet to replace a dash or a zero


@lru_cache(maxsize=4096)
def _without_numbers(attribute: str) -> str:
    return _DIGITS.sub("0", attribute)
