"""Find a Chromium, Chrome or Edge on this computer without starting any program."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from browser.errors import MissingBrowserError

SHELL_COMMANDS = ("chromium-headless-shell", "chrome-headless-shell")
FULL_COMMANDS = (
    "google-chrome-stable",
    "google-chrome",
    "chromium",
    "chromium-browser",
    "chrome",
    "microsoft-edge-stable",
    "microsoft-edge",
    "msedge",
)
MACOS_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
WINDOWS_ROOTS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
DOWNLOADED_SHELLS = (
    "*/chrome-headless-shell",
    "*/headless_shell",
    "*/chrome-headless-shell.exe",
    "*/headless_shell.exe",
)
DOWNLOADED_FULL = ("*/chrome", "*/chrome.exe", "*/*.app/Contents/MacOS/*")


def find_browser(*, visible: bool = False) -> Path:
    """Return the browser to drive. A headless shell is quickest but has no window, so `visible` rules it out."""
    if chosen := program_named_by("SHISUI_BROWSER"):
        return chosen
    for candidate in _candidates(visible):
        if is_program(candidate):
            return candidate
    wanted = "Chrome, Edge or Chromium that can show a window" if visible else "Chrome, Edge or Chromium"
    raise MissingBrowserError(
        f"Found no {wanted}. Install one, for example with:\n"
        f"    {install_command(visible=visible)}\n"
        "If you have one in an unusual place, set SHISUI_BROWSER to its path."
    )


def program_named_by(variable: str) -> Path | None:
    """Return the program whose path or command name an environment variable holds, or None if it is not set."""
    # `set NAME="C:\Program Files\..."` keeps its quotes in the value.
    value = os.environ.get(variable, "").strip().strip('"')
    if not value:
        return None
    program = Path(shutil.which(value) or value).expanduser().absolute()
    if not is_program(program):
        raise MissingBrowserError(f"{variable} is {value}, which is not a program. Correct it or unset it.")
    return program


def is_program(path: Path) -> bool:
    # Unlike Path.is_file, os.access answers False where a folder on the way may not be read.
    return os.access(path, os.X_OK) and path.is_file()


def install_command(*, visible: bool = False) -> str:
    """Return the command that installs a browser on this system."""
    if sys.platform == "win32":
        return "winget install Google.Chrome"
    if is_debian():
        return f"sudo apt-get install {'chromium' if visible else 'chromium-headless-shell'} chromium-driver"
    system_libraries = " --with-deps" if shutil.which("apt-get") else ""
    return f'"{sys.executable}" -m playwright install{system_libraries} chromium'


def is_debian() -> bool:
    """Ubuntu does not count: it has no headless shell package, and its Chromium is a snap."""
    release = Path("/etc/os-release")
    return release.is_file() and "ID=debian" in release.read_text(encoding="utf-8").splitlines()


def cache_folder() -> Path:
    """Return the folder where this system's programs keep their downloads."""
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local")
    if sys.platform == "darwin":
        return Path.home() / "Library/Caches"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


def _candidates(visible: bool) -> Iterator[Path]:
    if not visible:
        yield from _on_path(SHELL_COMMANDS)
        yield from _downloaded("chromium_headless_shell", DOWNLOADED_SHELLS)
    yield from _on_path(FULL_COMMANDS)
    yield from _applications()
    yield from _downloaded("chromium", DOWNLOADED_FULL)


def _on_path(commands: tuple[str, ...]) -> Iterator[Path]:
    return (Path(found).absolute() for command in commands if (found := shutil.which(command)))


def _applications() -> list[Path]:
    if sys.platform == "win32":
        roots = [Path(os.environ[name]) for name in WINDOWS_ROOTS if name in os.environ]
        return [root / program for program in WINDOWS_PROGRAMS for root in roots]
    if sys.platform == "darwin":
        roots = [Path("/Applications"), Path.home() / "Applications"]
        return [root / f"{app}.app/Contents/MacOS/{app}" for app in MACOS_APPS for root in roots]
    return []


def _downloaded(name: str, patterns: tuple[str, ...]) -> Iterator[Path]:
    """Yield Playwright's finished downloads, newest first."""
    finished = [mark.parent for mark in _playwright_folder().glob(f"{name}-*/INSTALLATION_COMPLETE")]
    for folder in sorted(finished, key=lambda folder: (len(folder.name), folder.name), reverse=True):
        for pattern in patterns:
            yield from folder.glob(pattern)


def _playwright_folder() -> Path:
    return Path(os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or cache_folder() / "ms-playwright").absolute()
