import itertools

import pytest
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st
from yarl import URL

from scrapers.engine.addresses import canonical
from tests.support import serving


def text(content, **how):
    return lambda _: web.Response(text=content, **how)


def gaps(hits):
    return [later.time - earlier.time for earlier, later in itertools.pairwise(hits)]


@pytest.fixture
def pages(site):
    site["*"] = lambda request: f"<li id={request.path[1:]}>"
    return site


def test_robots_is_checked_at_each_redirect(scrape, pages, way):
    pages["/robots.txt"] = text("\ufeffUser-agent: *\nDisallow: /private")
    pages["/moved"] = text("", status=302, headers={"Location": "/private2"})
    code, ids, message = scrape(*map(pages.url, ["/private1", "/moved", "/open"]), **way)
    assert (code, ids) == (4, ["open"])
    assert "robots.txt" in message and "--ignore-robots" in message
    assert pages.hits("/private") == []
    assert scrape(pages.url("/private1"), ignore_robots=True, **way)[:2] == (0, ["private1"])


@pytest.mark.parametrize(("status", "code"), [(404, 0), (403, 0), (503, 4), (429, 4)])
def test_what_the_status_of_robots_means(scrape, pages, quick_retries, status, code):
    pages["/robots.txt"] = text("", status=status)
    assert scrape(pages.url("/a"))[0] == code
    assert bool(pages.hits("/a")) == (code == 0)


@pytest.mark.parametrize(("robots", "options"), [("", {"delay": 0.3}), ("User-agent: *\nCrawl-delay: 0.3", {})])
def test_the_delay_is_kept(scrape, pages, way, robots, options):
    pages["/robots.txt"] = text(robots)
    assert scrape(*(pages.url(f"/p{n}") for n in range(4)), **options, **way)[0] == 0
    assert min(gaps([hit for hit in pages.log if "favicon" not in hit.path])) >= 0.29


def test_retry_after_pauses_the_whole_host(scrape, pages, way):
    replies = iter([web.Response(status=429, headers={"Retry-After": "2"}), "<li id=a>"])
    pages["/a"] = lambda _: next(replies)
    assert scrape(pages.url("/a"), pages.url("/b"), concurrency=1, **way)[:2] == (0, ["a", "b"])
    assert gaps(pages.hits("/a") + pages.hits("/b"))[0] >= 2


def test_a_paused_host_holds_up_no_other(scrape, pages):
    with serving() as paused:
        replies = iter([web.Response(status=503, headers={"Retry-After": "2"}), "<li id=late>"])
        paused["/"] = lambda _: next(replies)
        assert scrape(paused.url(), *(pages.url(f"/p{n}") for n in range(20)), concurrency=1)[0] == 0
        assert pages.log[-1].time < paused.log[-1].time - 1


def test_one_user_agent_serves_every_way(scrape, pages, way):
    scrape(pages.url("/a"), **way)
    (agent,) = {hit.headers["User-Agent"] for hit in pages.log}
    assert "Chrome/" in agent and " shisui/" in agent


@pytest.mark.parametrize("location", ["file:///etc/passwd", "/loop"])
def test_bad_redirects_fail_that_page_only(scrape, pages, location):
    pages["/loop"] = text("", status=302, headers={"Location": location})
    assert scrape(pages.url("/loop"), pages.url("/b"))[:2] == (3, ["b"])


def test_a_password_is_not_shown(scrape, site):
    code, _, message = scrape(site.url("/gone").replace("//", "//ann:secret@"))
    assert code == 3 and "404" in message and "secret" not in message


@settings(derandomize=True, max_examples=50)
@given(
    st.dictionaries(st.text("abc", min_size=1), st.text("xyz中"), max_size=4).map(dict.items).map(list), st.randoms()
)
def test_query_order_and_anchors_make_no_new_address(pairs, random):
    first = URL("http://Host/Path").with_query(pairs)
    second = URL("http://host:80/Path").with_query(random.sample(pairs, len(pairs))).with_fragment("top")
    assert canonical(first) == canonical(second)
    assert len({canonical(first), canonical(first.with_fragment("/route")), canonical(URL(str(first).lower()))}) == 3
