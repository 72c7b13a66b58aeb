"""Turns saved files into pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from charset_normalizer import from_path

from scrapers.engine.page import Page
from scrapers.errors import InputError


@dataclass
class SavedPage:
    """A page, the file that it came from, and its day if the file states one."""

    path: Path
    page: Page
    day: date | None = None


def saved_pages(paths: Sequence[Path]) -> Iterator[SavedPage]:
    """The pages in files and folders."""
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no file or folder {path}.")
        for file in sorted(path.rglob("*.*")) if path.is_dir() else [path]:
            text = from_path(file, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=1).best()
            yield SavedPage(file, Page("", str(text or "")))
