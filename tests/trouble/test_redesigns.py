import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

# The command, the rows of a page, and the required and the optional field that its practice site can lose.
LISTS = [
    ("douban top250", 25, "rating", "quote"),
    ("douban comments", 20, "time", "stars"),
    ("housing sale", 30, "total_price_wan", "followers"),
    ("housing rent", 30, "rent", "total_floors"),
    ("stock forum", 80, "publish", "read_count"),
    ("stock scores", 500, "SECURITY_NAME_ABBR", "attention_index"),
    *[
        (f"{command} --driver {driver}", 20, required, optional)
        for command, required, optional in [
            ("douban chart", "rating", "actors"),
            ("stock commentary", "title", "summary"),
        ]
        for driver in ("playwright", "selenium")
    ],
]
every_list = pytest.mark.parametrize(("command", "size", "required", "optional"), LISTS, ids=[one[0] for one in LISTS])


def kept_page(result):
    return Path(re.search(r"The page is kept as (\S+)\.", result.message)[1]).read_text(encoding="utf-8-sig")


@every_list
def test_a_new_layout_is_exit_5(troubled, command, size, required, optional):
    result = troubled("layout:1", command)
    assert (result.code, len(result.rows)) == (5, size), result.message
    assert kept_page(result)


def test_the_kept_page_is_the_changed_one(troubled):
    page = kept_page(troubled("layout:1", "douban top250"))
    assert "new-grid_view" in page
    assert "<em>26</em>" in page


@every_list
def test_a_lost_required_field_is_named(troubled, command, size, required, optional):
    result = troubled("required:1", command)
    assert (result.code, len(result.rows)) == (5, size), result.message
    assert re.search(rf"Layout changed: \S+ .*{required}", result.message)
    assert kept_page(result)


@every_list
def test_a_lost_optional_field_is_a_warning(troubled, command, size, required, optional):
    assert "Warning" not in troubled(None, command, "--limit", size).message
    result = troubled("optional", command, "--limit", size)
    assert (result.code, len(result.rows)) == (0, size), result.message
    assert re.search(rf"Warning: every row lacks .*{optional}", result.message)


@every_list
def test_an_odd_record_costs_only_itself(troubled, command, size, required, optional):
    result = troubled("odd", command, "--limit", size + 1)
    assert (result.code, len(result.rows)) == (3, size + 1), result.message
    with closing(sqlite3.connect("shisui.db")) as store:
        ((reason,),) = store.execute("SELECT reason FROM _set_aside")
    assert required in reason
    assert f"Set aside 1 record: {reason}" in result.message


@every_list
def test_the_same_page_again_is_a_failure(troubled, command, size, required, optional):
    result = troubled("repeat:1", command)
    assert (result.code, len(result.rows)) == (3, size), result.message
    assert "the same rows" in result.message


@pytest.mark.parametrize(
    "command", ["douban top250", "housing sale", "stock scores", "douban chart", "douban chart --driver selenium"]
)
def test_falling_short_of_the_total_is_exit_3(troubled, command):
    result = troubled("short:1", command)
    assert result.code == 3
    assert re.search(rf"The site says that the list has [\d,]+ rows, but gave {len(result.rows):,}\.", result.message)


def test_a_run_with_a_limit_owes_no_total(troubled):
    result = troubled("short", "douban top250", "--limit", 60)
    assert (result.code, len(result.rows)) == (0, 60)


@pytest.mark.parametrize("command", ["douban film", "housing index"])
def test_pages_that_are_not_lists_notice_a_loss_too(troubled, command):
    result = troubled("required", command)
    assert (result.code, result.rows) == (5, []), result.message
