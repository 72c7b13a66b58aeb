"""Makes a practice site refuse or change in mid-run, as the real ones do."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from scrapers.errors import InputError
from shisui.practice.listings import Listing
from shisui.practice.world import World

KINDS = {
    "block": "a block page with status 200",
    "redirect": "a redirect to the site's checking host",
    "ban": "a ban",
    "json": "a refusal in JSON",
    "challenge": "Douban's challenge that submits itself",
    "login": "a login wall",
    "layout": "a new layout",
    "required": "every record loses a required field",
    "optional": "every record loses an optional field",
    "odd": "one record cannot be read",
    "repeat": "the same page for every page number",
    "short": "fewer records than the site states",
}
LOGIN_PATH, LOGIN_COOKIE = "/practice-login", "shisui_practice_login"

WallPage = Callable[[World, web.Request], web.Response]

_WALLS = ("block", "redirect", "ban", "json", "challenge", "login")
_ALWAYS_OPEN = re.compile(r"\.(?:txt|js|css|svg|ico)$")


@dataclass(frozen=True)
class Trouble:
    """What goes wrong, and after how many sound data pages of a site."""

    kind: str
    after: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """From `KIND` or `KIND:AFTER`."""
        found = re.fullmatch(r"([a-z]+)(?::([0-9]{1,9}))?", text.strip())
        if not found or found[1] not in KINDS:
            raise InputError(
                f"{text!r} is not a trouble. --trouble and SHISUI_PRACTICE_TROUBLE take KIND or KIND:AFTER, "
                f"such as block:2. The kinds are {', '.join(KINDS)}."
            )
        return cls(found[1], int(found[2] or 0))


@dataclass(frozen=True)
class Habits:
    """How one site goes wrong. Its package has these as `troubles.HABITS`."""

    listings: list[Listing]
    refuse: Callable[[World, str, str, web.Request], web.Response]
    """The site's nearest answer to a kind of wall, given the world, the kind, the real host and the request."""
    wall_hosts: Mapping[str, WallPage]
    """The hosts that it redirects to, each with its page."""


class Troublemaker:
    """Counts the data pages of one site, over all of its hosts."""

    def __init__(self, world: World, habits: Habits, trouble: Trouble) -> None:
        self._world, self._habits, self._trouble = world, habits, trouble
        self._served = 0
        self._last: dict[Listing, tuple[str, str]] = {}

    async def answer(self, host: str, request: web.Request, handler: Handler) -> web.StreamResponse:
        """The site's reply, or what comes in its place."""
        kind, beyond = self._trouble.kind, self._served - self._trouble.after
        if kind in _WALLS and beyond >= 0 and not self._is_let_in(request):
            return self._habits.refuse(self._world, kind, host, request)
        listing = next((one for one in self._habits.listings if re.fullmatch(one.path, request.path)), None)
        self._served += listing is not None
        response = await handler(request)
        if listing is None or not isinstance(response, web.Response) or not response.text:
            return response
        if kind == "repeat":
            response.text = self._repeated(listing, request, response.text, is_stuck=beyond >= 0)
        elif kind not in _WALLS and (beyond == 0 if kind == "odd" else beyond >= 0):
            response.text = listing.spoil(response.text, kind)
        return response

    def _is_let_in(self, request: web.Request) -> bool:
        is_logged_in = self._trouble.kind == "login" and LOGIN_COOKIE in request.cookies
        return is_logged_in or request.path == LOGIN_PATH or bool(_ALWAYS_OPEN.search(request.path))

    def _repeated(self, listing: Listing, request: web.Request, text: str, *, is_stuck: bool) -> str:
        # A JSONP reply must still call the function that this request names.
        call = f"{request.query.get('callback')}("
        opening = call if text.startswith(call) else ""
        if not is_stuck or listing not in self._last:
            self._last[listing] = (opening, text)
        old_opening, old_text = self._last[listing]
        return opening + old_text.removeprefix(old_opening) if opening and old_opening else old_text


def redirect(world: World, host: str, path: str, request: web.Request) -> web.Response:
    """Send the visitor to another host's stand-in, which is told where they wanted to go."""
    target = URL(world.origins[host] + path).with_query(next=str(request.url))
    return web.Response(status=302, headers={"Location": str(target)})


def login_page(world: World, request: web.Request) -> web.Response:
    """A form that accepts anyone."""
    return world.html("templates/login.html", action=LOGIN_PATH, wanted=request.query.get("next", str(request.url)))


async def log_in(world: World, request: web.Request) -> web.Response:
    """Take that form. Cookies ignore ports, so one login serves all the practice sites."""
    wanted = str((await request.post()).get("next", ""))
    is_ours = wanted.isprintable() and wanted.startswith(tuple(f"{origin}/" for origin in world.origins.values()))
    response = web.Response(status=303, headers={"Location": wanted if is_ours else "/"})
    response.set_cookie(LOGIN_COOKIE, "yes", httponly=True, samesite="Lax")
    return response
