"""The columns of a housing table that hold prices and areas, which are told apart by their values."""

import re
from itertools import product

import numpy as np

from analysis.kinds.housing_rules import AREA, PRICE_TOLERANCE, RENT, TOTAL, UNIT
from analysis.understanding.plan import GUESSED, SYNONYM, Claim, Plan
from analysis.understanding.sample import Sample

_MEDIANS = {AREA: (8, 1000), UNIT: (1000, 300_000), TOTAL: (3, 5e8), RENT: (300, 50_000)}
_TOTALS_IN_YUAN, _AREA_A_ROOM = (200_000, 25_000_000), (20, 60)
_PER_AREA = re.compile("(?i)[单均平㎡]|m[2²]|unit|av[ge]|per|danjia|junjia")


def infer(plan: Plan) -> None:
    """Correct and complete what the names have given."""
    if TOTAL in plan.kind.fields:
        _confirm_prices(plan)
    _guess_measures(plan)
    _doubt_unit_price(plan)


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


def _doubt_unit_price(plan: Plan) -> None:
    """A total divided by an area is seldom round. Round prices that nothing calls per m² may as well be rents."""
    claim = plan.claims.get(UNIT)
    if not claim or claim.how != "whole" or plan.is_settled(UNIT) or TOTAL in plan.claims or AREA not in plan.claims:
        return
    sample = plan.samples[claim.column]
    is_stated = _PER_AREA.search(sample.name) or sample.share("[/每]") > 0
    known = sample.numbers[~np.isnan(sample.numbers)]
    if not is_stated and len(known) > 9 and np.mean(known % 50 == 0) > 0.8:
        del plan.claims[UNIT]


def _guess_measures(plan: Plan) -> None:
    """Without all three, bare numbers with no header are told by their size, and a total by rising with area."""
    for meaning in [name for name in (AREA, UNIT, RENT, TOTAL) if name in plan.kind.fields and name not in plan.claims]:
        likely = _bare(plan, meaning)
        if meaning == AREA:
            likely = _likely_areas(plan, likely)
        elif meaning == TOTAL:
            areas = [values for claim, values in _candidates(plan, AREA) if claim == plan.claims.get(AREA)]
            likely = [sample for sample in likely if areas and _rise_with(areas[0], sample) > 0.35]
        if likely:
            plan.claims[meaning] = Claim(likely[0].name, GUESSED)


def _bare(plan: Plan, meaning: str) -> list[Sample]:
    """The nameless columns of numbers that have a meaning's usual size."""
    sizes = [plan.kind.fields[meaning].usual or _MEDIANS[meaning], *[_TOTALS_IN_YUAN] * (meaning == TOTAL)]
    return [
        sample
        for sample in plan.free_columns()
        if sample.is_nameless and any(low <= sample.median <= high for low, high in sizes)
        if sample.share_like("[0-9.,]+") > 0.8 and not sample.is_counter
    ]


def _likely_areas(plan: Plan, bare: list[Sample]) -> list[Sample]:
    """The one column with two decimals, or else the one that suits the rooms and has a total rising with it."""
    exact = [sample for sample in bare if sample.share(r"\.[0-9]{2}$") > 0.3]
    if len(exact) == 1:
        return exact
    claim = plan.claims.get("rooms")
    if not claim or "rooms" not in (packed := plan.packed(claim.column)).facts:
        return []
    rooms = packed.read("rooms").median()
    suited = [one for one in exact or bare if _AREA_A_ROOM[0] * rooms <= one.median <= _AREA_A_ROOM[1] * rooms]
    if len(suited) != 1:
        return []
    totals = [one for one in _bare(plan, TOTAL) if one is not suited[0]] if TOTAL in plan.kind.fields else []
    return suited if exact or any(_rise_with(suited[0].numbers, one) > 0.5 for one in totals) else []


def _rise_with(areas: np.ndarray, sample: Sample) -> float:
    """The rank correlation, or 0 for numbers that are too few or too small to be totals."""
    known = ~np.isnan(areas + sample.numbers)
    if known.sum() <= 4 or sample.distinct <= 4 or sample.median <= 0.2 * np.median(areas[known]):
        return 0
    ranks = np.array([np.argsort(np.argsort(values[known])) for values in (areas, sample.numbers)], float)
    return float(np.corrcoef(ranks)[0, 1])
