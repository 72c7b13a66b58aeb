"""Every real capture, through the command line."""

import json

import pytest

from shisui.scraping import built_in
from tests.support import only


@pytest.mark.parametrize("name", built_in())
def test_each_capture_gives_its_expected_records(shisui, captures, name):
    site, scraper = name.split(".")
    answers = sorted((captures / site / scraper).glob("*.expected.json"))
    assert answers
    for answer in answers:
        capture = answer.with_name(answer.name.removesuffix(".expected.json"))
        result = shisui(site, scraper, "--from", capture, "--db", f"{capture.name}.db")
        expected = json.loads(answer.read_bytes())
        assert result.code == 0, result.message
        assert only(result.rows, like=expected) == expected, capture.name
