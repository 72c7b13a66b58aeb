"""The manual is true: its examples run, its links lead somewhere, and its reference is current."""

import re
import shlex
from pathlib import Path

import pytest

from shisui.cli import build_parser, main
from tests.manual.reference import PAGE, reference

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def commands(block):
    lines = re.findall(r"^(?:shisui|python run\.py) (?!test)(.*)", block, re.M)
    return [shlex.split(line, comments=True) for line in lines if " | " not in line]


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "Run: python -m tests.manual.reference"


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings], anchor


@each_page
def test_examples(page, tmp_path, monkeypatch):
    """Every command is one that Shisui takes. Those on the practice sites run, as do blocks that start there."""
    monkeypatch.chdir(tmp_path)
    for name, language in (("films.py", "python"), ("films.toml", "toml")):  # a page's first is its example file
        Path(name).write_text(next(iter(blocks(page, language)), ""), encoding="utf-8")
    for block in map(commands, blocks(page, "sh")):
        for words in block:
            assert build_parser(words).parse_args(words).run
            if "--practice" in words or "--practice" in block[0]:
                assert main(words) == 0, words
    names = {}
    for block in blocks(page, "python"):
        if names or "practice=True" in block or "shisui.sentiment(" in block:
            exec(f"import shisui\n{block}", names)
