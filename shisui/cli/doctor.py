"""`shisui doctor`."""

import argparse

from shisui.doctor import check


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.set_defaults(run=lambda _: check())
