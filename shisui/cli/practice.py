"""`shisui practice`: the practice sites, for a browser or a student's own code."""

import argparse
import time
from contextlib import suppress

from shisui.practice.server import serve
from shisui.practice.troubles import KINDS


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument(
        "--port", type=int, default=8800, help="the first of the ports to use (default: 8800; 0 for any)"
    )
    kinds = "; ".join(f"{kind}: {meaning}" for kind, meaning in KINDS.items())
    parser.add_argument(
        "--trouble", metavar="KIND[:AFTER]", help=f"go wrong after AFTER data pages of a site (default: 0). {kinds}"
    )
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    with serve(port=arguments.port, trouble=arguments.trouble) as world, suppress(KeyboardInterrupt):
        for host, origin in world.origins.items():
            print(f"{origin}/  stands in for {host}")
        print("All data is invented. Press Ctrl-C to stop.", flush=True)
        while True:
            time.sleep(3600)
    return 0
