"""What every practice site is given."""

from dataclasses import dataclass, field
from datetime import date

import jinja2
from aiohttp import web

from scrapers.engine.saved.finding import PRACTICE_MARK

Routes = dict[str, list[web.RouteDef]]
"""A site's routes, by the real host that they stand in for."""

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("shisui.practice", ""), autoescape=True, undefined=jinja2.StrictUndefined
)


@dataclass
class World:
    """The day that the sites show, and where each of their hosts is served."""

    day: date
    origins: dict[str, str] = field(default_factory=dict)
    """Loopback origin by real host, filled in once the server listens."""

    def html(self, template: str, *, status: int = 200, **values: object) -> web.Response:
        """A page from a template below this package, which can also use `origins`."""
        text = _TEMPLATES.get_template(template).render(origins=self.origins, **values)
        text = text.replace("</title>", f'</title><meta name="generator" content="{PRACTICE_MARK}">', 1)
        return web.Response(text=text, status=status, content_type="text/html")

    def notice(self, title: str, text: str, *, status: int = 200) -> web.Response:
        """A page that only says something."""
        return self.html("templates/notice.html", status=status, title=title, text=text)
