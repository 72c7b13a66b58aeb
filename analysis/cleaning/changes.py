"""The log's entries: what one step changed, how often, and a few examples."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from analysis.wording import Wording

EXAMPLES = 3
_EXAMPLE_LENGTH = 60


@dataclass(frozen=True)
class Change:
    """What one step did: to how many values of `column`, or rows where that is None."""

    step: str
    count: int
    examples: tuple[str, ...]
    column: str | None = None

    def describe(self, words: Wording) -> str:
        """The step in a report's language, or its own text where there is no wording for it."""
        if f"step.{self.step}" in words.sentences:
            return words(f"step.{self.step}", column=self.column)
        return self.step if self.column is None else f"{self.column}: {self.step}"


def examples(texts: Iterable[str]) -> tuple[str, ...]:
    """The first few texts, each on one short line."""
    lines = (" ".join(text.splitlines()) for text in islice(texts, EXAMPLES))
    return tuple(line if len(line) <= _EXAMPLE_LENGTH else line[: _EXAMPLE_LENGTH - 1] + "…" for line in lines)
