"""One HTTP exchange. Redirects are left to the caller, which checks each hop."""

import urllib.request
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import formatdate
from functools import lru_cache
from http.cookies import Morsel
from typing import Any, Self

import aiohttp
from yarl import URL

from scrapers.engine.addresses import is_loopback, shown
from scrapers.engine.bodies import MOST_BYTES
from scrapers.engine.fence import Fence, FencedResolver
from scrapers.engine.retries import PassingError, PermanentError

_TIMEOUT = aiohttp.ClientTimeout(total=120, sock_connect=15, sock_read=30)


@dataclass
class Response:
    """A reply, decompressed."""

    status: int
    headers: Mapping[str, str]
    """Found by lower-case names."""
    body: bytes


class Transport:
    """Keeps connections and cookies for a run."""

    def __init__(self, user_agent: str, proxy: str | None, cookies: list[dict[str, Any]], fence: Fence) -> None:
        self._proxy = proxy
        self._proxy_hosts: set[str | None] = set()
        jar = aiohttp.CookieJar(unsafe=True, quote_cookie=False)  # "unsafe" only admits hosts that are numbers
        for cookie in cookies:
            _add_cookie(jar, cookie)
        headers = {"User-Agent": user_agent, "Accept-Language": "zh-CN,zh;q=0.9", "Accept-Encoding": "gzip, deflate"}
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, resolver=FencedResolver(fence, self._proxy_hosts.__contains__)),
            cookie_jar=jar,
            headers=headers,
            timeout=_TIMEOUT,
            max_field_size=1 << 16,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def send(self, url: URL, method: str, body: str | None, headers: Mapping[str, str]) -> Response:
        """Send a request and read its whole reply."""
        proxy = self._proxy or _system_proxy(url.scheme, url.host or "")
        if proxy:
            self._proxy_hosts.add(URL(proxy).host)
        try:
            async with self._session.request(
                method, url, data=body, headers=headers, proxy=proxy, allow_redirects=False
            ) as reply:
                content = bytearray()
                async for chunk in reply.content.iter_any():
                    content += chunk
                    if len(content) > MOST_BYTES:
                        raise PermanentError(f"the reply is larger than {MOST_BYTES >> 20} MB")
                return Response(reply.status, reply.headers, bytes(content))
        except aiohttp.ClientConnectorCertificateError as error:
            raise PermanentError(f"the certificate of {url.host} is not valid") from error
        except aiohttp.ClientConnectorError as error:
            raise PassingError(f"cannot connect to {error.host} ({error.strerror or error.os_error})") from error
        except TimeoutError as error:
            raise PassingError("no answer in time") from error
        except aiohttp.ClientPayloadError as error:
            raise PassingError("the reply was cut short") from error
        except aiohttp.ClientError as error:
            raise PassingError(shown(f"the connection failed ({error})")) from error
        except ValueError as error:  # a header that would break out of its line
            raise PermanentError(shown(f"the request cannot be sent ({error})")) from error


@lru_cache(maxsize=1024)
def _system_proxy(scheme: str, hostname: str) -> str | None:
    """The proxy that the browser would use too. aiohttp's own look-up costs a thread for each request."""
    if is_loopback(hostname) or urllib.request.proxy_bypass(hostname):
        return None
    return urllib.request.getproxies().get(scheme)


def _add_cookie(jar: aiohttp.CookieJar, cookie: dict[str, Any]) -> None:
    morsel: Morsel[str] = Morsel()
    # Morsel.set refuses names that browsers accept.
    morsel.__setstate__({"key": cookie["name"], "value": cookie["value"], "coded_value": cookie["value"]})  # type: ignore[attr-defined]
    domain = cookie["domain"]
    morsel.update({"path": cookie.get("path", "/"), "domain": domain if domain.startswith(".") else ""})
    morsel["secure"] = cookie.get("secure", False)
    if cookie.get("expires", -1) > 0:
        morsel["expires"] = formatdate(cookie["expires"], usegmt=True)
    jar.update_cookies({cookie["name"]: morsel}, URL.build(scheme="https", host=domain.strip(".[]")))
