"""`shisui export`: a source's rows into targets."""

import argparse

from scrapers.commands import shisui_command
from scrapers.errors import IncompleteError
from scrapers.storage.targets import is_address, server_at, target_for
from shisui.cli.sources import add_source, add_targets
from shisui.tables import export


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add_source(parser)
    add_targets(parser, required=True)
    rows = parser.add_argument_group("which rows (default: the whole history)").add_mutually_exclusive_group()
    rows.add_argument("--since", metavar="DAY", help="from this day on: a date, or days such as 7d")
    rows.add_argument("--latest", action="store_true", help="only the newest day's")
    rows.add_argument("--run", type=int, dest="number", metavar="RUN", help="only this run's; see `shisui runs`")
    parser.set_defaults(run=_run)


def _run(given: argparse.Namespace) -> int:
    try:
        export(
            given.source,
            given.to,
            db=given.db,
            practice=given.practice,
            since=given.since,
            latest=given.latest,
            run=given.number,
        )
    except IncompleteError as error:
        raise IncompleteError(f"{error}\nNothing is lost. This finishes the job:\n    {_again(given)}") from None
    return 0


def _again(given: argparse.Namespace) -> str:
    """The command as it was given, but for its passwords."""
    words = [
        "export",
        server_at(given.source) if is_address(given.source) else given.source,
        "--db",
        given.db,
    ]
    words += {True: ["--practice"], False: ["--no-practice"], None: []}[given.practice] + ["--latest"] * given.latest
    options = [("--since", given.since), ("--run", given.number), *(("--to", target_for(one)) for one in given.to)]
    return shisui_command(*words, *(word for option in options if option[1] is not None for word in option))
