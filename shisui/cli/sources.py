"""The arguments that name sources and targets."""

import argparse
from pathlib import Path

from scrapers.storage.targets import TARGETS


def add_source(parser: argparse.ArgumentParser, *, many: bool = False) -> None:
    """Add SOURCE, with the options that say where to find it."""
    kinds = "a table in the store (douban_top250), a file, or a database's address"
    parser.add_argument("source", metavar="SOURCE", nargs="+" if many else None, help=kinds)
    parser.add_argument(
        "--db", type=Path, default=Path("shisui.db"), metavar="FILE", help="the store (default: shisui.db)"
    )
    parser.add_argument("--practice", action=argparse.BooleanOptionalAction, help="the table of practice rows")


def add_targets(parser: argparse.ArgumentParser, *, required: bool) -> None:
    """Add --to."""
    parser.add_argument("--to", action="append", default=[], required=required, metavar="TARGET", help=TARGETS)
