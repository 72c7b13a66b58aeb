from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.recipe import ranges
from scrapers.recipe.parameters import parameter_value, with_parameter
from scrapers.recipe.reading import parse_recipe, read_recipe
from scrapers.values.mistakes import MistakeError

GOOD = """name = "影片"
start = ["SITE/list?page={1..3}"]
item = "div.film"
key = ["id"]
[fields]
id = "::attr(data-id)"
votes = { select = ".votes", type = "int" }
"""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("item", "itme", "itme: there is no such key here. Did you mean item?"),
        ("select", "selector", "fields.votes.selector: there is no such key here. Did you mean select?"),
        ('"int"', '"integer"', "fields.votes.type: 'integer' is not known. Did you mean int?"),
        ('type = "int"', 'many = "yes"', "fields.votes.many: 'yes' will not do. Use true or false."),
        ('type = "int"', "regex = '('", "fields.votes.regex: missing )"),
        ('type = "int"', r'regex = "\d"', "single quotes"),
        ('["id"]', '["ids"]', "key: ids is not one of the list's fields. Did you mean id?"),
        ("div.film", "div..film", "item: 'div..film' is not valid CSS"),
        ("div.film", "//div[", "item: '//div[' is not valid XPath"),
        ("::attr(data-id)", "a::href", "fields.id: 'a::href': only a field may end in ::attr(NAME)"),
        ('item = "div.film"\n', "", "item: it is missing"),
        ('"div.film"', "“div.film”", "line 3: item = “div.film”"),
        ("SITE", "example.org", "start: example.org/list?page=1 is not an http or https address"),
        ("{1..3}", "{1-3}", "start: {1-3} is not a range"),
        ("{1..3}", "{1..99999999999}", "the limit is 1,000,000"),
        ("{1..3}", "{1..3..0}", "step of 0"),
        ("[fields]", '[paging]\nnext = "a"\nscroll = true\n[fields]', "paging: give one of next and scroll"),
        ("[fields]", '[paging]\nnxt = "a"\n[fields]', "paging.nxt: there is no such key here. Did you mean next?"),
        ("[fields]", '[paging]\nparameter = "p"\n[fields]', 'paging.parameter: it needs format = "json"'),
        ("key", 'format = "json"\nkey', "fields.id: '::attr(data-id)' is not valid JMESPath"),
        ("votes =", "ID =", "fields.ID: that name is taken"),
    ],
)
def test_a_mistake_is_named_before_any_request(cook, site, old, new, words):
    result = cook(GOOD.replace(old, new, 1))
    assert result.code == 2 and words in result.message, result.message
    assert site.log == [] and not Path("shisui.db").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_a_recipe_as_notepad_saves_it(tmp_path, encoding):
    text = GOOD.replace("SITE", "http://localhost")
    (tmp_path / "r.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_recipe(tmp_path / "r.toml") == parse_recipe(text)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(0, len(GOOD)), st.integers(0, 12), st.text('"[]{}=.\n 1a/:中', max_size=4))
def test_any_slip_of_the_hand_gives_a_recipe_or_a_message(at, cut, typed):
    text = GOOD.replace("SITE", "http://localhost")
    try:
        assert parse_recipe(text[:at] + typed + text[at + cut :]).fields
    except MistakeError as mistake:
        assert ": " in str(mistake)


@settings(derandomize=True)
@given(st.integers(0, 60), st.integers(0, 60), st.integers(1, 9))
def test_a_range_runs_from_its_first_number_by_its_step(first, last, step):
    address = f"/{{{first}..{last}..{step}}}/{{01..02}}"
    numbers = [n for n in sorted(range(61), reverse=first > last) if min(first, last) <= n <= max(first, last)][::step]
    assert list(ranges.expand(address)) == [f"/{n}/{month}" for n in numbers for month in ("01", "02")]
    assert ranges.count(address) == 2 * len(numbers)


@settings(derandomize=True)
@given(st.text(min_size=1), st.sampled_from([None, "p=1&z=%D6", {"p": "1"}, {}]))
def test_stepping_a_parameter_changes_nothing_else(value, body):
    url, stepped = with_parameter("http://h/x?b=%D6%D0&a=", body, "p", value)
    assert parameter_value(url, stepped, "p") == value
    assert url.startswith("http://h/x?b=%D6%D0&a=")
