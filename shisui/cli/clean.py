"""`shisui clean`: a source's rows, cleaned, into targets."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

from scrapers.errors import InputError
from scrapers.storage.targets import is_address, target_for
from shisui.cli.sources import add_source, add_targets
from shisui.tables import export

if TYPE_CHECKING:
    from analysis.cleaning.cleaned import Cleaned


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add_source(parser)
    parser.add_argument("--case", help="douban, stock, housing or general (default: recognised from the table)")
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="NAME=MEANING",
        help="what a column holds, such as 价格=total_price_wan; NAME=keep leaves it alone; repeatable",
    )
    parser.add_argument("--steps", type=Path, metavar="FILE", help="a TOML file of further steps")
    parser.add_argument("--parse-only", action="store_true", help="keep duplicates, and flag nothing")
    add_targets(parser, required=False)
    parser.set_defaults(run=_run)


def _run(given: argparse.Namespace) -> int:
    from shisui.cleaning import clean

    files = [Path(str(target)) for one in given.to if (target := target_for(one)) and not is_address(one)]
    if any(file.resolve() == Path(given.source).expanduser().resolve() for file in files):
        raise InputError(f"Writing to {given.source} would replace the raw table. Give --to another name.")
    cleaned = clean(
        given.source,
        case=given.case,
        columns=dict(map(_meaning, given.column)),
        steps=given.steps,
        parse_only=given.parse_only,
        db=given.db,
        practice=given.practice,
    )
    print(cleaned, flush=True)
    if given.to:
        export(cleaned.table, given.to)
        _keep_account(cleaned, files[0] if files else Path(re.sub(r"\W", "_", cleaned.table.attrs["name"])))
    return 0


def _meaning(pair: str) -> tuple[str, str]:
    name, equals, meaning = pair.replace("＝", "=").rpartition("=")
    if not (name and equals and meaning):
        raise InputError(f"--column takes NAME=MEANING, such as 价格=total_price_wan; not {pair!r}.")
    return name.strip(), meaning.strip()


def _keep_account(cleaned: "Cleaned", beside: Path) -> None:
    for suffix, table in ((".log.csv", cleaned.log_table()), (".set-aside.csv", cleaned.set_aside)):
        path = beside.with_suffix(suffix)
        if len(table):
            export(table, path)
        else:
            path.unlink(missing_ok=True)  # an earlier run's would pass for this one's
