"""What all Eastmoney scrapers share."""

from collections.abc import Iterable, Mapping

from scrapers.engine import Dated, Found, Page

BUSY, NO_DATA = "9701", "9201"


class Eastmoney(Dated):
    """Base of the scrapers for eastmoney.com."""

    def refusal(self, page: Page) -> str | None:
        # Healthy pages load the captcha script too, and a headline can say anything.
        if page.json is None and (page.title == "身份核实" or page.html.first("script[src*=fd_guba_validate]")):
            return "an identity check (身份核实)"
        if page.status is None and failure_code(page) == BUSY:  # a live one is asked for again
            return "a notice that it is busy"
        return None

    def has_passed_cutoff(self, found: Iterable[Found]) -> bool:
        """Whether a page of a newest-first list leaves nothing for `--since` on later pages.

        Pinned and promoted items of any age lead a page, and others stray a little, so its whole later half decides.
        """
        dates = [row[self.dated] for row in found if isinstance(row, Mapping) and not row.get("pinned")]
        return bool(dates) and all(map(self.is_old, dates[len(dates) // 2 :]))


def failure_code(page: Page) -> str | None:
    """The code of a data-centre reply that reports a failure. These come with status 200."""
    match page.json:
        case {"success": False, "code": code}:
            return str(code)
    return None
