"""The product as a user meets it."""

import asyncio
import csv
import subprocess
import sys

import pytest

import shisui as api
from scrapers.values.days import today
from shisui.cli import main
from shisui.practice.douban.data import chart_rows, top250_rows
from shisui.practice.stock.data import expected_rows
from tests.support import as_json, only, read_lines


def test_the_demo_writes_three_reports(tmp_path):
    assert main(["demo", "--out", str(tmp_path)]) == 0
    assert (tmp_path / "index.html").stat().st_size > 100_000
    for case in ("douban", "stock", "housing"):
        assert len(list(tmp_path.glob(f"*{case}*.png"))) >= 4


@pytest.mark.parametrize(("command", "rows_of"), [("douban chart", chart_rows), ("stock commentary", expected_rows)])
def test_pages_drawn_by_script_give_the_practice_data(shisui, driver, command, rows_of):
    result, expected = shisui(*command.split(), "--practice", "--driver", driver), as_json(rows_of(today()))
    assert result.code == 0, result.message
    assert len(expected) >= 100
    assert only(result.rows, like=expected) == expected
    assert all(row["practice"] is True for row in result.rows)


@pytest.mark.parametrize("command", ["douban top250", "stock commentary", "housing sale"])
def test_each_site_package_runs_as_a_script(tmp_path, command):
    site, scraper = command.split()
    words = [sys.executable, "-m", f"scrapers.{site}", scraper, "--practice", "--limit", "30", "--to", "rows.jsonl"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout == b""
    assert len(read_lines(tmp_path / "rows.jsonl")) == 30


def test_scrape_works_in_a_script_and_inside_a_running_loop(tmp_path):
    def scrape():
        return api.scrape("douban.chart", practice=True, genre="喜剧", limit=25, db=tmp_path / "a.db")

    async def notebook():
        return scrape()

    films = scrape()
    assert films["title"].tolist() == [row["title"] for row in chart_rows(today(), "喜剧")[:25]]
    assert films.equals(asyncio.run(notebook()))


def test_csv_opens_in_excel(tmp_path):
    api.scrape("douban.top250", practice=True, db=tmp_path / "a.db", to=tmp_path / "影片.csv")
    assert (tmp_path / "影片.csv").read_bytes().startswith(b"\xef\xbb\xbfrank,")
    with (tmp_path / "影片.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["title"] for row in csv.DictReader(file)] == [row["title"] for row in top250_rows(today())]


def test_a_classroom_practises_by_default(shisui, monkeypatch):
    monkeypatch.setenv("SHISUI_PRACTICE", "1")
    assert "250 rows in practice_douban_top250" in shisui("douban", "top250").message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"source": "douban.top25"}, "Did you mean douban.top250"),
        ({"limt": 3}, "no option limt"),
        ({"limit": 0}, "--limit must be 1 or more"),
        ({"driver": "firefox"}, "driver='firefox'"),
        ({"proxy": "http://127.0.0.1:789o"}, "--proxy must be"),
        ({"to": "rows.doc"}, "a target is"),
    ],
)
def test_mistakes_are_named_before_any_work(tmp_path, arguments, words):
    source = arguments.pop("source", "douban.top250")
    with pytest.raises(api.InputError, match=words):
        api.scrape(source, practice=True, db=tmp_path / "a.db", **arguments)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["analysis", "browser", "scrapers"])
def test_a_namesake_of_our_packages_is_named(tmp_path, name):
    (tmp_path / f"{name}.py").write_text("import shisui", encoding="utf-8")
    script, command = (
        subprocess.run([sys.executable, *words], cwd=tmp_path, capture_output=True, text=True)
        for words in ([f"{name}.py"], ["-m", "shisui", "runs"])
    )
    assert f"{name}.py hides Shisui's package" in script.stderr.splitlines()[-1]
    assert command.returncode == 2 and "Rename it" in command.stderr and "Traceback" not in command.stderr
