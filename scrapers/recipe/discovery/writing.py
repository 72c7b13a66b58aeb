"""A recipe as commented TOML. Whatever a site wrote stays inside its string or its comment."""

import re
import textwrap
from typing import Any

import msgspec

from scrapers.recipe.format import Recipe

_WIDTH = 118
_COMMENTS = {
    "name": "the table",
    "item": "one record",
    "key": "rows with equal keys are one record",
    "frame": "the frame that holds the list",
    "next": "leads on until the list ends",
    "scroll": "until nothing more comes",
    "parameter": "changes from page to page",
    "step": "records a page",
    "cursor": "the parameter's next value",
    "total": "the number of records, which a run must reach",
    "more": "whether another page follows",
}


def recipe_text(recipe: Recipe, notes: list[str]) -> str:
    """The file, with the notes at its top."""
    wrapped = (textwrap.wrap(printable(note), _WIDTH, break_long_words=False, break_on_hyphens=False) for note in notes)
    lines = [f"# {line}" for note in wrapped for line in note]
    top = {key: value for key, value in _stated(recipe).items() if key not in ("fields", "paging")}
    lines += ["", *_commented(top), "", "[fields]  # rename or remove any; the name is on the left"]
    for name, field in recipe.fields.items():
        stated = _stated(field)
        lines.append(f"{_key(name)} = {_value(field.select if list(stated) == ['select'] else stated)}")
    if recipe.paging:
        lines += ["", "[paging]", *_commented(_stated(recipe.paging))]
    return "\n".join(lines) + "\n"


def printable(text: str) -> str:
    """One line, with nothing that a terminal or an editor would act on."""
    return "".join(character if character.isprintable() else " " for character in text)


def _stated(table: msgspec.Struct) -> dict[str, Any]:
    """The keys that differ from their defaults."""
    return {
        field.name: value
        for field in msgspec.structs.fields(table)
        if (value := getattr(table, field.name)) != field.default
        and (value or field.default_factory is msgspec.NODEFAULT)
    }


def _commented(table: dict[str, Any]) -> list[str]:
    return [
        f"{key} = {_value(value)}" + (f"  # {_COMMENTS[key]}" if key in _COMMENTS else "")
        for key, value in table.items()
    ]


def _key(name: str) -> str:
    return name if re.fullmatch(r"[\w-]+", name, re.A) else _value(name)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_value(one)}" for key, one in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if not isinstance(value, str):
        return str(value).lower()
    if re.search(r'["\\]', value) and "'" not in value and value.isprintable():
        return f"'{value}'"
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(one if one.isprintable() else f"\\U{ord(one):08X}" for one in escaped) + '"'
