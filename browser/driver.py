"""What a driver provides: a running browser and a DevTools session for each tab. All else is written once."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from browser.launch import Launch

Message = dict[str, Any]


class Session(Protocol):
    """The DevTools session of a tab, or of a frame that has a process of its own."""

    async def send(self, method: str, params: Message | None = None) -> Message:
        """Run a command. Raises `ProtocolError`, or `CrashError` when the tab is gone."""

    def on(self, event: str, handler: Callable[[Message], None]) -> None:
        """Listen to an event."""

    async def frame(self, frame_id: str) -> "Session":
        """The session of a frame from another site."""

    async def close(self) -> None:
        """Close the tab."""


class Driver(Protocol):
    """One browser."""

    async def start(self, launch: Launch, program: Path, folder: Path) -> None:
        """Start it. Every process started must name `folder` on its command line, or descend from one that does."""

    async def new_tab(self, script: str) -> Session:
        """Open a tab that runs `script` first in every document of every frame."""

    async def stop(self) -> None:
        """Let go of a browser whose processes have been ended."""


def make_driver(name: str) -> Driver:
    """A driver by name. Only its own library is imported."""
    if name == "selenium":
        from browser.selenium_driver import SeleniumDriver

        return SeleniumDriver()
    from browser.playwright_driver import PlaywrightDriver

    return PlaywrightDriver()
