"""A practice stand-in for Lianjia, Beike and the National Bureau of Statistics."""

from scrapers.housing.site import DOMAINS
from shisui.practice.housing.bureau import Bureau
from shisui.practice.housing.data import CITIES
from shisui.practice.housing.pages import CitySite
from shisui.practice.world import Routes, World


def routes(world: World) -> Routes:
    """One site for each city of each brand, and one for the index."""
    sites = [CitySite(world, city, brand) for brand in DOMAINS for city in CITIES]
    return (
        {site.host: site.routes() for site in sites}
        | {f"{site.city}.zu.ke.com": site.routes() for site in sites if site.brand == "beike"}
        | {"www.stats.gov.cn": Bureau(world).routes()}
    )
