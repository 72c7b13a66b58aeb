"""`shisui demo`: the three cases from page to report."""

import argparse
import sys
from pathlib import Path

from shisui.cli.report import add_language, announce

_CASES = ("douban.top250", "stock.commentary", "housing.sale")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("--out", type=Path, default=Path("shisui-demo"), metavar="DIR", help="default: shisui-demo")
    parser.add_argument(
        "--driver", choices=("playwright", "selenium"), default="playwright", help="default: playwright"
    )
    add_language(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from shisui.api import scrape
    from shisui.reporting import report

    tables = []
    for number, case in enumerate(_CASES, 1):
        print(f"[{number}/{len(_CASES)}] shisui {case.replace('.', ' ')} --practice", file=sys.stderr)
        table = arguments.out / f"{case.replace('.', '_')}.csv"
        tables.append(scrape(case, practice=True, driver=arguments.driver, db=arguments.out / "shisui.db", to=table))
        print(file=sys.stderr)
    announce(report(tables, arguments.out, lang=arguments.lang))
    return 0
