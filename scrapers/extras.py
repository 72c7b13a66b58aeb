"""Libraries that the base install leaves out."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from scrapers.commands import command_line
from scrapers.errors import InputError


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Around an extra's imports: a missing library becomes a message with the command that adds it."""
    try:
        yield
    except ImportError as error:
        install = command_line(sys.executable, "-m", "pip", "install", *_requirements(extra))
        raise InputError(f"{purpose} needs Shisui's `{extra}` extra. Add it with:\n    {install}") from error


def _requirements(extra: str) -> list[str]:
    """The libraries by their own names, which works however Shisui itself was installed."""
    from importlib.metadata import requires

    listed = (line.partition(";") for line in requires("shisui") or ())
    return [library.strip() for library, _, marker in listed if marker.replace('"', "'").endswith(f"== '{extra}'")]
