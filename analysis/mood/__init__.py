"""The mood of Chinese market text, from model-labelled word lists."""

import math
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, overload

from analysis.mood.reading import weigh
from scrapers.storage import InputError

if TYPE_CHECKING:
    import pandas as pd

ACCURACY = {"headlines": 0.901, "forum": 0.791}
"""Balanced accuracy on the held-out half of each labelled set, as `benchmarks/mood.py` measures it."""

_SOFTNESS = 4  # one plain word, of weight 2, scores 0.46


@overload
def sentiment(texts: str | float | None) -> float: ...  # type: ignore[overload-overlap]
@overload
def sentiment(texts: "pd.Series") -> "pd.Series": ...
@overload
def sentiment(texts: Iterable[str | float | None]) -> list[float]: ...
def sentiment(texts: object) -> object:
    """Score each text from -1 (bad news) to 1 (good news). Neutral, empty and missing texts score 0.

    One text gives a float, a Series gives a Series with the same index, and any other collection gives a list.
    """
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        return score(sentiment_words(texts))
    if isinstance(texts, Mapping) or getattr(texts, "ndim", 1) != 1:
        raise InputError('Mood is scored on texts, not on a whole table. Pass one column, such as table["title"].')
    scores = [score(sentiment_words(text)) for text in texts]
    # Whoever passes a Series has loaded pandas; nobody else should wait for it.
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(texts, pandas.Series):
        return pandas.Series(scores, index=texts.index, name="sentiment", dtype=float)
    return scores


def sentiment_words(text: object) -> list[tuple[str, float]]:
    """The words behind a text's score, in order, each with its weight after negation, degree and contrast."""
    if isinstance(text, str):
        return [(words, round(weight, 2)) for words, weight in weigh(text)]
    if _missing(text):
        return []
    raise InputError(f"Mood is scored on text, not on {type(text).__name__}. Pass a string, or a column of text.")


def score(words: Iterable[tuple[str, float]]) -> float:
    """The score of a text that has these weighted words."""
    # Rounded, so that weights which cancel give exactly zero.
    return math.tanh(round(sum(weight for _, weight in words), 2) / _SOFTNESS) + 0.0


def _missing(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return value is None or (isinstance(value, float) and math.isnan(value)) or bool(pandas and value is pandas.NA)
