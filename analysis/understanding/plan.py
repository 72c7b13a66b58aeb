"""Where each of a kind's columns is to be read from."""

from dataclasses import dataclass, field
from typing import Literal

from analysis.cleaning.packed import Packed
from analysis.kinds.kind import Kind
from analysis.understanding.sample import Sample

KEEP = "keep"
"""The meaning by which a user has a column left alone."""
RAW = "_raw"
"""Ends the name of a column that stays beside the one read from it."""

# The weight of each sort of evidence.
GIVEN, OWN_NAME, SYNONYM, SIMILAR_NAME, BY_VALUES, GUESSED = 100, 10, 6, 4, 3, 1


@dataclass(frozen=True)
class Claim:
    """A meaning's column, which holds it `whole`, as a `part` or as the n-th unread word, or lends a `copy` of it.

    A copy of what has no pattern is the first unread word.
    """

    column: str
    weight: float
    how: Literal["whole", "part", "copy"] | int = "whole"


@dataclass
class Plan:
    """The claims of one kind on a table, by meaning."""

    kind: Kind
    samples: dict[str, Sample]
    claims: dict[str, Claim] = field(default_factory=dict)
    _packed: dict[str, Packed] = field(default_factory=dict)

    @property
    def weight(self) -> float:
        return sum(claim.weight for claim in self.claims.values())

    def claims_on(self, column: str) -> dict[str, Claim]:
        return {meaning: claim for meaning, claim in self.claims.items() if claim.column == column}

    def open_columns(self) -> list[Sample]:
        """All that may be given a meaning."""
        return [sample for name, sample in self.samples.items() if not name.endswith(RAW)]

    def free_columns(self) -> list[Sample]:
        """Those that have values, and no meaning yet."""
        return [sample for sample in self.open_columns() if len(sample.texts) and not self.claims_on(sample.name)]

    def is_settled(self, meaning: str) -> bool:
        """Whether the user or the scrapers' own name decides it."""
        return meaning in self.claims and self.claims[meaning].weight >= OWN_NAME

    def packed(self, column: str) -> Packed:
        """A column's sample, cut into pieces."""
        if column not in self._packed:
            self._packed[column] = Packed(self.samples[column].values, self.kind)
        return self._packed[column]
