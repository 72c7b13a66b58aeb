"""Guesses at how a JSON list is paged, from what changed between two requests. The replay decides among them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from scrapers.recipe.discovery.batches import Batch, scalars
from scrapers.recipe.discovery.calls import Call
from scrapers.recipe.discovery.columns import words
from scrapers.recipe.discovery.numbering import is_offset_name, is_page_name
from scrapers.recipe.format import Paging

_TOTAL = re.compile(r"total|(^|_)(count|num_found|hits|records_filtered)$")
_MORE = re.compile(r"(has_?)?more(_\w+)?|has_?next(_?page)?")


@dataclass
class Scheme:
    """The request for the list's beginning, and the way on from there."""

    first: Call
    paging: Paging | None = None
    counts_pages: bool = False
    """The first number is 1, unless page 0 proves to exist."""


def schemes(batches: list[Batch]) -> Iterator[Scheme]:
    """The likeliest first."""
    batch, size = batches[0], len(batches[0].records)
    ours = batch.call.parameters
    if len(batches) > 1:
        theirs = batches[1].call.parameters
        changed = [name for name, value in theirs.items() if value != ours.get(name)]
        changed.sort(key=lambda name: not _is_counter(name))
        for name in changed:
            counting = list(_counting(batch, batches[1], name))
            cursors = list(_cursors(batch, batches[1], name))
            yield from counting + cursors if _is_counter(name) else cursors + counting
    for path, key, value in scalars(batch.reply.json):
        if "next" in words(path + key) and isinstance(value, str) and value.startswith(("http", "/", "?")):
            yield Scheme(batch.call, Paging(next=path, more=_more(batch)))
        elif len(batches) > 1 and isinstance(value, str) and _leads_to(batch, value, batches[1]):
            yield Scheme(batch.call, Paging(next=path))
    if len(batches) == 1:
        for name, value in ours.items():
            if _is_counter(name) and (number := _number(value)) is not None:
                yield _counted(batch, batch.call, name, number, 1 if is_page_name(name) else size)
        yield Scheme(batch.call)


def totals(batch: Batch) -> list[tuple[str, int]]:
    """The paths and values of numbers that may be the list's length, the plainest first."""
    found = [
        (path, number)
        for path, key, value in scalars(batch.reply.json)
        if _TOTAL.search(words(key if key != "value" else path))
        and "page" not in words(key)
        and (number := _number(value) or 0) >= len(batch.records)
    ]
    return sorted(found, key=lambda one: "total" not in one[0].lower())[:3]


def _is_counter(name: str) -> bool:
    return is_page_name(name) or is_offset_name(name)


def _leads_to(batch: Batch, address: str, following: Batch) -> bool:
    try:
        return urljoin(batch.call.url, address) == following.call.url != batch.call.url
    except ValueError:
        return False


def _counting(batch: Batch, following: Batch, name: str) -> Iterator[Scheme]:
    ours, theirs = _number(batch.call.parameters.get(name)), _number(following.call.parameters[name])
    if theirs is not None and ours is None:  # the first request leaves it out
        yield _counted(batch, following.call, name, theirs, 1 if theirs <= 2 else len(following.records))
    elif theirs is not None and ours is not None and 0 < theirs - ours <= 2 * len(batch.records):
        yield _counted(batch, batch.call, name, ours, theirs - ours)


def _counted(batch: Batch, call: Call, name: str, number: int, step: int) -> Scheme:
    first = min(number, 1) if step == 1 else int(number % step == 1)
    return Scheme(call.setting(name, first), Paging(parameter=name, step=step, more=_more(batch)), step == first == 1)


def _cursors(batch: Batch, following: Batch, name: str) -> Iterator[Scheme]:
    wanted, own = str(following.call.parameters[name]), batch.call.parameters.get(name)
    sources = [*scalars(batch.reply.json), *scalars(batch.records[-1], f"{batch.path.removeprefix('@')}[-1]")]
    if path := next((path for path, _, value in sources if str(value) == wanted), None):
        paging = Paging(parameter=name, cursor=path, more=_more(batch))
        if own in ("", "0", 0, "-1", -1, "*"):
            yield Scheme(batch.call, paging)
            return
        # A recipe can add a parameter to a query or to the top of a body, and elsewhere only fill one in.
        without = following.call.dropping(lambda other, _: other == name)
        if name in without.setting(name, wanted).parameters and "." not in name:
            yield Scheme(without, paging)
        yield Scheme(following.call.setting(name, ""), paging)


def _more(batch: Batch) -> str | None:
    flags = scalars(batch.reply.json)
    return next((path for path, key, value in flags if _MORE.fullmatch(words(key)) and value in (True, 1)), None)


def _number(value: Any) -> int | None:
    return int(value) if re.fullmatch(r"[0-9]{1,9}", str(value)) else None
