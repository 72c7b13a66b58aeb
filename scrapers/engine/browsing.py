"""Whether a run needs the browser, and starting it early if it does."""

from collections.abc import Iterator
from contextlib import contextmanager

from browser.launch import Launch
from browser.pool import Pool
from scrapers.engine.background import BackgroundLoop
from scrapers.engine.logins import Login
from scrapers.engine.options import Options
from scrapers.engine.request import Request
from scrapers.engine.scraper import Scraper

_TABS = 4


def needs_browser(request: Request, options: Options) -> bool:
    """Whether the request, or the user, asks for the browser."""
    mode, is_plain_get = options.mode, request.method == "GET" and not request.headers
    return mode != "http" and bool(request.render or (is_plain_get and (mode == "browser" or options.show)))


def pool_for(options: Options, login: Login) -> Pool:
    """A run's tabs. The browser is not started yet."""
    launch = Launch(
        options.driver,
        options.show,
        options.user_agent_in_use,
        options.proxy_in_use,
        login.cookies,
        login.local_storage,
    )
    return Pool(launch, size=options.concurrency or _TABS)


@contextmanager
def head_start(scraper: Scraper, options: Options, login: Login) -> Iterator[tuple[BackgroundLoop, Pool]]:
    """A run's loop and tabs. If the first page needs the browser, that starts while the caller prepares the rest."""
    first = next(iter(scraper.start()), None)
    with BackgroundLoop() as loop, loop.enter(pool_for(options, login)) as pool:
        is_certain = first and needs_browser(first, options) and not (first.render and first.render.only_if_scripted)
        if is_certain and not options.cluster:
            loop.run(pool.warm_up())
        yield loop, pool
