from pathlib import Path

import pytest


@pytest.fixture
def cook(shisui, site):
    """Runs a recipe in which SITE stands for the test's server."""

    def run(text, *options):
        Path("recipe.toml").write_text(text.replace("SITE", site.origin), encoding="utf-8")
        return shisui("scrape", "recipe.toml", *options)

    return run
