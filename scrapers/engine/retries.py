"""Which failures are worth another try, and how long to wait before it."""

import random
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

ATTEMPTS = 4
FIRST_WAIT = 0.5
_REFUSALS = {401: "a demand to log in", 403: "a ban", 418: "a ban on robots", 451: "a legal block"}


class PassingError(Exception):
    """The page failed for a reason that may pass."""


class PermanentError(Exception):
    """The page failed, and would fail again."""


class AbsentError(PermanentError):
    """The server has no such page."""


class RepeatError(PermanentError):
    """The site sent rows that it had sent for another page."""


class OutOfScopeError(PermanentError):
    """A redirect leads where the run does not go."""


class BlockError(Exception):
    """The site put something else in the page's place. Its host is asked nothing more."""


class ForbiddenError(Exception):
    """robots.txt forbids this address."""


def raise_for_status(status: int) -> None:
    """Turn an error status into its kind of failure."""
    if status in _REFUSALS:
        raise BlockError(f"{_REFUSALS[status]} (status {status})")
    if status in (404, 410):
        raise AbsentError(f"status {status}")
    if status >= 400:
        raise (PassingError if status >= 500 or status in (408, 429) else PermanentError)(f"status {status}")


def backoff(attempt: int) -> float:
    """Seconds to wait after a failed attempt, counted from 1. The jitter keeps retries from coming in a bunch."""
    return FIRST_WAIT * 2.0 ** (attempt - 1) * random.uniform(1, 1.25)


def retry_after_seconds(header: str | None) -> float:
    """The wait that a Retry-After header asks for, in seconds or as a date."""
    text = (header or "").strip()
    if text.replace(".", "", 1).isdecimal():
        return float(text)
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(text)
        return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
    return 0
