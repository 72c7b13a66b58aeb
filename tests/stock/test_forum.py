import json
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.engine import End, Page, Request
from scrapers.errors import InputError, LayoutError
from scrapers.stock.commentary import Commentary
from scrapers.stock.forum import Forum
from scrapers.stock.scores import Scores
from scrapers.values.days import today
from shisui.practice.stock.forum import expected_rows
from tests.support import as_json, only


def post(day=5, **changes):
    return {"post_id": 1, "post_title": "标题", "post_publish_time": f"2026-01-{day:02} 21:00:00"} | changes


def board(*posts, count=9999, code="600519"):
    listing = json.dumps({"re": posts, "count": count, "bar_code": code, "rc": 1})
    request = next(Forum(code="600519").start())
    return Page(request.url, f"<script>var article_list = {listing}; var other_list={{}}</script>", 200, request)


@pytest.mark.parametrize(
    ("words", "arguments"), [([], {}), (["000002", "--pages", 99], {"code": "000002", "pages": 99})]
)
def test_the_practice_site_gives_its_expected_rows(shisui, words, arguments):
    result, expected = shisui("stock", "forum", "--practice", *words), as_json(expected_rows(today(), **arguments))
    assert (result.code, only(result.rows, like=expected)) == (0, expected)


def test_since_reads_past_the_pinned_post_and_the_default_extent(shisui):
    first = today() - timedelta(27)
    expected = [row["post_id"] for row in expected_rows(today(), pages=99) if row["published_at"].date() >= first]
    assert len(expected) > 800
    assert [row["post_id"] for row in shisui("stock", "forum", "--practice", "--since", "27d").rows] == expected


def test_since_last_looks_at_this_board_only(shisui):
    shisui("stock", "forum", "600519", "--practice", "--pages", 1)
    assert len(shisui("stock", "forum", "000002", "--practice", "--since", "last").rows) == 800
    assert 0 < len(shisui("stock", "forum", "600519", "--practice", "--since", "last").rows) < 80


@pytest.mark.parametrize(("days", "outcome"), [([1, 1, 9, 9], Request), ([9, 9, 9, 1], Request), ([9, 9, 1, 1], End)])
def test_stray_old_posts_do_not_end_the_list(days, outcome):
    forum = Forum(code="600519")
    forum.cutoff = date(2026, 1, 5)
    assert isinstance(list(forum.parse(board(*map(post, days))))[-1], outcome)


def test_another_board_is_a_refusal():
    assert "601901" in Forum(code="600519").refusal(board(post(), code="601901"))
    assert Forum(code="SH600519").refusal(board(post(post_title="身份核实"))) is None


def test_an_empty_list_must_say_so():
    assert [type(found) for found in Forum().parse(board(count=0))] == [End]
    with pytest.raises(LayoutError, match="does not say"):
        list(Forum().parse(board()))


def test_a_post_that_is_set_aside_loses_its_author():
    odd = post(post_publish_time="刚才", user_nickname="某甲", post_user={"user_id": "某乙"})
    found = next(Forum().parse(board(odd)))
    assert "刚才" in found.source and "某" not in found.source


@pytest.mark.parametrize("arguments", [{}, {"code": "茅台"}, {"code": "519"}, {"code": "600519", "pages": 0}])
def test_bad_arguments_are_explained(arguments):
    with pytest.raises(InputError, match=r"600519|--pages"):
        list(Forum(**arguments).start())


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text('a涨"\\};{'))
def test_any_title_survives(title):
    assert next(Forum().parse(board(post(post_title=f"{title}\ud83d"))))["title"] == f"{title}?"


def test_each_scraper_recognises_only_its_own_captures(captures):
    scrapers = {"commentary": Commentary(), "forum": Forum(), "scores": Scores()}
    paths = [
        answer.with_name(answer.name.removesuffix(".expected.json")) for answer in captures.glob("*/*/*.expected.json")
    ]
    for path in [*paths, captures / "stock/reference/datacenter-table-2024-1.html"]:
        page = Page("", path.read_text(encoding="utf-8", errors="replace"))
        assert {name for name in scrapers if scrapers[name].recognises(page)} == {path.parent.name} & set(scrapers), (
            path
        )
