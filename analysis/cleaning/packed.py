"""Columns that hold several facts in a cell: 3室2厅 | 89.7平米 | 南 北, or a whole Python list."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analysis.cleaning import kernels
from analysis.cleaning.kernels import TEXT, rewritten
from analysis.kinds.kind import Kind

_PUNCTUATION = (r"""\\(?:[nrt]|xa0|u3000)|[\[\]{}'";、]|([^0-9]),|,([^0-9]|$)""", r"\1|\2")
_ENDS_IN_A_NUMBER = "^[^0-9]*[0-9.,]+$"
_ROWS_AT_ONCE = 65_536
_BETWEEN_WORDS = r"[-|/ ,:()·—>]+"
_NO_DATA = r"暂无[^0-9|]*|未知[^0-9|]*|不详|(?i:null|none|nan)|\.+"


class Packed:
    """A column cut at its bars. Cells are mostly distinct but their pieces are not, so each piece is read once."""

    def __init__(self, values: pd.Series, kind: Kind, *, is_measure: bool = False) -> None:
        self._index, self._kind, self._is_measure = values.index, kind, is_measure
        self._firsts: dict[str, np.ndarray] = {}
        encoded, counts = _cut(kernels.chunks_of(values))
        self._codes = encoded.indices.to_numpy()
        self._rows = np.repeat(np.arange(len(values), dtype=np.int32), counts)
        self._offsets = np.append(0, counts.cumsum())
        self._pieces = rewritten(kernels.plain(encoded.dictionary), _PUNCTUATION, *kind.spellings)

    @cached_property
    def facts(self) -> dict[str, pa.Array]:
        """The text of each fact that is there, by piece."""
        pieces = self._pieces
        if self._is_measure:  # 1950 under 总价 is no year
            pieces = kernels.blanked(pieces, kernels.matches(pieces, _ENDS_IN_A_NUMBER))
        found = {name: kernels.extracted(pieces, part) for name, part in self._kind.parts.items()}
        return {name: texts for name, texts in found.items() if texts.null_count < len(texts)}

    def has(self, name: str) -> np.ndarray:
        """Which rows hold a fact."""
        return self._first(name) >= 0

    def read(self, name: str) -> pd.Series:
        """A fact's first value in each row."""
        texts = self.facts[name]
        values = self._kind.fields[name].read(kernels.series_of(texts, pd.RangeIndex(len(texts))))
        if isinstance(values.dtype, pd.StringDtype):  # pandas would copy the text again to make the gaps
            first = self._first(name)
            return kernels.series_of(kernels.texts_of(values).take(pa.array(first, mask=first < 0)), self._index)
        return pd.Series(values.array.take(self._first(name), allow_fill=True), index=self._index, copy=False)

    def rest(self, taken: Iterable[str]) -> pd.Series:
        """The words of each row that the taken facts leave unread, with bars between them."""
        pieces, taken = self._pieces, set(taken)
        for name in reversed(self.facts):  # an earlier pattern takes with it a word that a later one needs
            if name in taken:
                before_kept = "(" + self._kind.parts[name].replace("(?P<", ")(?P<", 1)
                pieces = pc.replace_substring_regex(pieces, before_kept, r"\1|", max_replacements=1)
        pieces = rewritten(pieces, (f"^|{_BETWEEN_WORDS}|$", "||"), (rf"\|(?:{_NO_DATA}|{self._kind.filler})\|", ""))
        pieces = pc.utf8_trim(pieces, "|").fill_null("")
        if not pc.any(pc.not_equal(pieces, "")).as_py():
            return pd.Series(index=self._index, dtype="str")
        rows = pa.LargeListArray.from_arrays(self._offsets, pieces.take(self._codes))
        joined = kernels.series_of(pc.binary_join(rows, pa.scalar("|", TEXT)), self._index)
        return kernels.by_distinct(joined, _squeezed)

    def _first(self, name: str) -> np.ndarray:
        """For each row, its first piece that holds a fact, or -1."""
        if name not in self._firsts:
            places = np.flatnonzero(self.facts[name].is_valid().to_numpy(zero_copy_only=False).take(self._codes))[::-1]
            self._firsts[name] = np.full(len(self._index), -1, np.int32)
            self._firsts[name][self._rows[places]] = self._codes[places]
        return self._firsts[name]


def word_at(rest: pd.Series, position: int) -> pd.Series:
    """One word of what `Packed.rest` gives, counting from 0."""
    return kernels.by_distinct(
        rest, lambda texts: kernels.extracted(texts, rf"^(?:[^|]+\|){{{position}}}(?P<it>[^|]+)")
    )


def _cut(texts: pa.ChunkedArray) -> tuple[pa.DictionaryArray, np.ndarray]:
    """All the pieces, and their number in each row. A slice at a time, so that its memory is used again."""
    if not any(kernels.matches(chunk, r"\|").true_count for chunk in texts.chunks):
        return texts.drop_null().dictionary_encode().combine_chunks(), texts.is_valid().to_numpy().astype(np.int32)
    pieces, counts = [], []
    for start in range(0, len(texts) + 1, _ROWS_AT_ONCE):
        lists = pc.split_pattern(texts.slice(start, _ROWS_AT_ONCE).combine_chunks(), "|")
        pieces.append(lists.flatten().dictionary_encode())
        counts.append(lists.value_lengths().fill_null(0).to_numpy())
    return pa.chunked_array(pieces).combine_chunks(), np.concatenate(counts)


def _squeezed(texts: pa.Array) -> pa.Array:
    texts = pc.utf8_trim(rewritten(texts, (r"\|\|+", "|")), "|")
    return kernels.blanked(texts, pc.equal(texts, ""))
