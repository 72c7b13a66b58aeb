"""What page and JSON recipes share: the table, rows with their keys, and detail pages."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, ClassVar

import msgspec

from scrapers.engine import Found, Node, Page, Render, Request, Scraper, SetAside
from scrapers.engine.markup import is_xpath
from scrapers.engine.records import make_table
from scrapers.engine.retries import BlockError
from scrapers.engine.walls import wall
from scrapers.recipe.fields import Columns, Fields, Texts
from scrapers.recipe.format import Recipe
from scrapers.recipe.selectors import split_selector
from scrapers.storage.schema import Column, Table

LOADING = re.compile(r"(正在|数据)?(加载|载入)(中|更多)?[.…\s]*|loading( more)?(\.{2,}|\s*…)\s*", re.I)
_LOADING_SIGNS = ("载", "loading")  # every match of LOADING holds one, and a whole page is searched for them at once
_CONTENT_KEY = "_content"


class RecipeScraper(Scraper):
    """A scraper whose declarations come from `recipe`."""

    recipe: ClassVar[Recipe]
    fills_every_field = True

    def __post_init__(self) -> None:
        recipe = self.recipe
        self._fields = Fields(recipe.fields, from_json=recipe.format == "json")
        self._key = [name for name in recipe.key if name in recipe.fields]
        self._detail_fields = Fields(recipe.detail.fields if recipe.detail else {}, from_json=False)

    def identity(self) -> str:
        return repr(self.recipe)

    def schema(self) -> Table:
        recipe = self.recipe
        columns = [
            Column(name, "text" if field.type == "url" else field.type, field.many, required=name in recipe.key)
            for name, field in recipe.all_fields.items()
        ]
        key = tuple(dict.fromkeys(recipe.key))
        if not self._key:
            columns, key = [*columns, Column(_CONTENT_KEY, required=True)], (*key, _CONTENT_KEY)
        return make_table(recipe.name, columns, key, kept=tuple(recipe.detail.fields) if recipe.detail else ())

    def defaults(self) -> dict[str, object]:
        return {}

    def parse(self, page: Page) -> Iterable[Found]:
        if page.request and page.request.detail:
            return [self._merged(page, page.request.context)]
        return self.parse_list(page)

    def parse_list(self, page: Page) -> Iterator[Found]:
        """The rows of a list, and the requests for the rest of it."""
        raise NotImplementedError

    def rows(self, items: list[Any], page: Page) -> Iterator[Found]:
        """Each item's row, followed by the request for its detail page."""
        repeats: Counter[bytes] = Counter()
        for row in self._read(items, page):
            if isinstance(row, SetAside):
                yield row
                continue
            if not self._key:
                content = msgspec.json.encode(row)
                repeats[content] += 1
                row[_CONTENT_KEY] = f"{hashlib.blake2b(content, digest_size=16).hexdigest()}-{repeats[content]}"
            yield row
            if self.recipe.detail and isinstance(address := row[self.recipe.detail.url], str):
                yield Request(
                    page.link(address) or "", self._detail_render(), context=msgspec.to_builtins(row), detail=True
                )

    def is_unfinished(self, item: Any, found: Texts) -> bool:
        """Whether an item only holds the place of a record."""
        return False

    def _read(self, items: list[Any], page: Page) -> Iterator[dict[str, Any] | SetAside]:
        columns = self._fields.find(items, page)
        try:
            rows, doubtful = self._fields.rows(columns, page), _doubtful(columns)
        except ValueError:
            rows, doubtful = [], set(range(len(items)))
        for at, item in enumerate(items):
            if at not in doubtful:
                yield rows[at]
                continue
            found = {name: column[at] for name, column in columns.items()}
            try:
                if self._is_record(item, found, page):
                    yield rows[at] if rows else self._fields.row(found, page)
            except ValueError as error:
                source = (item.raw.html or "") if isinstance(item, Node) else str(item)
                yield SetAside(str(error), source, self._key_of(found, page))

    def _is_record(self, item: Any, found: Texts, page: Page) -> bool:
        """False for a skeleton or a "loading" row. Raises ValueError for a record that cannot be read."""
        if self.is_unfinished(item, found):
            if key := self._key_of(found, page):
                raise ValueError(f"the item {key[0]} never finished loading")
            return False
        if not any(found.values()):
            raise ValueError(f"{', '.join(self._key or self.recipe.fields)} is missing, as is every other field")
        return True

    def _key_of(self, found: Texts, page: Page) -> tuple[object, ...] | None:
        with suppress(ValueError):
            key = tuple(self._fields.convert(name, found.get(name, []), page) for name in self._key)
            if key and all(isinstance(part, str | int) and not LOADING.fullmatch(str(part)) for part in key):
                return key
        return None

    def _detail_render(self) -> Render:
        assert self.recipe.detail is not None
        selectors = (split_selector(field.select)[0] for field in self.recipe.detail.fields.values())
        return Render(", ".join(dict.fromkeys(one for one in selectors if one and not is_xpath(one))) or "body")

    def _merged(self, page: Page, row: dict[str, Any]) -> Found:
        found = {name: texts for name, (texts,) in self._detail_fields.find([page.html], page).items()}
        if not any(found.values()) and (sign := wall(page)):
            raise BlockError(sign)
        try:
            return row | self._detail_fields.row(found, page)
        except ValueError as error:
            return SetAside(str(error), page.url)


def _doubtful(columns: Columns) -> set[int]:
    """The places of the items that lack a field, or may say that they are loading."""
    cells = list(chain.from_iterable(columns.values()))
    words = "".join(chain.from_iterable(cells)).lower()
    if all(cells) and not any(sign in words for sign in _LOADING_SIGNS):
        return set()
    return {
        at for column in columns.values() for at, texts in enumerate(column) if not texts or LOADING.fullmatch(texts[0])
    }
