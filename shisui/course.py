"""What the lessons call: the practice sites, browsers that work in Jupyter, and the exercises' self-check."""

import atexit
import os
import tempfile
import urllib.request
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import matplotlib
from selenium.webdriver.chromium.webdriver import ChromiumDriver

from analysis.reporting import typeface
from browser.find import find_browser
from browser.launch import Launch
from browser.selenium_driver import start_webdriver
from scrapers.engine.background import BackgroundLoop
from scrapers.errors import InputError
from shisui.practice.server import serve

T = TypeVar("T")

RIGHT = "✓ 正确"
NOT_YET = "✗ 还不对"

_until_exit = ExitStack()
atexit.register(_until_exit.close)


@dataclass(frozen=True)
class Lesson:
    """A lesson's scratch folder, and the practice sites' loopback origins by real host."""

    folder: Path
    origins: dict[str, str]

    def url(self, host: str, path: str = "/") -> str:
        """The practice address that stands in for a real one."""
        if host not in self.origins:
            raise InputError(f"No practice site stands in for {host}. There are: {', '.join(self.origins)}.")
        return f"{self.origins[host]}/{path.removeprefix('/')}"


def setup() -> Lesson:
    """Give charts a Chinese font, move into a scratch folder and serve the practice sites until the kernel ends."""
    typeface.register()
    matplotlib.rcParams["font.family"] = typeface.FAMILY
    lesson = _start_lesson()
    os.chdir(lesson.folder)
    return lesson


@cache
def _start_lesson() -> Lesson:
    # Each kernel has a new folder, so that an earlier store cannot change the results. It is kept for the student.
    scratch = Path("scratch").absolute()
    scratch.mkdir(exist_ok=True)
    notebook = Path(os.environ.get("JPY_SESSION_NAME") or "lesson").stem
    folder = Path(tempfile.mkdtemp(prefix=f"{notebook}-", dir=scratch))
    _keep_loopback_off_proxies()
    return Lesson(folder, _until_exit.enter_context(serve()).origins)


def _keep_loopback_off_proxies() -> None:
    proxies = urllib.request.getproxies()
    # Once no_proxy is set, Python ignores the proxy in Windows' or macOS's settings, which a driver's download needs.
    for scheme in proxies.keys() & {"http", "https"}:
        os.environ.setdefault(f"{scheme}_proxy", proxies[scheme])
    if (direct := proxies.get("no")) != "*":
        os.environ["no_proxy"] = ",".join(filter(None, [direct, "127.0.0.1", "localhost"]))


def check(condition: object | Callable[[], object], hint: str) -> None:
    """Say whether an exercise is solved. A condition that raises, as on an unsolved starter, counts as not yet."""
    try:
        solved = bool(condition() if callable(condition) else condition)
    except Exception as error:
        print(f"{NOT_YET}。提示：{hint}\n自检时出错：{type(error).__name__}: {error}")
    else:
        print(RIGHT if solved else f"{NOT_YET}。提示：{hint}")


def selenium_driver(*, show: bool = False) -> ChromiumDriver:
    """A plain WebDriver on the browser that Shisui finds. End it with `with` or `quit()`."""
    folder = _until_exit.enter_context(tempfile.TemporaryDirectory(prefix="shisui-", ignore_cleanup_errors=True))
    webdriver = start_webdriver(Launch("selenium", show=show), find_browser(visible=show), Path(folder))
    _until_exit.callback(webdriver.service.stop)
    return webdriver


def playwright_options(*, show: bool = False) -> dict[str, Any]:
    """The arguments of `chromium.launch` for the browser that Shisui finds."""
    launch = Launch(show=show)
    return {
        "executable_path": find_browser(visible=show),
        "headless": not show,
        "chromium_sandbox": launch.sandbox,
        "args": launch.flags(),
    }


def run_playwright(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run asynchronous Playwright code on a loop of its own, since Jupyter's cannot start processes on Windows."""
    with BackgroundLoop() as loop:
        return loop.run(coroutine)
