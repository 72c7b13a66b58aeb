"""What all Eastmoney scrapers share."""

from scrapers.engine import Page, Scraper


class Eastmoney(Scraper):
    """Base of the scrapers for eastmoney.com."""

    def refusal(self, page: Page) -> str | None:
        # Healthy pages load the captcha script too, and a headline can say anything.
        if page.json is None and (page.title == "身份核实" or page.html.first("script[src*=fd_guba_validate]")):
            return "an identity check (身份核实)"
        return None
