import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from scrapers.engine import Page
from scrapers.recipe.discovery.calls import Call, Secrets, public_address
from scrapers.recipe.discovery.columns import key_of, type_of
from scrapers.recipe.discovery.items import find_items
from scrapers.recipe.discovery.preview import preview
from scrapers.recipe.discovery.writing import recipe_text
from scrapers.recipe.format import Field, Recipe
from scrapers.recipe.reading import parse_recipe


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(), st.text(), st.text())
def test_no_text_leaves_its_string_or_comment(note, key, value):
    recipe = Recipe("t", ["http://a.test/"], "@", {"名": Field("a")}, format="json", method="POST", body={key: [value]})
    assert parse_recipe(recipe_text(recipe, [note, f'{note}\nempty = "x"'])) == recipe


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("n", [7, 7.5, None], "float"),
        ("price", [7, 8], "float"),
        ("votes", ["1,234人评价", "1.2万人评价", "暂无"], "int"),
        ("userId", [1, 2], "text"),
        ("n", ["007", "8"], "text"),
        ("n", [1, "many"], "text"),
        ("n", [2**70], "text"),
        ("title", ["1917", "2046"], "text"),
        ("on", ["2024-05-23"], "date"),
        ("on", ["0000-00-00"], "text"),
        ("n", [True, False], "bool"),
    ],
)
def test_types(name, values, kind):
    assert type_of(name, values) == kind


def test_a_key_is_both_meant_and_seen_to_be_unique():
    assert key_of({"id": [1, 1], "user_id": [1, 2], "title": ["a", "b"]}) == []
    assert key_of({"id": [1, None], "url": ["a", "b"]}) == ["url"]


def test_secrets_are_removed_wherever_they_are():
    body = {"auth": {"user": "me"}, "who": "plaincookie", "filters": [{"token": "x"}], "q": "书"}
    call = Call("POST", "http://me:pw@a.test/api?page=1&apiKey=k&t=1700000000000", body, {"authorization": "x"})
    kept = Secrets("http://a.test/", {"plaincookie"}).removed_from(call, "page")
    assert kept == Call("POST", "http://a.test/api?page=1", {"auth": {}, "q": "书"}, {})
    assert public_address("http://me:pw@a.test/l;jsessionid=A1?sid=1&q=2#/r?token=3") == "http://a.test/l?q=2#/r"


def card(n):
    return f"<div class='card css-1x2y3z'><a href=/{n}><h3>Walnut desk, model {n}</h3></a><b>${n}9</b></div>"


def test_cards_win_over_their_grid_and_a_menu_with_headings():
    menu = "".join(f"<dl><dt>部门{n}</dt><dd>{f'<a href=/>分类{n}</a>' * 30}</dd></dl>" for n in range(20))
    grid = "".join(f"<div class=row>{''.join(map(card, range(n, n + 4)))}</div>" for n in range(0, 12, 4))
    assert find_items(Page("", f"<div>{menu}</div><main>{grid}</main>")) == "div.card"


def test_the_preview_lines_up_and_fits():
    rows = [{"片名": "肖申克的救赎" * 9, "id": "\x1b[2J1"}, {"片名": "x", "id": "y"}]
    first, second = preview(rows, 60).splitlines()
    assert cell_len(first) == cell_len(second) <= 60
    assert "\x1b" not in second
