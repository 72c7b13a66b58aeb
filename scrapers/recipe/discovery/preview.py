"""The first rows as text that lines up, although Chinese characters are twice as wide."""

from typing import Any

from rich.cells import cell_len, set_cell_size

from scrapers.recipe.discovery.writing import printable

_ROWS = 3
_WIDEST_NAME = 24


def preview(rows: list[dict[str, Any]], width: int) -> str:
    """A line for each field and a column for each row, so that any number of fields fits."""
    table = [[printable(name), *(_text(row[name]) for row in rows[:_ROWS])] for name in rows[0]]
    names, *values = (max(map(cell_len, column)) for column in zip(*table, strict=True))
    names = min(names, _WIDEST_NAME)
    room = max(8, (width - 1 - names) // len(values) - 2)
    widths = [names, *(min(one, room) for one in values)]
    return "\n".join("  ".join(map(_fitted, line, widths)).rstrip() for line in table)


def _text(value: Any) -> str:
    return printable(", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value))


def _fitted(text: str, width: int) -> str:
    # Three dots, because the one-character ellipsis is wide in some consoles and narrow in others.
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 3) + "..."
