"""A shell script stands in for the process that downloads, so no test here uses the network."""

import pytest

from browser import chromedriver
from browser.chromedriver import download_driver, find_driver, installed_driver, version_of
from browser.errors import MissingBrowserError

INTO_SCRATCH = 'for scratch; do :; done; cd "$scratch"; '


@pytest.fixture
def chrome(program):
    return program("apps/chrome", "echo Google Chrome 150.0.1.2")


def test_a_driver_of_another_major_version_is_passed_over(program, chrome, monkeypatch):
    old = program("old/chromedriver", "echo ChromeDriver 15.0.1.2")
    fitting = program("new/chromedriver", "echo ChromeDriver 150.0.9.9")
    monkeypatch.setenv("PATH", f"{old.parent}:{fitting.parent}")
    assert find_driver(chrome) == fitting
    monkeypatch.setenv("SHISUI_CHROMEDRIVER", str(old))
    assert find_driver(chrome) == old


def test_edge_takes_its_own_driver(program):
    program("bin/chromedriver", "echo 150.0.1.2")
    driver = program("bin/msedgedriver", "echo 150.0.1.2")
    assert find_driver(program("bin/microsoft-edge", "echo 150.0.1.2")) == driver


def test_on_windows_the_version_is_read_without_starting_the_browser(program):
    for version in ("99.0.1.2", "150.0.1.2"):
        program(f"Application/{version}/chrome.dll")
    assert version_of(program("Application/chrome.exe", "echo 1.1.1.1")) == "150.0.1.2"


def test_a_download_is_kept_and_the_licence_beside_it_is_not_mistaken_for_it(program, chrome):
    files = r"echo text > THIRD_PARTY_NOTICES.chromedriver; printf '#!/bin/sh\necho 150.0.9.9' > chromedriver"
    driver = download_driver(chrome, str(program("python", INTO_SCRATCH + files)))
    assert version_of(driver) == "150.0.9.9"
    assert installed_driver(chrome) == driver


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (INTO_SCRATCH + "echo '<html>' > chromedriver", "not a program"),
        ("echo Traceback >&2; echo Are you offline >&2; exit 1", "failed: Are you offline"),
        ("exec /bin/sleep 30", "took more than"),
    ],
)
def test_a_failed_download_gives_the_cause_and_the_manual_steps(program, chrome, monkeypatch, script, cause):
    monkeypatch.setattr(chromedriver, "DOWNLOAD_SECONDS", 1)
    with pytest.raises(MissingBrowserError, match=f"(?s){cause}.*SHISUI_CHROMEDRIVER"):
        download_driver(chrome, str(program("python", script)))
    assert installed_driver(chrome) is None
