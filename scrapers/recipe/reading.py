"""From a file as people type it to a checked recipe."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

from scrapers.errors import InputError
from scrapers.recipe.format import Detail, Field, Paging, Recipe
from scrapers.recipe.mistakes import check
from scrapers.storage.text_files import read_text
from scrapers.values.mistakes import MistakeError, parse_toml, suggestion, typed

S = TypeVar("S", bound=msgspec.Struct)

_MOST_BYTES = 4 << 20
_EXAMPLES = {
    "name": 'name = "films"',
    "start": 'start = ["https://example.org/list"]',
    "item": 'item = "div.film"',
    "fields": "a [fields] table",
    "url": 'url = "the field that holds the address"',
}
_SYNONYMS = {"selector": "select", "css": "select", "xpath": "select", "url": "start", "urls": "start", "re": "regex"}
_SYNONYMS |= {"pagination": "paging", "string": "text", "str": "text", "number": "float", "link": "url"}


def read_recipe(path: Path) -> Recipe:
    """Raises `InputError` that names the file and the key at fault."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise InputError(f"{path} is larger than a recipe may be ({_MOST_BYTES >> 20} MB).")
        return parse_recipe(read_text(path))
    except OSError as error:
        raise InputError(f"Cannot read the recipe {path}: {error.strerror}.") from None
    except MistakeError as error:
        raise InputError(f"{path}: {error}") from None


def parse_recipe(text: str) -> Recipe:
    """Raises `MistakeError`."""
    document = parse_toml(text)
    for key in ("start", "key"):
        if isinstance(document.get(key), str):
            document[key] = [document[key]]
    if isinstance(form := document.get("form"), dict):
        document["form"] = {label: _choices(values) for label, values in form.items()}
    if isinstance(document.get("method"), str):
        document["method"] = document["method"].upper()
    recipe = _convert(document, Recipe, "")
    check(recipe)
    return recipe


def _choices(values: object) -> list[str]:
    """Each value once, as the text that is typed."""
    listed = values if isinstance(values, list) else [values]
    return list(dict.fromkeys(str(value).lower() if isinstance(value, bool) else str(value) for value in listed))


def _convert(table: object, kind: type[S], prefix: str) -> S:
    if not isinstance(table, dict):
        raise MistakeError(prefix.rstrip("."), f"it must be a table, as in [{prefix.rstrip('.')}].")
    known = {field.name: field for field in msgspec.structs.fields(kind)}
    values: dict[str, Any] = {}
    for key, value in table.items():
        if key not in known:
            hint = suggestion(_SYNONYMS.get(key, str(key)), known)
            if prefix and key in Recipe.__struct_fields__:
                hint = "Move it to the top of the file, above the first [table]."
            raise MistakeError(prefix + key, f"there is no such key here. {hint}")
        values[key] = _value(prefix + key, value, known[key].type)
    for key, field in known.items():
        if field.required and key not in values:
            misplaced = key in table.get("fields", ()) and not prefix
            hint = "Move it above [fields]." if misplaced else f"Add {_EXAMPLES[key]}."
            raise MistakeError(prefix + key, f"it is missing. {hint}")
    return kind(**values)


def _value(key: str, value: object, annotation: Any) -> object:
    if annotation == dict[str, Field] and isinstance(value, dict):
        return {name: _field(f"{key}.{name}", field) for name, field in value.items()}
    for table in (Paging, Detail):
        if annotation == table | None:
            return _convert(value, table, f"{key}.")
    return typed(key, value, annotation, _SYNONYMS)


def _field(key: str, field: object) -> Field:
    if isinstance(field, str):
        return Field(field)
    if not isinstance(field, dict):
        is_misplaced = key.rpartition(".")[2] in Recipe.__struct_fields__
        raise MistakeError(
            key, "move it above [fields]." if is_misplaced else 'write a selector in quotes, or { select = "…" }.'
        )
    if not field.keys() & {"select", "form", "regex"} and field.keys() <= set(Field.__struct_fields__):
        raise MistakeError(f"{key}.select", 'it is missing. Add select = "…".')
    return _convert(field, Field, f"{key}.")
