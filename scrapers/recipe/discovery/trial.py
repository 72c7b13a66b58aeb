"""Runs a recipe on its first pages, from the very text that is to be written."""

import itertools
from collections import deque
from dataclasses import dataclass
from typing import Any

from scrapers.engine.harvest import Harvest, Harvester
from scrapers.engine.retries import AbsentError
from scrapers.errors import LayoutError
from scrapers.recipe import scraper_for
from scrapers.recipe.discovery.explorer import Explorer
from scrapers.recipe.discovery.writing import recipe_text
from scrapers.recipe.format import Recipe
from scrapers.recipe.reading import parse_recipe
from scrapers.storage.schema import converter
from scrapers.values.days import today

_PAGES = 2


@dataclass
class Finding:
    """A recipe that has worked."""

    text: str
    notes: list[str]
    """Where its rows come from, and what it covers."""
    rows: list[dict[str, Any]]
    """Those of its first pages."""


async def tried(explorer: Explorer, recipe: Recipe, url: str, notes: list[str]) -> Finding:
    """Raises `LayoutError` if the recipe gives no rows."""
    text = recipe_text(recipe, [f"Written by `shisui discover` for {url}", *notes])
    recipe = parse_recipe(text)
    harvests, table = await first_pages(explorer, recipe, _PAGES), scraper_for(recipe)().schema()
    decode = converter([column.decoder for column in table.columns])
    rows = [dict(zip(table.names, decode(row), strict=True)) for harvest in harvests for row in harvest.rows]
    if not rows:
        raise LayoutError(f"The items on {url} give no rows. Point at one of them with --example title=TEXT.")
    if aside := [one for harvest in harvests for one in harvest.set_aside]:
        notes = [*notes, f"The trial set {len(aside)} of its items aside, the first because {aside[0].reason}."]
    return Finding(text, notes, [{name: row[name] for name in recipe.fields} for row in rows])


async def first_pages(explorer: Explorer, recipe: Recipe, count: int) -> list[Harvest]:
    """The harvests of a recipe's first pages or steps."""
    scraper = scraper_for(recipe)()
    harvester, harvests = Harvester(scraper, scraper.schema(), today()), list[Harvest]()
    waiting = deque(itertools.islice(scraper.start(), count))
    while waiting and len(harvests) < count:
        request = waiting.popleft()
        try:
            steps = await explorer.harvest(request, harvester, count - len(harvests))
        except AbsentError:
            if request.may_be_absent:
                break
            raise
        harvests += steps
        waiting += (onward for harvest in steps for onward in harvest.requests[:count])
    return harvests
