"""A page number or an offset in a page's address."""

import re
from dataclasses import dataclass
from typing import Self

from scrapers.recipe.discovery.columns import words

_PAGE = re.compile(r"(cur(r|rent)?_?)?(page|pg)_?(no|num|number|index|idx)?|p|pn|pi|paged|current")
_OFFSET = re.compile(r"(page_?)?(offset|start|skip|from|begin)(_?(index|row|at|pos))?")
_IN_QUERY = re.compile(r"[?&#]([\w.-]+)=(\d{1,7})(?=[&#]|$)")
_IN_PATH = re.compile(r"[/_-](?:page[/_-]?|pg|pn)(\d{1,5})(?=[/.?#]|$)")


def is_page_name(name: str) -> bool:
    """Whether a parameter's name is one for a page number."""
    return bool(_PAGE.fullmatch(_last_part(name)) or _PAGE.fullmatch(words(name)))


def is_offset_name(name: str) -> bool:
    """Whether a parameter's name is one for the number of records to skip."""
    return bool(_OFFSET.fullmatch(_last_part(name)))


def _last_part(name: str) -> str:
    return words(re.split(r"[.\[]", name)[-1])


@dataclass(frozen=True)
class Numbering:
    """An address, cut open at its number."""

    before: str
    number: int
    after: str
    is_offset: bool = False

    @classmethod
    def named_in(cls, url: str) -> Self | None:
        """The number that the address itself calls a page or an offset."""
        named = [found for found in _IN_QUERY.finditer(url) if is_page_name(found[1]) or is_offset_name(found[1])]
        if found := max(named, key=lambda one: len(one[1]), default=None):
            return cls(url[: found.start(2)], int(found[2]), url[found.end(2) :], is_offset_name(found[1]))
        found = _IN_PATH.search(url)
        return cls(url[: found.start(1)], int(found[1]), url[found.end(1) :]) if found else None

    @classmethod
    def between(cls, url: str, following: str) -> Self | None:
        """The number that grows by one from an address to that of the next page."""
        for found in re.finditer(r"\d{1,7}", url):
            numbering = cls(url[: found.start()], int(found[0]), url[found.end() :])
            if numbering.at(numbering.number + 1) == following:
                return numbering
        return None

    def at(self, number: int | str) -> str:
        """The address with another number, or a range."""
        return f"{self.before}{number}{self.after}"
