"""`shisui doctor`."""

import argparse

from scrapers.errors import InputError
from shisui.doctor import check


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("--live", action="store_true", help="read one page with each scraper, and say how that went")
    live = parser.add_argument_group("options of --live")
    live.add_argument("--practice", action=argparse.BooleanOptionalAction, help="check the practice sites instead")
    live.add_argument("--driver", choices=("playwright", "selenium"), help="default: playwright")
    live.add_argument("--delay", type=float, metavar="S", help="seconds between requests to a host")
    live.add_argument("--proxy", metavar="URL", help="send requests through this HTTP proxy")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    if not arguments.live:
        for name in ("practice", "driver", "delay", "proxy"):
            if getattr(arguments, name) is not None:
                raise InputError(f"--{name} belongs to the check of the sites. Add --live.")
        return check()
    # Imported here, because the plain check must run where a library is missing.
    from shisui.cli.arguments import scraping_options
    from shisui.live_check import check_live

    return check_live(scraping_options(arguments))
