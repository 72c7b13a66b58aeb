"""Whether a line holds names, or belongs to the header in another way, judged by the lines below it."""

import re

_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_WORDS = re.compile(r"[^0]{4,}|^[^0]+$")
_YEAR = re.compile(r"(19|20)\d\d(\D.*)?")
_CODE = re.compile(r"\d{6}")
_WITHHELD = re.compile(r"暂无.*|\d+\*+\D*")
_UNIT = re.compile(r"%|[(（\[].{1,10}[)）\]]|[万亿]?元(/.{1,3})?|[万亿年人套分层室]|平方?米|㎡|m[2²]")
_RULE = re.compile(r":?[-=]{3,}:?")


def shape_of(cell: str) -> str:
    """A cell without its particulars: 0室0厅 for 3室2厅, and one shape for all wording."""
    return "a" if len(shape := _WORDS.sub("a", _NUMBER.sub("0", cell))) > 8 else shape


def is_header(first: list[str], body: list[list[str]]) -> bool:
    if not body:
        return sum(bool(_DIGIT.search(cell)) for cell in first) <= len(first) / 2
    return header_votes(first, body) >= 0


def header_votes(first: list[str], body: list[list[str]]) -> int:
    """How many more columns say that a row is their name than that it is one of their values."""
    years = [cell for cell in first if _YEAR.fullmatch(cell)]
    are_years = len(set(years)) == len(years) >= max(2, len(first) - 2)  # as above a table of yearly figures
    are_codes = len(set(first[1:])) == len(first) - 1 >= 2 and all(map(_CODE.fullmatch, first[1:]))
    votes = 0
    for at, cell in enumerate(first):
        values = [row[at] for row in body if row[at]]
        if not (cell and values):
            continue
        if _WITHHELD.fullmatch(cell):
            votes -= 1
        elif are_codes and at and _is_code_above(cell, values):
            votes += 1
        elif sum(bool(_DIGIT.search(value)) for value in values) >= 0.8 * len(values):
            is_value = (
                _DIGIT.search(cell) and shape_of(cell) in map(shape_of, values) and not (are_years and cell in years)
            )
            votes += -1 if is_value else 1
        elif len(set(values)) <= len(values) / 3:
            votes += -1 if cell in values else 1
    return votes


def _is_code_above(code: str, values: list[str]) -> bool:
    """Whether six digits are a stock's code above its figures, which have no leading zero or are of another size."""
    alike = [value for value in values if value.isdecimal() and 5 <= len(value) <= 7]
    return not any(value[0] == code[0] or code[0] != "0" for value in alike)


def are_units(row: list[str], below: list[str]) -> bool:
    """Nothing but units and dashes, and those only above numbers."""
    row = [cell.strip("-—/") for cell in row]
    return any(row) and all(
        _UNIT.fullmatch(cell) and _DIGIT.search(value) for cell, value in zip(row, below, strict=True) if cell
    )


def is_rule(row: list[str]) -> bool:
    """The dashes that text tables draw below their header."""
    return all(map(_RULE.fullmatch, row))


def merged_names(upper: list[str], lower: list[str], body: list[list[str]]) -> list[str] | None:
    """One name a column, if two lines are a header with merged cells: some span columns, the first spans both lines."""
    groups = list(upper)
    for at in range(1, len(groups)):
        groups[at] = groups[at] or groups[at - 1]
    spans_columns = any(
        groups[at] == groups[at - 1] and len({"", lower[at], lower[at - 1]}) == 3 for at in range(1, len(upper))
    )
    spans_lines = bool(upper[0]) and lower[0] in ("", upper[0])
    is_title = len(set(upper) - {""}) < 2
    if is_title or not (spans_columns and spans_lines) or any(map(_DIGIT.search, lower)):
        return None
    if header_votes(lower, body) < 2:
        return None
    return [
        f"{group} {name}".strip() if name and lower.count(name) > 1 else name or own
        for group, own, name in zip(groups, upper, lower, strict=True)
    ]
