"""What can go wrong in a browser, the same for both drivers."""


class BrowserError(Exception):
    """Base of them all."""


class MissingBrowserError(BrowserError):
    """No browser or driver is installed, or it will not start."""


class CrashError(BrowserError):
    """The tab or its browser is gone, or no longer answers."""


class ProtocolError(BrowserError):
    """The browser refused a DevTools command."""


class LoadError(BrowserError):
    """The page, or the data that it asked for, did not arrive."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class ElementError(BrowserError):
    """A selector is not valid, or the page lacks the field, button or frame that it names."""
