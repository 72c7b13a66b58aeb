from datetime import timedelta

import pytest

from scrapers.engine import Page
from scrapers.errors import LayoutError
from scrapers.stock.body import body_of
from scrapers.values.days import today
from shisui.practice.stock.data import expected_rows
from tests.support import as_json, only


def test_bodies_are_fetched_and_outlast_a_run_without_them(shisui):
    expected = as_json(expected_rows(today(), bodies=True)[:3])
    for words in (["--bodies"], []):
        result = shisui("stock", "commentary", "--practice", "--limit", 3, *words)
        assert (result.code, only(result.rows, like=expected)) == (0, expected)


def test_since_stops_paging(shisui):
    first = today() - timedelta(3)
    expected = [row["article_id"] for row in expected_rows(today()) if row["published_at"].date() >= first]
    result = shisui("stock", "commentary", "--practice", "--since", "3d")
    assert [row["article_id"] for row in result.rows] == expected
    assert f"from before {first}" in result.message


def test_a_body_is_what_a_reader_sees():
    html = """<div id="ContentBody"><p class="lead">　　甲<a href="/q">股份</a>
    上涨<!-- 注 --></p><div class="ad_context2"><p>广告</p></div><p style="DISPLAY: none">藏</p><p hidden>藏</p>
    <p style="height:1px;overflow:hidden">藏</p><p style="line-height:1">乙<br>丙<script>x</script></p>
    <table><tr><td>1</td><td>2</td></tr></table></div>"""
    assert body_of(Page("", html)) == "甲股份 上涨\n乙\n丙\n1 2"


def test_a_lost_body_is_a_changed_layout():
    with pytest.raises(LayoutError, match="ContentBody"):
        body_of(Page("", "<p>正文</p>"))
