"""Which kind of table this is and what each column means, judged by names and by a sample of the values."""

import re
from collections.abc import Mapping

import pandas as pd

from analysis.kinds import CASES, GENERAL, KINDS
from analysis.kinds.kind import Kind
from analysis.understanding import films, locations, matching, prices
from analysis.understanding.plan import GUESSED, KEEP, Plan
from analysis.understanding.sample import Sample, samples_of
from scrapers.errors import InputError

_INFERENCES = {
    **dict.fromkeys(["douban_top250", "douban_film"], (films.infer,)),
    **dict.fromkeys(["housing_sale", "housing_rent"], (prices.infer, locations.infer)),
}
_MARKED_SHARE, _MARK_WEIGHT = 0.3, 5


def understand(table: pd.DataFrame, case: str | None = None, given: Mapping[str, str] | None = None) -> Plan:
    """The plan of the kind that explains most of a table. `case` and the `given` meanings of columns overrule it."""
    given = given or {}
    kinds = _kinds_allowed(table, case, given)
    samples = samples_of(table.drop(columns=[name for name, meaning in given.items() if meaning == KEEP]))
    is_told = case is not None or any(meaning != KEEP for meaning in given.values())
    marked = {kind for kind in kinds if _is_marked(kind, samples)}
    likely = [kind for kind in kinds if kind in marked or not kind.needs_marks]
    plans = [_plan(kind, samples, given) for kind in likely or (kinds if is_told else [])]
    plans = [plan for plan in plans if (plan.weight > 0 if is_told else _is_convincing(plan, plan.kind in marked))]
    if plans:
        return max(plans, key=lambda plan: plan.weight + _MARK_WEIGHT * (plan.kind in marked))
    if is_told and kinds:
        raise InputError(
            f"None of the columns ({', '.join(table.columns[:12])}) looks like {case} data. "
            f"Say what they hold with --column NAME=MEANING. The meanings are {_meanings(kinds)}."
        )
    return Plan(GENERAL, samples)


def _kinds_allowed(table: pd.DataFrame, case: str | None, given: Mapping[str, str]) -> list[Kind]:
    if case not in (None, *CASES):
        raise InputError(f"There is no case {case!r}. Choose from {', '.join(CASES)}.")
    if unknown := [name for name in given if name not in table]:
        raise InputError(f"There is no column {unknown[0]!r}. The table has {', '.join(table.columns)}.")
    in_case = [kind for kind in KINDS if case in (None, kind.case)]
    meanings = [meaning for meaning in given.values() if meaning != KEEP]
    if repeated := [meaning for meaning in meanings if meanings.count(meaning) > 1]:
        raise InputError(f"Two columns cannot both be {repeated[0]}. Choose one.")
    kinds = [kind for kind in in_case if kind.fields.keys() >= set(meanings)]
    if meanings and not kinds:
        raise InputError(f"No {case or 'known'} table has {' and '.join(meanings)}. Choose from {_meanings(in_case)}.")
    return kinds


def _meanings(kinds: list[Kind]) -> str:
    return ", ".join([*sorted({name for kind in kinds for name in kind.fields}), KEEP])


def _plan(kind: Kind, samples: dict[str, Sample], given: Mapping[str, str]) -> Plan:
    plan = Plan(kind, samples)
    matching.claim_columns(plan, given)
    matching.claim_parts(plan)
    for infer in _INFERENCES.get(kind.name, ()):
        infer(plan)
    matching.claim_copies(plan)
    return plan


def _is_marked(kind: Kind, samples: dict[str, Sample]) -> bool:
    marks = re.compile(kind.marks, re.IGNORECASE).search
    return bool(marks(" ".join(samples))) or any(
        sum(map(bool, map(marks, sample.first_texts))) > _MARKED_SHARE * len(sample.first_texts)
        for sample in samples.values()
    )


def _is_convincing(plan: Plan, is_marked: bool) -> bool:
    """Two of the scrapers' own columns do. So do two signs in a Chinese table: a price in dollars is not in 万."""
    signs = {name: claim for name, claim in plan.claims.items() if name in plan.kind.signs}
    if sum(name == claim.column for name, claim in signs.items()) >= 2:
        return True
    believed = sum(claim.weight > GUESSED or plan.samples[claim.column].is_nameless for claim in signs.values())
    return believed + is_marked >= 2 and any(sample.is_chinese for sample in plan.samples.values())
