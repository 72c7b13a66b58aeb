"""Invented stock scores, and the data-centre API that serves those of the latest trading day."""

import math
from datetime import date, timedelta
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any

from aiohttp import web

from shisui.practice.stock.stories import mood, phrases
from shisui.practice.world import World

HOST = "datacenter-web.eastmoney.com"
STOCKS = 620

_MOST_ROWS = 500
_FIELDS = {
    "stock_code": "SECURITY_CODE",
    "name": "SECURITY_NAME_ABBR",
    "close_price": "CLOSE_PRICE",
    "change_pct": "CHANGE_RATE",
    "turnover_pct": "TURNOVERRATE",
    "pe_dynamic": "PE_DYNAMIC",
    "main_force_cost": "PRIME_COST",
    "institution_participation": "ORG_PARTICIPATE",
    "total_score": "TOTALSCORE",
    "rank": "RANK",
    "rank_change": "RANK_UP",
    "attention_index": "FOCUS",
}


def expected_rows(day: date) -> list[dict[str, Any]]:
    """What `stock scores` should give on that day, in order of code."""
    latest = _trading_day(day)
    ranks, earlier = _ranks(latest), _ranks(_trading_day(latest - timedelta(1)))
    return [
        row | {"rank": ranks[row["stock_code"]], "rank_change": earlier[row["stock_code"]] - ranks[row["stock_code"]]}
        for row in _market(latest)
    ]


def routes(world: World) -> list[web.RouteDef]:
    """The API. Like the real one, it reports failures with status 200."""

    async def api(request: web.Request) -> web.Response:
        return web.json_response(_reply(dict(request.query), world.day))

    return [web.get("/api/data/v1/get", api)]


def _reply(query: dict[str, str], day: date) -> dict[str, Any]:
    counts = query.get("pageNumber", "1"), query.get("pageSize", "50")
    are_counts = all(text.isdecimal() and len(text) < 9 and int(text) for text in counts)
    if query.get("reportName") != "RPT_DMSK_TS_STOCKNEW" or not are_counts:
        return {"version": None, "result": None, "success": False, "message": "报表或分页参数有误", "code": 9501}
    number, size = int(counts[0]), min(int(counts[1]), _MOST_ROWS)
    items = [
        {field: row[column] for column, field in _FIELDS.items()} | {"TRADE_DATE": f"{row['trade_date']} 00:00:00"}
        for row in expected_rows(day)[(number - 1) * size : number * size]
    ]
    if not items:
        return {"version": None, "result": None, "success": False, "message": "没有数据", "code": 9201}
    result = {"pages": math.ceil(STOCKS / size), "count": STOCKS, "data": items}
    return {"version": "practice", "result": result, "success": True, "message": "ok", "code": 0}


def _trading_day(day: date) -> date:
    return day - timedelta(max(0, day.weekday() - 4))


def _ranks(day: date) -> dict[str, int]:
    best_first = sorted(_market(day), key=lambda row: row["total_score"], reverse=True)
    return {row["stock_code"]: rank for rank, row in enumerate(best_first, 1)}


@lru_cache(maxsize=8)
def _market(day: date) -> tuple[dict[str, Any], ...]:
    words, random = phrases(), Random("stocks")
    letters = sorted(set("".join(words["brands"])))
    names = random.sample(["".join(parts) for parts in product(letters, letters, words["sectors"].values())], STOCKS)
    codes = random.sample([first + serial for first in (1, 300001, 600000) for serial in range(999)], STOCKS)
    return tuple(_stock(f"{code:06}", name, day) for code, name in zip(sorted(codes), names, strict=True))


def _stock(code: str, name: str, day: date) -> dict[str, Any]:
    nature, luck = Random(f"stock {code}"), Random(f"stock {code} {day}")
    usual_price, quality, usual_pe = nature.lognormvariate(2.7, 0.7), nature.gauss(0, 1), nature.lognormvariate(3.3, 1)
    change = max(-10, min(10, 2.2 * mood(day) + luck.gauss(0, 2)))
    has_traded = luck.random() > 0.01
    return {
        "stock_code": code,
        "name": f"*ST{name[:2]}" if quality < -2 else name,
        "trade_date": day,
        "close_price": round(usual_price * (1 + change / 100), 2) if has_traded else None,
        "change_pct": round(change, 2) if has_traded else None,
        "turnover_pct": round(luck.lognormvariate(0.5 + abs(change) / 8, 0.6), 2) if has_traded else 0.0,
        "pe_dynamic": round(-usual_pe if quality < -0.9 else usual_pe, 2),
        "main_force_cost": round(usual_price * (1 + change / 200), 4),
        "institution_participation": round(0.3 + 0.04 * quality + luck.uniform(-0.1, 0.1), 4),
        "total_score": round(64 + 4.5 * quality + 0.7 * change + luck.gauss(0, 1.5), 4),
        "attention_index": round(77 + 3 * quality + luck.uniform(-7, 7), 1),
    }
