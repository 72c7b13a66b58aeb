"""`shisui doctor`: what this computer has, and what to do about what it lacks."""

import asyncio
import platform
import re
import sys
import textwrap
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Literal

import browser
from browser.chromedriver import find_driver, version_of
from browser.errors import BrowserError
from browser.find import find_browser

START_SECONDS = 60
REINSTALL = f'In Shisui\'s folder, run: "{sys.executable}" -m pip install -e .'


class NotFoundError(Exception):
    """Something that Shisui uses is absent; the message says what to do."""


def check() -> int:
    """Print one finding a line. Return 2 if the default commands cannot work, else 0."""
    needed = [
        _report("Python", _python),
        _report("Packages", _packages),
        _report("Font", _font),
        has_browser := _report("Browser", lambda: _describe(find_browser())),
    ]
    if has_browser:
        _report("Sandbox", _sandbox)
        needed.append(_report("Playwright", lambda: _start("playwright")))
        _report("Window", lambda: _describe(find_browser(visible=True)), only_for="--show")
        if _report("Driver", lambda: _describe(find_driver(find_browser())), only_for="--driver selenium"):
            _report("Selenium", lambda: _start("selenium"), only_for="--driver selenium")
    print("\nShisui is ready." if all(needed) else "\nShisui is not ready. See the lines marked MISSING.")
    return 0 if all(needed) else 2


def _report(subject: str, find: Callable[[], str], *, only_for: str | None = None) -> bool:
    try:
        mark, finding = "ok", find()
    except (NotFoundError, BrowserError) as error:
        mark, finding = ("note", f"Needed only for {only_for}.\n{error}") if only_for else ("MISSING", str(error))
    label = f"{mark:<9}{subject:<12}"
    print(label + textwrap.indent(finding, " " * len(label)).lstrip(), flush=True)
    return mark == "ok"


def _python() -> str:
    return f"{platform.python_version()} at {sys.executable}"


def _packages() -> str:
    try:
        requirements = metadata.requires("shisui") or []
    except metadata.PackageNotFoundError:
        raise NotFoundError(f"Shisui is not installed. {REINSTALL}") from None
    # A requirement with a marker belongs to an extra or to another platform.
    names = [re.split(r"[^\w.-]", requirement)[0] for requirement in requirements if ";" not in requirement]
    if absent := [name for name in names if not any(metadata.distributions(name=name))]:
        raise NotFoundError(f"Not installed: {', '.join(absent)}. {REINSTALL}")
    drivers = ", ".join(f"{name} {metadata.version(name)}" for name in ("playwright", "selenium"))
    return f"all {len(names)}, with {drivers}"


def _font() -> str:
    try:
        from noto_cjk_sans_otc import FONT_PATH
    except ImportError:
        raise NotFoundError(f"The charts' Chinese font is not installed. {REINSTALL}") from None
    return str(FONT_PATH)


def _describe(program: Path) -> str:
    return f"{version_of(program) or 'unknown version'} at {program}"


def _sandbox() -> str:
    if browser.Launch().sandbox:
        return "on"
    return "off, as it is for root and with SHISUI_NO_SANDBOX=1. Scrape only sites that you trust."


def _start(driver: Literal["playwright", "selenium"]) -> str:
    async def open_a_tab() -> None:
        async with asyncio.timeout(START_SECONDS), browser.Pool(browser.Launch(driver=driver)) as pool, pool.tab():
            pass

    try:
        asyncio.run(open_a_tab())
    except TimeoutError:
        raise NotFoundError(f"No tab opened in {START_SECONDS} s. Set SHISUI_BROWSER to another browser.") from None
    return "starts the browser and opens a tab"
