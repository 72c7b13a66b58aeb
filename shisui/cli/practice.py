"""`shisui practice`: the practice sites, for a browser or a student's own code."""

import argparse
import time
from contextlib import suppress


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument(
        "--port", type=int, default=8800, help="the first of the ports to use (default: 8800; 0 for any)"
    )
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from shisui.practice.server import serve

    with serve(port=arguments.port) as world, suppress(KeyboardInterrupt):
        for host, origin in world.origins.items():
            print(f"{origin}/  stands in for {host}")
        print("All data is invented. Press Ctrl-C to stop.", flush=True)
        while True:
            time.sleep(3600)
    return 0
