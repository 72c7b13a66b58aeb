"""What to say about files that a scraper does not read."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from scrapers import sites
from scrapers.engine.catalogue import scrapers_of
from scrapers.engine.saved.capture import BrokenError
from scrapers.engine.saved.finding import RECORDING_SUFFIX
from scrapers.engine.saved.formats import captures_in
from scrapers.engine.saved.replay import header_of
from scrapers.engine.scraper import Scraper
from scrapers.values.text import counted

_EXAMPLES = 3
_MOST_ASKED_ABOUT = 20


def skipped_note(paths: list[Path]) -> str:
    """One line, however many they are."""
    names = ", ".join(path.name for path in paths[:_EXAMPLES])
    more = f" and {len(paths) - _EXAMPLES:,} more" if len(paths) > _EXAMPLES else ""
    return f"Skipped {counted(len(paths), 'unrelated file')}: {names}{more}."


def advice_on(paths: list[Path]) -> str:
    """The command that would read one of the files, or else what to save."""
    for path in paths[:_MOST_ASKED_ABOUT]:
        with suppress(BrokenError):
            if commands := list(_readers(path)):
                return f"{path.name} is for {' or '.join(commands)}."
    return "Save the page once your browser shows its data, as HTML, MHTML or HAR, or save its JSON reply."


def _readers(path: Path) -> Iterator[str]:
    table = header_of(path).table if path.name.endswith(RECORDING_SUFFIX) else None
    captures = captures_in(path)
    for command, scraper in _built_in():
        if scraper.table == table or any(scraper.recognises(capture.page()) for capture in captures):
            yield command


def _built_in() -> Iterator[tuple[str, Scraper]]:
    for site in sites():
        for name, kind in scrapers_of(site).items():
            with suppress(TypeError):  # it has a required argument
                yield f"`shisui {site} {name}`", kind()
