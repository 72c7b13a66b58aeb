"""Any other site, from a TOML file."""

from pathlib import Path

from scrapers.engine.scraper import Scraper
from scrapers.recipe.format import Recipe
from scrapers.recipe.json_lists import JsonRecipe
from scrapers.recipe.page_lists import PageRecipe
from scrapers.recipe.reading import read_recipe

__all__ = ["load_recipe", "scraper_for"]


def load_recipe(path: Path) -> type[Scraper]:
    """The scraper that a file describes. Raises `InputError` for any mistake in it."""
    return scraper_for(read_recipe(path))


def scraper_for(recipe: Recipe) -> type[Scraper]:
    """The scraper for a checked recipe."""
    base = JsonRecipe if recipe.format == "json" else PageRecipe
    return type(
        base.__name__, (base,), {"recipe": recipe, "table": recipe.name, "__reduce__": lambda _: (_made, (recipe,))}
    )


def _made(recipe: Recipe) -> Scraper:
    """How another process gets the scraper, whose class has no name to import."""
    return scraper_for(recipe)()
