"""`shisui report`: sources as one page of charts."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from scrapers.values.text import counted
from shisui.cli.sources import add_source

if TYPE_CHECKING:
    from analysis.report import Report


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add_source(parser, many=True)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the folder for index.html and its files"
    )
    add_language(parser)
    parser.add_argument("--city", help="focus the housing sections on this city, by name or code")
    parser.add_argument("--title", metavar="TEXT", help="the page's heading")
    parser.add_argument("--case", help="douban, stock, housing or general (default: recognised from each table)")
    parser.set_defaults(run=_run)


def add_language(parser: argparse.ArgumentParser) -> None:
    """Add --lang."""
    parser.add_argument("--lang", choices=("zh", "en"), help="the report's language (default: this computer's)")


def announce(written: "Report") -> None:
    """Say where a report is."""
    print(
        f"The report has {counted(len(written.charts), 'chart')}. Open it in your browser: {written.path}",
        file=sys.stderr,
    )


def _run(given: argparse.Namespace) -> int:
    from shisui.reporting import report

    options = {name: getattr(given, name) for name in ("lang", "title", "city", "case", "db", "practice")}
    announce(report(given.source, given.out, **options))
    return 0
