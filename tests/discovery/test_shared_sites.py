import pytest

from tests.support import get_json


def films(rows, *names):
    return sorted(tuple(row[name] for name in names) for row in rows)


@pytest.mark.parametrize("path", ["/scroll/list", "/pager/list", "/xhr/list?page=3"])
def test_a_list_with_open_data_is_read_over_plain_http(yardstick, discover, scraped, path):
    origin = yardstick(pages=6)
    recipe = discover(origin + path).recipe
    assert recipe["start"] == [f"{origin}/api/films?start=0&limit=25"]
    assert recipe["paging"] == {"parameter": "start", "step": 25, "total": "data.total"}
    assert recipe["key"] == ["id"]
    truth = films(get_json(f"{origin}/truth"), "id", "title", "year", "rating", "votes")
    assert films(scraped(), "id", "name", "year", "score", "vote_count") == truth


@pytest.mark.parametrize(("path", "reason"), [("/signed/list?page=1", "scrambled"), ("/static/list?page=2", "HTML")])
def test_other_lists_get_a_page_recipe_for_all_their_pages(yardstick, discover, scraped, path, reason):
    origin = yardstick(pages=5)
    found = discover(origin + path)
    assert "format" not in found.recipe
    assert reason in found.message
    names = ("id", "title", "year", "genre", "rating", "votes")
    assert films(scraped(), *names) == films(get_json(f"{origin}/truth"), *names)


def test_examples_name_the_fields_with_either_driver_on_a_faulty_site(yardstick, discover, scraped, driver):
    origin = yardstick(faults=0.2)
    truth = get_json(f"{origin}/truth")
    examples = ["--example", f"片名={truth[30]['title']}", "--example", f"votes={truth[30]['votes']}"]
    found = discover(f"{origin}/xhr/list?page=2", "--driver", driver, *examples)
    assert found.recipe["fields"]["片名"] == "name"
    assert films(scraped(), "片名", "votes") == films(truth, "title", "votes")


def test_data_that_robots_txt_forbids_is_read_from_the_page(discover, scraped):
    found = discover("https://movie.douban.com/typerank?type=11&interval_id=100:90", "--practice")
    assert found.recipe["paging"] == {"scroll": True}
    assert "robots.txt forbids" in found.message
    assert "127.0.0.1" not in found.text
    assert [row["rank_num"] for row in scraped("--practice", "--limit", 50)] == list(range(1, 51))
