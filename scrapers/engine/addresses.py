"""Addresses: which are allowed, which are the same, and how they are shown."""

import hashlib
import ipaddress
import re
from functools import lru_cache

import msgspec
from yarl import URL

from scrapers.engine.request import Request
from scrapers.engine.retries import PermanentError
from scrapers.storage.frontier import Entry

MOST_CHARACTERS = 16_000
_CREDENTIALS = re.compile(r"(?<=://)[^/?#\s]{1,2000}@")


@lru_cache(maxsize=1024)  # each policy asks in turn
def parse_url(url: str) -> URL:
    """An address that Shisui may ask for."""
    if len(url) > MOST_CHARACTERS:
        raise PermanentError(f"the address is longer than {MOST_CHARACTERS:,} characters")
    try:
        parsed = URL(url)
        if parsed.scheme in ("http", "https") and parsed.host and parsed.port:
            return parsed
    except ValueError:
        pass
    raise PermanentError(f"{shown(url)} is not an http or https address")


def host_of(url: URL) -> str:
    """The unit of pacing and of refusal: the host, with its port unless that is the usual one."""
    return url.host_port_subcomponent or ""


@lru_cache(maxsize=1024)
def is_loopback(hostname: str) -> bool:
    """Whether a host is this computer."""
    try:
        return ipaddress.ip_address(hostname).is_loopback
    except ValueError:
        return hostname == "localhost" or hostname.endswith(".localhost")


def shown(text: str) -> str:
    """Text for messages and files, without the passwords of its addresses."""
    return _CREDENTIALS.sub("", text) if "@" in text else text


def is_route(fragment: str) -> bool:
    """Whether what follows `#` names a page of an application, and not a place in a page."""
    return fragment.startswith(("/", "!")) or "=" in fragment


def canonical(url: URL) -> str:
    """Equal for two spellings of one address. The path's case and `#/` routes count; anchors and order do not."""
    # Sorting by name alone keeps the order of repeated names, which servers read as a list.
    query = "&".join(sorted(filter(None, url.raw_query_string.split("&")), key=lambda pair: pair.partition("=")[0]))
    route = url.raw_fragment if is_route(url.raw_fragment) else ""
    return f"{url.scheme}://{host_of(url)}{url.raw_path}?{query}#{route}"


@lru_cache(maxsize=4096)  # menus repeat on every page
def canonical_and_host(url: str) -> tuple[str, str]:
    """An address's canonical form and its host."""
    parsed = parse_url(url)
    return canonical(parsed), host_of(parsed)


def entry_for(request: Request) -> Entry:
    """A request as the frontier holds it. One that cannot be sent is queued too, and fails there with its reason."""
    try:
        address, host = canonical_and_host(request.url)
    except PermanentError:
        address, host = request.url, ""
    form = request.render.form if request.render else {}
    # Two rows may share a detail page, and each needs it.
    identity = (address, request.method, request.body, form, request.context if request.detail else None)
    key = hashlib.blake2b(msgspec.json.encode(identity), digest_size=16).digest()
    label = shown(request.url)[:2000] + "".join(f" {name}={value}" for name, value in form.items())
    return Entry(key, label, host, msgspec.json.encode(request), request.priority)
