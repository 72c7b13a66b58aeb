"""Lists drawn by real libraries, which `npm install --prefix tests/hard_pages` fetches."""

import os
from pathlib import Path

import pytest

NEXT, SCROLL = 'next = ".next"', "scroll = true"
DISABLED, BOTTOM = "the next control is disabled", "scrolling brought nothing more"


@pytest.fixture(autouse=True)
def _libraries():
    if not (Path(__file__).parent / "node_modules").is_dir():
        missing = pytest.fail if os.environ.get("SHISUI_REQUIRE_FRONT_ENDS") else pytest.skip
        missing("the libraries are absent: run `npm install --prefix tests/hard_pages`")


@pytest.mark.parametrize("mode", ["local", "server"])
def test_datatables(hard, mode):
    hard.troubles = {0: [0.5], 100: [503]}
    hard.check(f"datatables.html?mode={mode}", NEXT, DISABLED, item="#grid tbody tr")


@pytest.mark.parametrize(
    ("mode", "paging", "end"),
    [("virtual", SCROLL, BOTTOM), ("progressive", SCROLL, BOTTOM), ("remote", "next = '[data-page=next]'", DISABLED)],
)
def test_tabulator(hard, mode, paging, end):
    hard.troubles = {100: [1.5]}
    hard.check(f"tabulator.html?mode={mode}", paging, end, item=".tabulator-row")


def test_react(hard):
    hard.check("react.html", NEXT, DISABLED)


def test_vue(hard):
    hard.check("vue.html", SCROLL, BOTTOM)
