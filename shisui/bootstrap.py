"""What run.py does: make .venv, install Shisui and a browser, then hand over. Uses the standard library only."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

from browser.chromedriver import download_driver, installed_driver
from browser.errors import MissingBrowserError
from browser.find import find_browser, is_debian

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
CONSTRAINTS = ROOT / "constraints.txt"
STAMP = VENV / "shisui-installed"


class SetupError(Exception):
    """A step of the set-up failed; the message says what to do."""


def main(arguments: list[str]) -> NoReturn:
    command = arguments[0] if arguments else None
    try:
        set_up(command)
    except (SetupError, MissingBrowserError, OSError) as error:
        say(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    if command == "test":
        os.chdir(ROOT)
        hand_over("pytest", "-n", "4", "--dist", "worksteal", *arguments[1:])  # many tests mostly wait for a page
    hand_over("shisui", *arguments)


def set_up(command: str | None) -> None:
    testing = command == "test"
    is_new = not is_installed(dev=testing)
    if is_new:
        make_venv()
        install_packages(dev=testing)
    if command in ("demo", "test"):
        browser = provide_browser()
        if testing:
            provide_driver(browser)
    elif is_new:
        # Many commands need no browser, so its absence neither stops them nor costs a download every time.
        try:
            provide_browser()
        except MissingBrowserError as error:
            say(str(error))


def fingerprint(*, dev: bool) -> str:
    """Changes whenever the installation would: other requirements, or a folder that was moved."""
    inputs = (os.fsencode(ROOT), (ROOT / "pyproject.toml").read_bytes(), CONSTRAINTS.read_bytes())
    return hashlib.sha256(b"\0".join(inputs)).hexdigest() + ("+dev" if dev else "")


def is_installed(*, dev: bool) -> bool:
    if not (Path(PYTHON).exists() and STAMP.exists()):
        return False
    return STAMP.read_text(encoding="utf-8").startswith(fingerprint(dev=dev))


def make_venv() -> None:
    usable = succeeds(PYTHON, "-c", "import sys; sys.exit(sys.version_info < (3, 11))", quiet=True)
    if usable and succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        return
    say(f"Making a virtual environment in {VENV}")
    step = (PYTHON, "-m", "ensurepip") if usable else (sys.executable, "-m", "venv", "--clear", str(VENV))
    if not succeeds(*step):
        raise SetupError(
            f"Could not make {VENV}. Check that you may write there. On Debian and Ubuntu, first run:\n"
            f"    sudo apt-get install python3.{sys.version_info.minor}-venv"
        )


def install_packages(*, dev: bool) -> None:
    say("Installing Shisui's packages. The first time takes a few minutes.")
    project = f"{ROOT}[dev]" if dev else str(ROOT)
    pip = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--editable", project)
    # The tested versions may be missing from a mirror that lags, or have no wheels for another Python.
    if not succeeds(*pip, "--only-binary", ":all:", "--constraint", str(CONSTRAINTS)):
        say("The tested versions could not be installed. Trying the newest that fit this computer.")
        if not succeeds(*pip, "--prefer-binary"):
            raise SetupError(
                "pip could not install Shisui's packages; its reason is above. If the network is the cause, "
                "choose a mirror near you and try again:\n"
                f'    "{PYTHON}" -m pip config set global.index-url MIRROR_ADDRESS'
            )
    STAMP.write_text(fingerprint(dev=dev), encoding="utf-8")


def provide_browser() -> Path:
    try:
        return find_browser()
    except MissingBrowserError:
        if os.environ.get("SHISUI_BROWSER"):
            raise
    if not install_debian_packages("chromium-headless-shell", "chromium-driver"):
        say("Found no browser. Downloading Playwright's Chromium.")
        system_libraries = ["--with-deps"] if may_use_apt() else []
        succeeds(PYTHON, "-m", "playwright", "install", "--only-shell", *system_libraries, "chromium")
    return find_browser()


def provide_driver(browser: Path) -> None:
    """The tests may not use the network, so Selenium's driver has to be here before they start."""
    if not installed_driver(browser) and browser.name.startswith("chromium"):
        install_debian_packages("chromium-driver")
    if not installed_driver(browser):
        say("Downloading Selenium's driver.")
        download_driver(browser, PYTHON)


def install_debian_packages(*packages: str) -> bool:
    if not (is_debian() and may_use_apt()):
        return False
    say(f"Installing {' and '.join(packages)} with apt-get.")
    apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes")
    succeeds(*apt, "update")  # One dead source fails the update, yet the others may have the packages.
    return succeeds(*apt, "install", "--no-install-recommends", *packages)


def may_use_apt() -> bool:
    return sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get") is not None


def hand_over(module: str, *arguments: str) -> NoReturn:
    # -P keeps a browser.py or analysis.py in the user's folder from hiding Shisui's packages.
    command = [PYTHON, "-P", "-m", module, *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the child as well, and its answer is the one that counts.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def succeeds(*command: str, quiet: bool = False) -> bool:
    """Run a step with its output on standard error, so that standard output carries only Shisui's own."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call(command, stdout=output, stderr=output) == 0
    except OSError:
        return False


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
