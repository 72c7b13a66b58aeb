"""When an incremental crawl asks for a page again. Time is counted in runs, so it follows the user's own schedule."""

from typing import Literal

Revisit = Literal["uniform", "rate", "class"]

_LONGEST_REST = 16
_SLOW_REST, _FAST_SHARE, _TRIAL_CHECKS = 4, 1 / 3, 3


def is_due(policy: Revisit, checks: int, changes: int, rested: int) -> bool:
    """`checks` counts the runs that asked for the page, `changes` those that found it changed, `rested` those since."""
    if policy == "rate":
        return rested + 1 >= min(_LONGEST_REST, checks // (changes + 1))
    if policy == "class":
        return checks < _TRIAL_CHECKS or changes >= _FAST_SHARE * (checks - 1) or rested + 1 >= _SLOW_REST
    return True
