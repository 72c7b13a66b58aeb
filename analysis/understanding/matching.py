"""Pairs columns with meanings, the best evidence first."""

from collections.abc import Mapping

import numpy as np

from analysis.cleaning import columns, times
from analysis.kinds.kind import Field
from analysis.understanding.names import is_ruled_out, name_weight
from analysis.understanding.plan import BY_VALUES, GIVEN, GUESSED, KEEP, OWN_NAME, SYNONYM, Claim, Plan
from analysis.understanding.sample import Sample
from analysis.understanding.scales import with_stated_scale

_MOST, _NEARLY_ALL = 0.6, 0.85
_ANY_TEXT = (columns.text, columns.prose, columns.names, columns.words)


def claim_columns(plan: Plan, given: Mapping[str, str]) -> None:
    """Give each meaning the column that is most clearly about it."""
    plan.claims |= {meaning: Claim(column, GIVEN) for column, meaning in given.items() if meaning != KEEP}
    offers = [
        (weight, meaning, sample.name)
        for sample in plan.open_columns()
        for meaning in plan.kind.fields
        if (weight := _weight(plan, sample, meaning))
    ]
    for weight, meaning, column in sorted(offers, key=lambda offer: -offer[0]):
        if meaning not in plan.claims and not plan.claims_on(column):
            plan.claims[meaning] = Claim(column, weight)


def claim_parts(plan: Plan) -> None:
    """Look for the other meanings among the facts of packed columns, and take each where it is commonest."""
    offers = []
    for sample in plan.open_columns():
        if _is_packed(plan, sample):
            packed = plan.packed(sample.name)
            tidiness = packed.rest(packed.facts).isna().mean()
            offers += [(packed.has(meaning).mean() + tidiness / 10, meaning, sample.name) for meaning in packed.facts]
    for _, meaning, column in sorted(offers, key=lambda offer: -offer[0]):
        is_about_one_thing = len(plan.packed(column).facts) < 3  # else its name says little of any one fact
        if meaning not in plan.claims and not (is_about_one_thing and is_ruled_out(column, plan.kind.fields[meaning])):
            plan.claims[meaning] = Claim(column, BY_VALUES, "part")


def claim_copies(plan: Plan) -> None:
    """A title is mostly advertising, so a fact is taken from it only if nearly every title states that fact."""
    for meaning, field in plan.kind.fields.items():
        for column in [plan.claims[lender].column for lender in field.within if lender in plan.claims]:
            if meaning not in plan.claims and _share_with(plan, plan.samples[column], meaning) >= _NEARLY_ALL:
                plan.claims[meaning] = Claim(column, BY_VALUES, "copy")


def _weight(plan: Plan, sample: Sample, meaning: str) -> float:
    field = plan.kind.fields[meaning]
    by_name = name_weight(sample.name, meaning, field)
    if not len(sample.texts):
        return by_name
    has_form = bool(field.form) and sample.share_like(field.form) >= _MOST
    if not by_name:
        if not has_form or is_ruled_out(sample.name, field):
            return 0
        return (BY_VALUES if np.isnan(sample.median) else GUESSED - 0.5) + sample.share_like(field.form) / 2
    if not _fits(plan, sample, meaning):
        return GUESSED / 10 if by_name == OWN_NAME else 0
    is_usual = field.usual and field.usual[0] <= sample.median <= field.usual[1]
    has_unit = _share_with(plan, sample, meaning) >= _MOST
    return by_name + has_form + bool(is_usual) + has_unit


def _fits(plan: Plan, sample: Sample, meaning: str) -> bool:
    """Whether the values bear the name out."""
    field = plan.kind.fields[meaning]
    if _share_with(plan, sample, meaning) >= 0.2:
        return True
    if sample.name == meaning and field.read in (*_ANY_TEXT, columns.identifier):
        return True
    if field.needs and sample.share(field.needs) < 0.5:
        return False
    if field.read in _ANY_TEXT:
        is_number = sample.share_like("[-0-9.]+") > _MOST
        return not is_number and (field.read is columns.prose or sample.length < 25 or not sample.is_prose)
    if field.part and any(_share_with(plan, sample, other) >= _MOST for other in plan.packed(sample.name).facts):
        return False
    return _readable(sample, field) >= 0.5 * len(sample.texts)


def _readable(sample: Sample, field: Field) -> int:
    try:
        return int(field.read(with_stated_scale(sample.values, sample, field)).count())
    except times.AmbiguousDatesError:  # they are dates, and the whole column may yet show their order
        return len(sample.texts)


def _share_with(plan: Plan, sample: Sample, meaning: str) -> float:
    if meaning not in plan.kind.parts or meaning not in (packed := plan.packed(sample.name)).facts:
        return 0
    return float(packed.has(meaning).sum() / max(len(sample.texts), 1))


def _is_packed(plan: Plan, sample: Sample) -> bool:
    claims = plan.claims_on(sample.name)
    if not plan.kind.parts or not sample.share(r"[^-0-9.: +]") or sample.share("://") > 0.1:
        return False
    if any(meaning in plan.kind.parts for meaning in claims):
        return True
    if any(plan.kind.fields[meaning].read not in _ANY_TEXT for meaning in claims):
        return False
    if "community" in claims and not plan.is_settled("community") and _share_with(plan, sample, "rent_type") >= _MOST:
        return True  # 整租·锦绣花园
    if sample.is_prose or any(claim.weight >= SYNONYM + 1 or meaning == "title" for meaning, claim in claims.items()):
        return False
    packed = plan.packed(sample.name)
    counts = sum((packed.has(meaning).astype(int) for meaning in packed.facts), np.zeros(len(sample.values), int))
    is_all_facts = (counts > 0) & packed.rest(packed.facts).isna().to_numpy()
    enough = len(sample.texts)
    return bool(max(is_all_facts.sum(), (counts > 1).sum()) >= _MOST * enough or (counts > 0).sum() >= 0.9 * enough)
