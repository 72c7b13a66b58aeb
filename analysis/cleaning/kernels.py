"""The patterns of `scrapers.values`, run over whole arrays of text by Arrow."""

from collections.abc import Callable

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from scrapers.storage.frames import DTYPES
from scrapers.values import numbers, text

TEXT = pa.large_string()
_NOT_PLAIN = r"[^ -~\p{Han}㎡]|  |^ | $"
_DTYPES = DTYPES | {pa.float64(): pd.Float64Dtype()}


def chunks_of(values: pd.Series) -> pa.ChunkedArray:
    """A column of any type as text, without a copy if it is text already."""
    texts = pa.array(values.astype("str"), TEXT, from_pandas=True)
    return texts if isinstance(texts, pa.ChunkedArray) else pa.chunked_array([texts])


def texts_of(values: pd.Series) -> pa.Array:
    """A short column as one array of text."""
    return chunks_of(values).combine_chunks()


def series_of(array: pa.Array, index: pd.Index) -> pd.Series:
    """An array as a column whose type allows gaps."""
    values: pd.Series = array.to_pandas(types_mapper=_DTYPES.get)
    return values.set_axis(index)


def by_distinct(values: pd.Series, read: Callable[[pa.Array], pa.Array]) -> pd.Series:
    """Read each distinct text once."""
    encoded = chunks_of(values).dictionary_encode().combine_chunks()
    return series_of(read(encoded.dictionary).take(encoded.indices), values.index)


def matches(texts: pa.Array, pattern: str) -> pa.Array:
    """Whether each text holds the pattern. A gap does not."""
    return pc.match_substring_regex(texts, pattern).fill_null(False)


def blanked(values: pa.Array, where: pa.Array) -> pa.Array:
    """With gaps in the given places."""
    return pc.if_else(where, None, values) if pc.any(where).as_py() else values


def rewritten(texts: pa.Array, *rules: tuple[str, str]) -> pa.Array:
    """After each pattern has been replaced in turn."""
    # One search for them all is far quicker than the replacements, which most columns do not need.
    if rules and pc.any(pc.match_substring_regex(texts, "|".join(pattern for pattern, _ in rules))).as_py():
        for pattern, replacement in rules:
            texts = pc.replace_substring_regex(texts, pattern, replacement)
    return texts


def extracted(texts: pa.Array, pattern: str) -> pa.Array:
    """The pattern's one named group, where it matches."""
    where = matches(texts, pattern)  # which is several times as quick as capturing
    return pc.struct_field(pc.extract_regex(blanked(texts, pc.invert(where)), pattern), [0])


def plain(texts: pa.Array) -> pa.Array:
    """`scrapers.values.text.plain` for an array. Only the few texts with odd characters go through Python."""
    texts = pc.utf8_trim(texts, " ")
    odd = matches(texts, _NOT_PLAIN)
    if odd.true_count:
        texts = pc.replace_with_mask(texts, odd, pa.array(map(text.plain, texts.filter(odd).to_pylist()), TEXT))
    return blanked(texts, matches(texts, text.NO_DATA))


def first_numbers(texts: pa.Array) -> pa.Array:
    """`scrapers.values.numbers.to_float` for an array, with a gap where that raises."""
    words = plain(rewritten(texts, ("，([^０-９]|$)", r" \1"), ("，([^０-９]|$)", r" \1")))
    found = pc.extract_regex(blanked(words, matches(words, numbers.MASKED)), numbers.NUMBER)
    sign, digits, exponent, scale, more = (part.cast(pa.string()) for part in found.flatten())
    misgrouped = pc.and_not(matches(digits, ","), matches(digits, numbers.GROUPED))
    digits = blanked(digits, pc.or_(misgrouped, matches(more, ".")))
    scaled = pa.array(numbers.POWERS.values()).take(pc.index_in(scale, pa.array(numbers.POWERS))).fill_null(0)
    power = pc.add(scaled, pc.if_else(pc.equal(exponent, ""), "0", pc.utf8_ltrim(exponent, "+")).cast(pa.int64()))
    # Moving the point in the text keeps 347.9万 exact, which multiplying would not.
    written = pc.binary_join_element_wise(sign, pc.replace_substring(digits, ",", ""), "e", power.cast(pa.string()), "")
    values = written.cast(pa.float64())
    return blanked(values, pc.is_inf(values).fill_null(False))
