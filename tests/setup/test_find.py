import sys

import pytest

from browser.errors import MissingBrowserError
from browser.find import find_browser, install_command


def test_a_headless_shell_comes_first_unless_a_window_is_wanted(program):
    full, shell = program("bin/chromium"), program("bin/chromium-headless-shell")
    assert (find_browser(), find_browser(visible=True)) == (shell, full)


def test_the_setting_wins_even_in_quotes(program, monkeypatch):
    program("bin/chromium")
    chosen = program("my apps/浏览器")
    monkeypatch.setenv("SHISUI_BROWSER", f'"{chosen}"')
    assert find_browser() == chosen


def test_a_wrong_setting_is_not_passed_over(program, monkeypatch, tmp_path):
    program("bin/chromium")
    monkeypatch.setenv("SHISUI_BROWSER", str(tmp_path))
    with pytest.raises(MissingBrowserError, match=r"SHISUI_BROWSER .* not a program"):
        find_browser()


def test_the_newest_finished_download_is_taken(program):
    folder = "cache/ms-playwright/chromium_headless_shell-{}/{}".format
    shells = {number: program(folder(number, "linux64/chrome-headless-shell")) for number in (999, 1200, 1300)}
    for finished in (999, 1200):
        program(folder(finished, "INSTALLATION_COMPLETE"))
    assert find_browser() == shells[1200]


def test_edge_is_found_where_windows_keeps_it(program, monkeypatch, tmp_path):
    edge = program("x86/Microsoft/Edge/Application/msedge.exe")
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path / "x86"))
    monkeypatch.setattr("shutil.which", lambda command: None)
    monkeypatch.setattr(sys, "platform", "win32")
    assert find_browser() == edge


def test_with_no_browser_the_message_has_the_command(program):
    with pytest.raises(MissingBrowserError) as caught:
        find_browser()
    assert install_command() in str(caught.value)
