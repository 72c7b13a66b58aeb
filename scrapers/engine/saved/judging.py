"""What each document or reply of a file means to a scraper: rows, a failure, or nothing."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from scrapers.engine.harvest import ChangedError, Harvest, Harvester
from scrapers.engine.page import Page
from scrapers.engine.retries import BlockError, PassingError, PermanentError, raise_for_status
from scrapers.engine.saved.capture import Capture
from scrapers.engine.saved.documents import damage, is_markup
from scrapers.engine.scraper import Scraper
from scrapers.engine.walls import wall
from scrapers.storage.frontier import Failure

PAGE_ERRORS = (BlockError, ChangedError, PassingError, PermanentError)

_CACHE_BUSTER = re.compile(r"(?<=[?&])(?:_|cb|callback|jsonp|req_trace)=[^&]*")
_NUMBERS = re.compile(r"(?:_|pg)?[0-9]+/?")


@dataclass
class Verdict:
    """A capture with its harvest, or with the reason why it has none."""

    capture: Capture
    is_own: bool
    """The scraper knows it, by its content or by the address that was asked for."""
    is_data: bool
    harvest: Harvest | None = None
    failure: tuple[Failure, str] | None = None


def failure_of(error: Exception) -> tuple[Failure, str]:
    """The state and the reason with which a page is marked."""
    if isinstance(error, BlockError):
        return "refused", f"the site answered with {error}"
    return "changed" if isinstance(error, ChangedError) else "failed", str(error)


def judge(capture: Capture, scraper: Scraper, harvester: Harvester) -> Verdict:
    """Read one capture by itself."""
    page = capture.page()
    is_recognised = scraper.recognises(page)
    is_own = is_recognised or bool(capture.asked and scraper.recognises(Page(capture.asked, "")))
    verdict = Verdict(capture, is_own, page.json is not None)
    try:
        # A scraper that knows no signs of a block, as a recipe does not, relies on those that all sites share.
        is_naive = type(scraper).refusal is Scraper.refusal and not is_recognised and is_markup(page.text)
        if sign := wall(page) if is_naive else scraper.refusal(page):
            raise BlockError(sign)
        raise_for_status(capture.status)
        if not page.text.strip():
            raise PermanentError("the file has no body for this request" if capture.status else "it got no answer")
        if fault := damage(page):
            raise PermanentError(fault)
        if is_recognised:
            verdict.harvest = harvester(page, "saved")
            verdict.harvest.page = capture.page()
    except PAGE_ERRORS as error:
        verdict.failure = failure_of(error)
    return verdict


def relevant(verdicts: list[Verdict]) -> list[Verdict]:
    """A file's harvests, and those of its failures that cost rows. An archive is full of others."""
    read = [one for one in verdicts if one.harvest]
    answered = {_request(one.capture) for one in read}
    sources = {_endpoint(one.capture) for one in read}
    hosts = {_endpoint(one.capture)[0] for one in verdicts if one.is_own}
    has_data = any(one.is_data for one in read)
    has_own = any(one.is_own for one in verdicts)

    def counts(one: Verdict) -> bool:
        if one.failure is None or _request(one.capture) in answered:  # another try went well
            return False
        if _endpoint(one.capture) in sources:
            return True
        if one.failure[0] == "refused":
            is_page = one.capture.asked != one.capture.url or (is_markup(one.capture.text) and one.capture.status < 400)
            return one.is_own or not has_own or (is_page and _endpoint(one.capture)[0] in hosts)
        is_shell = has_data and not one.is_data and 0 < one.capture.status < 400  # its rows came in replies
        return one.is_own and not is_shell

    return [one for one in verdicts if one.harvest or counts(one)]


def _request(capture: Capture) -> tuple[str, str]:
    """Equal for two tries at one request."""
    return _CACHE_BUSTER.sub("", capture.asked or capture.url), capture.sent


def _endpoint(capture: Capture) -> tuple[str, str]:
    """Equal for the pages of one list."""
    address = urlsplit(capture.asked or capture.url)
    return address.netloc, _NUMBERS.sub("", address.path)
