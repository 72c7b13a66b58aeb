"""Rows with too many fields, from a title with a comma that nobody quoted."""

import math
from collections import Counter, defaultdict

from analysis.reading.headers import shape_of
from analysis.reading.layout import LayoutProblemError

_SHORTEST_PROSE = 3
_CLEAR_LEAD = 0.1


class Mender:
    """Joins the extra fields into the column that leaves every value most like those in the even rows."""

    def __init__(self, even_rows: list[list[str]], width: int, separator: str) -> None:
        self._width, self._separator, self._count = width, separator, len(even_rows)
        columns = [[row[at].strip() for row in even_rows] for at in range(width)]
        self._values = [Counter(column) for column in columns]
        self._shapes = [Counter(map(shape_of, column)) for column in columns]
        self._prose = [sum(map(_prose_length, column)) / max(1, len(column)) for column in columns]
        self.joined: dict[int, list[int]] = defaultdict(list)
        """The places of the rows that were mended, by column."""

    def fitted(self, fields: list[str], place: int) -> list[str]:
        """A row in the table's width. A short one is filled up."""
        while len(fields) > self._width and not fields[-1].strip() and not self._values[-1][""]:
            fields.pop()
        extra = len(fields) - self._width
        if extra <= 0:
            return fields + [""] * -extra
        if (
            not "".join(fields[self._width :]).strip()
            and self._likeness(fields[: self._width], None) >= self._best(fields)[0][0]
        ):
            return fields[: self._width]
        (best, at), (second, _) = [*self._best(fields), (-math.inf, 0)][:2]
        if best - second < _CLEAR_LEAD:
            raise LayoutProblemError(
                f"row {place + 1:,} has {len(fields)} fields where the others have {self._width}, and it is not clear "
                f'which belong together. Put the value that holds {self._separator!r} in double quotes (")'
            )
        self.joined[at].append(place)
        return self._joined(fields, at)

    def _best(self, fields: list[str]) -> list[tuple[float, int]]:
        return sorted(((self._likeness(self._joined(fields, at), at), at) for at in range(self._width)), reverse=True)

    def _joined(self, fields: list[str], at: int) -> list[str]:
        end = at + len(fields) - self._width + 1
        return [*fields[:at], self._separator.join(fields[at:end]), *fields[end:]]

    def _likeness(self, row: list[str], joined: int | None) -> float:
        total = 0.0
        for at, cell in enumerate(map(str.strip, row)):
            plain = cell.replace(self._separator, "") if at == joined else cell
            total += math.log((self._shapes[at][shape_of(plain)] + 0.1) / (self._count + 1)) + (
                self._values[at][plain] > 1
            )
        return total + (math.log(1 + self._prose[joined]) if joined is not None else 3)


def _prose_length(cell: str) -> int:
    """Longer wording is likelier to hold a comma. An address is long, but no wording."""
    letters = sum(map(str.isalpha, cell))
    return letters if letters >= _SHORTEST_PROSE and "://" not in cell else 0
