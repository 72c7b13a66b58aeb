"""The word lists, and the way to find their words in a text."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

Roles = Mapping[str, float]
"""What a word can do, by the sections that list it, each with its number."""

_LISTS = ("news", "forum", "pairs", "grammar")
# A comma or point between digits is part of a number.
_PAUSE = r"[，。！？；：!?;\n|丨]|[,.](?![0-9])|(?<=[一-鿿])\s(?=[一-鿿])"
PAUSE: Roles = {"pause": 0}


@cache
def lexicon() -> Mapping[str, Roles]:
    words: dict[str, dict[str, float]] = defaultdict(dict)
    for name in _LISTS:
        text = files(__package__).joinpath("words", f"{name}.toml").read_text(encoding="utf-8")
        for role, groups in tomllib.loads(text).items():
            for number, group in groups.items():
                for word in group.split():
                    words[word][role] = float(number)
    return dict(words)


@cache
def _pattern() -> re.Pattern[str]:
    """The longest word at each place. Grouping by first character spares the search most of the list."""
    endings = defaultdict(list)
    for word in sorted(lexicon(), key=len, reverse=True):
        alone = f"(?<![a-z]{word})(?![a-z])" if word.isascii() and word.isalpha() else ""
        endings[word[0]].append(re.escape(word[1:]) + alone)
    words = "|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in endings.items())
    return re.compile(f"(?=[{re.escape(''.join(endings))}])(?:{words})|{_PAUSE}")


def find(text: str) -> Iterator[tuple[int, int, Roles]]:
    """The start, end and roles of each listed word and each pause in a lower-case text."""
    words = lexicon()
    for match in _pattern().finditer(text):
        yield match.start(), match.end(), words.get(match[0], PAUSE)
