"""Saved logins: one private file a site, outside the working folder."""

import ipaddress
import json
import math
import os
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import msgspec
from platformdirs import user_data_path
from publicsuffixlist import PublicSuffixList
from yarl import URL

from scrapers.engine.scraper import Scraper
from scrapers.errors import InputError

PRACTICE = "the practice sites"
"""Takes the place of a site's name. No host is called this, so the two kinds of login never meet."""


class _Cookie(msgspec.Struct):
    """What a saved cookie must have in order to be used."""

    name: str
    value: str
    domain: str
    expires: float = math.inf


@dataclass(repr=False)
class Login:
    """What a browser held. It is as good as a password, so it is never shown."""

    cookies: list[dict[str, Any]] = field(default_factory=list)
    local_storage: dict[str, dict[str, str]] = field(default_factory=dict)

    def within(self, site: str) -> Self:
        """Only what belongs to one site."""
        return type(self)(
            [cookie for cookie in self.cookies if site_of(cookie["domain"]) == site],
            {origin: kept for origin, kept in self.local_storage.items() if kept and _site_at(origin) == site},
        )


@lru_cache(maxsize=1024)
def site_of(host: str) -> str:
    """The registrable domain: sina.com.cn for finance.sina.com.cn. An IP address or a lone name is its own site."""
    host = host.strip(".[]").lower()
    with suppress(ValueError):
        return str(ipaddress.ip_address(host))
    return _suffixes().privatesuffix(host) or host


def login_for(scraper: Scraper, *, practice: bool) -> Login:
    """The logins of the sites that a run starts on. A page that links or redirects elsewhere unlocks no other."""
    if not any(_folder().glob("*.json")):
        return Login()
    sites = {PRACTICE} if practice else {_site_at(request.url) for request in scraper.start()}
    if "127.0.0.1" in sites:  # where `shisui practice` serves
        sites.add(PRACTICE)
    login, now = Login(), time.time()
    for saved in map(_load, sorted(sites)):
        login.cookies += [cookie for cookie in saved.cookies if cookie.get("expires", math.inf) > now]
        login.local_storage |= saved.local_storage
    return login


def save(site: str, login: Login) -> Path:
    """Replace a site's login in one step, readable by this user alone."""
    path = _path(site)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.chmod(0o700)
        handle, draft = tempfile.mkstemp(dir=path.parent)  # mode 0600 from the start
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(json.dumps(vars(login)).encode())
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot save {path}: {error.strerror}. Set SHISUI_HOME to another folder.") from None
    return path


def forget(site: str) -> bool:
    """Remove a site's login, and say whether there was one."""
    try:
        _path(site).unlink()
    except FileNotFoundError:
        return False
    except OSError as error:
        raise InputError(f"Cannot remove {_path(site)}: {error.strerror}. Delete it by hand.") from None
    return True


def _load(site: str) -> Login:
    path = _path(site)
    try:
        # The standard decoder, because a page may have stored half of a surrogate pair.
        login = msgspec.convert(json.loads(path.read_bytes()), Login)
        msgspec.convert(login.cookies, list[_Cookie])
        return login
    except FileNotFoundError:
        return Login()
    except (OSError, ValueError):
        raise InputError(f"The saved login {path} cannot be read. Delete it, or run `shisui login` again.") from None


def _site_at(url: str) -> str:
    try:
        return site_of(URL(url).raw_host or "")
    except ValueError:
        return ""


def _folder() -> Path:
    home = os.environ.get("SHISUI_HOME")
    return (Path(home).expanduser() if home else user_data_path("shisui", appauthor=False)) / "logins"


def _path(site: str) -> Path:
    return _folder() / f"{quote(site, safe=' ')}.json"


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()
