"""The fields of JSON records, named by the reply's own keys."""

from collections.abc import Iterator, Mapping
from typing import Any

from scrapers.recipe.discovery.batches import below
from scrapers.recipe.discovery.columns import free_name, type_of
from scrapers.recipe.format import Field
from scrapers.recipe.selectors import searcher

_DEEPEST = 3
_MOST_KEYS = 200


def json_fields(records: list[Any], examples: Mapping[str, list[Any]]) -> dict[str, Field]:
    """A field for every value. `examples` holds what the page shows for the names that the user chose.

    Raises KeyError with the name of an example that no field matches.
    """
    columns = {path: (name, column(path, records)) for name, path in _paths(records, "", "", _DEEPEST)}
    names: dict[str, str] = {}
    for example, shown in examples.items():
        scores = {path: _agreement(values, shown) for path, (_, values) in columns.items()}
        names[example] = max(scores, key=scores.__getitem__)
        if scores[names[example]] < 0.3:
            raise KeyError(example)
    for path, (name, _) in columns.items():
        if path not in names.values():
            names[free_name(name, names)] = path
    return {name: _field(path, *columns[path]) for name, path in names.items()}


def column(path: str, records: list[Any]) -> list[Any]:
    """What a path finds in each record."""
    return list(map(searcher(path), records))


def _field(path: str, name: str, values: list[Any]) -> Field:
    is_many = any(isinstance(value, list) for value in values)
    return Field(path, type_of(name, _singles(values)), is_many)


def _singles(values: list[Any]) -> list[Any]:
    return [one for value in values for one in (value if isinstance(value, list) else [value])]


def _paths(values: list[Any], name: str, path: str, depth: int) -> Iterator[tuple[str, str]]:
    present = [value for value in values if value is not None]
    if not path and all(isinstance(value, list) for value in present):
        yield from ((f"column_{at + 1}", f"[{at}]") for at in range(min(max(map(len, present)), _MOST_KEYS)))
        return
    tables = [value for value in present if isinstance(value, dict)]
    keys = dict.fromkeys(key for table in tables for key in table)
    if not path or (keys and depth and len(tables) == len(present) and len(keys) <= _MOST_KEYS):
        for key in list(keys)[:_MOST_KEYS]:
            its_name = f"{name}_{key}" if name and name != "node" else key
            yield from _paths([table.get(key) for table in tables], its_name, below(path, key), depth - 1)
    elif (parts := _singles(present)) and all(isinstance(one, dict) and "name" in one for one in parts) and not tables:
        yield name, f"{path}[].name"
    else:
        yield name, path


def _agreement(values: list[Any], shown: list[Any]) -> float:
    """The share of the texts on screen that a column holds. A part of a text counts for its length."""
    known = {" ".join(str(value).split()) for value in _singles(values[:500]) if value not in (None, "")}
    texts = [str(text).replace(",", "") for text in shown[:60] if text]
    known = {value.replace(",", "") for value in known}

    def fit(text: str) -> float:
        if text in known:
            return 1
        inside = (len(value) / len(text) for value in known if value in text)
        around = (0.5 for value in known if len(text) > 3 and text.rstrip(".…") in value)
        return max((*inside, *around), default=0)

    return sum(map(fit, texts)) / max(1, len(texts))
