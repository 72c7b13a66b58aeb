"""The result of cleaning, and how it is shown."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from analysis.cleaning.changes import Change
from analysis.kinds.kind import Kind
from analysis.wording import Wording


@dataclass(frozen=True, eq=False, repr=False)
class Cleaned:
    """The rows kept, the steps that changed something, and the rows set aside, each with its `reason`."""

    table: pd.DataFrame
    log: tuple[Change, ...]
    set_aside: pd.DataFrame
    kind: Kind
    rows_in: int
    meanings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each column of the source, the columns that were read from it."""
    added: int = 0
    """Rows that steps made."""
    merged: int = 0
    """Rows that steps folded into others."""
    label: str = "DataFrame"
    notes: tuple[str, ...] = ()
    """What reading the source left out or repaired."""

    @property
    def case(self) -> str:
        """douban, stock, housing or general."""
        return self.kind.case

    def balance(self, words: Wording) -> str:
        """Rows in, kept and set aside, as a sentence."""
        counts = {"total": self.rows_in, "kept": len(self.table), "aside": len(self.set_aside)}
        if self.added or self.merged:
            return words("step.balance", **counts, added=self.added, merged=self.merged)
        return words("page.balance", **counts)

    def log_table(self) -> pd.DataFrame:
        """The log, with a row for each change."""
        words = Wording("en")
        rows = [(one.step, one.column, one.count, one.describe(words), "; ".join(one.examples)) for one in self.log]
        return pd.DataFrame(rows, columns=["step", "column", "count", "description", "examples"])

    def __repr__(self) -> str:
        words = Wording("en")
        lines = [self._heading(), *self.notes]
        if self.kind.fields:
            lines += ["Columns:", *(f"  {name} → {meaning}" for name, meaning in self._explained().items())]
        changes = [
            f"  {one.describe(words)}: {one.count:,}" + f" ({'; '.join(one.examples)})" * bool(one.examples)
            for one in self.log
        ]
        return "\n".join([*lines, "Changes:", *(changes or [f"  {words('page.unchanged')}"]), self.balance(words)])

    def _repr_html_(self) -> str:
        import jinja2

        page = jinja2.Environment(loader=jinja2.PackageLoader("analysis"), autoescape=True).get_template("cleaned.html")
        return page.render(cleaned=self, heading=self._heading(), meanings=self._explained(), words=Wording("en"))

    def _heading(self) -> str:
        return f"{self.label}: case {self.case}" + f" ({self.kind.name})" * (self.kind.name != self.case)

    def _explained(self) -> dict[str, str]:
        return {
            name: ", ".join(read) + " (and stays)" * (name in self.table and name not in read) if read else "stays"
            for name, read in self.meanings.items()
        }
