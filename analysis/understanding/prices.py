"""The columns of a housing table that hold prices and areas, which are told apart by their values."""

from itertools import product

import numpy as np

from analysis.kinds.housing_rules import AREA, PRICE_TOLERANCE, RENT, TOTAL, UNIT
from analysis.understanding.plan import GUESSED, SYNONYM, Claim, Plan
from analysis.understanding.sample import Sample

_MEDIANS = {AREA: (8, 1000), UNIT: (1000, 300_000), TOTAL: (3, 5e8), RENT: (300, 50_000)}


def infer(plan: Plan) -> None:
    """Correct and complete what the names have given."""
    if TOTAL in plan.kind.fields:
        _confirm_prices(plan)
    _guess_measures(plan)


def _confirm_prices(plan: Plan) -> None:
    """Three columns of which one is the product of the others are the total, the area and the unit price."""
    best, chosen = 0.6, {}
    for area, unit, total in product(*(_candidates(plan, meaning) for meaning in (AREA, UNIT, TOTAL))):
        with np.errstate(all="ignore"):
            ratios = area[1] * unit[1] / total[1]
        errors = np.minimum(abs(ratios - 1), abs(ratios / 10_000 - 1))[~np.isnan(ratios)]
        if len(errors):
            # The close matches tell a listing's own price from its community's average.
            fit = np.mean(errors < PRICE_TOLERANCE) + np.mean(errors < 0.005) / 2 + len(errors) / len(ratios) / 100
            fit += (area[0].weight + unit[0].weight + total[0].weight) / 1000
            if fit > best:
                best, chosen = fit, {AREA: area[0], UNIT: unit[0], TOTAL: total[0]}
    for meaning, claim in chosen.items():
        for other, held in plan.claims_on(claim.column).items():
            if claim.how == held.how == "whole" and other != meaning:
                del plan.claims[other]
    plan.claims |= chosen


def _candidates(plan: Plan, meaning: str) -> list[tuple[Claim, np.ndarray]]:
    found, current, (low, high) = [], plan.claims.get(meaning), _MEDIANS[meaning]
    for sample in plan.open_columns():
        is_current = current is not None and current.column == sample.name
        is_taken = any(map(plan.is_settled, [meaning, *plan.claims_on(sample.name)]))
        if not is_current and (is_taken or sample.is_prose):
            continue
        packed = plan.packed(sample.name)
        if meaning in packed.facts and packed.has(meaning).sum() > len(sample.texts) / 2:
            claim, values = Claim(sample.name, SYNONYM, "part"), packed.read(meaning).to_numpy(float, na_value=np.nan)
        elif low <= sample.median <= high:
            claim, values = Claim(sample.name, SYNONYM), sample.numbers
        else:
            continue
        found.append((current if current and is_current else claim, values))
    return found


def _guess_measures(plan: Plan) -> None:
    """Without all three, bare numbers with no header are told by their size, and a total by rising with area."""
    for meaning in [name for name in (AREA, UNIT, RENT, TOTAL) if name in plan.kind.fields and name not in plan.claims]:
        low, high = plan.kind.fields[meaning].usual or _MEDIANS[meaning]
        for sample in plan.free_columns():
            if sample.is_nameless and low <= sample.median <= high and sample.share_like("[0-9.,]+") > 0.8:
                is_likely = {AREA: sample.share(r"\.[0-9]{2}$") > 0.3, TOTAL: _rises_with_area(plan, sample)}
                if is_likely.get(meaning, True) and not sample.is_counter:
                    plan.claims.setdefault(meaning, Claim(sample.name, GUESSED))


def _rises_with_area(plan: Plan, sample: Sample) -> bool:
    for claim, areas in _candidates(plan, AREA):
        known = ~np.isnan(areas + sample.numbers)
        if claim == plan.claims.get(AREA) and known.sum() > 4 and sample.median > 0.2 * np.median(areas[known]):
            ranks = np.array([np.argsort(np.argsort(values[known])) for values in (areas, sample.numbers)], float)
            return bool(np.corrcoef(ranks)[0, 1] > 0.35 and sample.distinct > 4)
    return False
