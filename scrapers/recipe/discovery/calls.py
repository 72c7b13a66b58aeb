"""A data request as a recipe would send it: without cookies, tokens, signatures and cache-busters."""

import re
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, replace
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, unquote, unquote_plus, urlsplit

from yarl import URL

from browser.snapshot import Reply
from scrapers.engine import Page
from scrapers.engine.addresses import shown
from scrapers.recipe.discovery.columns import words
from scrapers.recipe.parameters import Body, with_parameter

_SECRET_NAME = re.compile(
    r"token|secret|passw|sess(ion|id)|csrf|xsrf|cookie|credential|signature|authoriz|(api|app|access)_?key"
    r"|(^|_)(sig|sign|auth|sid|jwt|nonce|ticket|pwd|hmac)($|_)"
)
_OPAQUE = re.compile(
    r"(?=[\w+/=.%-]*\d)(?=[\w+/=.%-]*[a-zA-Z])[\w+/=.%-]*?[a-zA-Z\d]{12}[\w+/=.%-]*|[\da-f-]{36}", re.A
)
_BUSTER = re.compile(r"1\d{9}(\d{3})?|0\.\d{8,}")
_BUSTER_NAMES = ("", "rnd", "rand", "random", "nocache", "timestamp", "ts")
_KEPT_HEADERS = re.compile(r"x-.*|accept")
_SHORTEST_SECRET = 8


def public_address(url: str) -> str:
    """A page's address without its password, session or token, and with no brace that could read as a range."""
    url = re.sub(r";jsessionid=[^?#/]*", "", shown(url), flags=re.I).replace("{", "%7B").replace("}", "%7D")

    def cleaned(query: re.Match[str]) -> str:
        kept = _without(query[2], lambda name, _: bool(_SECRET_NAME.search(words(name))))
        return query[1] + kept if kept else ""

    return re.sub(r"(\?|#(?=[^?]*$))([^#]*=[^#]*)", cleaned, url)


@dataclass(frozen=True)
class Call:
    """A request for data."""

    method: Literal["GET", "POST"]
    url: str
    body: Body
    headers: dict[str, str]

    @classmethod
    def of(cls, reply: Reply) -> Self:
        """The request that the browser sent."""
        document = Page("", reply.request_body or "").json
        body = document if isinstance(document, dict) else reply.request_body
        return cls("GET" if reply.method == "GET" else "POST", reply.url, body, reply.request_headers)

    @property
    def endpoint(self) -> str:
        """The address without its parameters."""
        return shown(re.split("[?;]", self.url)[0])

    @property
    def parameters(self) -> dict[str, Any]:
        """Those of the query and the body, by the names that `[paging]` knows them by."""
        body = parse_qsl(self.body, keep_blank_values=True) if isinstance(self.body, str) else _flat(self.body or {})
        return dict(parse_qsl(urlsplit(self.url).query, keep_blank_values=True)) | dict(body)

    def setting(self, name: str, value: object) -> Self:
        """The same with another value."""
        url, body = with_parameter(self.url, self.body, name, value)
        return replace(self, url=url, body=body)

    def dropping(self, is_dropped: Callable[[str, Any], bool]) -> Self:
        """The same without some parameters, and without nulls, which TOML cannot hold."""
        parts = urlsplit(shown(self.url))
        url = parts._replace(query=_without(parts.query, is_dropped), fragment="").geturl()
        body = _without(self.body, is_dropped) if isinstance(self.body, str) else _pruned(self.body, is_dropped)
        return replace(self, url=url.replace("{", "%7B").replace("}", "%7D"), body=body)


@dataclass(frozen=True)
class Secrets:
    """Tells what must stay out of a recipe. What the page's own address shows is public."""

    page: str
    known: Set[str]

    def covers(self, name: str, value: Any) -> bool:
        """Whether a parameter or a header is, or holds, a cookie, a token or a signature."""
        if isinstance(value, str) and isinstance(inner := Page("", value).json, dict | list):
            value = inner
        if isinstance(value, dict | list):
            parts = value.items() if isinstance(value, dict) else ((name, one) for one in value)
            return any(self.covers(*part) for part in parts)
        text = "" if value is None or isinstance(value, bool) else str(value)
        if _SECRET_NAME.search(words(name)):
            return bool(text)
        if text in unquote(self.page):
            return False
        is_known = any(len(one) >= _SHORTEST_SECRET and unquote(one) in text for one in self.known)
        return is_known or (16 <= len(text) <= 4096 and bool(_OPAQUE.fullmatch(text)))

    def among(self, call: Call) -> list[str]:
        """The names of a request's secrets."""
        headers = [(name, value) for name, value in call.headers.items() if re.match("x-|.*(auth|token|sign)", name)]
        return [name for name, value in (*call.parameters.items(), *headers) if self.covers(name, value)]

    def in_path(self, call: Call) -> bool:
        """Whether the path holds one, where it cannot be left out."""
        path = urlsplit(call.url).path
        return "sessionid=" in path.lower() or any(self.covers("", part) for part in path.split("/"))

    def removed_from(self, call: Call, paging: str | None) -> Call:
        """A request that may be written down. Its paging parameter is left to the caller."""
        headers = {
            name: value
            for name, value in call.headers.items()
            if _KEPT_HEADERS.fullmatch(name) and "*/*" not in value and not self._is_passing(name, value)
        }
        if "referer" in call.headers:
            headers["referer"] = str(URL(self.page).with_fragment(None))
        if isinstance(call.body, str) and "json" in (kind := call.headers.get("content-type", "")):
            headers["content-type"] = kind
        kept = call.dropping(lambda name, value: name != paging and self._is_passing(name, value))
        return replace(kept, headers=headers)

    def _is_passing(self, name: str, value: Any) -> bool:
        is_buster = words(name) in _BUSTER_NAMES or _BUSTER.fullmatch(name) or _BUSTER.fullmatch(str(value))
        is_public = bool(value) and f"={value}" in self.page
        return (bool(is_buster) and not is_public) or self.covers(name, value) or self.covers("", Page("", name).json)


def _flat(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        yield from _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def _without(query: str, is_dropped: Callable[[str, Any], bool]) -> str:
    """The rest stays as it was written."""
    pairs = filter(None, query.split("&"))
    return "&".join(pair for pair in pairs if not is_dropped(*map(unquote_plus, pair.partition("=")[::2])))


def _pruned(value: Any, is_dropped: Callable[[str, Any], bool], prefix: str = "") -> Any:
    if isinstance(value, list):
        return [_pruned(one, is_dropped, prefix) for one in value if one is not None]
    if not isinstance(value, dict):
        return value
    return {
        key: _pruned(one, is_dropped, f"{prefix}{key}.")
        for key, one in value.items()
        if isinstance(one, dict) or not (one is None or is_dropped(prefix + key, one))
    }
