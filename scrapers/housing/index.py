"""The National Bureau of Statistics' monthly price index for homes in 70 cities."""

import re
from collections.abc import Iterator
from typing import Any

from scrapers.engine.dated import Dated
from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.retries import PassingError
from scrapers.engine.scraper import End, Found, Record, each, option
from scrapers.errors import InputError, LayoutError
from scrapers.housing.release import Release, index_tables, month_announced, month_of, read_release
from scrapers.values.cities import SEVENTY, city_name
from scrapers.values.dates import add_months

LIST = "https://www.stats.gov.cn/sj/zxfb/"
DEFAULT_MONTHS = 24

_PAGER = re.compile(r"createPageHTML\(\s*([0-9]+)\s*,\s*([0-9]+)")
_FIGURE = re.compile(r"[0-9]{2,3}(?:\.[0-9]+)?")


class Change(Record):
    city: str
    month: str
    new_mom: float
    new_yoy: float
    resale_mom: float
    resale_yoy: float


class Index(Dated):
    """The official 70-city price index: the newest 24 months, unless --since is given."""

    table = "housing_index"
    record = Change
    key = ("city", "month")
    dated = "month"

    city: str | None = option(None, help="Only this city, as hz or 杭州 (default: all 70).")

    def __post_init__(self) -> None:
        if self.city is not None:
            self.city = city_name(self.city)
            if self.city not in SEVENTY:
                raise InputError(f"The index does not cover {self.city}. Choose from {' '.join(SEVENTY)}.")

    def scope(self) -> dict[str, object]:
        # One small city stands for all, so that a later run for --city bj alone hides no month from the others.
        return {"city": self.city or SEVENTY[-1]}

    def start(self) -> Iterator[Request]:
        yield Request(f"{LIST}index.html", context={"number": 0})

    def parse(self, page: Page) -> Iterator[Found]:
        if page.request and not page.text.strip():
            raise PassingError("the site sent an empty page")  # its firewall does this now and then
        context = page.request.context if page.request else {}
        if "number" in context:
            yield from self._releases(page, **context)
            return
        release = read_release(page)
        if context.get("month", release.month) != release.month:
            raise LayoutError(f"the release for {context['month']} holds the figures for {release.month}")
        yield from each(dict.fromkeys([*release.figures, *SEVENTY]), lambda city: self._change(release, city))

    def recognises(self, page: Page) -> bool:
        return bool(month_of(page)) or any("70个" in caption for caption, _, _ in index_tables(page))

    def refusal(self, page: Page) -> str | None:
        if "Please enable JavaScript and refresh the page" in page.text and not page.html.first("table, .list-content"):
            return "a firewall's script challenge"
        return None

    def advice(self, url: str) -> str:
        return (
            f"Wait and try again more slowly (--delay 5). Or open {LIST} in your own browser, save each "
            "70个大中城市 release into a folder (Ctrl+S), and run `shisui housing index --from FOLDER`."
        )

    def _change(self, release: Release, city: str) -> Change | None:
        """Every city is checked, even under --city, because a gap puts the whole release in doubt."""
        if city not in SEVENTY:
            raise ValueError(f"{city} in {release.month} is not one of the 70 cities")
        figures: dict[str, Any] = {}
        for name in Change.__struct_fields__[2:]:
            text = release.figures.get(city, {}).get(name, "")
            if not _FIGURE.fullmatch(text):
                fault = f"is {text!r}, which is no index" if text else "is missing"
                raise ValueError(f"{name} of {city} in {release.month} {fault}")
            figures[name] = float(text)
        return Change(city, release.month, **figures) if self.city in (None, city) else None

    def _releases(self, page: Page, number: int, seen: list[str] | None = None) -> Iterator[Found]:
        """A page of the list of releases on all subjects, newest first. `seen` has the months on earlier pages."""
        links, pager = page.html.all(".list-content li a[href]"), _PAGER.search(page.text)
        if not links or not pager:
            raise LayoutError(f"the list has no {'pager (createPageHTML)' if links else 'entries (.list-content li)'}")
        if int(pager[2]) != number:
            raise LayoutError(f"the site sent page {int(pager[2]) + 1} of the list in place of page {number + 1}")
        months = list(seen or [])
        for link in links:
            month = month_announced(link.attr("title") or link.text())
            if month and month not in months:
                months.append(month)
                if month >= self._first_month(months):
                    yield Request(page.link(link.attr("href")) or "", context={"month": month})
        if months and min(months) <= self._first_month(months):
            default = f"these are the newest {DEFAULT_MONTHS} months; --since goes further back"
            yield End(f"the other releases are for months before {self.cutoff:%Y-%m}" if self.cutoff else default)
        elif number + 1 < int(pager[1]):
            yield Request(f"{LIST}index_{number + 1}.html", context={"number": number + 1, "seen": months})
        elif months:
            yield End(f"the site lists no release before {min(months)}")
        else:
            raise LayoutError("no title in the whole list is that of a 70-city release")

    def _first_month(self, months: list[str]) -> str:
        return f"{self.cutoff:%Y-%m}" if self.cutoff else add_months(max(months), 1 - DEFAULT_MONTHS)
