"""The columns of a film table that only their values can name."""

import numpy as np

from analysis.understanding.names import is_ruled_out
from analysis.understanding.plan import GUESSED, Claim, Plan
from analysis.understanding.sample import Sample


def infer(plan: Plan) -> None:
    """Claim the rank, the votes and the title among the columns that are left."""
    counts = [sample for sample in plan.free_columns() if sample.share_like(r"\(?[0-9][0-9,]*人?\)?") > 0.9]
    _claim(plan, "rank", [sample for sample in counts if sample.is_nameless and _is_rank(sample)])
    _claim(plan, "subject_id", [sample for sample in counts if sample.is_nameless and _is_id(sample)])
    large = [sample for sample in counts if sample.median > 2100 and not _is_id(sample)]
    _claim(plan, "votes", sorted(large, key=lambda sample: -sample.median))
    titles = [
        sample
        for sample in plan.free_columns()
        if sample.is_nameless and sample.share(r"\p{Han}") > 0.8 and sample.distinct > 0.45 * len(sample.texts)
    ]
    _claim(plan, "title", sorted(titles, key=lambda sample: (sample.share(r"·|。|\.\.\.") > 0.2, sample.length)))


def _claim(plan: Plan, meaning: str, candidates: list[Sample]) -> None:
    for sample in candidates:
        if meaning not in plan.claims and not is_ruled_out(sample.name, plan.kind.fields[meaning]):
            plan.claims[meaning] = Claim(sample.name, GUESSED)


def _is_rank(sample: Sample) -> bool:
    return sample.is_counter or (np.nanmax(sample.numbers) <= 250 and sample.distinct > 0.9 * len(sample.texts))


def _is_id(sample: Sample) -> bool:
    """The first ids were near 1,290,000, and few films have as many votes."""
    return sample.share_like("[0-9]{7,8}") > 0.98 and np.nanmin(sample.numbers) > 1_290_000 and len(sample.texts) > 9
