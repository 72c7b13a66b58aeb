"""The command line. A command's module is imported only when it is run, which keeps `--help` quick."""

import argparse
import atexit
import gc
import importlib
import io
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

import scrapers
from scrapers.errors import ShisuiError
from scrapers.version import __version__

_INTERRUPTED = 130

COMMANDS = {
    "scrape": "scrape any other site, from a recipe or your own scraper",
    "discover": "write a recipe for the list on a page",
    "crawl": "follow links, and store each page's title, text and links",
    "export": "write a table to files, MySQL or MongoDB",
    "clean": "parse a table, set its duplicates aside, and say what changed",
    "report": "write a page of charts and findings from tables",
    "runs": "list the runs in the store, with their failures",
    "demo": "run the three cases on the practice sites, and write a report",
    "practice": "serve the practice sites for browsing",
    "course": "write the course's eight lessons as notebooks",
    "login": "log in to a site by hand, so that later runs are logged in too",
    "doctor": "check this computer, and say what to do about anything missing",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows code page may lack a scraped character
    gc.set_threshold(50_000)  # a scrape makes many short-lived objects and few cycles
    atexit.register(gc.freeze)  # and the last collection, of every imported module, frees nothing that matters
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        options = build_parser(words).parse_args(words or ["--help"])
        return int(options.run(options))
    except ShisuiError as error:
        print(error, file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        print("\nInterrupted. Nothing is lost: the same command continues an unfinished run.", file=sys.stderr)
        return _INTERRUPTED


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """A stray argument is repeated in the message, and may be an address with a password."""
        super().error(re.sub(r"(?<=\w)[:：](?!//)\S*@", "@", message))


def build_parser(words: list[str]) -> argparse.ArgumentParser:
    """The parser, with the arguments of the command that the words choose."""
    parser = _Parser(
        "shisui",
        description="Turns script-heavy web pages into clean tables and chart reports.",
        epilog="Start with `shisui demo`. `shisui COMMAND --help` explains a command.",
    )
    parser.add_argument("--version", action="version", version=f"shisui {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command", required=True)
    sites = {site: importlib.import_module(f"scrapers.{site}").__doc__ or "" for site in scrapers.sites()}
    for name, purpose in (sites | COMMANDS).items():
        purpose = purpose.partition("\n")[0].rstrip(".")
        command = commands.add_parser(name, help=purpose, description=purpose)
        if [name] == words[:1]:
            command.set_defaults(command=name, words=words[1:])
            importlib.import_module(f"shisui.cli.{'sites' if name in sites else name}").configure(command)
    return parser
