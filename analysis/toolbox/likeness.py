"""Rows and names that stand for the same thing: duplicates within a table, and entities across two."""

import unicodedata
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from analysis.toolbox.cells import Floats, cells, extended, first_rows, group_numbers, members, named
from analysis.toolbox.joins import shared_keys
from analysis.toolbox.options import Names, Share, tool
from scrapers.storage import InputError

_MOST_PAIRS = 400_000_000
_SHORT_TEXT = 24
_SCORES_AT_ONCE = 2_000_000


@tool
def drop_duplicates(table: pd.DataFrame, columns: Names | None = None) -> pd.DataFrame:
    """Keep the first of the rows that are equal in these columns, by default in all."""
    return table.iloc[np.sort(first_rows(group_numbers(table, named(table, columns))))]


@tool
def drop_near_duplicates(
    table: pd.DataFrame, column: str, *, similarity: Share = 0.9, within: Names | None = None
) -> pd.DataFrame:
    """Leave out each row whose text is like that of an earlier row that was kept, and equal to it in `within`.

    Similarity is the share of characters that two texts have in common, in order. Blank texts are like nothing.
    """
    texts, keep = _texts(table, column), np.ones(len(table), dtype=bool)
    groups = group_numbers(table, [] if within is None else named(table, within))
    blocks = [_distinct(texts, rows) for rows in members(groups) if len(rows) > 1]
    _check_work((block, block) for block in blocks)
    keep[pd.DataFrame({"group": groups, "text": texts}).duplicated().to_numpy() & (texts != "")] = False
    for block in blocks:
        rows = np.array(list(block.values()))
        for at, scores in enumerate(_similarities(list(block), list(block), similarity)):
            if keep[rows[at]]:
                keep[rows[at + 1 :][scores[at + 1 :] >= similarity]] = False
    return table[keep]


@tool
def match_entities(
    table: pd.DataFrame,
    other: pd.DataFrame,
    column: str,
    *,
    other_column: str | None = None,
    similarity: Share = 0.8,
    within: Names | None = None,
    into: str = "match",
) -> pd.DataFrame:
    """Add the other table's most similar name, to join on, and `INTO_similarity`.

    A name stays unmatched if none is similar enough, or if two are equally similar.
    """
    [other_column] = named(other, other_column or column, "The other table")
    ours, theirs = _texts(table, column), _texts(other, other_column)
    keys = [] if within is None else named(other, named(table, within), "The other table")
    our_groups, their_groups = shared_keys(table, other, keys, keys)
    candidates = {their_groups[rows[0]]: _distinct(theirs, rows) for rows in members(their_groups) if len(rows)}
    blocks = [(rows, candidates.get(our_groups[rows[0]], {})) for rows in members(our_groups) if len(rows)]
    inexact = [[text for text in _distinct(ours, rows) if text not in known] for rows, known in blocks]
    _check_work(zip(inexact, (known for _, known in blocks), strict=True))
    found, scores = np.full(len(table), -1), np.full(len(table), np.nan)
    for (rows, known), texts in zip(blocks, inexact, strict=True):
        choices, best = list(known), {}
        for text, its in zip(texts, _similarities(texts, choices, similarity), strict=False):
            if (top := its.max()) >= similarity and (its == top).sum() == 1:
                best[text] = known[choices[its.argmax()]], top
        for row in rows:
            found[row], scores[row] = (known[ours[row]], 1) if ours[row] in known else best.get(ours[row], (-1, np.nan))
    return extended(table, {into: cells(other, other_column).reindex(found), f"{into}_similarity": scores})


@tool
def match_columns(table: pd.DataFrame, other: pd.DataFrame, *, similarity: Share = 0.6) -> pd.DataFrame:
    """Pair off the columns that have similar names or share their values, the likeliest first."""
    from rapidfuzz.distance import Indel

    ours, theirs = ({name: set(_texts(one, name)) - {""} for name in one.columns} for one in (table, other))
    pairs = [
        (name, its_name, Indel.normalized_similarity(_plain(name), _plain(its_name)), _overlap(values, its_values))
        for name, values in ours.items()
        for its_name, its_values in theirs.items()
    ]
    chosen = []
    for name, its_name, *scores in sorted(pairs, key=lambda pair: -pair[2] - pair[3]):
        if max(scores) >= similarity and name in ours and its_name in theirs:
            chosen.append((name, its_name, *scores))
            del ours[name], theirs[its_name]
    return pd.DataFrame(chosen, columns=["column", "other_column", "name_similarity", "shared_values"])


def _overlap(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / max(min(len(ours), len(theirs)), 2)  # one shared value proves little


def _plain(cell: object) -> str:
    """Without case, width or white space."""
    cell = int(cell) if isinstance(cell, float) and cell.is_integer() else cell
    return "".join(unicodedata.normalize("NFKC", str(cell)).casefold().split())


def _texts(table: pd.DataFrame, column: str) -> np.ndarray:
    codes, values = pd.factorize(cells(table, column))
    return np.array([*("" if value == () else _plain(value) for value in values.tolist()), ""], dtype=object)[codes]


def _distinct(texts: np.ndarray, rows: np.ndarray) -> dict[str, int]:
    """Each text with its first row."""
    first: dict[str, int] = {}
    for row in rows:
        if texts[row]:
            first.setdefault(texts[row], row)
    return first


def _check_work(blocks: Iterable[tuple[Iterable[str], Iterable[str]]]) -> None:
    def weight(texts: Iterable[str]) -> float:
        return sum(max(1, len(text) / _SHORT_TEXT) for text in texts)

    if sum(weight(ours) * weight(theirs) for ours, theirs in blocks) > _MOST_PAIRS:
        raise InputError(
            "There are too many texts to compare each with each: the limit is 20,000 by 20,000 short ones. "
            'Compare only rows that agree in another column, as in within = "district".'
        )


def _similarities(texts: list[str], choices: list[str], least: float) -> Iterator[Floats]:
    """For each text, its similarity to every choice. Only a few rows are in memory at a time."""
    from rapidfuzz.distance import Indel
    from rapidfuzz.process import cdist

    if choices:
        size, cutoff = max(1, _SCORES_AT_ONCE // len(choices)), max(0, least - 0.001)
        for start in range(0, len(texts), size):
            some = texts[start : start + size]
            scores = cdist(some, choices, scorer=Indel.normalized_similarity, score_cutoff=cutoff, dtype=np.float64)
            yield from scores + 1e-12 * ((scores > 0) & (scores < 1))  # 1 - 2/10 must reach 0.8
