"""Carries out a plan: reads each column, names it as the scrapers do, and logs what that changed."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from analysis.cleaning import columns, general, times
from analysis.cleaning.changes import EXAMPLES, Change, examples
from analysis.cleaning.packed import Packed, word_at
from analysis.understanding.names import is_ruled_out
from analysis.understanding.plan import RAW, Claim, Plan
from analysis.understanding.scales import with_stated_scale

_MOST_UNREADABLE = 0.2
_THREADS = 2
_MEASURES = (columns.number, columns.wan)


class Parsing:
    """The parsed `table`, its `log`, and the `meanings` that each column of the source turned out to have."""

    def __init__(self, table: pd.DataFrame, plan: Plan) -> None:
        self._plan, self._kind = plan, plan.kind
        self._columns: dict[str, pd.Series] = {}
        self._strays: dict[str, dict[str, pd.Series]] = {}
        self._taken = {*table.columns, *plan.kind.fields}
        self.log: list[Change] = []
        self.meanings: dict[str, tuple[str, ...]] = {}
        sources = [values for _, values in table.items()]
        with ThreadPoolExecutor(_THREADS) as pool:  # Arrow's kernels leave the interpreter free
            busiest_first = sorted(sources, key=lambda values: -len(plan.claims_on(str(values.name))))
            readings = {values.name: pool.submit(self._read, values) for values in busiest_first}
            for values in sources:
                read, stays, log = readings[values.name].result()
                self._add(values, read, stays)
                self.log += log
        self._put_back(table)
        self.table = pd.DataFrame(self._columns, index=table.index, copy=False)
        self._convert()

    def _add(self, values: pd.Series, read: dict[str, pd.Series], stays: bool) -> None:
        name = str(values.name)
        stays |= any(meaning in self._columns for meaning in read)
        read = {meaning: found for meaning, found in read.items() if meaning not in self._columns}
        self.meanings[name] = tuple(read)
        self._columns |= read
        if not self._kind.fields and name in self._plan.samples:
            tidy, doubts = general.tidied(values)
            self._columns[name] = tidy
            self.log += [] if tidy is values else [*doubts, *_changes(name, values, tidy)]
        elif stays:
            name += RAW * bool(read and self._plan.samples[name].is_nameless)  # or its meaning would be guessed anew
            while name in self._kind.fields or (name != values.name and name in self._taken):
                name += RAW
            self._columns[name] = values

    def _put_back(self, table: pd.DataFrame) -> None:
        """A row with a field more or less has its facts under their neighbours' names. They fill that row's gaps."""
        strays = {name: self._strays[name] for name in table.columns if self._strays.get(name)}
        # One odd cell shows no shift: 其他 under 朝向 is not the finish.
        is_shifted = sum(pd.DataFrame(facts).notna().any(axis="columns") for facts in strays.values()) > 1
        for name, facts in strays.items():
            for meaning in [one for one in facts if one in self._columns]:
                if (fills := facts[meaning].notna() & self._columns[meaning].isna() & is_shifted).any():
                    self._columns[meaning] = self._columns[meaning].mask(fills, facts[meaning])
                    self.log.append(_change("unpacked", meaning, fills, table[name], facts[meaning]))

    def _read(self, values: pd.Series) -> tuple[dict[str, pd.Series], bool, list[Change]]:
        """The columns that one gives, whether it holds more than they do, and what reading changed."""
        log: list[Change] = []
        if not (claims := self._plan.claims_on(str(values.name))):
            return {}, True, log
        whole = next((meaning for meaning, claim in claims.items() if claim.how == "whole"), None)
        own = {meaning: claim for meaning, claim in claims.items() if claim.how != "copy"}
        scaled = values
        if whole:
            scaled = with_stated_scale(values, self._plan.samples[str(values.name)], self._kind.fields[whole])
        if whole and len(own) == 1 and not self._needs_unpacking(values, whole):
            reader = self._kind.fields[whole].read
            read = {whole: reader(scaled)}
            stays = reader is times.day and times.has_time_of_day(values)
        else:
            read, stays = self._unpacked(scaled, own, whole)
        if whole and scaled is not values:
            is_scaled = read[whole].notna() & (scaled != columns.identifier(values))
            log.append(_change("converted", whole, is_scaled, values, read[whole]))
        for meaning, found in read.items():
            changes = list(_changes(meaning, values, found, is_part=meaning != whole))
            unreadable = sum(change.count for change in changes if change.step == "unreadable")
            stays |= unreadable > _MOST_UNREADABLE * len(values)
            log += changes
        if copies := [meaning for meaning in claims if meaning not in own]:
            packed = Packed(values, self._kind)
            for meaning in copies:
                is_fact = meaning in self._kind.parts
                read[meaning] = packed.read(meaning) if is_fact else word_at(packed.rest(packed.facts), 0)
                log += _changes(meaning, values, read[meaning], is_part=True)
        return read, stays, log

    def _needs_unpacking(self, values: pd.Series, meaning: str) -> bool:
        field = self._kind.fields[meaning]
        if not field.part or field.read is columns.identifier:
            return False
        if field.read in (columns.names, columns.words):  # a list of names is read as it is, unless it has a year in it
            return self._plan.samples[str(values.name)].share(columns.YEAR) > 0.5
        return not pd.api.types.is_numeric_dtype(values)

    def _unpacked(
        self, values: pd.Series, claims: dict[str, Claim], whole: str | None
    ) -> tuple[dict[str, pd.Series], bool]:
        fields = self._kind.fields
        is_measure = whole is not None and fields[whole].read in (*_MEASURES, columns.integer)
        packed = Packed(values, self._kind, is_measure=is_measure)
        # A rare fact, such as a parking space, may have been in none of the rows that the plan saw.
        unclaimed = [
            meaning
            for meaning in packed.facts
            if meaning not in self._plan.claims
            and not is_ruled_out(str(values.name), fields[meaning])
            and any(name in self._kind.parts for name in claims)
        ]
        read = {meaning: packed.read(meaning) for meaning in packed.facts if meaning in claims or meaning in unclaimed}
        self._strays[str(values.name)] = _strays_in(packed, claims)
        rest = packed.rest(read)
        if whole:  # its name tells what a bare value is: 88 under 面积
            facts = list(packed.facts)
            if fields[whole].read is columns.text:  # 联排 under 别墅类型 is no floor
                facts = [one for one in facts if one in claims or not is_ruled_out(str(values.name), fields[one])]
            is_bare = ~np.any([np.zeros(len(values), bool), *map(packed.has, facts)], axis=0)
            bare = fields[whole].read(_where(values, is_bare)).reindex(values.index)
            read = {whole: bare} | read | {whole: read[whole].where(~is_bare, bare) if whole in read else bare}
            rest = rest.mask(is_bare)  # what cannot be read of these is logged
        read = {name: one.where(one.notna(), None) if one.dtype == object else one for name, one in read.items()}
        positions = {meaning: claim.how for meaning, claim in claims.items() if isinstance(claim.how, int)}
        read |= {meaning: columns.text(word_at(rest, position)) for meaning, position in positions.items()}
        unread = next(position for position in range(len(positions) + 1) if position not in positions.values())
        return read, bool(rest.notna().any() and word_at(rest, unread).notna().any())

    def _convert(self) -> None:
        numbers = [name for name, field in self._kind.fields.items() if field.read in _MEASURES]
        for name, rule in self._kind.conversions.items():
            given = self.table.reindex(columns=numbers).astype("Float64")
            if name in self.table and (powers := rule(given).fillna(0).astype(int)).any():
                before = self.table[name]
                after = before * 10.0 ** powers.clip(lower=0) / 10.0 ** (-powers).clip(lower=0)
                self.table[name] = after = after.mask(powers != 0, after.round(8))
                self.log.append(_change("converted", name, powers != 0, before, after))


def _strays_in(packed: Packed, claims: dict[str, Claim]) -> dict[str, pd.Series]:
    """Other columns' facts, in the cells that hold none of this column's own."""
    own, others = ([name for name in packed.facts if (name in claims) == is_own] for is_own in (True, False))
    if not (own and others):
        return {}
    lacks_own = ~np.any([packed.has(name) for name in own], axis=0)
    return {name: packed.read(name).where(lacks_own) for name in others if (packed.has(name) & lacks_own).any()}


def _where(values: pd.Series, chosen: np.ndarray) -> pd.Series:
    """Choosing even one row copies a whole column of text, so choosing none must not."""
    return values.iloc[np.flatnonzero(chosen)] if chosen.any() else values.head(0)


def _changes(name: str, before: pd.Series, after: pd.Series, *, is_part: bool = False) -> Iterator[Change]:
    if is_part:
        yield _change("unpacked", name, after.notna(), before, after)
        return
    lost = _where(before, (before.notna() & after.isna()).to_numpy())
    blank = columns.text(lost).isna()
    for step, values in (("blank", lost[blank]), ("unreadable", lost[~blank])):
        yield Change(step, len(values), examples(map(repr, values.head(1000).astype("str").unique())), name)
    if isinstance(after.dtype, pd.StringDtype):
        yield _change("parsed", name, after.notna() & (before.astype("str") != after), before, after)
    elif isinstance(before.dtype, pd.StringDtype):
        yield _change("parsed", name, after.notna(), before, after)
    elif before.dtype == object:
        was_text = np.fromiter((isinstance(value, str) for value in before), bool, len(before))
        yield _change("parsed", name, after.notna() & was_text, before, after)


def _change(step: str, name: str, changed: pd.Series, before: pd.Series, after: pd.Series) -> Change:
    rows = np.flatnonzero(changed)
    pairs = (f"{_shown(before.iloc[row])} → {after.iloc[row]}" for row in rows[: 10 * EXAMPLES])
    shown = examples(dict.fromkeys(pairs))
    return Change(step, len(rows), shown[:1] if step == "unpacked" else shown, name)


def _shown(value: object) -> str:
    return repr(value if len(value) <= 30 else value[:29] + "…") if isinstance(value, str) else str(value)
