"""千股千评: the latest trading day's figures for every stock, from Eastmoney's data-centre API."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any
from urllib.parse import urlencode

from scrapers.engine import End, Found, Page, Record, Request, Total, each
from scrapers.engine.retries import PassingError
from scrapers.errors import LayoutError
from scrapers.stock.site import BUSY, NO_DATA, Eastmoney, failure_code
from scrapers.values.dates import to_date
from scrapers.values.numbers import to_float, to_int

API = "https://datacenter-web.eastmoney.com/api/data/v1/get"
REPORT = "RPT_DMSK_TS_STOCKNEW"
PAGE_SIZE = 500

_FIGURES = {
    "close_price": ("CLOSE_PRICE", to_float),
    "change_pct": ("CHANGE_RATE", to_float),
    "turnover_pct": ("TURNOVERRATE", to_float),
    "pe_dynamic": ("PE_DYNAMIC", to_float),
    "main_force_cost": ("PRIME_COST", to_float),
    "institution_participation": ("ORG_PARTICIPATE", to_float),
    "total_score": ("TOTALSCORE", to_float),
    "rank": ("RANK", to_int),
    "rank_change": ("RANK_UP", to_int),
    "attention_index": ("FOCUS", to_float),
}
_OWN_FIELD = re.compile(r'"(?:TOTALSCORE|PRIME_COST|ORG_PARTICIPATE|RANK_UP)"')  # other reports share the rest


class Score(Record):
    """One stock on one trading day."""

    stock_code: str
    name: str
    trade_date: date
    close_price: float | None
    change_pct: float | None
    turnover_pct: float | None
    pe_dynamic: float | None
    main_force_cost: float | None
    institution_participation: float | None
    total_score: float | None
    rank: int | None
    rank_change: int | None
    attention_index: float | None


class Scores(Eastmoney):
    """Every stock's score, rank and price on the latest trading day (千股千评)."""

    table = "stock_scores"
    record = Score
    key = ("stock_code", "trade_date")
    dated = "trade_date"

    def start(self) -> Iterator[Request]:
        yield _request(1)

    def recognises(self, page: Page) -> bool:
        if page.json is None:
            return "千股千评" in (page.title or "") and page.html.first("tr[data-index]") is not None
        if "reportName=" in page.url:
            return REPORT in page.url
        return bool(_OWN_FIELD.search(page.text) or (failure_code(page) and "result" in page.json))

    def parse(self, page: Page) -> Iterator[Found]:
        if failure_code(page) == NO_DATA:
            yield End("the site says that it has no data")
            return
        result = _result(page)
        if not result["data"]:
            if result.get("count") != 0:
                raise LayoutError("the reply has no stocks, and does not say that it is empty")
            yield End("the site says that it has no data")
            return
        rows = list(each(result["data"], _score))
        yield from rows
        if page.request is None:
            return
        yield Total(int(result["count"]))
        # The list is in order of code, so only a page with nothing new shows that the day itself is old.
        if all(isinstance(row, dict) and self.is_old(row["trade_date"]) for row in rows):
            yield End(f"the latest trading day is before {self.cutoff}")
        elif (number := page.request.context["number"]) < int(result["pages"]):
            yield _request(number + 1)


def _request(number: int) -> Request:
    query = {"reportName": REPORT, "columns": "ALL", "sortColumns": "SECURITY_CODE", "sortTypes": 1}
    query |= {"pageSize": PAGE_SIZE, "pageNumber": number}
    return Request(f"{API}?{urlencode(query)}", context={"number": number})


def _result(page: Page) -> dict[str, Any]:
    if failure_code(page) == BUSY:
        raise PassingError("the site says that it is busy")
    match page.json:
        case {"success": False, "code": code}:
            raise LayoutError(f"the API answers with error {code}: {page.json.get('message')!r}")
        case {"result": {"data": list()}}:
            return dict(page.json["result"])
        case None if page.request is None:
            raise LayoutError(f"the drawn table is not read; save the API's reply instead, from {_request(1).url}")
    raise LayoutError("the reply holds no list of stocks (result.data)")


def _score(item: dict[str, Any]) -> Found:
    if not re.fullmatch(r"[0-9]{6}", code := str(item["SECURITY_CODE"])):
        raise ValueError(f"SECURITY_CODE is {code!r}, which is not six digits")
    if "TOTALSCORE" not in item:  # it may be null, but a list without it is not this one
        raise KeyError("TOTALSCORE")
    row = {"stock_code": code, "name": item["SECURITY_NAME_ABBR"], "trade_date": to_date(item["TRADE_DATE"])}
    return row | {column: read(str(item.get(field))) for column, (field, read) in _FIGURES.items()}
