import pytest

from shisui.scraping import built_in

WAYS = [("--mode", "http"), ("--mode", "browser"), ("--mode", "browser", "--driver", "selenium")]


@pytest.mark.parametrize("way", WAYS, ids=lambda way: way[-1])
@pytest.mark.parametrize(
    ("kind", "sign"),
    [
        ("block", "a challenge"),
        ("challenge", "a challenge"),
        ("redirect", "a security check"),
        ("ban", "a login wall"),
        ("login", "a login wall"),
    ],
)
def test_douban_is_asked_nothing_more_and_no_form_is_submitted(troubled, kind, sign, way):
    result = troubled(f"{kind}:2", "douban top250", *way)
    assert (result.code, len(result.rows)) == (4, 50)
    assert f"the site answered with {sign}." in result.message
    assert "shisui login" in result.message
    assert result.asked[-1] == "GET movie.douban.com/top250?start=50&filter="
    assert result.asked.count(result.asked[-1]) == 1
    assert all(line.startswith("GET movie.douban.com/") for line in result.asked)


@pytest.mark.parametrize("brand", ["lianjia", "beike"])
@pytest.mark.parametrize(
    ("kind", "sign"), [("block", "a captcha"), ("redirect", "a captcha"), ("ban", "a ban"), ("login", "a login wall")]
)
def test_housing_points_to_saved_pages_and_the_index(troubled, kind, sign, brand):
    result = troubled(f"{kind}:1", "housing sale", "--brand", brand, "--concurrency", 1)
    assert (result.code, len(result.rows)) == (4, 30)
    for words in (sign, "/ershoufang/pg2/ in your own browser", "housing sale --from", "shisui housing index"):
        assert words in result.message
    assert result.asked[-1].endswith("/ershoufang/pg2/")


@pytest.mark.parametrize(
    ("kind", "sign"),
    [("json", "a refusal (请求太频繁)"), ("challenge", "a challenge"), ("redirect", "a security check")],
)
def test_a_refusal_in_mid_scroll(troubled, driver, kind, sign):
    result = troubled(f"{kind}:2", "douban chart", "--driver", driver)
    assert (result.code, len(result.rows)) == (4, 40), result.message
    assert sign in result.message
    requests = sum("movie.douban.com/j/chart/top_list?" in line for line in result.asked)
    assert requests == 3


@pytest.mark.parametrize(("kind", "sign"), [("block", "身份核实"), ("login", "a login wall")])
def test_a_wall_in_place_of_a_drawn_list(troubled, driver, kind, sign):
    result = troubled(f"{kind}:2", "stock commentary", "--driver", driver)
    assert (result.code, len(result.rows)) == (4, 40)
    assert sign in result.message
    assert result.asked[-1].endswith("_3.html")


def test_a_busy_notice_with_status_200_is_no_success(troubled):
    result = troubled("json:1", "stock scores")
    assert (result.code, len(result.rows)) == (3, 500)
    assert "busy" in result.message


@pytest.mark.parametrize("name", built_in())
@pytest.mark.parametrize("kind", ["block", "login"])
def test_every_scraper_knows_a_wall(troubled, name, kind):
    result = troubled(kind, name.replace(".", " "))
    assert (result.code, result.rows) == (4, [])
    assert len([line for line in result.asked if not line.endswith("robots.txt")]) == 1


def test_the_same_command_continues_once_the_block_lifts(troubled):
    assert "run the same command later" in troubled("block:3", "douban top250").message
    result = troubled(None, "douban top250")
    assert (result.code, [row["rank"] for row in result.rows]) == (0, list(range(1, 251)))
    assert sum("/top250" in line for line in result.asked) == 7


def test_a_scroll_continues_without_doubled_rows(troubled, driver):
    assert troubled("json:1", "douban chart", "--driver", driver).code == 4
    result = troubled(None, "douban chart", "--driver", driver)
    assert (result.code, [row["rank"] for row in result.rows]) == (0, list(range(1, len(result.rows) + 1)))
    assert "continued an unfinished run" in result.message


@pytest.mark.parametrize("trouble", ["blok", "block:", "block:-1", "block:1:2", ":3"])
def test_an_unknown_trouble_lists_the_kinds(troubled, trouble):
    result = troubled(trouble, "douban top250")
    assert result.code == 2
    assert "challenge, login, layout" in result.message
