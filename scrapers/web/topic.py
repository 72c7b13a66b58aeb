"""How much a text has to do with a topic."""

import re

_TERM = re.compile(r"[\u3400-\u9fff]+|[^\W_\u3400-\u9fff]+")


class Topic:
    """Words, in any language. A long Chinese word also matches by its pairs of characters."""

    def __init__(self, words: str) -> None:
        self._terms = [_parts(term) for term in _TERM.findall(words.casefold())]

    def __bool__(self) -> bool:
        return bool(self._terms)

    def score(self, text: str) -> float:
        """From 0 to 1: more for more of the words, and for each as it recurs."""
        text = text.casefold()
        total = 0.0
        for parts in self._terms:
            counts = [len(part.findall(text)) for part in parts]
            if 2 * sum(map(bool, counts)) >= len(counts):
                total += sum(count / (count + 1) for count in counts) / len(counts)
        return total / len(self._terms)


def _parts(term: str) -> list[re.Pattern[str]]:
    if term[0] < "\u3400":  # the start of a word, so that plurals count; a short one must stand alone
        return [re.compile(rf"(?<![a-z]){re.escape(term)}" + r"(?![a-z])" * (len(term) < 4))]
    return [re.compile(term[at : at + 2]) for at in range(max(1, len(term) - 1))]
