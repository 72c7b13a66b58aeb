"""Find the WebDriver program that Selenium needs for a given browser."""

import functools
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from browser.errors import MissingBrowserError
from browser.find import cache_folder, is_debian, program_named_by

VERSION = re.compile(r"\b\d+\.\d+\.\d+\.\d+\b")
VERSION_SECONDS = 10
DOWNLOAD_SECONDS = 60


def find_driver(browser: Path) -> Path:
    """Return SHISUI_CHROMEDRIVER, else a driver on PATH of the browser's major version, else a downloaded one."""
    return installed_driver(browser) or download_driver(browser)


def installed_driver(browser: Path) -> Path | None:
    """Return a driver that needs no download, if there is one."""
    if chosen := program_named_by("SHISUI_CHROMEDRIVER"):
        return chosen
    for folder in (*map(Path, os.get_exec_path()), browser.parent, _download_folder(browser)):
        found = shutil.which(_driver_name(browser), path=folder)
        if found and _fits(driver := Path(found).absolute(), browser):
            return driver
    return None


def download_driver(browser: Path, python: str = sys.executable) -> Path:
    """Fetch the browser's driver with the webdriver-manager of `python`, and keep it for later runs."""
    folder = _download_folder(browser)
    folder.mkdir(parents=True, exist_ok=True)
    name = _driver_name(browser)
    script = str(Path(__file__).with_name("download_driver.py"))
    # webdriver-manager has no time limit, so it runs in a process that can be ended. The lock file that it then
    # leaves behind would block every later download, so it works in a scratch folder.
    with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
        command = [python, "-P", "-X", "utf8", script, name, version_of(browser) or "", scratch]
        try:
            answer = subprocess.run(
                command, capture_output=True, encoding="utf-8", errors="replace", timeout=DOWNLOAD_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise _no_driver(browser, f"it took more than {DOWNLOAD_SECONDS} s") from None
        if answer.returncode:
            raise _no_driver(browser, _last_line(answer.stderr))
        # The path that webdriver-manager returns has been known to be the licence file beside the driver.
        for driver in Path(scratch).rglob(f"{name}.exe" if sys.platform == "win32" else name):
            driver.chmod(0o755)
            if _fits(driver, browser):
                return driver.replace(folder / driver.name)
    raise _no_driver(browser, "what arrived is not a program that fits this browser")


def is_edge(browser: Path) -> bool:
    return "edge" in browser.name.lower()


@functools.cache
def version_of(program: Path) -> str | None:
    """Return the four-part version of a browser or driver, or None if it does not tell."""
    if program.name.lower() in ("chrome.exe", "msedge.exe"):
        return _version_beside(program)
    try:
        answer = subprocess.run(
            [program, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=VERSION_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = VERSION.search(answer.stdout.decode("utf-8", "replace"))
    return found[0] if found else None


def _version_beside(program: Path) -> str | None:
    """On Windows `--version` opens a window, but a folder or manifest beside the browser is named for its version."""
    names = (entry.name.removesuffix(".manifest") for entry in program.parent.iterdir())
    versions = sorted(filter(VERSION.fullmatch, names), key=lambda name: [int(part) for part in name.split(".")])
    if not versions:
        return None
    # An update waits as new_chrome.exe, beside its own folder, until the browser is closed.
    update_waits = program.with_name(f"new_{program.name}").exists()
    return versions[0] if update_waits else versions[-1]


def _driver_name(browser: Path) -> str:
    return "msedgedriver" if is_edge(browser) else "chromedriver"


def _fits(driver: Path, browser: Path) -> bool:
    """A browser that hides its version gets the benefit of the doubt; a driver that does is not a driver."""
    offered = _major_version(driver)
    return offered is not None and _major_version(browser) in (offered, None)


def _download_folder(browser: Path) -> Path:
    return cache_folder() / "shisui" / "drivers" / (_major_version(browser) or "latest")


def _major_version(program: Path) -> str | None:
    version = version_of(program)
    return version and version.partition(".")[0]


def _last_line(output: str) -> str:
    return output.strip().rpartition("\n")[2]


def _no_driver(browser: Path, cause: str) -> MissingBrowserError:
    if is_edge(browser):
        remedy = "Download it from https://developer.microsoft.com/microsoft-edge/tools/webdriver/"
    elif is_debian() and browser.name.startswith("chromium"):
        remedy = "Run `sudo apt-get install chromium-driver`, or download it"
    else:
        remedy = "Download it from https://googlechromelabs.github.io/chrome-for-testing/"
    return MissingBrowserError(
        f"Selenium needs a {_driver_name(browser)} for {browser} (version {version_of(browser) or 'unknown'}). "
        f"There is none on PATH, and the download failed: {cause}\n"
        f"{remedy} and set SHISUI_CHROMEDRIVER to its path. `--driver playwright` needs no driver."
    )
