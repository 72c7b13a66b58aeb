"""Leaving menus unparsed never changes a harvest."""

import random
from datetime import date

import pytest

from scrapers.engine import Page
from scrapers.engine.harvest import ChangedError, Harvester
from scrapers.engine.retries import BlockError
from scrapers.recipe import scraper_for
from scrapers.recipe.reading import parse_recipe

LINKS = "".join(f'<p><a href="/tag/{n}">tag {n}</a></p>' for n in range(60))
MENU = f'<div class="menu">{LINKS}</div>'


def reader(item="#list li", name="b", paging=""):
    recipe = f'name = "t"\nstart = "http://localhost/"\nitem = "{item}"\nkey = "id"\n{paging}\n[fields]\n'
    scraper = scraper_for(parse_recipe(f'{recipe}id = "::attr(id)"\nname = "{name}"\ntext = "::text"'))()
    request, harvester = next(scraper.start()), Harvester(scraper, scraper.schema(), date(2027, 1, 1))
    return lambda html: harvester.served(Page(request.url, html, 200, request))


def listing(number, before=MENU, inside="", after=""):
    items = "".join(f'<li id="{number}-{n}"><b>{n}</b>{inside * (n == 1)}</li>' for n in range(3))
    return f'<title>{number}</title>{before}<ul id="list">{items}</ul>{after}'


def outcome(read, html):
    try:
        harvest = read(html)
    except (ChangedError, BlockError) as error:
        return repr(error)
    return harvest.rows, harvest.requests, harvest.end, harvest.set_aside


def test_a_menu_is_left_empty_from_the_third_page_on():
    read = reader()
    assert [len(read(listing(number)).page.html.all("a")) for number in range(4)] == [60, 60, 0, 0]


@pytest.mark.parametrize(
    "recipe",
    [{"name": "//a"}, {"name": "body:has(a) b"}, {"item": "#list li, a"}, {"item": "#list a"}, {"item": "div + ul li"}],
)
def test_a_recipe_that_could_see_the_menu_gets_it(recipe):
    read = reader(**recipe)
    pages = [listing(number, inside=f'<a id="a{number}">x</a>') for number in range(3)]
    assert [len(read(page).page.html.all(".menu a")) for page in pages] == [60] * 3


def test_any_page_gives_what_its_whole_tree_gives():
    rng, paging = random.Random(5), '[paging]\nnext = "a.next"'
    parts = [MENU, MENU, "", f"<!--{MENU}-->", f"<script>`{MENU}`</script>", f"<table><tr><td>{MENU}</table>"]
    parts += [
        "<p>",
        "<b>",
        '<p><a class="next" href="/open"></p>',
        "<form>",
        "<table>",
        "<textarea>",
        "</div>",
        "<input type=password>",
    ]
    parts += [MENU.replace("<a", '<a class="next"', 1), '<a class="next" href="/on">on</a>', "暂无数据"]
    taught = reader(paging=paging)
    taught(listing(0)), taught(listing(1))
    for number in range(400):
        html = listing(number, *("".join(rng.choices(parts, k=rng.randint(0, 2))) for _ in range(3)))
        html = html.replace("<li", "<dd") if number % 10 == 0 else html
        assert outcome(taught, html) == outcome(reader(paging=paging), html), html
