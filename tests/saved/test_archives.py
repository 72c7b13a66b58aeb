"""MHTML and HAR: real ones from Chromium, and logs with a session's mishaps."""

import base64
import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from browser.find import find_browser
from scrapers.values.days import today
from shisui.practice.server import serve

PAGES = {
    "douban chart": ("movie.douban.com", "/typerank?type_name=剧情&type=11&interval_id=100:90", ".movie-list-item"),
    "douban top250": ("movie.douban.com", "/top250", ".rating_num"),
    "housing sale": ("bj.lianjia.com", "/ershoufang/", ".sellListContent li"),
    "stock commentary": ("finance.eastmoney.com", "/a/cgspl.html", "#newsListContent li"),
}
API = "https://movie.douban.com/j/chart/top_list?type=24&start="
SHELL = "https://movie.douban.com/typerank?type=24"


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archives")
    with serve() as world, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        for name, (host, path, items) in PAGES.items():
            with browser.new_context(record_har_path=folder / f"{name}.har") as context:
                page = context.new_page()
                page.goto(world.origins[host] + path, wait_until="networkidle")
                page.wait_for_selector(items)
                snapshot = context.new_cdp_session(page).send("Page.captureSnapshot")["data"]
                (folder / f"{name}.mhtml").write_bytes(snapshot.encode())
        page = browser.new_page()
        page.goto(f"view-source:{world.origins['movie.douban.com']}/top250")
        (folder / "source.html").write_text(page.content(), encoding="utf-8")
        browser.close()
    return folder


@pytest.mark.parametrize("kind", ["har", "mhtml"])
@pytest.mark.parametrize("name", PAGES)
def test_an_archive_gives_the_rows_of_a_live_run(shisui, archives, name, kind):
    saved = shisui(*name.split(), "--from", archives / f"{name}.{kind}")
    assert saved.code == 0 and f"Day: {today()}, from the capture." in saved.message, saved.message
    live = shisui(*name.split(), "--practice", "--limit", len(saved.rows))
    assert len(saved.rows) >= 20 and all(row["practice"] for row in saved.rows)
    assert [row["title"] for row in saved.rows] == [row["title"] for row in live.rows]


def test_a_saved_view_of_the_source(shisui, archives):
    rows = shisui("douban", "top250", "--from", archives / "source.html").rows
    assert len(rows) == 25 and rows == shisui("douban", "top250", "--from", archives / "douban top250.har").rows


@pytest.mark.parametrize("kind", ["har", "mhtml"])
def test_a_cut_or_foreign_archive_is_named(shisui, archives, tmp_path, kind):
    path = shutil.copy(archives / f"douban top250.{kind}", tmp_path / f"a.{kind}")
    assert "`shisui douban top250`" in shisui("housing", "sale", "--from", path).message
    path.write_bytes(path.read_bytes()[:-200])
    result = shisui("douban", "top250", "--from", path)
    assert result.code == 2 and "cut off" in result.message


def entry(url, text=None, status=200, to="", at="2026-03-01T17:00:00.000Z", **content):
    response = {"status": status, "redirectURL": to, "content": {"text": text, **content}}
    return {"startedDateTime": at, "request": {"method": "GET", "url": url}, "response": response}


@pytest.fixture
def chart(shisui, save, ranking):
    def read(*entries):
        usual = [
            entry(SHELL, "<title>分类排行榜</title>"),
            entry("https://accounts.douban.com/passport/login_popup", "<p>登录"),
            entry("https://adverts.example/slot", status=403),
            entry(f"{API}0", ranking(1)),
        ]
        return shisui("douban", "chart", "--from", save("a.har", json.dumps({"log": {"entries": [*usual, *entries]}})))

    return read


def test_days_are_those_of_each_reply_in_beijing(chart, ranking):
    body = base64.b64encode(ranking(1).encode("gbk")).decode()
    later = entry(f"{API}0", body, at="2026-03-03T01:00:00+08:00", encoding="base64", mimeType="text/json; charset=gbk")
    result = chart(later)
    assert (result.code, [row["day"] for row in result.rows]) == (0, ["2026-03-02", "2026-03-03"])
    assert {(row["title"], row["genre"]) for row in result.rows} == {("活着", "喜剧")}


@pytest.mark.parametrize(
    ("mishap", "code"),
    [
        ({"status": 503}, 3),
        ({"status": -1}, 3),
        ({}, 3),
        ({"text": '[{"rank": 2, "vote_'}, 3),
        ({"status": 403}, 4),
        ({"status": 302, "to": "https://sec.douban.com/b?r=1"}, 4),
        ({"text": '{"r": 1, "msg": "异常请求"}'}, 4),
    ],
)
def test_a_lost_reply_counts_unless_it_came_again(chart, ranking, mishap, code):
    lost = entry(f"{API}20&_=1", **mishap)
    result = chart(lost)
    assert (result.code, len(result.rows)) == (code, 1) and "start=20" in result.message
    result = chart(lost, entry(f"{API}20&_=2", ranking(2)))
    assert (result.code, len(result.rows)) == (0, 2)
