"""Each page says at its top what makes it hard. Its query chooses among variants."""

import pytest

from tests.support import serving

NEXT, SCROLL = 'next = ".next"', "scroll = true"
DISABLED, ABSENT, BOTTOM = (
    "the next control is disabled",
    "the next control is absent",
    "scrolling brought nothing more",
)


@pytest.mark.parametrize("page", ["piecemeal.html", "corrected.html", "gb2312.html"])
def test_a_page_that_fills_itself(hard, page):
    hard.check(page)


def test_markup_that_only_a_script_can_build(hard):
    hard.check("misnested.html", item="p.row, a.row, table > tr.row, div > tr.row, tbody > div.row")


def test_nested_shadow_roots_with_slots(hard):
    hard.check("shadow.html", NEXT, DISABLED, item="film-list .row")


def test_hash_routes_as_start_addresses(hard):
    hard.check(["routes.html#/page/{1..6}"])


def test_hash_routes_as_next_links(hard):
    hard.check("routes.html#/page/1", NEXT, ABSENT)


@pytest.mark.parametrize("origin", ["same", "other-port", "other-site"])
def test_a_pager_in_a_frame(hard, origin):
    hard.troubles = {100: [500]} if origin == "other-site" else {}
    with serving() as other:
        other.pages = hard.site.pages
        base = {"same": "", "other-port": other.origin, "other-site": other.origin.replace("127.0.0.1", "localhost")}
        hard.check(f"framed.html?src={base[origin]}/pager.html", NEXT, DISABLED, extra='key = "id"\nframe = "#list"')


def test_a_frame_that_scrolls(hard):
    hard.check("framed.html?src=/feed.html%3Ftrigger=observer", SCROLL, BOTTOM, extra='key = "id"\nframe = "#list"')


def test_links_inside_a_frame(hard, rows):
    def page(request):
        start = int(request.query.get("start", 0))
        cells = ("".join(f"<i class={name}>{value}</i>" for name, value in row.items()) for row in rows[start:][:100])
        link = f'<a class=next href="?start={start + 100}">Next</a>' * (start < 200)
        return "".join(f"<p class=row>{one}</p>" for one in cells) + link

    hard.site["/linked"] = page
    hard.check("framed.html?src=/linked", NEXT, ABSENT, extra='key = "id"\nframe = "#list"')


def test_a_pager_whose_rows_come_in_two_parts_among_polls(hard):
    hard.troubles = {125: [1.0]}
    hard.check("halves.html?noise=poll,clock", NEXT, DISABLED)


def test_a_pager_that_needs_no_request_and_never_disables_its_button(hard):
    hard.check("local-pager.html", NEXT, "the next control changed nothing", extra="")


def test_load_more(hard):
    hard.check("more.html", NEXT, "the next control is hidden")


@pytest.mark.parametrize("trigger", ["debounce", "throttle", "interval"])
def test_scroll_handlers(hard, trigger):
    hard.check(f"feed.html?trigger={trigger}", SCROLL, BOTTOM)


def test_a_slow_batch_from_an_address_not_seen_before(hard):
    hard.troubles = {50: [6.5]}
    hard.check("feed.html?trigger=observer&cursor", SCROLL, BOTTOM)


@pytest.mark.parametrize("page", ["recycled.html", "on-sight.html", "on-sight.html?blank"])
def test_rows_that_are_drawn_only_in_view(hard, page):
    hard.check(page, SCROLL, BOTTOM)


@pytest.mark.parametrize(
    ("page", "paging", "end"),
    [
        ("pager.html?noise=dialog,clock,poll,long-poll,animation", NEXT, DISABLED),
        ("pager.html?noise=row-clock&refresh", NEXT, DISABLED),
        ("local-pager.html?noise=row-clock", NEXT, "the next control changed nothing"),
        ("feed.html?trigger=throttle&noise=row-clock,poll", SCROLL, BOTTOM),
        ("feed.html?trigger=observer&noise=clock,long-poll", SCROLL, BOTTOM),
    ],
)
def test_a_page_that_never_goes_quiet(hard, page, paging, end):
    hard.check(page, paging, end)


def test_a_long_poll_that_brought_the_rows(hard):
    hard.troubles = {300: [60.0]}
    hard.check("pushed.html")


@pytest.mark.parametrize(
    ("page", "paging", "end"),
    [
        ("feed.html?trigger=observer&via=fetch", SCROLL, BOTTOM),
        ("pager.html?via=xhr", NEXT, DISABLED),
        ("pager.html?via=jsonp", NEXT, DISABLED),
    ],
)
def test_a_failed_batch_is_sent_again(hard, page, paging, end):
    # The browser itself repeats a request whose kept-alive connection was reset.
    hard.troubles = {50: [500], 100: [429], 150: ["reset", "reset"], 200: ["cut"]}
    hard.check(page, paging, end)
    assert not any(hard.troubles.values())


@pytest.mark.parametrize(("page", "paging"), [("feed.html?trigger=observer&via=jsonp", SCROLL), ("pager.html", NEXT)])
def test_a_batch_that_always_fails_is_not_the_end(hard, rows, monkeypatch, page, paging):
    monkeypatch.setattr("scrapers.engine.retries.FIRST_WAIT", 0.01)
    monkeypatch.setattr("scrapers.engine.pacing._MOST_PENALTY", 0.01)
    hard.troubles = {100: [500] * 100}
    result = hard.scrape(page, paging)
    assert (result.code, result.rows) == (3, rows[:100])
    assert "500" in result.message
