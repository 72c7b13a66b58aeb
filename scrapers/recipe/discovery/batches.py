"""Finds, among all that a page loaded, the JSON lists whose records are on screen."""

import html
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from scrapers.engine import Node, Page
from scrapers.recipe.discovery import css
from scrapers.recipe.discovery.calls import Call
from scrapers.recipe.discovery.survey import Survey

_DEEPEST = 6
_MOST_ITEMS, _MOST_RECORDS = 60, 5000
_TELLING = 20  # characters of a text that are compared, as pages cut long ones short

Screen = list[list[str]]
"""For each item of a view, the texts that tell it from the others."""


@dataclass
class Batch:
    """One reply's part of the list."""

    call: Call
    reply: Page
    path: str
    records: list[Any]


def find_batches(seen: Survey) -> list[Batch]:
    """The replies of the one source that explains most of the screen, in their order."""
    screens = [screen(seen.items(view)) for view in seen.views]
    sources: dict[tuple[str, str], list[Batch]] = defaultdict(list)
    scores: Counter[tuple[str, str]] = Counter()
    for reply in (reply for view in seen.views for reply in view.replies):
        page, call = Page(reply.url, reply.body.decode()), Call.of(reply)
        for path, records in _lists(page.json):
            source = (re.sub(r"/\d+(?=[/.]|$)", "/", call.endpoint), path)
            if any(records == batch.records for batch in sources[source]):
                continue
            counts = [(count_shown(records, one), min(len(records), len(one))) for one in screens]
            if shown := sum(count for count, most in counts if count >= 0.6 * most):
                sources[source].append(Batch(call, page, path, records))
                scores[source] += shown
    return next((sources[source] for source, score in scores.most_common(1) if score > 1), [])


def screen(items: list[Node]) -> Screen:
    """Labels that every item has are left out."""
    texts = [{_bare(text) for _, text in css.text_nodes(item.raw)} - {""} for item in items[:_MOST_ITEMS]]
    labels = set.intersection(*texts) if len(texts) > 1 else set()
    return [list(parts) for one in texts if (parts := one - labels)]


def count_shown(records: list[Any], items: Screen) -> int:
    """How many items have a record of their own that accounts for much of their text."""
    unused = [[text for value in _leaves(record) if (text := _bare(value))] for record in records[:_MOST_RECORDS]]
    count = 0
    for parts in items:
        best, share = 0, 0.0
        for at, values in enumerate(unused):
            if (its_share := _share(parts, values)) > share:
                best, share = at, its_share
            if share > 0.9:
                break
        if share >= 0.45:
            del unused[best]
            count += 1
    return count


def scalars(value: Any, path: str = "", depth: int = _DEEPEST) -> Iterator[tuple[str, str, Any]]:
    """The JMESPath, the key and the value of everything outside lists."""
    for key, one in value.items() if isinstance(value, dict) and depth else ():
        if isinstance(one, dict):
            yield from scalars(one, below(path, key), depth - 1)
        elif not isinstance(one, list):
            yield below(path, key), key, one


def below(path: str, key: str) -> str:
    """The JMESPath of a key."""
    name = key if re.fullmatch(r"[A-Za-z_]\w*", key, re.A) else json.dumps(key, ensure_ascii=False)
    return f"{path}.{name}" if path else name


def _lists(value: Any, path: str = "", depth: int = _DEEPEST) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, list) and value and depth:
        if all(isinstance(one, dict | list) for one in value):
            yield path or "@", value
        if len(value) <= 3:  # an envelope for several results
            for at, one in enumerate(value):
                yield from _lists(one, f"{path}[{at}]", depth - 1)
    elif isinstance(value, dict) and depth:
        for key, one in value.items():
            yield from _lists(one, below(path, key), depth - 1)


def _leaves(value: Any, depth: int = _DEEPEST) -> Iterator[str]:
    if isinstance(value, dict | list):
        for one in (value.values() if isinstance(value, dict) else value) if depth else ():
            yield from _leaves(one, depth - 1)
    elif value is not None:
        yield html.unescape(re.sub(r"</?[a-z][^<>]*>", "", str(value)))


def _bare(text: str) -> str:
    """Without the punctuation and the zeros that formatting adds."""
    return re.sub(r"\.0+\b|(?<=\.\d)0\b|[\W_]", "", text).lower()


def _share(parts: list[str], values: list[str]) -> float:
    joined = "\n".join(values)

    def explained(part: str) -> int:
        if part in values or (len(part) > 3 and part[:_TELLING] in joined):
            return len(part)
        found = sum(len(value) for value in values if len(value) > 1 and value in part)
        return len(part) if 2 * found >= len(part) else found

    return sum(min(explained(part), _TELLING) for part in parts) / sum(min(len(part), _TELLING) for part in parts)
