"""Expected failures. Each is a short message with the cause and the next step, and an exit code."""

from typing import Any


class ShisuiError(Exception):
    """Base of every failure that is not a bug."""

    exit_code = 1
    table: Any = None
    """From `shisui.scrape`, a DataFrame of the rows that the run did get."""


class InputError(ShisuiError):
    """Bad arguments or input, or something missing on this computer."""

    exit_code = 2


class IncompleteError(ShisuiError):
    """Some pages, records or a target failed."""

    exit_code = 3


class RefusedError(ShisuiError):
    """The site said no: robots.txt, a challenge or a login wall."""

    exit_code = 4


class LayoutError(ShisuiError):
    """The page no longer looks as the scraper expects."""

    exit_code = 5
