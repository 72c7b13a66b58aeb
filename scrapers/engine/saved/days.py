"""Which day each file's rows get, and the guard against mixing up two days."""

from datetime import date

from scrapers.errors import InputError
from scrapers.storage.run import Run
from scrapers.storage.schema import Row
from scrapers.values.text import counted


class Days:
    """Dates the pages of one command."""

    def __init__(self, run: Run, given: date | None) -> None:
        self._run, self._given = run, given
        self._used: set[tuple[date, str]] = set()
        self._undated: set[str] = set()
        self._replaced = 0

    def day_for(self, own: date | None) -> date:
        """The day of a page whose file states `own`."""
        return self._given or own or self._run.day

    def admit(self, source: str, own: date | None, rows: list[Row]) -> None:
        """Note a page's day. Raises if an undated page disagrees with another of that day."""
        origin = "from --day" if self._given else "from the capture" if own else "today, as the files state no day"
        self._used.add((self.day_for(own), origin))
        if "day" not in self._run.table.key:
            return
        if not (self._given or own):
            self._undated.add(source)
        for row in {self._run.key_of(row): row for row in rows}.values():
            stored, other = self._run.stored(row) or (row, "")
            if difference := self._difference(stored, row):
                if source in self._undated or other in self._undated:
                    raise InputError(self._conflict(row, difference, other, source))
                self._replaced += 1

    def notes(self) -> list[str]:
        """The summary's lines on days."""
        by_origin: dict[str, list[str]] = {}
        for day, origin in sorted(self._used):
            by_origin.setdefault(origin, []).append(day.isoformat())
        notes = [f"Day{'s' * (len(days) > 1)}: {', '.join(days)}, {origin}." for origin, days in by_origin.items()]
        if self._replaced:
            notes.append(f"Replaced {counted(self._replaced, 'row')} that had other values for the same day.")
        return notes

    def _difference(self, stored: Row, row: Row) -> str | None:
        table = self._run.table
        for name, old, new in zip(table.names, stored, row, strict=True):
            if old != new and not (name in table.kept and None in (old, new)):
                return f"{name} is {old!r:.60} in the first and {new!r:.60} in the second"
        return None

    def _conflict(self, row: Row, difference: str, other: str, source: str) -> str:
        pairs = zip(self._run.table.key, self._run.key_of(row), strict=True)
        key = ", ".join(f"{name} {value}" for name, value in pairs if name != "day")
        earlier = "" if self._run.has(row) else " (read by an earlier command)"
        return (
            f"{other}{earlier} and {source} disagree on {key}: {difference}. A file that states no day counts as "
            "today's, so one would overwrite the other. Nothing was written. Read each day's files by themselves, "
            f"with --day YYYY-MM-DD. If both are today's, --day {self._run.day} lets the last one win."
        )
