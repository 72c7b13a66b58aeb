import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.engine import End, Page, SetAside
from scrapers.errors import LayoutError
from scrapers.stock.scores import Scores
from scrapers.values.days import today
from shisui.practice.stock.scores import expected_rows
from tests.support import as_json, only

STOCK = {"SECURITY_CODE": "000007", "SECURITY_NAME_ABBR": "示例", "TRADE_DATE": "2026-01-05 00:00:00", "TOTALSCORE": 61}


def reply(*items, count=1):
    return {"success": True, "code": 0, "result": {"pages": 1, "count": count, "data": list(items)}}


def failure(code):
    return {"success": False, "code": code, "result": None, "message": "不行"}


def parse(value):
    return list(Scores().parse(Page("", json.dumps(value))))


@pytest.fixture
def api(site, monkeypatch):
    monkeypatch.setattr("scrapers.stock.scores.API", site.url("/get"))
    return site


def test_the_practice_site_gives_its_expected_rows(shisui):
    result, expected = shisui("stock", "scores", "--practice"), as_json(expected_rows(today()))
    assert (result.code, only(result.rows, like=expected)) == (0, expected)


def test_a_busy_site_is_asked_again(shisui, api):
    replies = iter([failure(9701), reply(STOCK)])
    api["/get"] = lambda _: next(replies)
    result = shisui("stock", "scores")
    assert (result.code, len(result.rows), len(api.hits("/get"))) == (0, 1, 2)


def test_fewer_stocks_than_stated_are_incomplete(shisui, api):
    api["/get"] = reply(STOCK, count=5)
    assert shisui("stock", "scores").code == 3


def test_an_old_trading_day_is_nothing_new(shisui, api):
    api["/get"] = reply(STOCK)
    result = shisui("stock", "scores", "--since", "2026-01-06")
    assert (result.code, result.rows) == (0, [])
    assert "Nothing is new" in result.message


@pytest.mark.parametrize(("code", "exit_code"), [(9201, 0), (9501, 5), (9701, 4)])
def test_saved_failures(shisui, tmp_path, code, exit_code):
    (tmp_path / "reply.json").write_text(json.dumps(failure(code)), encoding="utf-8")
    assert shisui("stock", "scores", "--from", "reply.json").code == exit_code


def test_an_empty_list_must_say_so():
    assert [type(found) for found in parse(reply(count=0))] == [End]
    with pytest.raises(LayoutError, match="does not say"):
        parse(reply(count=9))


@pytest.mark.parametrize("field", STOCK)
def test_a_lost_field_is_named(field):
    [found] = parse(reply({name: value for name, value in STOCK.items() if name != field}))
    assert isinstance(found, SetAside) and field in found.reason


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.floats(-1e6, 1e6) | st.sampled_from([None, "-"]))
def test_figures_arrive_unchanged(value):
    [row] = parse(reply(STOCK | {"PE_DYNAMIC": value}))
    assert row["pe_dynamic"] == (None if value == "-" else value)
