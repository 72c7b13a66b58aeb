"""Reading one monthly release of the 70-city index. Its tables are pasted from Word, in many forms since 2011."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from scrapers.engine.page import Page
from scrapers.errors import LayoutError
from scrapers.values.cities import SEVENTY

_MARKETS = {"new": "新建商品住宅", "resale": "二手住宅"}
_MEASURES = {"mom": "环比", "yoy": "同比"}

_HEADLINE = re.compile(r"[0-9]{4}年[0-9]{1,2}月(?!.*解读).{0,40}(?:70|七十)个大中城市.{0,40}价格")
_MONTH = re.compile(r"([0-9]{4})年([0-9]{1,2})月")
_SUBJECT = re.compile("新建商品住宅|新建住宅|二手住宅")
_SIZE_BANDS = re.compile("分类|144(?:m|㎡|平)")
_CITY = re.compile(r"([一-鿿]{2,4}?)市?\*?")
_PADDING = re.compile(r"[\s\u200b\ufeff]+")


@dataclass
class Release:
    month: str
    figures: dict[str, dict[str, str]]
    """The text of each figure, by city and field."""


def month_announced(headline: str | None) -> str | None:
    """The month, as YYYY-MM, if this is the headline of a release."""
    words = _squeezed(headline or "")
    return _month(words) if _HEADLINE.match(words) else None


def month_of(page: Page) -> str | None:
    """The month in a release's headline, wherever its template puts that."""
    headlines = [page.title, page.html.attr("content", "meta[name=ArticleTitle]"), *page.html.texts("h1, h2")]
    return next(filter(None, map(month_announced, headlines)), None)


def read_release(page: Page) -> Release:
    """The first table for each market. The others hold size bands, subsidised homes, a few cities, or copies."""
    month, figures, wanted = None, dict[str, dict[str, str]](), dict(_MARKETS)
    for caption, measures, rows in index_tables(page):
        market = next((market for market, subject in wanted.items() if subject == _subject(caption)), None)
        if market is None or len(cities := _cities(rows, measures)) <= len(SEVENTY) // 2:
            continue
        for city, cells in cities.items():
            figures.setdefault(city, {}).update({f"{market}_{name}": cell for name, cell in cells.items()})
        month = month or _month(caption)
        del wanted[market]
        if not wanted:
            break
    else:
        raise LayoutError(f"the release has no 70-city table of 环比 and 同比 for {' or '.join(wanted.values())}")
    if (month := month or month_of(page)) is None:
        raise LayoutError("neither the captions nor the headline give the month")
    return Release(month, figures)


def index_tables(page: Page) -> Iterator[tuple[str, list[str], list[LexborNode]]]:
    """The caption, the names of the measures and the data rows of each table of whole cities."""
    for table in page.html.raw.css("table:not(:has(table))"):
        rows, head = table.css("tr"), ""
        for at, row in enumerate(rows[:6]):
            cells = _cells(row)
            head += "".join(cells)
            measures = [cell[:2] for cell in cells if cell and cell != "城市"]
            if set(_MEASURES.values()) <= set(measures):
                # Up to 2017-07 the caption is often the first row.
                caption = head if "大中城市" in head else _caption(table) + head
                if not _SIZE_BANDS.search(caption):
                    yield caption, measures, rows[at + 1 :]
                break


def _caption(table: LexborNode) -> str:
    """The lines just above a table, back to the one that names its subject."""
    node: LexborNode | None = table
    caption = _squeezed("".join(own.text() for own in table.css("caption")))
    while node is not None and not _SUBJECT.search(caption) and len(caption) < 100:
        if node.prev is None:
            node = node.parent
            continue
        node = node.prev
        if node.is_element_node and node.css_first("table"):
            break
        caption = _squeezed(node.text()) + caption
    return caption if len(caption) < 100 else ""  # anything longer is prose


def _cities(rows: list[LexborNode], measures: list[str]) -> dict[str, dict[str, str]]:
    """A row holds two cities. The left half of the table comes first."""
    offsets = {name: [at for at, word in enumerate(measures) if word == label] for name, label in _MEASURES.items()}
    count = min(map(len, offsets.values()))
    width = len(measures) // count
    halves: list[dict[str, dict[str, str]]] = [{} for _ in range(count)]
    for row in rows:
        cells = _cells(row)
        names = [(at, name[1]) for at, cell in enumerate(cells) if (name := _CITY.fullmatch(cell))]
        names = [(at, name) for at, name in names if name in SEVENTY or (at % (width + 1) == 0 and name != "城市")]
        for half, (at, city) in enumerate(names[:count]):
            end = names[half + 1][0] if half + 1 < len(names) else len(cells)
            values = cells[at + 1 : end]
            if len(values) >= width:  # with a cell gone, the rest may have shifted
                halves[half][city] = {name: values[where[half] % width] for name, where in offsets.items()}
    return {city: cells for half in halves for city, cells in half.items()}


def _subject(caption: str) -> str | None:
    subject = _SUBJECT.search(caption)
    return subject[0] if subject else None


def _month(text: str) -> str | None:
    found = _MONTH.search(text)
    return f"{found[1]}-{found[2]:0>2}" if found else None


def _cells(row: LexborNode) -> list[str]:
    return [_squeezed(cell.text()) for cell in row.iter() if cell.tag in ("td", "th")]


def _squeezed(text: str) -> str:
    return _PADDING.sub("", text)
