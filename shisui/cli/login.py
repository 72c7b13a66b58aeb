"""`shisui login URL`: a person logs in once, and later runs reuse that."""

import argparse
import os
import sys
import threading
from contextlib import ExitStack, suppress

from yarl import URL

from browser.errors import BrowserError, LoadError
from browser.launch import Launch
from browser.login import let_person_log_in
from scrapers.engine import logins
from scrapers.engine.addresses import parse_url, shown
from scrapers.engine.background import BackgroundLoop
from scrapers.engine.options import Options
from scrapers.engine.origins import Origins
from scrapers.engine.retries import PermanentError
from scrapers.errors import InputError
from shisui.cli.arguments import scraping_options
from shisui.practice.server import serve
from shisui.practice.troubles import LOGIN_COOKIE

_PRACTICE_HOST = "127.0.0.1"


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("url", metavar="URL", help="a page of the site, such as https://movie.douban.com/")
    parser.add_argument("--forget", action="store_true", help="remove the site's saved login")
    parser.add_argument("--practice", action=argparse.BooleanOptionalAction, help="use the site's practice stand-in")
    parser.add_argument("--proxy", metavar="URL", help="the HTTP proxy that your runs use")
    parser.add_argument("--user-agent", metavar="TEXT", help="the user agent that your runs use, if not the default")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    options = scraping_options(arguments)
    try:
        url = parse_url(arguments.url)
    except PermanentError as error:
        raise InputError(f"{error}. Give a whole address, such as https://movie.douban.com/.") from None
    site = logins.site_of(url.raw_host or "")
    if arguments.forget:
        site = logins.PRACTICE if options.practice else site
        _say(f"Forgot the login for {site}." if logins.forget(site) else f"No login is saved for {site}.")
        return 0
    with ExitStack() as stack:
        if options.practice:
            url, site = Origins(stack.enter_context(serve(trouble="login")).origins).outward(url), _PRACTICE_HOST
        login = _ask_person(url, options).within(site)
    if not login.cookies and not login.local_storage:
        raise InputError("The site left nothing in the browser, so nothing was saved. Log in before you finish.")
    if site == _PRACTICE_HOST and (options.practice or any(cookie["name"] == LOGIN_COOKIE for cookie in login.cookies)):
        site = logins.PRACTICE
    path = logins.save(site, login)
    _say(f"Saved the login for {site} in {path}. Later runs use it. Keep that file as secret as a password.")
    _say(f"To remove it: shisui login --forget {'--practice ' * (site == logins.PRACTICE)}{_origin(arguments.url)}")
    return 0


def _ask_person(url: URL, options: Options) -> logins.Login:
    launch = Launch(show=True, user_agent=options.user_agent_in_use, proxy=options.proxy_in_use)
    finished = threading.Event()
    threading.Thread(target=_await_enter, args=[finished], daemon=True).start()
    _say("A browser is opening. Log in there, then press Enter here or close its window.")
    try:
        with BackgroundLoop() as loop:
            return logins.Login(*loop.run(let_person_log_in(launch, str(url), finished)))
    except LoadError as error:
        raise InputError(shown(f"The page did not open: {error}. Check the address and your connection.")) from None
    except BrowserError as error:
        raise InputError(str(error)) from None


def _await_enter(finished: threading.Event) -> None:
    # Not input(): a thread that waits in it holds a lock that Python needs in order to exit.
    with suppress(OSError):
        if os.read(sys.stdin.fileno(), 1024):
            finished.set()


def _origin(address: str) -> str:
    return str(parse_url(address).origin())


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
