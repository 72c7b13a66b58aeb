"""Recipes for lists in HTML."""

import itertools
import re
from collections.abc import Iterator
from operator import itemgetter

from scrapers.engine import End, Found, Node, Page, Render, Request
from scrapers.engine.markup import is_xpath
from scrapers.engine.retries import BlockError
from scrapers.engine.scraper import SILENT_SEARCH
from scrapers.engine.walls import wall
from scrapers.errors import LayoutError
from scrapers.recipe import ranges
from scrapers.recipe.base import LOADING, RecipeScraper
from scrapers.recipe.fields import Texts
from scrapers.recipe.format import Paging

_SAYS_EMPTY = re.compile(
    r"暂无(相关)?(数据|结果|内容|记录)|[没未]有?(找到|搜索到|查询到)|没有(更多|相关|数据|结果|符合)|无(匹配|相关|结果|数据)|到底了"
    r"|no (more|matching|results?|records?|data|items|entries|matches)\b|nothing (was )?found|end of (the )?list"
    r"|(?<![\d.,])(0 results|0 ?条(结果|记录|数据))",
    re.I,
)
_LOOKS_AT_CONTENT = re.compile(r":(has|empty|blank|[\w-]*contains)", re.I)  # which may be another element's
_SHORT = 40
_FIRST = itemgetter(0)
_NOT_THE_LIST = (
    "script, style, template, nav, aside, footer, [hidden], .hide, .hidden, "
    "[style*='display:none'], [style*='display: none']"
)


class PageRecipe(RecipeScraper):
    """Scrolling and clicking are the engine's part. This reads whatever is on the page at each step."""

    def start(self) -> Iterator[Request]:
        recipe, paging = self.recipe, self.recipe.paging or Paging()
        for address in itertools.chain.from_iterable(map(ranges.expand, recipe.start)):
            for values in itertools.product(*recipe.form.values()):
                form = dict(zip(recipe.form, values, strict=True))
                render = Render(recipe.item, None, paging.scroll, paging.next, recipe.frame, form, recipe.submit)
                yield Request(address, render, context={"form": form} if form else {})

    def recognises(self, page: Page) -> bool:
        return page.html.first(self.recipe.item) is not None

    def reads_only_items(self) -> bool:
        selects = (field.select.strip() for field in self.recipe.fields.values() if field.form is None)
        return not any(is_xpath(select) or _LOOKS_AT_CONTENT.search(select) for select in selects)

    def parse_list(self, page: Page) -> Iterator[Found]:
        items = page.html.all(self.recipe.item)
        found = list(self.rows(items, page))
        yield from found
        if found or page.step:
            return
        if sign := wall(page):
            raise BlockError(sign)
        if self._says_it_is_empty(page):
            yield End("a page says that it has no items")
        elif page.request and page.request.context.get("form") and not items:
            yield End(SILENT_SEARCH)
        elif items:
            raise LayoutError(
                f"none of the fields ({', '.join(self.recipe.fields)}) is found in any {self.recipe.item}"
            )
        else:
            raise LayoutError(
                f"nothing matches item = {self.recipe.item!r}. If the list is rightly empty here, shorten the range "
                "in start, or set `empty` to the selector of the page's own notice"
            )

    def is_unfinished(self, item: Node, found: Texts) -> bool:
        if all(found.values()):
            return any(map(LOADING.fullmatch, map(_FIRST, found.values())))
        if not any(found.values()):
            text = item.text() or ""
            is_heading = item.raw.tag == "tr" and item.first("td") is None
            return not text or is_heading or text.lower() == "loading" or _is_notice(text)
        text = item.text() or ""
        has_values = any(values for name, values in found.items() if name not in self._key)
        is_lone_cell = item.first("td[colspan]:only-child") is not None
        return (
            (not text and not has_values and len(self._key) < len(found))
            or ((is_lone_cell or not self._key_is_found(found)) and _is_notice(text))
            or any(LOADING.fullmatch(value) for value in (text, *(values[0] for values in found.values() if values)))
        )

    def _key_is_found(self, found: Texts) -> bool:
        return all(found.get(name) for name in self._key)

    def _says_it_is_empty(self, page: Page) -> bool:
        if self.recipe.empty:
            return page.html.first(self.recipe.empty) is not None
        if not _SAYS_EMPTY.search(page.html.text("body") or ""):
            return False
        for aside in page.html.all(_NOT_THE_LIST):  # the page has no items, so nothing more is read from its tree
            aside.raw.decompose(recursive=False)
        shown = (node.raw.text(deep=False) for node in page.html.all("body, body *"))
        return any(_SAYS_EMPTY.search(text) and len(text.strip()) <= 2 * _SHORT for text in shown)


def _is_notice(text: str) -> bool:
    """Whether a row only says that more is loading, or that there is no more."""
    return len(text) <= _SHORT and bool(LOADING.fullmatch(text) or _SAYS_EMPTY.search(text))
