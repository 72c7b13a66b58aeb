"""The works, who competes in each, and the command that starts them."""

import compileall
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from string import Template

from browser.chromedriver import find_driver
from browser.find import cache_folder, find_browser

HERE = Path(__file__).resolve().parent
CACHE = cache_folder() / "shisui-benchmarks"
SHISUI = str(Path(sysconfig.get_path("scripts"), "shisui"))

PLAYWRIGHT, PARSEL = "playwright==1.66.1", "parsel==1.12.1"
PINS = {
    "scrapling": ("scrapling[fetchers]==0.5", "patchright==1.64.3", PLAYWRIGHT),
    "crawl4ai": ("crawl4ai==0.9.5", PLAYWRIGHT, PARSEL),
    "crawlee": ("crawlee[playwright,parsel]==1.11.0", PLAYWRIGHT, PARSEL),
    "scrapy": ("scrapy==2.20.0", "scrapy-playwright==0.0.48", PLAYWRIGHT, PARSEL),
    "selenium": ("selenium==4.51.0", PARSEL),
}


@dataclass(frozen=True)
class Peer:
    """A library with one choice of settings."""

    name: str
    concurrency: int
    renders: bool
    flags: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.name, *self.flags, f"({self.concurrency} at once)"])

    def command(self, address: str, pages: int) -> list[str]:
        words = [environment(self.name), HERE / "peers" / f"with_{self.name}.py", address, *self.flags]
        words += ["--pages", str(pages), "--concurrency", str(self.concurrency)]
        if self.renders:
            words += ["--browser", find_browser()]
        if self.name == "selenium":
            words += ["--chromedriver", find_driver(find_browser())]
        return list(map(str, words))


LIBRARIES = ("scrapling", "crawl4ai", "crawlee", "scrapy")
PLAIN = tuple(Peer(name, at_once, renders=False) for name in LIBRARIES for at_once in (8, 32))
RENDERING = (
    *(Peer(name, at_once, renders=True) for name in LIBRARIES for at_once in (4, 8)),
    *(Peer("scrapling", at_once, renders=True, flags=("--block",)) for at_once in (4, 8)),
)


@dataclass(frozen=True)
class Work:
    route: str | None
    pages: int
    peers: tuple[Peer, ...] = ()
    options: tuple[str, ...] = ()
    """Shisui's, beside those that every work has."""
    discovered: bool = False
    scale: int = 1


WORKS = {
    "signed": Work("signed", 200, RENDERING),
    "selenium": Work("signed", 200, (Peer("selenium", 1, renders=True),), ("--driver", "selenium")),
    "static": Work("static", 2000, PLAIN, ("--concurrency", "32")),
    "xhr": Work("xhr", 200, RENDERING, discovered=True),
    "signed-x10": Work("signed", 200, scale=10),
    "static-x10": Work("static", 2000, options=("--concurrency", "32"), scale=10),
    "help": Work(None, 0),
}


def shisui_command(work: Work, address: str, pages: int, folder: Path) -> list[str]:
    """Write the work's recipe into `folder`, and return the command that runs it."""
    recipe = folder / "films.toml"
    if work.discovered:
        subprocess.run([SHISUI, "discover", f"{address}?page=1", "--out", recipe], cwd=folder, check=True)
    else:
        template = Template((HERE / "films.toml").read_text(encoding="utf-8"))
        recipe.write_text(template.substitute(address=address, pages=pages), encoding="utf-8")
    return [SHISUI, "scrape", str(recipe), "--delay", "0", "--to", "rows.jsonl", *work.options]


def compile_shisui() -> None:
    """As an installation does, and as is done for the peers. Python may have been told to keep no bytecode itself."""
    for package in ("analysis", "browser", "scrapers", "shisui"):
        compileall.compile_dir(HERE.parent / package, quiet=1)


def environment(name: str) -> Path:
    """Return the Python of a peer's own environment, which is made on first need and when its pins change."""
    folder, pins = CACHE / name, "\n".join(PINS[name])
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    installed = folder / "pins.txt"
    if not installed.is_file() or installed.read_text(encoding="utf-8") != pins:
        print(f"Installing {name} in {folder}", file=sys.stderr)
        uv = [sys.executable, "-m", "uv", "--quiet"]
        subprocess.run([*uv, "venv", "--allow-existing", "--python", sys.executable, str(folder)], check=True)
        # Compiled now, or the first run would be timed compiling.
        subprocess.run([*uv, "pip", "install", "--compile-bytecode", "--python", str(python), *PINS[name]], check=True)
        installed.write_text(pins, encoding="utf-8")
    return python
