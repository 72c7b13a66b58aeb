"""Splits Chinese text into words."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import rjieba

_WORD = re.compile(r"[一-鿿A-Za-z]{2,12}")


@cache
def _stop_words() -> frozenset[str]:
    lines = files("analysis").joinpath("stop_words.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def content_words(text: str) -> set[str]:
    """The words that say what a text is about: no numbers, single characters or stop words."""
    words = (word for word in rjieba.cut(text) if _WORD.fullmatch(word) and word.lower() not in _stop_words())
    return {word if word.isupper() else word.lower() for word in words}  # Hope is hope, but AI stays


def word_counts(texts: Iterable[str]) -> Counter[str]:
    """For each content word, the number of texts that use it."""
    return Counter(word for text in texts for word in sorted(content_words(text)))
