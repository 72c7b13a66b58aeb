import itertools
import logging
import re
import subprocess
import sys
import urllib.request

import pytest

from shisui import live_check
from shisui.cli import main
from shisui.scraping import built_in


@pytest.fixture
def check(tmp_path, monkeypatch, capsys, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHISUI_HOME", str(tmp_path / "home"))
    caplog.set_level(logging.DEBUG, "shisui.practice.server")

    def run(trouble, *words, only=None):
        monkeypatch.setenv("SHISUI_PRACTICE_TROUBLE", trouble)
        if only:
            monkeypatch.setattr(live_check, "built_in", lambda: {name: built_in()[name] for name in only})
        code = main(["doctor", "--live", "--practice", *words])
        table = re.findall(r"^(\w+ \w+) +(ok|refused|changed|unreachable) +(.+)$", capsys.readouterr().out, re.M)
        return code, {name.replace(" ", "."): (verdict, reason) for name, verdict, reason in table}

    return run


def test_every_scraper_is_ok_and_nothing_is_left_behind(check, driver, tmp_path, caplog):
    code, table = check("", "--driver", driver)
    assert (code, {name: verdict for name, (verdict, _) in table.items()}) == (0, dict.fromkeys(built_in(), "ok"))
    assert sum("/top250" in message for message in caplog.messages) == 1
    assert not list(tmp_path.iterdir())


def test_a_host_that_refuses_is_left_alone(check, caplog):
    code, table = check("block")
    assert (code, {verdict for verdict, _ in table.values()}) == (4, {"refused"})
    assert "not asked" in table["douban.top250"][1]
    assert sum("douban.com" in message for message in caplog.messages) == 2  # robots.txt and one page


def test_a_change_names_the_field(check):
    code, table = check("required")
    assert (code, {verdict for verdict, _ in table.values()}) == (5, {"changed"})
    assert "rating" in table["douban.top250"][1]
    assert "kept" not in table["douban.top250"][1]


def test_a_site_that_stays_busy_is_unreachable(check):
    code, table = check("json", only=["stock.scores"])
    assert (code, table["stock.scores"][0]) == (3, "unreachable")


def test_the_pace_holds_between_scrapers_of_one_host(check, caplog):
    assert check("", "--delay", "0.5", only=["douban.film", "douban.top250"])[0] == 0
    times = [record.created for record in caplog.records if record.name == "shisui.practice.server"]
    assert len(times) == 4
    assert all(later - earlier >= 0.49 for earlier, later in itertools.pairwise(times))


def test_practice_alone_asks_for_live(capsys):
    assert main(["doctor", "--practice"]) == 2
    assert "Add --live" in capsys.readouterr().err


def test_the_practice_command_takes_a_trouble():
    command = [sys.executable, "-m", "shisui", "practice", "--port", "0", "--trouble", "block:1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            origin = next(line for line in server.stdout if "movie.douban.com" in line).split()[0]
            pages = [urllib.request.urlopen(f"{origin}top250").read().decode() for _ in range(2)]
        finally:
            server.kill()
    assert ['id="sec"' in page for page in pages] == [False, True]
