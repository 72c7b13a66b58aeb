"""`shisui runs`: what was scraped, and what failed."""

import argparse
from pathlib import Path

from scrapers.errors import InputError
from scrapers.storage.history import failures, past_runs
from scrapers.storage.store import Store
from scrapers.values.text import counted

_SHOWN = 5
_VERDICTS = {None: "interrupted or still running", 0: "complete", 3: "incomplete", 4: "refused", 5: "layout changed"}


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("number", nargs="?", type=int, metavar="RUN", help="show this run alone, with every failure")
    parser.add_argument("--db", type=Path, default=Path("shisui.db"), metavar="FILE", help="default: shisui.db")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    with Store(arguments.db, create=False) as store:
        runs = [run for run in past_runs(store) if arguments.number in (None, run.id)]
        if not runs and arguments.number is not None:
            raise InputError(f"{arguments.db} has no run {arguments.number}. `shisui runs` lists them.")
        for run in runs:
            figures = f"{counted(run.rows, 'row')} from {counted(run.done, 'page')}"
            figures += f", {run.waiting:,} waiting" * bool(run.waiting)
            verdict = _VERDICTS.get(run.exit_code, "failed") + ", can be continued" * (not run.is_finished)
            print(f"{run.id:>4}  {run.started[:16].replace('T', ' ')}  {run.table}: {verdict}; {figures}")
            failed = failures(store, run.id)
            for url, reason in failed[: _SHOWN if arguments.number is None else None]:
                print(f"        {url}: {reason}")
            if arguments.number is None and len(failed) > _SHOWN:
                print(f"        and {len(failed) - _SHOWN:,} more: shisui runs {run.id}")
    return 0
