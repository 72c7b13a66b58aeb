"""Cleaning that invents no value and accounts for every row."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

import pandas as pd

from analysis import columns
from analysis.cases import recognise
from analysis.cases.kind import Kind
from analysis.wording import Wording
from scrapers.storage import InputError

_EXAMPLES = 3
_EXAMPLE_LENGTH = 60


@dataclass(frozen=True)
class Change:
    """What one step did: to how many values of `column`, or rows where that is None."""

    step: str
    count: int
    examples: tuple[str, ...]
    column: str | None = None

    def describe(self, words: Wording) -> str:
        return words(f"step.{self.step}", column=self.column)


@dataclass(frozen=True, eq=False)
class Cleaned:
    """The rows kept, the steps that changed something, and the rows set aside, each with its `reason`."""

    table: pd.DataFrame
    log: tuple[Change, ...]
    set_aside: pd.DataFrame
    kind: Kind = field(repr=False)

    @property
    def case(self) -> str:
        """douban, stock or housing."""
        return self.kind.case

    def balance(self, words: Wording) -> str:
        """Rows in, kept and set aside, as a sentence."""
        kept, aside = len(self.table), len(self.set_aside)
        return words("page.balance", total=kept + aside, kept=kept, aside=aside)

    def __repr__(self) -> str:
        words = Wording("en")
        steps = [f"  {step.describe(words)}: {step.count:,} ({'; '.join(step.examples)})" for step in self.log]
        return "\n".join([f"{self.case}: {self.balance(words)}", *(steps or [f"  {words('page.unchanged')}"])])


def clean(table: pd.DataFrame, *, case: str | None = None, parse_only: bool = False) -> Cleaned:
    """Type the columns, then, unless `parse_only`, set duplicates aside and flag doubtful rows in `is_…` columns."""
    table = _numbered(table)
    kind = recognise(table.columns, case)
    table, log = _parse(table, kind)
    reasons = pd.Series(dtype="str") if parse_only else _duplicates(table, kind)
    set_aside = table.loc[reasons.index]
    set_aside.insert(len(table.columns), "reason", reasons, allow_duplicates=True)
    log += [_row_change(str(reason), table.loc[rows.index], kind) for reason, rows in reasons.groupby(reasons)]
    table = table.drop(index=reasons.index)
    if not parse_only:
        table, flagged = _flag(table, kind)
        log += flagged
    return Cleaned(table.reset_index(drop=True), tuple(step for step in log if step.count), set_aside, kind)


def _numbered(table: object) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"Expected a table, not {type(table).__name__}. Pass a pandas DataFrame.")
    if table.columns.has_duplicates:
        repeated = table.columns[table.columns.duplicated()][0]
        raise InputError(f"Two columns are named {repeated!r}. Rename or drop one.")
    named = [name for name in table.index.names if name is not None and name not in table]
    return (table.reset_index(named) if named else table).reset_index(drop=True)


def _parse(table: pd.DataFrame, kind: Kind) -> tuple[pd.DataFrame, list[Change]]:
    parsed, log = {}, []
    for name, read in {**kind.columns, "practice": columns.truth}.items():
        if name not in table:
            continue
        before = table[name]
        after = parsed[name] = read(before)
        lost = before[before.notna() & after.isna()]
        blank = columns.text(lost).isna()
        for step, values in (("blank", lost[blank]), ("unreadable", lost[~blank])):
            log.append(Change(step, len(values), _examples(map(repr, values)), name))
        if not pd.api.types.is_numeric_dtype(before) and not pd.api.types.is_datetime64_any_dtype(before):
            changed = before.index[after.notna() & _differs(before, after)]
            pairs = (f"{before[row]!r} → {after[row]}" for row in changed)
            log.append(Change("parsed", len(changed), _examples(pairs), name))
    return table.assign(**parsed), log


def _differs(before: pd.Series, after: pd.Series) -> pd.Series:
    """Where text was rewritten, or read as something else."""
    if isinstance(after.dtype, pd.StringDtype):
        return before.astype("str") != after
    return before.map(lambda value: isinstance(value, str)).astype(bool)


def _duplicates(table: pd.DataFrame, kind: Kind) -> pd.Series:
    """The reason for each row that repeats an earlier one."""
    hashable = table.astype({name: "str" for name in table.columns if table[name].dtype == object})
    reasons = pd.Series(index=table.index, dtype="str")
    if kind.identity in table:
        key = [name for name in (kind.identity, *kind.history, "practice") if name in table]
        reasons[hashable.duplicated(key) & table[kind.identity].notna()] = "same_key"
    reasons[hashable.duplicated()] = "duplicate"
    return reasons.dropna()


def _flag(table: pd.DataFrame, kind: Kind) -> tuple[pd.DataFrame, list[Change]]:
    complete = kind.complete(table)
    flags = {name: test(complete).fillna(False).astype(bool) for name, test in kind.flags.items()}
    earlier = table.reindex(columns=list(flags))
    log = [
        _row_change(name, table[flag & ~columns.truth(earlier[name]).fillna(False)], kind)
        for name, flag in flags.items()
    ]
    return table.assign(**flags), log


def _row_change(step: str, rows: pd.DataFrame, kind: Kind) -> Change:
    shown = rows.head(_EXAMPLES).filter([kind.identity, "title"])
    names = (" ".join(row.dropna()) or f"#{position}" for position, row in shown.iterrows())
    return Change(step, len(rows), _examples(names))


def _examples(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(
        text if len(text) <= _EXAMPLE_LENGTH else text[: _EXAMPLE_LENGTH - 1] + "…" for text in islice(texts, _EXAMPLES)
    )
