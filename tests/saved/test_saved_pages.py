import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from browser import Launch
from browser.find import find_browser
from scrapers.values.days import today
from shisui.practice.douban.data import chart_rows, top250_rows
from shisui.practice.server import serve
from shisui.scraping import built_in


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Practice pages as Chromium saves them."""
    folder = tmp_path_factory.mktemp("saved")
    with serve() as world, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=Launch().flags())
        context = browser.new_context(record_har_path=folder / "visit.har")
        page, douban = context.new_page(), world.origins["movie.douban.com"]
        for number in (1, 2, 10):
            page.goto(f"{douban}/top250?start={25 * (number - 1)}")
            (folder / f"p{number}.html").write_text(page.content(), encoding="utf-8")
        snapshot = context.new_cdp_session(page).send("Page.captureSnapshot")
        (folder / "last.mhtml").write_bytes(snapshot["data"].encode())
        with page.expect_response("**/top_list?*") as reply:
            page.goto(f"{douban}/typerank?type_name=喜剧&type=24&interval_id=100:90&action=")
        (folder / "chart.json").write_bytes(reply.value.body())
        context.close()
    return folder


def titles(rows):
    return [row["title"] for row in rows]


@pytest.mark.parametrize("command", [*built_in(), "stock.commentary --bodies --limit 25", "housing.index --city hz"])
def test_kept_pages_give_the_same_rows_again(shisui, command):
    words = command.replace(".", " ").split()
    live = shisui(*words, "--practice", "--save-pages", "kept")
    again = shisui(*words[:2], "--from", "kept", "--db", "other.db")
    assert (live.code, again.code) == (0, 0), again.message
    assert live.rows and again.rows == live.rows
    assert "from the capture" in again.message and " in practice_" in again.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_a_folder_as_people_fill_it(shisui, saved, encoding):
    Path("我的 页面/p1_files").mkdir(parents=True)
    for page in saved.glob("p*.html"):
        Path("我的 页面", page.name).write_text(page.read_text("utf-8"), encoding=encoding, newline="\r\n")
    shutil.copy(saved / "p2.html", "我的 页面/p1_files/frame.html")
    Path("我的 页面/photo.png").write_bytes(b"\x89PNG\0\xff")
    Path("我的 页面/notes.txt").write_text("作业", encoding=encoding)
    result, films = shisui("douban", "top250", "--from", "我的 页面"), top250_rows(today())
    assert (result.code, titles(result.rows)) == (0, titles(films[:50] + films[225:]))
    assert "Skipped 2 unrelated files: notes.txt, photo.png" in result.message and "today" in result.message


def test_mhtml_and_har_bring_their_own_day(shisui, saved):
    Path("old.mhtml").write_bytes(b"Date: Sun, 4 May 2025 17:00:00 +0000\r\n" + (saved / "last.mhtml").read_bytes())
    Path("old.mhtml").write_bytes(b"From: <Saved by Blink>\r\n" + Path("old.mhtml").read_bytes())
    archive = shisui("douban", "top250", "--from", "old.mhtml")
    assert titles(archive.rows) == titles(top250_rows(today())[225:])
    assert {row["day"] for row in archive.rows} == {"2025-05-05"}  # in Beijing
    assert shisui("douban", "top250", "--from", "old.mhtml", "--day", "2024/1/2").rows[0]["day"] == "2024-01-02"

    chart = shisui("douban", "chart", "--from", saved / "visit.har")
    assert (chart.code, titles(chart.rows)) == (0, titles(chart_rows(today(), "喜剧")[:20])), chart.message
    assert chart.rows[0]["genre"] == "喜剧" and "from the capture" in chart.message
    assert len(shisui("douban", "top250", "--from", saved / "visit.har").rows) == 75


@pytest.mark.parametrize("wrapping", ["{}", "cb_1({});", "<html><body><pre>{}</pre></body></html>"])
def test_a_reply_without_a_genre(shisui, saved, wrapping):
    Path("reply").write_text(wrapping.format((saved / "chart.json").read_text("utf-8")), encoding="utf-8")
    assert [row["genre"] for row in shisui("douban", "chart", "--from", "reply").rows] == ["unknown"] * 20
    assert shisui("douban", "chart", "--from", "reply", "--genre", "喜剧").rows[0]["genre"] == "喜剧"


def test_undated_files_that_disagree_overwrite_nothing(shisui, saved):
    films = json.loads((saved / "chart.json").read_bytes())
    Path("may.json").write_text(json.dumps(films))
    films[3]["vote_count"] += 1
    Path("june.json").write_text(json.dumps(films))
    together = shisui("douban", "chart", "--from", "*e.json", "--from", "may.json")
    assert together.code == 2 and all(word in together.message for word in ("may.json", "june.json", "--day"))
    assert [shisui("douban", "chart", "--from", name).code for name in ("may.json", "may.json", "june.json")] == [
        0,
        0,
        2,
    ]
    assert shisui("douban", "chart", "--from", "june.json", "--day", "2026-06-01").code == 0


def test_the_wrong_kind_of_page_is_named(shisui, saved):
    result = shisui("housing", "sale", "--from", saved / "p1.html")
    assert result.code == 2 and "p1.html" in result.message and "shisui douban top250" in result.message
    assert "holds no page" in shisui("housing", "sale", "--from", saved).message


@pytest.mark.parametrize(
    ("name", "scraper"), [("p1.html", "top250"), ("chart.json", "chart"), ("last.mhtml", "top250")]
)
def test_a_file_that_is_cut_short_is_no_success(shisui, saved, name, scraper):
    text = (saved / name).read_text("utf-8")
    Path(name).write_text(text[: len(text) // 2], encoding="utf-8")
    result = shisui("douban", scraper, "--from", name)
    assert (result.code, result.rows) == (2, []) and "cut off" in result.message
