"""Recipes for lists in JSON or JSONP, read over plain HTTP."""

import hashlib
import itertools
import math
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin, urlsplit

import msgspec

from scrapers.engine import End, Found, Page, Request, Total
from scrapers.engine.retries import PassingError
from scrapers.errors import LayoutError
from scrapers.recipe import ranges
from scrapers.recipe.base import RecipeScraper
from scrapers.recipe.format import Paging
from scrapers.recipe.parameters import Body, parameter_value, with_parameter
from scrapers.recipe.selectors import searcher
from scrapers.values.numbers import to_int

_CODE_KEYS = ("code", "status", "success", "ok", "errno", "errcode", "error", "ret")
_MESSAGE_KEYS = ("msg", "message", "errmsg", "detail")
_MOST_GAPS = 20


class JsonRecipe(RecipeScraper):
    """A stated total lets all pages be asked for at once. Without one, each page leads to the next."""

    def start(self) -> Iterator[Request]:
        for address in itertools.chain.from_iterable(map(ranges.expand, self.recipe.start)):
            yield self._request(address, self.recipe.body, {})

    def recognises(self, page: Page) -> bool:
        return page.json is not None and isinstance(searcher(self.recipe.item)(page.json), list | dict)

    def parse_list(self, page: Page) -> Iterator[Found]:
        if page.json is None:
            raise LayoutError(f"the reply is not JSON: it starts with {page.text[:60]!r}")
        before, paging = page.request.context if page.request else {}, self.recipe.paging
        items = searcher(self.recipe.item)(page.json)
        items = [items] if isinstance(items, dict) else items
        is_absent = items is None
        if items is None and before:
            items = []
        if not isinstance(items, list):
            raise LayoutError(
                f"item = {self.recipe.item!r} finds no list in the reply, which starts with {page.text[:100]!r}"
            )
        content = hashlib.blake2b(msgspec.json.encode(items), digest_size=8).hexdigest()
        if not items:
            has_more = paging and paging.more and searcher(paging.more)(page.json)
            if has_more and page.request and paging and not before.get("has_successor"):
                if (gaps := before.get("gaps", 0) + 1) > _MOST_GAPS:
                    raise LayoutError("the replies keep saying that there is more, but hold no items")
                context = {"size": 1, "was_full": True, "verdict": _verdict(page.json)} | before
                yield from self._page_on(
                    page, page.request, paging, context | {"number": before.get("number", 0) + 1, "gaps": gaps}
                )
                return
            if before.get("was_full") and _is_error(_verdict(page.json), before["verdict"], is_absent=is_absent):
                raise PassingError(f"the reply reports an error in place of data: {page.text[:100]}")
            yield End("a reply has no more items")
        elif content == before.get("content") and not (before["number"] == 1 and before["was_full"]):
            yield End("the last page came again")
        else:
            yield from self.rows(items, page)
            if page.request and self.recipe.paging and not before.get("has_successor"):
                size = before.get("size", len(items))
                context = {"number": before.get("number", 0) + 1, "size": size, "content": content}
                context |= {"was_full": len(items) >= size, "verdict": _verdict(page.json)}
                yield from self._page_on(page, page.request, self.recipe.paging, context)

    def _page_on(self, page: Page, request: Request, paging: Paging, context: dict[str, Any]) -> Iterator[Found]:
        total = to_int(str(searcher(paging.total)(page.json) or "")) if paging.total else None
        body = msgspec.json.decode(request.body or "") if isinstance(self.recipe.body, dict) else request.body
        value: Any = parameter_value(request.url, body, paging.parameter) if paging.parameter else None
        is_first = context["number"] == 1
        if total and is_first and (paging.cursor or paging.next or int(value) <= 1):
            yield Total(total)
        if paging.more and not searcher(paging.more)(page.json):
            yield End("the reply says that there is no more")
        elif paging.next or paging.cursor:
            onward = searcher(paging.next or paging.cursor or "")(page.json)
            if not onward or str(onward) == str(value):
                yield End("the reply names no next page")
            elif paging.parameter:
                yield self._request(*with_parameter(request.url, body, paging.parameter, onward), context)
            else:
                yield self._request(urljoin(page.url, str(onward)), body, context)
        elif total and context["number"] * context["size"] >= total:
            yield End("the stated total is reached")
        else:
            ahead = math.ceil(total / context["size"]) - 1 if total and is_first and int(value) <= 1 else 1
            for turn in range(1, min(ahead, ranges.MOST_PAGES) + 1):
                url, its_body = with_parameter(
                    request.url, body, paging.parameter or "", int(value) + turn * paging.step
                )
                its_context = context | {"number": context["number"] + turn - 1, "has_successor": turn < ahead}
                yield self._request(url, its_body, its_context, may_be_absent=not total)

    def _request(self, url: str, body: Body, context: dict[str, Any], *, may_be_absent: bool = False) -> Request:
        headers = {"accept": "application/json, text/plain, */*"}
        if body is not None:
            headers["content-type"] = (
                "application/json" if isinstance(body, dict) else "application/x-www-form-urlencoded"
            )
        # A reply may name any address as its next page, and the recipe's headers may hold a secret.
        if not context or any(urlsplit(start)[:2] == urlsplit(url)[:2] for start in self.recipe.start):
            headers |= {name.lower(): value for name, value in self.recipe.headers.items()}
        text = msgspec.json.encode(body).decode() if isinstance(body, dict) else body
        return Request(url, None, self.recipe.method, text, headers, context, may_be_absent=may_be_absent)


def _verdict(reply: Any) -> list[str]:
    """What an envelope says about success: its codes, then its message."""
    envelope = reply if isinstance(reply, dict) else {}
    return [repr([envelope.get(key) for key in keys]) for keys in (_CODE_KEYS, _MESSAGE_KEYS)]


def _is_error(verdict: list[str], usual: list[str], *, is_absent: bool) -> bool:
    """Tells an error from the end of the data. An empty list may come with a message of its own."""
    return verdict[0] != usual[0] or (is_absent and verdict[1] != usual[1])
