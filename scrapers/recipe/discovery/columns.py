"""What page and JSON fields share: a column's name, its type, and the choice of a key."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from scrapers.recipe.format import FieldType
from scrapers.values.dates import to_datetime
from scrapers.values.numbers import to_float
from scrapers.values.text import plain

_IDENTIFIER = re.compile(r"(^|_)([a-z]?id|uuid|guid|code|no|sku|isbn|symbol|slug)$|[a-z]{3}id$|编号|代码")
_NOT_A_QUANTITY = re.compile(r"title|name|phone|mobile|tel$|zip|version|名|电话")
_OF_ANOTHER = re.compile(
    r"user|(^|_)[uc]id|author|owner|cat|type|shop|seller|brand|parent|city|area|group|tag|status|paid|valid|zip|post_?code"
)
_MEASURE = re.compile(
    r"score|stars?$|rat(e|ing|io)|price|cost|fee$|amount|percent|avg|average|weight|area$|value$|评分|价|率"
)
_QUANTITY = re.compile(r"([¥￥$€£]?) ?[-+]?(?:0|[1-9][\d,]{0,12})(\.\d+)?[万亿]? ?(%|[^\W\d_]{0,8})")
_MOMENT = re.compile(r"\d{4}[-/年]\d\d?[-/月]\d\d?日?([ T]\d\d?:\d\d[\d:.]*(Z|[-+][\d:]+)?)?")


def words(name: str) -> str:
    """A name in lower case with underscores, for comparing."""
    return re.sub(r"\W+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).lower().strip("_")


def free_name(wish: str, taken: Iterable[str]) -> str:
    """The wish, made into a name that a recipe accepts and that no other field has."""
    stem = re.sub(r"\W+", "_", wish).strip("_")[:50] or "field"
    used, name, number = {"practice", *map(str.lower, taken)}, stem, 1
    while name.lower() in used:
        name = f"{stem}_{(number := number + 1)}"
    return name


def type_of(name: str, values: Sequence[Any]) -> FieldType:
    """The narrowest type that holds every value. Identifiers stay text, and measures are never whole numbers."""
    values = [value for value in values if value is not None and (not isinstance(value, str) or plain(value))]
    if values and all(isinstance(value, bool) for value in values):
        return "bool"
    if not values or _IDENTIFIER.search(words(name)) or any(isinstance(value, bool | dict | list) for value in values):
        return "text"
    texts = [value for value in values if isinstance(value, str)]
    try:
        if len(texts) == len(values) and all(moments := [_MOMENT.fullmatch(text) for text in texts]):
            if all(map(to_datetime, texts)):
                return "datetime" if any(moment and moment[1] for moment in moments) else "date"
            return "text"
        units = {found and (found[1], found[3]) for found in map(_QUANTITY.fullmatch, texts)}
        if None in units or len(units) > 1 or (texts and _NOT_A_QUANTITY.search(words(name))):
            return "text"
        numbers = [to_float(value) or 0 if isinstance(value, str) else value for value in values]
    except ValueError:
        return "text"
    if any(isinstance(number, int) and abs(number) >= 2**63 for number in numbers):
        return "text"
    has_fraction = any(isinstance(value, float) or re.search(r"\.\d+(?![\d万亿])", str(value)) for value in values)
    is_measure = _MEASURE.search(words(name)) and not re.search(r"count|num|votes|people|人|评价", words(name))
    return "float" if has_fraction or is_measure or any(number % 1 for number in numbers) else "int"


def key_of(columns: Mapping[str, Sequence[Any]]) -> list[str]:
    """A column that is meant to identify a row, and does so in every row seen. Being unique by chance is too little."""

    def rank(name: str) -> int | None:
        if words(name) in ("id", "uuid", "guid"):
            return 0
        if _OF_ANOTHER.search(words(name)):
            return None
        return 1 if words(name) in ("url", "link", "href") else 2 if _IDENTIFIER.search(words(name)) else None

    unique = [
        (order, name)
        for name, values in columns.items()
        if (order := rank(name)) is not None
        and all(isinstance(value, str | int) and value != "" for value in values)
        and len(set(values)) == len(values)
    ]
    return [min(unique, key=lambda one: one[0])[1]] if unique else []
