from datetime import date

import msgspec
import pytest

from shisui.practice.server import serve


@pytest.fixture(scope="session")
def douban_world():
    with serve(day=date(2026, 3, 1)) as world:
        yield world


@pytest.fixture(scope="session")
def rows_of():
    """Parses a page, and returns its rows once they have passed the record's types."""

    def read(scraper, page):
        rows = [found for found in scraper.parse(page) if isinstance(found, dict)]
        assert [msgspec.to_builtins(msgspec.convert(row, scraper.record)) for row in rows] == rows
        return rows

    return read
