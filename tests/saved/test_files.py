"""Single pages and folders of them."""

import html
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.engine import Page
from scrapers.engine.saved import formats
from scrapers.engine.saved.documents import damage
from scrapers.values.days import today


def ids(result):
    return [row["id"] for row in result.rows]


def stored_titles():
    with closing(sqlite3.connect("shisui.db")) as sql:
        return [title for (title,) in sql.execute("SELECT title FROM films ORDER BY _id")]


@pytest.mark.parametrize("meta", ["utf-8", "gb2312"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_the_bytes_outrank_the_meta_tag(shisui, recipe, listing, save, encoding, meta):
    page = save("a.html", listing(1, head=f'<meta charset="{meta}">'), encoding)
    assert [row["title"] for row in shisui(*recipe(), "--from", page).rows] == ["霸王别姬"]


@pytest.mark.parametrize("where", ["saved [1]", "saved [1]/*", "saved [1]/**/*.html"])
def test_a_folder_is_read_in_natural_order_without_resources(shisui, recipe, listing, save, tmp_path, where):
    for name, film in {"p10": 10, "p2": 2, "p2 (1)": 3, "p2_files/advert": 99}.items():
        save(f"saved [1]/{name}.html", listing(film))
    save("saved [1]/notes.txt", "记得保存第 11 页")
    (tmp_path / "saved [1]/logo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    result = shisui(*recipe(), "--from", where)
    assert (result.code, ids(result)) == (0, ["2", "3", "10"])
    assert ("Skipped 2 unrelated files: logo.png, notes.txt." in result.message) == (not where.endswith("html"))
    assert ids(shisui(*recipe(), "--from", where, "--limit", 2)) == ["2", "3"]


@pytest.mark.parametrize(
    "sign",
    ["<!-- saved from url=(0024)https://example.org/top/ -->", '<link rel=canonical href="https://example.org/top/">'],
)
def test_links_resolve_against_the_address_that_the_page_names(shisui, recipe, listing, save, sign):
    page = save("a.html", listing(1, title='<a href="1.html">x</a>', head=sign))
    result = shisui(*recipe(more='url = { select = "a::attr(href)", type = "url" }'), "--from", page)
    assert result.rows[0]["url"] == "https://example.org/top/1.html"


@pytest.mark.parametrize("wrapper", ["{}", "jQuery1_2({});", "<html><body><pre>{}</pre><div></div></body></html>"])
def test_a_reply_in_its_wrappers(shisui, ranking, save, wrapper):
    text = html.escape(ranking(1, 2)) if "<" in wrapper else ranking(1, 2)
    result = shisui("douban", "chart", "--from", save("reply.txt", wrapper.format(text)))
    assert [row["rank"] for row in result.rows] == [1, 2]


def test_the_wrong_kind_of_page_names_its_scraper(shisui, ranking, save):
    for where in (save("pages/reply.json", ranking(1)), "pages"):
        result = shisui("housing", "sale", "--from", where)
        assert result.code == 2 and "reply.json is for `shisui douban chart`" in result.message
    assert shisui("housing", "sale", "--from", "absent/*.html").code == 2


def test_a_block_or_a_redesign_keeps_the_other_rows(shisui, ranking, save):
    good = save("a.json", ranking(1))
    blocked = save("b.json", '{"r": 1, "msg": "检测到有异常请求"}')
    changed = save("c.html", "<title>豆瓣电影分类排行榜</title><p>改版了")
    for bad, code in ((blocked, 4), (changed, 5)):
        result = shisui("douban", "chart", "--from", bad, "--from", good)
        assert (result.code, len(result.rows)) == (code, 1) and bad in result.message


def test_a_broken_file_is_never_a_short_result(shisui, recipe, listing, ranking, save, monkeypatch):
    save("pages/a.html", listing(1))
    for text in (listing(2, 3, 4)[:-40], "", ranking(1, 2)[:-9]):
        assert shisui(*recipe(), "--from", save("pages/b.html", text)).code == 2
        result = shisui(*recipe(), "--from", "pages")
        assert (result.code, ids(result)) == (3, ["1"]) and "b.html" in result.message
    monkeypatch.setattr(formats, "MOST_MEGABYTES", 0)
    assert "larger than the limit" in shisui(*recipe(), "--from", "pages/a.html").message


@settings(derandomize=True, max_examples=100)
@given(st.integers(1, 20), st.data())
def test_a_cut_anywhere_in_a_list_is_seen(count, data):
    start, items = "<html><body><ul>", "<li><a href='/x'>活着</a> 9.3" * count
    assert damage(Page("", start + items[: data.draw(st.integers(0, len(items)))]))
    assert not damage(Page("", f"{start}{items}</ul>"))


def test_undated_files_that_disagree_write_nothing(shisui, recipe, listing, save):
    old, new = save("old.html", listing(2, 1, title="旧")), save("new.html", listing(1, title="新"))
    together = shisui(*recipe(), "--from", old, "--from", new)
    assert stored_titles() == []
    assert f"Day: {today()}, today" in shisui(*recipe(), "--from", old).message
    for result in (together, shisui(*recipe(), "--from", new)):
        assert result.code == 2 and all(word in result.message for word in (old, new, "--day"))
    assert "2020-01-02, from --day" in shisui(*recipe(), "--from", new, "--day", "2020-01-02").message
    assert stored_titles() == ["旧", "旧", "新"]
    assert "Replaced 1 row" in shisui(*recipe(), "--from", new, "--day", today()).message


def test_repeats_and_gaps_in_kept_columns_are_no_conflict(shisui, recipe, listing, save):
    detail = 'url = "a::attr(href)"\n[detail]\nurl = "url"\n[detail.fields]\nplot = "p"\n'
    page = save("a.html", listing(1, title="一") + listing(1, title="二"))
    assert shisui(*recipe(more=detail), "--from", page).code == 0
    with closing(sqlite3.connect("shisui.db")) as sql, sql:
        sql.execute("UPDATE films SET plot = 'known'")
    again = shisui(*recipe(more=detail), "--from", page)
    assert (again.code, again.rows[0]["plot"]) == (0, "known")


def test_each_folder_of_captures_is_read_without_its_answers(shisui, captures):
    for folder in {answer.parent for answer in captures.glob("*/*/*.expected.json")}:
        if folder.name not in ("reference", "sentiment", "tables"):
            result = shisui(folder.parent.name, folder.name, "--from", folder, "--day", "2026-01-01")
            assert result.code == 0 and "Skipped" in result.message, result.message
