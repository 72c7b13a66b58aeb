"""Writes a recipe from a page, the way an expert would with the browser's network panel."""

from collections.abc import Mapping

from scrapers.engine.addresses import parse_url, shown
from scrapers.engine.background import BackgroundLoop
from scrapers.engine.gate import HostError
from scrapers.engine.options import Options
from scrapers.engine.origins import Origins
from scrapers.engine.retries import BlockError, ForbiddenError, PassingError, PermanentError
from scrapers.errors import IncompleteError, InputError, RefusedError
from scrapers.recipe.discovery.calls import public_address
from scrapers.recipe.discovery.explorer import exploring
from scrapers.recipe.discovery.json_recipe import NoReplayError, json_recipe
from scrapers.recipe.discovery.page_recipe import page_recipe
from scrapers.recipe.discovery.survey import survey
from scrapers.recipe.discovery.trial import Finding

__all__ = ["Finding", "discover"]


def discover(
    url: str, name: str, examples: Mapping[str, str], options: Options, stand_ins: Mapping[str, str] | None = None
) -> Finding:
    """A tried recipe for the list on a page. `name` is its table, and `stand_ins` are the practice origins."""
    try:
        parse_url(url)
    except PermanentError as error:
        raise InputError(f"{error}. Give the whole address of a page with a list, from https:// on.") from None
    address = public_address(url)
    try:
        with BackgroundLoop() as loop:
            return loop.run(_discover(address, name, examples, options, Origins(stand_ins)))
    except (HostError, BlockError, ForbiddenError, PassingError, PermanentError) as error:
        cause = error.args[0] if isinstance(error, HostError) else error
        aside = "" if address == url else " The address was asked for without its password or token."
        if isinstance(cause, ForbiddenError):
            raise RefusedError(f"{address}: {cause}. With the site's permission, add --ignore-robots.") from None
        if isinstance(cause, BlockError):
            advice = "If the list needs a login, run `shisui login` first. Otherwise try later, with a longer --delay."
            raise RefusedError(f"{address}: the site answered with {cause}.{aside} {advice}") from None
        raise IncompleteError(shown(f"{address}: {cause}.{aside} Check the address and your connection.")) from None


async def _discover(url: str, name: str, examples: Mapping[str, str], options: Options, origins: Origins) -> Finding:
    async with exploring(url, options, origins) as explorer:
        seen = await survey(explorer, url, examples)
        try:
            return await json_recipe(explorer, seen, name)
        except NoReplayError as reason:
            return await page_recipe(explorer, seen, name, str(reason))
