"""Finds the table in a grid of cells: past its titles, with or without a header, and without what is no row."""

import math
import re
from contextlib import suppress
from statistics import median

import pyarrow as pa
import pyarrow.compute as pc

from analysis.reading.headers import are_units, header_votes, is_header, is_rule, merged_names
from scrapers.values.text import counted

_HEAD_ROWS, _MOST_TITLES = 500, 20
_INDEX_NAME = re.compile(r"(Unnamed: \d+(\.\d+)?|index|level_0)?")
_FOOTNOTE = re.compile(
    r"(合计|总计|totals?)[:：]?$|(注|备注|说明|(数据|资料)?来源|notes?|source)[:：]|共\s*\d+\s*[条行]|```", re.I
)


class LayoutProblemError(Exception):
    """The file cannot be read as one table, for a reason that follows its name in a message."""


def head_rows(grid: pa.Table) -> list[list[str]]:
    """The first rows, by which a grid is judged."""
    return [list(row) for row in zip(*(cells.to_pylist() for cells in grid.slice(0, _HEAD_ROWS).columns), strict=True)]


def table_in(grid: pa.Table, notes: list[str]) -> tuple[pa.Table, bool]:
    """The named columns, with null for each blank cell, and whether the grid had a header."""
    rows = len(grid)
    grid = _without(grid, _equal_to(grid, [""] * grid.num_columns))
    if len(grid) < rows:
        notes.append(f"Skipped {counted(rows - len(grid), 'blank line')}.")
    if not len(grid):
        raise LayoutProblemError("it is empty")
    head = [[cell.strip().strip("\ufeff") for cell in row] for row in head_rows(grid)]
    first, start, header = _header_lines(head)
    notes += [f"Skipped a line above the table: {_shown(row)}" for row in head[:first]]
    if first < start:
        notes.append("The header has two lines.")
    body = [row for row in head[start + 1 :] if row not in head[: start + 1]]
    is_numbered = len(header) > 2 and header in (
        list(map(str, range(len(header)))),
        ["", *map(str, range(len(header) - 1))],
    )
    has_header = not is_numbered and is_header(header, body)
    above = head[: start + (has_header or is_numbered)]
    if has_header and len(body) > 1 and (is_rule(body[0]) or are_units(body[0], body[1])):
        notes.append(f"Skipped a line of {'dashes' if is_rule(body[0]) else 'units'}: {_shown(body[0])}")
        above.append(body[0])
    if has_header and grid.num_columns > 1 and all(cells[start].as_py().startswith(" ") for cells in grid.columns[1:]):
        grid = pa.table([pc.utf8_ltrim(cells, " ") for cells in grid.columns], grid.column_names)
    grid = _without_footnotes(grid.slice(len(above)), notes)
    rows = len(grid)
    for row in above if grid.num_columns > 1 else ():
        grid = _without(grid, _equal_to(grid, row))
    if len(grid) < rows:
        notes.append(f"Skipped {counted(rows - len(grid), 'repeated header')}.")
    if not has_header:
        notes.append("The file has no header.")
    return _named(grid, _aligned(header, body) if has_header else [""] * len(header), has_header, notes), has_header


def _header_lines(head: list[list[str]]) -> tuple[int, int, list[str]]:
    """The first and the last line of what may be the header, and its names."""
    start = _first_row(head)
    for upper in range(max(start - 1, 0), min(start + 1, len(head) - 2)):
        if names := merged_names(head[upper], head[upper + 1], head[upper + 2 :]):
            return upper, upper + 1, names
    return start, start, head[start]


def _first_row(head: list[list[str]]) -> int:
    """A title fills few cells of its line. The corner above an index column is blank, but counts."""
    filled = [sum(map(bool, row)) + (len(row) > 1 and not row[0] and all(row[1:])) for row in head]
    usual = median(filled[len(filled) // 2 :])
    start = next((at for at, count in enumerate(filled[:_MOST_TITLES]) if count >= 0.6 * usual), 0)
    is_outdone = len(head) > start + 2 and filled[start + 1] > filled[start]
    return start + (is_outdone and header_votes(head[start + 1], head[start + 2 :]) > 0)


def _aligned(header: list[str], body: list[list[str]]) -> list[str]:
    """R writes no name above its row numbers, so the other names stand one column early."""
    is_early = body and not header[-1] and all(header[:-1]) and any(row[-1] for row in body)
    return ["", *header[:-1]] if is_early and _counts_from(1, [row[0] for row in body]) else header


def _without_footnotes(grid: pa.Table, notes: list[str]) -> pa.Table:
    while len(grid) > 1 and grid.num_columns > 1:
        (last,) = head_rows(grid.slice(len(grid) - 1))
        found = _FOOTNOTE.match(next((cell.strip() for cell in last if cell.strip()), ""))
        if not found or not (sum(map(bool, last)) == 1 or (found[1] and _is_sum(grid))):
            break
        notes.append(f"Skipped a line below the table: {_shown(last)}")
        grid = grid.slice(0, len(grid) - 1)
    return grid


def _is_sum(grid: pa.Table) -> bool:
    """Whether the last row holds the sum of some column."""
    for cells in grid.columns:
        with suppress(pa.ArrowInvalid):
            plain = pc.replace_substring_regex(cells, r"[,\s]", "")
            numbers = pc.if_else(pc.equal(plain, ""), None, plain).cast(pa.float64())
            if (last := numbers[-1].as_py()) and math.isclose(pc.sum(numbers).as_py(), 2 * last, rel_tol=1e-3):
                return True
    return False


def _named(grid: pa.Table, header: list[str], has_header: bool, notes: list[str]) -> pa.Table:
    columns: dict[str, pa.ChunkedArray] = {}
    for at, (name, cells) in enumerate(zip(header, grid.columns, strict=True)):
        cells = pc.if_else(pc.equal(cells, ""), None, cells) if pc.any(pc.equal(cells, "")).as_py() else cells
        if not name and cells.null_count == len(cells):
            continue
        if (
            not columns
            and _INDEX_NAME.fullmatch(name)
            and at < len(header) - 1
            and _is_index(cells, has_header and name != "index")
        ):
            notes.append(f"Left out column {at + 1}, which only numbers the rows.")
            continue
        name = name or f"column_{len(columns) + 1}"
        taken = {other.lower() for other in columns}
        columns[
            next(one for one in (name, *(f"{name}_{n}" for n in range(2, len(header) + 2))) if one.lower() not in taken)
        ] = cells
    return pa.table(columns)


def _is_index(cells: pa.ChunkedArray, may_have_gaps: bool) -> bool:
    if may_have_gaps:  # rows were dropped or appended after they were numbered
        return bool(pc.all(pc.match_substring_regex(cells, r"^\s*(0|[1-9]\d{0,6})\s*$")).as_py())
    return len(cells) > 1 and _counts_from(0, cells[:20].to_pylist())


def _counts_from(first: int, cells: list[str]) -> bool:
    return cells == [str(first + at) for at in range(len(cells))]


def _equal_to(grid: pa.Table, row: list[str]) -> pa.ChunkedArray | None:
    """Which rows hold just these cells, or None if none does."""
    matches = None
    for cells, cell in sorted(zip(grid.columns, row, strict=True), key=lambda pair: not pair[1]):
        here = pc.equal(pc.utf8_trim(cells, " \t\u3000\xa0\ufeff"), cell)
        matches = here if matches is None else pc.and_(matches, here)
        if not pc.any(matches).as_py():
            return None
    return matches


def _without(grid: pa.Table, rows: pa.ChunkedArray | None) -> pa.Table:
    return grid if rows is None else grid.filter(pc.invert(rows))


def _shown(row: list[str]) -> str:
    return " ".join(" ".join(row).split())[:80]
