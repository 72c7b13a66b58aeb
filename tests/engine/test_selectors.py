"""CSS selectors find what another implementation finds."""

import random
from itertools import count

from bs4 import BeautifulSoup

from scrapers.engine.markup import parse_html

TAGS = ["div", "section", "span"]
PSEUDO_CLASSES = [":is({}, {})", ":is({} > {})", ":not({})", ":not({} {})", ":has({})", ":has(> {})", ":first-child"]


def tree(rng, depth, numbers):
    return "".join(
        f'<{tag} id="n{next(numbers)}" class="{rng.choice("abc")}">{tree(rng, depth - 1, numbers)}</{tag}>'
        for tag in rng.choices(TAGS, k=rng.randint(0, 3) if depth else 0)
    )


def compound(rng):
    name, *others = rng.choices([*TAGS, ".a", "[class=b]"], k=3)
    pseudo_class = rng.choice(PSEUDO_CLASSES).format(*others)
    return rng.choice([name, pseudo_class, name + pseudo_class])


def test_random_selectors_agree_with_beautiful_soup():
    rng = random.Random(1)
    for _ in range(40):
        html = f"<html><head></head><body>{tree(rng, 4, count())}</body></html>"
        ours, theirs = parse_html(html), BeautifulSoup(html, "html.parser")
        for _ in range(40):
            selector = rng.choice([" ", " ", " > ", " + ", " ~ "]).join(compound(rng) for _ in range(rng.randint(1, 3)))
            found = filter(None, (node.attr("id") for node in ours.all(selector)))
            assert list(found) == [node["id"] for node in theirs.select(selector) if node.get("id")], selector


def test_a_colon_in_a_value_or_a_name_is_left_alone():
    page = parse_html('<a class="md:x" title="a :b">found</a>')
    assert page.text("[title='a :b']") == page.text(r".md\:x") == "found"
