"""The parsers against real pages."""

import json

import pytest

from scrapers.douban.chart import Chart
from scrapers.douban.comments import Comments
from scrapers.douban.film import Film
from scrapers.douban.top250 import Top250
from scrapers.engine.page import Page
from scrapers.errors import LayoutError


def saved(path):
    return Page("", path.read_text(encoding="utf-8"))


def inputs(folder):
    paths = [path for path in sorted(folder.iterdir()) if not path.name.endswith(".expected.json")]
    assert paths
    return paths


@pytest.mark.parametrize(
    ("name", "scraper"), [("top250", Top250()), ("chart", Chart()), ("film", Film()), ("comments", Comments())]
)
def test_each_capture_gives_its_expected_records(captures, rows_of, name, scraper):
    for path in inputs(captures / "douban" / name):
        expected = json.loads(path.with_name(f"{path.name}.expected.json").read_text(encoding="utf-8"))
        rows = rows_of(scraper, saved(path))
        assert [{field: row[field] for field in expected[0]} for row in rows] == expected, path.name


@pytest.mark.parametrize("folder", ["top250", "chart", "film", "comments"])
def test_ordinary_pages_are_no_refusal_and_only_their_own_scraper_claims_them(captures, folder):
    for page in map(saved, inputs(captures / "douban" / folder)):
        assert Top250().refusal(page) is None
        assert (Top250().recognises(page), Chart().recognises(page)) == (folder == "top250", folder == "chart")
        assert Film().recognises(page) == (folder == "film")
        assert Comments().recognises(page) == (folder in ("film", "comments"))


def test_every_block_page_is_a_refusal(captures):
    for path in inputs(captures / "douban/blocked"):
        assert Chart().refusal(saved(path)), path.name


def test_directors_are_whole_names(captures, rows_of):
    for path in inputs(captures / "douban/top250"):
        for row in rows_of(Top250(), saved(path)):
            assert row["directors"], row
            assert not any(mark in name for name in row["directors"] for mark in ("...", "&", "主演")), row


def test_a_drawn_entry_agrees_with_the_same_film_in_a_reply(captures, rows_of):
    [drawn] = rows_of(Chart(), saved(captures / "douban/reference/typerank-item-2024-1.html"))
    replied = rows_of(Chart(), saved(captures / "douban/chart/toplist-2022-1.json"))[0]
    for field in ("rank", "subject_id", "title", "countries", "genres", "actors", "url"):
        assert drawn[field] == replied[field]
    assert drawn["release_date"] == replied["release_date"][:4]


def test_a_page_saved_before_its_script_ran_says_how_to_save_it(captures):
    page = Page("", (captures / "douban/reference/typerank-shell-2018-1.html").read_text(encoding="gb18030"))
    assert Chart().recognises(page)
    with pytest.raises(LayoutError, match="Webpage, Complete"):
        list(Chart().parse(page))
