"""A practice stand-in for Lianjia and Beike."""

from scrapers.housing.site import DOMAINS
from shisui.practice.housing.data import CITIES
from shisui.practice.housing.pages import CitySite
from shisui.practice.world import Routes, World


def routes(world: World) -> Routes:
    """One site for each city of each brand."""
    sites = [CitySite(world, city, brand) for brand in DOMAINS for city in CITIES]
    return {site.host: site.routes() for site in sites}
